package sudoku

import (
	"cmp"
	"context"
	"errors"

	"github.com/qtally/qtally/bitboard/sudoku/internal/choose"
	"github.com/qtally/qtally/bitboard/sudoku/internal/split"
	"github.com/qtally/qtally/parallel"
)

// NewJob returns the count of all solutions as a job that a ledger can keep.
// The options must have no Limit. The job's run takes its own progress, and at
// most the threads of the options.
func NewJob(ctx context.Context, p Puzzle, opts Options) (*parallel.Job, error) {
	puzzle, err := p.resolve()
	if err != nil {
		return nil, err
	}
	d, err := split.Describe(ctx, &puzzle)
	if err != nil {
		return nil, err
	}
	return RestoreJob(ctx, d, opts)
}

// RestoreJob returns the job that [NewJob] of this or an earlier release described.
func RestoreJob(ctx context.Context, d parallel.Description, opts Options) (*parallel.Job, error) {
	plan, err := split.Restore(d)
	if err != nil {
		return nil, err
	}
	options, err := opts.resolve()
	err = cmp.Or(err, options.Algorithm.Check(plan.Puzzle()), context.Cause(ctx))
	if err != nil {
		return nil, err
	}
	if opts.Limit != 0 {
		return nil, errors.New("a job counts all solutions: want no Limit")
	}
	return choose.NewJob(plan, d, options), nil
}
