package stress

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"
)

// stopGrace is how long a run waits for its workers to stop. One on a CPU that
// hangs never does.
const stopGrace = 200 * time.Millisecond

// maxTickWait is the most that a wait for one tick counts towards the duration.
// In a longer one the whole run was suspended, and the machine had no load.
const maxTickWait = time.Second

func intervalLength(duration time.Duration) time.Duration {
	return min(max(duration/10, 250*time.Millisecond), time.Minute)
}

// updatePeriod is short beside an interval, whose figures lag by that much.
func updatePeriod(duration time.Duration) time.Duration {
	return min(max(intervalLength(duration)/50, 10*time.Millisecond), 100*time.Millisecond)
}

// load runs the workers to the end, and returns why the run did not pass.
func (r *run) load(ctx context.Context) error {
	work := func(ctx context.Context, worker int, send func(update)) error {
		r.job.work(ctx, worker, send)
		return nil
	}
	if len(r.CPUs) != 0 {
		encodedJob, err := json.Marshal(r.job)
		if err != nil {
			return err
		}
		work = func(ctx context.Context, worker int, send func(update)) error {
			return r.workPinned(ctx, worker, encodedJob, send)
		}
	}

	ctx, stop := context.WithCancelCause(ctx)
	var workers sync.WaitGroup
	r.tally.start = time.Now()
	for worker := range r.Threads {
		workers.Go(func() {
			err := work(ctx, worker, func(u update) {
				if err := r.receive(worker, &u); err != nil {
					stop(err)
				}
			})
			if err != nil {
				stop(err)
			}
		})
	}
	err := r.watch(ctx, time.Tick(r.job.UpdateEvery))
	stop(nil)
	waitAtMost(&workers, stopGrace)

	// A wrong answer counts even if it came in while the workers stopped.
	if mismatch := r.tally.close(); mismatch != nil {
		err = mismatch
	}
	r.Progress(r.tally.endInterval())
	return err
}

// receive takes in an update, and returns the failure that it tells of.
func (r *run) receive(worker int, u *update) error {
	if u.Mismatch != nil {
		u.Mismatch.CPU = r.cpuOf(worker)
	}
	r.tally.add(worker, u)
	switch {
	case u.Mismatch != nil:
		return u.Mismatch
	case u.Error != "":
		return fmt.Errorf("worker %d failed%s: %s", worker, onCPU(r.cpuOf(worker)), u.Error)
	}
	return nil
}

// A pulse is what a run has seen of one worker's progress.
type pulse struct {
	trials uint64
	silent time.Duration // since trials last grew
	isDone bool          // it has answered since the time was up
}

// watch returns nil once the time is up and every worker has answered since, so
// a run cannot pass with a worker that is stuck.
func (r *run) watch(ctx context.Context, ticks <-chan time.Time) error {
	period := r.job.UpdateEvery
	length := r.intervalLength
	end := r.Duration
	pulses := make([]pulse, r.Threads)
	for before, due := time.Duration(0), length; ; {
		waitStart := time.Now()
		select {
		case <-ticks:
			end += max(0, time.Since(waitStart)-maxTickWait)
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		now := time.Since(r.tally.start)
		done := 0
		for worker, trials := range r.tally.trialsByWorker() {
			p := &pulses[worker]
			if trials != p.trials {
				*p = pulse{trials: trials, isDone: before >= end}
			} else {
				// A long gap means that this process was suspended or starved, and
				// so most likely was the worker.
				p.silent += min(now-before, 2*period)
			}
			if p.isDone {
				done++
			}
			// The news of an answer can be two periods old.
			if p.silent-2*period > r.TimeoutEach {
				return r.overrun(worker, trials)
			}
		}
		before = now
		if done == len(pulses) {
			return nil
		}
		// An interval that is due close to the end of the run is left to grow.
		if now >= due && (now-end).Abs() > length/2 {
			due = now.Truncate(length) + length
			interval := r.tally.endInterval()
			if err := r.Save(r.report(Running, nil)); err != nil {
				return err
			}
			r.Progress(interval)
		}
	}
}

func (r *run) overrun(worker int, turn uint64) *Overrun {
	trial := r.job.trialAt(worker, turn)
	return &Overrun{
		Worker: worker, CPU: r.cpuOf(worker), Algorithm: r.Algorithm.String(), Seed: r.Seed, Trial: trial,
		Index: r.job.puzzleOf(trial), Timeout: r.TimeoutEach.Seconds(), Puzzle: r.job.textOf(trial),
	}
}

func waitAtMost(group *sync.WaitGroup, patience time.Duration) {
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(patience):
	}
}
