package sudoku

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// BatchOptions adjust a batch. The zero value is ready to use.
type BatchOptions struct {
	// Options apply to each puzzle, except that all share the threads.
	Options

	// Solve asks for one solution of each puzzle. With a Limit of 1 the search
	// does no more than that.
	Solve bool

	// TimeoutEach, if not zero, is how long one puzzle may take.
	TimeoutEach time.Duration
}

// CountAll counts the solutions of a stream of puzzles, of any mix of sizes, on
// all threads and in constant memory. It yields an answer for each record, in
// order, in runs of as many as are ready. A run and all that it points to are
// reused once the loop body returns; the end of a run is the time to flush.
//
// A bad record costs only its own answer. An error from records, or
// [context.Cause] of a done ctx, is yielded once and ends the sequence.
//
// Records are pulled on another goroutine, and copied, so their slices may be
// reused. A batch that ends early does not wait for a pull that is blocked.
func CountAll(ctx context.Context, records iter.Seq2[Record, error], opts BatchOptions) iter.Seq2[[]Answer, error] {
	invalid := opts.resolve()
	if opts.TimeoutEach < 0 {
		invalid = fmt.Errorf("a time limit of %v is negative: want a duration, or 0 for none", opts.TimeoutEach)
	}
	return func(yield func([]Answer, error) bool) {
		if invalid != nil {
			yield(nil, invalid)
			return
		}
		if err := newBatch(opts, yield).run(ctx, records); err != nil && !errors.Is(err, errBreak) {
			yield(nil, err)
		}
	}
}

// errBreak means that the caller has left the loop.
var errBreak = errors.New("no more answers are wanted")

// A batch is a pipeline of chunks. The intake fills them, any thread sweeps one
// through the lanes, and the caller's goroutine takes them in order, has their
// stragglers counted, and delivers the answers.
type batch struct {
	opts    BatchOptions
	yield   func([]Answer, error) bool
	intake  *intake
	workers int
	turns   *semaphore.Weighted // one for each worker; whoever counts holds one
	crew    *crew
}

func newBatch(opts BatchOptions, yield func([]Answer, error) bool) *batch {
	// More workers than cores would only add to the memory.
	workers := min(opts.affordableThreads(), runtime.GOMAXPROCS(0))
	b := &batch{opts: opts, yield: yield, workers: workers, intake: newIntake(3*workers + 2)}
	b.turns = semaphore.NewWeighted(int64(workers))
	b.crew = newCrew(b)
	return b
}

func (b *batch) run(ctx context.Context, records iter.Seq2[Record, error]) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go b.intake.run(ctx, records)
	for range b.workers {
		running.Go(func() { b.sweepChunks(ctx) })
		running.Go(func() { b.crew.work(ctx) })
	}
	for {
		c, ok := receive(ctx, b.intake.ordered)
		if ok {
			_, ok = receive(ctx, c.swept)
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if !ok {
			return b.intake.err
		}
		if err := b.crew.answer(ctx, c); err != nil {
			return err
		}
		b.intake.free <- c
	}
}

func (b *batch) sweepChunks(ctx context.Context) {
	s := searcher{opts: b.opts.Options}
	allowance := min(cmp.Or(b.opts.TimeoutEach, sweepTime), sweepTime)
	for {
		c, ok := receive(ctx, b.intake.unswept)
		if !ok || b.turns.Acquire(ctx, 1) != nil {
			return
		}
		start := time.Now()
		s.sweep(ctx, c, b.opts.Solve, allowance)
		b.intake.pace(len(c.answers), time.Since(start))
		b.turns.Release(1)
		c.swept <- struct{}{}
		runtime.Gosched() // with every core sweeping, delivery and intake would starve
	}
}

func (b *batch) deliver(answers []Answer) error {
	if len(answers) != 0 && !b.yield(answers, nil) {
		return errBreak
	}
	return nil
}

// receive returns false if the channel is closed or ctx is done.
func receive[T *chunk | struct{}](ctx context.Context, channel <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-channel:
	case <-ctx.Done():
	}
	return value, ok
}
