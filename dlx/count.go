package dlx

import (
	"context"
	"errors"
	"iter"
	"math/big"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/parallel"
)

// A Result is a count, and how it was made.
type Result struct {
	Count *big.Int
	Exact bool // false if Count reached the limit, so that there may be more

	Nodes     uint64 // how many options the search tried
	CacheHits uint64 // how many subproblems it did not have to count again
	Removed   int    // how many options preprocessing removed

	// What really ran; never Auto.
	Algorithm Algorithm
	Kernel    kernel.Level
	Threads   int
}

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

// Count returns the number of solutions.
func Count(ctx context.Context, p *Problem, opts Options) (Result, error) {
	_, err := opts.resolve(p)
	return Result{}, errors.Join(err, errors.ErrUnsupported)
}

// Estimate predicts the count and the run time from random samples.
func Estimate(ctx context.Context, p *Problem, opts EstimateOptions) (Prediction, error) {
	return Prediction{}, errors.ErrUnsupported
}

// Solutions yields the solutions, each a new slice of option numbers in increasing order.
func Solutions(ctx context.Context, p *Problem, opts Options) iter.Seq2[[]int, error] {
	return func(yield func([]int, error) bool) { yield(nil, errors.ErrUnsupported) }
}
