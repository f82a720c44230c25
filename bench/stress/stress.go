// Package stress puts a machine under a load of Sudoku puzzles, and checks
// every answer.
//
// A trial is one of the puzzles under a symmetry that the seed and the trial's
// number decide. The chosen engine counts it up to two solutions. The solution
// must obey the rules, and the count must equal the puzzle's reference count,
// which is made once, before the clock starts. So the checks cost little, and
// the time goes to the engine.
//
//	Run
//	  run.prepare        makes the reference counts               (reference.go)
//	  run.load           starts the workers                       (watch.go)
//	    job.work           runs trials and checks them            (worker.go)
//	    run.workPinned     has a pinned process do so, in Serve   (process.go)
//	    run.watch          ends intervals, and spots an overrun   (watch.go)
//	  run.report         sums up the workers' updates             (tally.go)
package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/qtally/qtally/bench/stress/internal/affinity"
	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku"
)

// Options adjust a run. The zero value is ready to use.
type Options struct {
	// Puzzles is the load. If it is empty, hard puzzles are generated from the
	// seed before the clock starts. Only 9x9 puzzles may have pencilmarks.
	//
	// Of a long list, a run uses the first 100,000, or as many as get their
	// reference counts in a tenth of the duration.
	Puzzles []sudoku.Puzzle

	// Rules and Regions are for the generated puzzles, which are then minimal variants.
	Rules   sudoku.Rules
	Regions []uint8

	Duration time.Duration // zero means a minute
	Seed     uint64

	// TimeoutEach is how long a trial may take. Zero means ten seconds, or a
	// hundred times as long as the slowest reference count if that is more.
	// A reference count may take as long, and at least half a minute.
	TimeoutEach time.Duration

	// Replay, if not zero, is the one trial to run, over and over.
	Replay uint64

	// These are as in [sudoku.Options]. Each thread is one worker.
	Algorithm sudoku.Algorithm
	Kernel    kernel.Level
	Threads   int

	// WorkerCommand is a program, with its arguments, that calls [Serve].
	// Pinning needs one, since only a whole process can keep an engine's
	// goroutines on one CPU. Given that, the workers are pinned if the system
	// allows it and there is one for each CPU that this process may use.
	WorkerCommand []string

	// CPUs, if not empty, are the only CPUs to load, with one pinned worker on
	// each. They need a WorkerCommand, and take the place of Threads.
	CPUs []int

	// Progress, if not nil, is told each interval of the report as it ends.
	Progress func(Interval)

	// Save, if not nil, is given the report so far: at the start, as each
	// interval ends, and at the end. An error from it ends the run.
	Save func(Report) error
}

// ErrCPUs is wrapped by the error of a run that cannot have its [Options.CPUs].
var ErrCPUs = errors.New("cannot pin the workers")

type run struct {
	Options
	started          time.Time
	referenceTimeout time.Duration
	intervalLength   time.Duration
	job              job
	tally            *tally
}

// Run keeps all workers busy for the duration, and then lets each finish the
// trial that it is in. The first wrong answer ends the run with a [*Mismatch],
// and a trial that takes too long with an [*Overrun]. The report covers what was
// done even then, or if ctx ends the run early.
func Run(ctx context.Context, opts Options) (Report, error) {
	r, err := newRun(opts)
	if err != nil {
		return Report{}, err
	}
	return r.run(ctx)
}

func newRun(opts Options) (*run, error) {
	if opts.Duration < 0 || opts.Threads < 0 {
		return nil, fmt.Errorf("cannot run %d threads for %v: want more of each, or 0 for the default", opts.Threads, opts.Duration)
	}
	if opts.TimeoutEach < 0 {
		return nil, fmt.Errorf("cannot give a trial %v: want more, or 0 for the default", opts.TimeoutEach)
	}
	level, err := opts.Kernel.Resolve()
	if err != nil {
		return nil, err
	}
	opts.Kernel = level
	if len(opts.Puzzles) != 0 && opts.wantsVariants() {
		return nil, errors.New("given puzzles bring their own rules and regions: want Rules and Regions only without Puzzles")
	}
	for i, p := range opts.Puzzles {
		if err := opts.Algorithm.Check(p); err != nil {
			return nil, fmt.Errorf("puzzle %d: %w", i+1, err)
		}
		if len(p.Candidates) != 0 && len(p.Candidates) != 9*9 {
			return nil, fmt.Errorf("puzzle %d has pencilmarks: want it 9x9", i+1)
		}
	}
	opts.Duration = cmp.Or(opts.Duration, time.Minute)
	opts.Threads = cmp.Or(opts.Threads, runtime.GOMAXPROCS(0))
	opts.CPUs, err = opts.cpusToPin(affinity.Allowed)
	if err != nil {
		return nil, err
	}
	opts.Threads = cmp.Or(len(opts.CPUs), opts.Threads)
	if opts.Progress == nil {
		opts.Progress = func(Interval) {}
	}
	if opts.Save == nil {
		opts.Save = func(Report) error { return nil }
	}
	return &run{
		Options: opts, started: time.Now(), tally: newTally(opts.Threads),
		referenceTimeout: max(opts.TimeoutEach, minReferenceTimeout), intervalLength: intervalLength(opts.Duration),
		job: job{
			Seed: opts.Seed, Replay: opts.Replay, Algorithm: opts.Algorithm, Kernel: opts.Kernel,
			Workers: opts.Threads, UpdateEvery: updatePeriod(opts.Duration),
		},
	}, nil
}

func (o *Options) wantsVariants() bool { return o.Rules != 0 || len(o.Regions) != 0 }

// cpusToPin returns the CPU of each worker, or none if they are to float.
func (o *Options) cpusToPin(allowedCPUs func() []int) ([]int, error) {
	if len(o.WorkerCommand) == 0 {
		if len(o.CPUs) != 0 {
			return nil, fmt.Errorf("%w: want a WorkerCommand", ErrCPUs)
		}
		return nil, nil
	}
	allowed := allowedCPUs()
	switch {
	case len(o.CPUs) == 0 && o.Threads == len(allowed):
		return allowed, nil
	case len(o.CPUs) == 0:
		// Fewer workers float, or else two small runs would fight over the first CPUs.
		return nil, nil
	case len(allowed) == 0:
		return nil, fmt.Errorf("%w: this system does not allow it; ask for a number of threads instead", ErrCPUs)
	}
	for _, cpu := range o.CPUs {
		if !slices.Contains(allowed, cpu) {
			return nil, fmt.Errorf("%w: this process may not use CPU %d; choose from %v", ErrCPUs, cpu, allowed)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(o.CPUs))), nil
}

// cpuOf returns nil for a worker that is not pinned.
func (r *run) cpuOf(worker int) *int {
	if len(r.CPUs) == 0 {
		return nil
	}
	return new(r.CPUs[worker])
}

func (r *run) run(ctx context.Context) (Report, error) {
	if err := r.Save(r.report(Running, nil)); err != nil {
		return Report{}, err
	}
	err := r.prepare(ctx)
	if err == nil {
		err = r.load(ctx)
	}
	outcome := Failed
	if err == nil {
		outcome = Passed
	} else if errors.Is(err, context.Cause(ctx)) {
		outcome = Stopped
	}
	report := r.report(outcome, err)
	if saveErr := r.Save(report); err == nil && saveErr != nil {
		return r.report(Failed, saveErr), saveErr
	}
	return report, err
}
