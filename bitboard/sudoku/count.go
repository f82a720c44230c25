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
	Nodes uint64 // how many guesses the search made; 0 if the engine keeps no tally

	// What really ran; never Auto.
	Algorithm Algorithm
	Kernel    kernel.Level
	Threads   int
}

// Count returns the number of solutions. If ctx is done first, it returns no
// count and the error is [context.Cause] of ctx.
func Count(ctx context.Context, p Puzzle, opts Options) (Result, error) {
	if err := cmp.Or(p.resolve(), opts.resolve()); err != nil {
		return Result{}, err
	}
	return countByDLX(ctx, &p, opts)
}
