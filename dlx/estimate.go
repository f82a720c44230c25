package dlx

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/dlx/internal/choose"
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

	// Known is the count itself, if it was made in the time of the estimate.
	// It is the same as Estimate.Known.
	Known *big.Int

	// What the time is predicted for; never Auto.
	Algorithm Algorithm
	Kernel    kernel.Level
}

// Estimate predicts the count and the run time. It first tries the count itself, for
// up to three seconds, or 10 ms a sample if their number is given. If that is enough,
// the prediction's Known is the count. Otherwise each sample follows a population of
// random paths down the search tree.
func Estimate(ctx context.Context, p *Problem, opts EstimateOptions) (Prediction, error) {
	resolved, err := opts.resolve(p)
	switch {
	case err != nil:
		return Prediction{}, err
	case opts.Limit != 0:
		return Prediction{}, errors.New("an estimate is of the whole count, and takes no limit")
	case opts.Samples < 0 || opts.Samples == 1:
		return Prediction{}, fmt.Errorf("an interval needs at least 2 samples, not %d", opts.Samples)
	}
	e, err := choose.Estimate(ctx, &p.model, resolved, opts.Samples, opts.Seed)
	return Prediction{Estimate: e.Estimate, Known: e.Known, Algorithm: Algorithm(e.Algorithm), Kernel: e.Kernel}, err
}
