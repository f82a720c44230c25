package queens

import (
	"context"
	"iter"
	"slices"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/backtrack"
	"github.com/qtally/qtally/bitboard/queens/internal/large"
)

// Solutions yields the solutions in lexicographic order, or on a board beyond
// [MaxN] in no particular order. Each is a new slice that holds the column of
// the queen in each row. An error, such as [context.Cause] of a done ctx, is
// yielded once and ends the sequence.
//
// Of the options, only Limit and Unique have an effect, unless the board is
// beyond MaxN or the algorithm is a textbook search. Unique yields the
// lexicographically first solution of each class. [MRV] may take several
// searches to keep the order; traced, it takes one and does not.
func Solutions(ctx context.Context, board Board, opts Options) iter.Seq2[[]int, error] {
	return func(yield func([]int, error) bool) {
		if _, err := opts.resolve(board); err != nil {
			yield(nil, err)
			return
		}
		var listed uint64
		found := func(columns []int) bool {
			listed++
			return yield(slices.Clone(columns), nil) && listed != opts.Limit
		}
		if opts.Unique {
			found = oncePerClass(board, found)
		}
		var err error
		switch {
		case board.isLarge():
			err = listLarge(ctx, board, opts, found)
		case opts.Algorithm.isTextbook():
			err = listByTextbook(ctx, board, opts, found)
		default:
			err = backtrack.List(ctx, board.grid(), found)
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

func listLarge(ctx context.Context, board Board, opts Options, found func(columns []int) bool) error {
	grid := board.openSquares()
	if opts.Algorithm != DLX || !grid.FitsRooks() {
		opts.reportListing(Bitmask, kernel.Portable)
		if err := large.List(ctx, grid, finderBudget(board, opts), found); err != large.ErrGaveUp {
			return err
		}
	}
	return listByDLX(ctx, board, opts, found)
}

func (o Options) reportListing(algorithm Algorithm, level kernel.Level) {
	if o.Listing != nil {
		o.Listing(algorithm, level)
	}
}
