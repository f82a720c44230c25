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
// Of the options, only Limit and Unique have an effect. Unique yields the
// first solution of each class.
func Solutions(ctx context.Context, board Board, opts Options) iter.Seq2[[]int, error] {
	return func(yield func([]int, error) bool) {
		if _, err := opts.resolve(board); err != nil {
			yield(nil, err)
			return
		}
		var listed uint64
		err := backtrack.List(ctx, board.grid(), func(columns []int) bool {
			if opts.Unique && !backtrack.IsLeast(columns) {
				return true
			}
			listed++
			return yield(slices.Clone(columns), nil) && listed != opts.Limit
		})
		if err != nil {
			yield(nil, err)
		}
	}
}
