package queens

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/backtrack"
	"github.com/qtally/qtally/parallel"
)

// A Result is a count, and how it was made.
type Result struct {
	Count *big.Int
	Exact bool // false if Count reached the limit, so that there may be more

	// Effort is zero but for [Scan], [Sets] and [MRV]. It is the same on any
	// machine and for any number of threads.
	parallel.Effort

	// What really ran; never Auto.
	Algorithm Algorithm
	Kernel    kernel.Level
	Threads   int
}

// Count returns the number of solutions. If ctx is done first, it returns no
// count and the error is [context.Cause] of ctx.
//
// A limit far below the count is reached by a short search on one thread,
// unless a textbook search was asked for. It is reported as [Bitmask].
func Count(ctx context.Context, board Board, opts Options) (Result, error) {
	opts, err := opts.resolve(board)
	if err != nil {
		return Result{}, err
	}
	result, err := countTotal(ctx, board, opts)
	if err != nil {
		return Result{}, err
	}
	if opts.Unique && result.Exact {
		if result.Count, err = countUnique(ctx, board.N, result.Count, opts.Threads); err != nil {
			return Result{}, err
		}
	}
	if limit := new(big.Int).SetUint64(opts.Limit); opts.Limit != 0 && result.Count.Cmp(limit) >= 0 {
		result.Count, result.Exact = limit, false
	}
	return result, nil
}

// findCost is about how many queens a full count places in the time it takes
// to find one solution on its own.
const findCost = 2000

// countTotal counts all solutions, or enough of them to settle the limit.
func countTotal(ctx context.Context, board Board, opts Options) (Result, error) {
	enough := opts.Limit
	if opts.Unique {
		enough = min(enough, math.MaxUint64/symmetries) * symmetries
	}
	if opts.Algorithm.isTextbook() {
		return countByTextbook(ctx, board, opts, enough)
	}
	if grid := board.grid(); enough != 0 && float64(opts.Limit)*findCost < backtrack.Effort(grid) {
		found, err := backtrack.CountUpTo(ctx, grid, enough)
		return Result{
			Count: new(big.Int).SetUint64(found), Exact: found < enough,
			Algorithm: Bitmask, Kernel: kernel.Portable, Threads: 1,
		}, err
	}
	if usesDLX(board, opts) {
		return countByDLX(ctx, board, opts, enough)
	}
	e, err := newEngine(board, opts)
	if err != nil {
		return Result{}, err
	}
	run, err := e.job.Run(ctx, parallel.Options{Threads: opts.Threads, Progress: opts.Progress})
	return Result{Count: run.Count, Exact: true, Algorithm: e.algorithm, Kernel: e.kernel, Threads: run.Threads}, err
}

// symmetries is the number of rotations and reflections of a square.
const symmetries = 8

// countUnique applies Burnside's lemma: the number of classes is the mean,
// over the symmetries, of the solutions that each leaves unchanged.
func countUnique(ctx context.Context, n int, total *big.Int, threads int) (*big.Int, error) {
	if n <= 1 {
		return total, nil
	}
	sum, err := countSelfSymmetric(ctx, n, threads)
	if err != nil {
		return nil, err
	}
	unique, remainder := new(big.Int).QuoRem(sum.Add(sum, total), big.NewInt(symmetries), new(big.Int))
	if remainder.Sign() != 0 {
		return nil, fmt.Errorf("internal error: the total %v does not split into symmetry classes", total)
	}
	return unique, nil
}

// countSelfSymmetric sums the solutions left unchanged by the half turn and by
// each of the two quarter turns. For n > 1 no reflection leaves any unchanged.
func countSelfSymmetric(ctx context.Context, n, threads int) (*big.Int, error) {
	half, err := backtrack.HalfTurn(n).Run(ctx, parallel.Options{Threads: threads})
	if err != nil {
		return nil, err
	}
	quarter, err := backtrack.QuarterTurn(n).Run(ctx, parallel.Options{Threads: threads})
	if err != nil {
		return nil, err
	}
	sum := new(big.Int).Lsh(quarter.Count, 1)
	return sum.Add(sum, half.Count), nil
}
