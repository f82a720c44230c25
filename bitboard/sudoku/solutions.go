package sudoku

import (
	"cmp"
	"context"
	"iter"
	"slices"
)

// Solutions yields the solutions in no particular order. Each is a new slice
// that holds the grid by rows. An error, such as [context.Cause] of a done ctx,
// is yielded once and ends the sequence.
//
// The search runs on the calling goroutine; Threads and Progress have no effect.
func Solutions(ctx context.Context, p Puzzle, opts Options) iter.Seq2[[]uint8, error] {
	invalid := cmp.Or(p.resolve(), opts.resolve())
	return func(yield func([]uint8, error) bool) {
		if invalid != nil {
			yield(nil, invalid)
			return
		}
		var listed uint64
		err := listByDLX(ctx, &p, opts, func(solution []uint8) bool {
			listed++
			return yield(slices.Clone(solution), nil) && listed != opts.Limit
		})
		if err != nil {
			yield(nil, err)
		}
	}
}
