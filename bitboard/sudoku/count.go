package sudoku

import (
	"cmp"
	"context"
	"math/big"

	"github.com/qtally/qtally/bitboard/kernel"
)

// A Result is a count, and how it was made.
type Result struct {
	Count *big.Int
	Exact bool   // false if Count reached the limit, so that there may be more
	Nodes uint64 // how many guesses the search made; 0 for Bulk, which keeps no tally

	// For [FirstEmpty] and [MRV] these and Nodes are a [parallel.Effort], the
	// same on any machine and for any number of threads. Otherwise they are 0.
	Tries, Backtracks uint64

	// What really ran; never Auto.
	Algorithm Algorithm
	Kernel    kernel.Level
	Threads   int
}

// Count returns the number of solutions. If ctx is done first, it returns no
// count and the error is [context.Cause] of ctx.
//
// An easy puzzle is counted on the calling goroutine.
func Count(ctx context.Context, p Puzzle, opts Options) (Result, error) {
	if err := cmp.Or(p.resolve(), opts.resolve()); err != nil {
		return Result{}, err
	}
	s, a := &searcher{opts: opts}, &Answer{Record: Record{Puzzle: p}}
	defer s.alarm.close()
	settled, err := s.attempt(ctx, a)
	if err == nil && !settled {
		err = s.finish(ctx, a)
	}
	if err != nil {
		return Result{}, err
	}
	if a.Big == nil {
		a.Big = new(big.Int).SetUint64(a.Count)
	}
	return Result{
		Count: a.Big, Exact: a.Exact, Nodes: a.Nodes, Tries: a.Tries, Backtracks: a.Backtracks,
		Algorithm: a.Algorithm, Kernel: a.Kernel, Threads: a.Threads,
	}, nil
}
