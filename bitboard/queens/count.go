package queens

import (
	"context"
	"math"
	"math/big"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/backtrack"
	"github.com/qtally/qtally/bitboard/queens/internal/large"
	"github.com/qtally/qtally/parallel"
)

// A Result is a count, and how it was made.
type Result struct {
	Count *big.Int
	Exact bool // false if Count reached the limit, so that there may be more

	// Under [Options.Unique], Total is the number of all solutions, and HalfTurn
	// and QuarterTurn are how many of them a turn by 180 or by 90 degrees leaves
	// unchanged. They are nil without Unique, and when Exact is false.
	Total, HalfTurn, QuarterTurn *big.Int

	// Effort is zero but for [Scan], [Sets] and [MRV]. It is the same on any
	// machine and for any number of threads.
	parallel.Effort

	// What really ran; never Auto in a result of [Count].
	Algorithm Algorithm
	Kernel    kernel.Level
	Threads   int
}

// Count returns the number of solutions. If ctx is done first, it returns no
// count and the error is [context.Cause] of ctx.
//
// A limit far below the count is reached by a short search on one thread,
// unless DLX or a textbook search runs. It is reported as [Bitmask].
//
// An open board beyond [MaxN], or a roomy one, is refused unless there is a limit.
func Count(ctx context.Context, board Board, opts Options) (Result, error) {
	opts, err := opts.resolve(board)
	if err == nil && opts.Limit == 0 {
		err = board.checkCountable()
	}
	if err != nil {
		return Result{}, err
	}
	result, err := countTotal(ctx, board, opts)
	if err != nil {
		return Result{}, err
	}
	if opts.Unique && result.Exact {
		result, err = countUnique(ctx, board.N, result, parallel.Options{Threads: opts.Threads})
		if err != nil {
			return Result{}, err
		}
	}
	limit := new(big.Int).SetUint64(opts.Limit)
	if opts.Limit != 0 && result.Count.Cmp(limit) >= 0 {
		result.Count, result.Exact = limit, false
		result.Total, result.HalfTurn, result.QuarterTurn = nil, nil, nil
	}
	return result, nil
}

// countTotal counts all solutions, or enough of them to settle the limit.
func countTotal(ctx context.Context, board Board, opts Options) (Result, error) {
	enough := opts.Limit
	if opts.Unique {
		enough = min(enough, math.MaxUint64/symmetries) * symmetries
	}
	if opts.Algorithm.isTextbook() {
		return countByTextbook(ctx, board, opts, enough)
	}
	algorithm := choose(board, opts)
	switch {
	case enough == 0:
	case board.isLarge() && opts.Algorithm != DLX:
		found, err := large.CountUpTo(ctx, board.openSquares(), finderBudget(board, opts), enough)
		if err != large.ErrGaveUp {
			return foundResult(found, enough), err
		}
	case !board.isLarge() && findsSooner(board, algorithm, opts.Limit):
		found, err := backtrack.CountUpTo(ctx, board.grid(), enough)
		return foundResult(found, enough), err
	}
	if algorithm == DLX {
		return countByDLX(ctx, board, opts, enough)
	}
	e, err := newEngine(board, algorithm, opts)
	if err != nil {
		return Result{}, err
	}
	run, err := e.job.Run(ctx, opts.forJob())
	return Result{Count: run.Count, Exact: true, Algorithm: e.algorithm, Kernel: e.kernel, Threads: run.Threads}, err
}

func (o Options) forJob() parallel.Options {
	return parallel.Options{Threads: o.Threads, Progress: o.Progress}
}

// foundResult is the result of a search that finds solutions one by one.
func foundResult(found, limit uint64) Result {
	return Result{Count: new(big.Int).SetUint64(found), Exact: found < limit, Algorithm: Bitmask, Kernel: kernel.Portable, Threads: 1}
}
