package sudoku

import (
	"cmp"
	"context"
	"errors"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/parallel"
)

// EstimateOptions adjust an estimate. The zero value is ready to use.
type EstimateOptions struct {
	// Options describe the count to predict. It cannot have a Limit.
	Options

	// Samples and Seed are as in [parallel.EstimateOptions].
	Samples int
	Seed    uint64
}

// A Prediction is what [Count] is expected to return, and how soon.
type Prediction struct {
	parallel.Estimate

	// What was sampled; never Auto.
	Algorithm Algorithm
	Kernel    kernel.Level
}

// Estimate predicts the count and the run time from random paths down the
// search tree. A path seldom finds a rare solution, so use it for open grids.
// What [Learn] would count is sampled with [DLX].
func Estimate(ctx context.Context, p Puzzle, opts EstimateOptions) (Prediction, error) {
	if err := cmp.Or(p.resolve(), opts.resolve()); err != nil {
		return Prediction{}, err
	}
	if opts.Limit != 0 {
		return Prediction{}, errors.New("an estimate is of the whole count, and takes no limit")
	}
	if opts.Algorithm.isTextbook() {
		return estimateByTextbook(ctx, &p, opts)
	}
	if algorithm := opts.Algorithm.forPuzzle(&p); algorithm == DLX || algorithm == Learn {
		return estimateByDLX(ctx, &p, opts)
	}
	count := newSplitCount(&p, opts.Options)
	estimate, err := count.job.Estimate(ctx, parallel.EstimateOptions{
		Samples: opts.Samples, Seed: opts.Seed, Threads: opts.Threads, Progress: opts.Progress,
	})
	if err != nil {
		return Prediction{}, err
	}
	return Prediction{Estimate: estimate, Algorithm: count.algorithm, Kernel: count.kernel}, nil
}
