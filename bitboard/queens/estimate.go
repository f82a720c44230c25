package queens

import (
	"context"
	"errors"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/large"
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

	// Count and Seconds are to be multiplied by 10 to this power. It is zero
	// unless they are too large for a float64, as on open boards from about n = 208.
	Exponent int

	// What was sampled; never Auto.
	Algorithm Algorithm
	Kernel    kernel.Level

	// Memory is the bytes that the whole process would use, and Units is how
	// many units the count is split into. Each is zero if it is not known.
	Memory int64
	Units  int
}

// Estimate predicts the count and the run time from random samples.
// The count is zero, with its interval, only if no sample found a solution.
//
// [DLX] may finish the count itself in the time of an estimate. There are then
// no samples, and each interval is one point.
func Estimate(ctx context.Context, board Board, opts EstimateOptions) (Prediction, error) {
	resolved, err := opts.resolve(board)
	if err != nil {
		return Prediction{}, err
	}
	if opts.Limit != 0 {
		return Prediction{}, errors.New("an estimate is of the whole count, and takes no limit")
	}
	if board.IsRoomy() {
		return Prediction{}, tooRoomy("an estimate")
	}
	opts.Options = resolved
	prediction, err := estimateTotal(ctx, board, opts)
	if err == nil && opts.Unique {
		prediction.Known = nil // it is of all solutions
		prediction.Count, err = estimateUnique(ctx, board.N, prediction.Count, opts.Threads)
	}
	if err != nil {
		return Prediction{}, err
	}
	return prediction, nil
}

// estimateTotal predicts the number of all solutions.
func estimateTotal(ctx context.Context, board Board, opts EstimateOptions) (Prediction, error) {
	if opts.Algorithm.isTextbook() {
		return estimateByTextbook(ctx, board, opts)
	}
	algorithm := chooseSampled(board, opts.Options)
	if algorithm == DLX {
		return estimateByDLX(ctx, board, opts)
	}
	e, err := newEngine(board, algorithm, opts.Options)
	if err != nil {
		return Prediction{}, err
	}
	p := Prediction{Algorithm: e.algorithm, Kernel: e.kernel, Memory: e.memory, Units: e.job.Spec().Units}
	if board.isLarge() && p.Units > 0 {
		p.Estimate, p.Exponent, err = large.Estimate(ctx, board.openSquares(), opts.forSampling())
	} else {
		p.Estimate, err = e.job.Estimate(ctx, opts.forSampling())
	}
	return p, err
}

func (o EstimateOptions) forSampling() parallel.EstimateOptions {
	return parallel.EstimateOptions{Samples: o.Samples, Seed: o.Seed, Threads: o.Threads, Progress: o.Progress}
}
