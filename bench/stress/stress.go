// Package stress puts a machine under a load of Sudoku puzzles, and checks
// every answer.
//
// A run is a sequence of trials, numbered from 1. A trial is one of the puzzles
// under a symmetry that the seed and its number decide. Two engines count it up
// to two solutions. They must agree with each other and with the puzzle's other
// trials, and the solution of each must obey the rules.
package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku"
)

// Options adjust a run. The zero value is ready to use.
type Options struct {
	// Puzzles is the load. If it is empty, hard puzzles are generated from the
	// seed before the clock starts. Only 9x9 puzzles may have pencilmarks.
	Puzzles []sudoku.Puzzle

	Duration time.Duration // zero means a minute
	Seed     uint64

	// Replay, if not zero, is the one trial to run, over and over.
	Replay uint64

	// These are as in [sudoku.Options]. Another algorithm checks the one given.
	Algorithm sudoku.Algorithm
	Kernel    kernel.Level
	Threads   int

	// Progress, if not nil, is told each interval of the report as it ends.
	Progress func(Interval)
}

// generated is how many puzzles a run makes when it is given none.
const generated = 8

// A run is what the workers share.
type run struct {
	Options
	trials atomic.Uint64   // how many have been handed out
	counts []atomic.Uint64 // for each puzzle, 1 + its count, or 0 while that is unknown
	tally  *tally

	// tamper, if not nil, stands for a faulty machine in tests.
	tamper func(*trial, *sudoku.Answer)
}

// Run keeps all threads busy for the duration. The first wrong answer ends it,
// and the error is a [*Mismatch]. The report covers what was done even then, or
// if ctx ends the run early.
func Run(ctx context.Context, opts Options) (Report, error) {
	r, err := newRun(ctx, opts)
	if err != nil {
		return Report{}, err
	}
	return r.run(ctx)
}

func newRun(ctx context.Context, opts Options) (_ *run, err error) {
	if opts.Duration < 0 || opts.Threads < 0 {
		return nil, fmt.Errorf("cannot run %d threads for %v: want more of each, or 0 for the default", opts.Threads, opts.Duration)
	}
	if opts.Kernel, err = opts.Kernel.Resolve(); err != nil {
		return nil, err
	}
	opts.Duration, opts.Threads = cmp.Or(opts.Duration, time.Minute), cmp.Or(opts.Threads, runtime.GOMAXPROCS(0))
	for i, p := range opts.Puzzles {
		if err := p.Validate(); err != nil {
			return nil, fmt.Errorf("puzzle %d: %w", i+1, err)
		}
		if len(p.Candidates) != 0 && len(p.Candidates) != 9*9 {
			return nil, fmt.Errorf("puzzle %d has pencilmarks: want it 9x9", i+1)
		}
	}
	r := &run{Options: opts, counts: make([]atomic.Uint64, cmp.Or(len(opts.Puzzles), generated))}
	if len(opts.Puzzles) != 0 {
		return r, nil
	}
	r.Puzzles = nil
	for p, err := range sudoku.Generate(ctx, sudoku.GenerateOptions{Seed: opts.Seed, Count: generated, Hard: true, Threads: opts.Threads}) {
		if err != nil {
			return nil, err
		}
		r.counts[len(r.Puzzles)].Store(1 + 1)
		r.Puzzles = append(r.Puzzles, p)
	}
	return r, nil
}

var errTimeUp = errors.New("the time is up")

func (r *run) run(ctx context.Context) (Report, error) {
	r.tally = newTally(r.Progress)
	ctx, cancel := context.WithTimeoutCause(ctx, r.Duration, errTimeUp)
	defer cancel()
	var (
		group    errgroup.Group
		mismatch atomic.Pointer[Mismatch] // kept apart, so that the end of the time cannot hide it
	)
	for id := range r.Threads {
		group.Go(func() error {
			defer cancel()
			err := r.work(ctx, id)
			if m, ok := errors.AsType[*Mismatch](err); ok {
				mismatch.CompareAndSwap(nil, m)
			} else if ctx.Err() != nil {
				return nil
			}
			return err
		})
	}
	r.tally.follow(ctx, r.Duration)
	err := group.Wait()

	report := r.report()
	switch report.Mismatch = mismatch.Load(); {
	case report.Mismatch != nil:
		return report, report.Mismatch
	case err != nil:
		return report, err
	case context.Cause(ctx) != errTimeUp:
		return report, context.Cause(ctx)
	case report.Trials == 0:
		return report, fmt.Errorf("no puzzle was answered by both engines within %v: want more time, or easier puzzles", r.Duration)
	}
	return report, nil
}
