package queens

import (
	"context"
	"iter"
	"slices"

	"github.com/qtally/qtally/bitboard/queens/internal/backtrack"
)

// Solutions yields the solutions in lexicographic order. Each is a new slice
// that holds the column of the queen in each row. An error, such as
// [context.Cause] of a done ctx, is yielded once and ends the sequence.
//
// Of the options, only Limit and Unique have an effect, unless the algorithm is
// a textbook search. Unique yields the first solution of each class. [MRV] may
// take several searches to keep the order; traced, it takes one and does not.
func Solutions(ctx context.Context, board Board, opts Options) iter.Seq2[[]int, error] {
	return func(yield func([]int, error) bool) {
		if _, err := opts.resolve(board); err != nil {
			yield(nil, err)
			return
		}
		var listed uint64
		visit := func(columns []int) bool {
			if opts.Unique && !backtrack.IsLeast(columns) {
				return true
			}
			listed++
			return yield(slices.Clone(columns), nil) && listed != opts.Limit
		}
		var err error
		if opts.Algorithm.isTextbook() {
			err = listByTextbook(ctx, board, opts, visit)
		} else {
			err = backtrack.List(ctx, board.grid(), visit)
		}
		if err != nil {
			yield(nil, err)
		}
	}
}
