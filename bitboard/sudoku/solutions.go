package sudoku

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// Solutions yields the solutions in no particular order. Each is a new slice
// that holds the grid by rows. An error, such as [context.Cause] of a done ctx,
// is yielded once and ends the sequence.
//
// The search runs on the calling goroutine; Threads and Progress have no effect.
// [Lanes] and [Bulk] only count, and leave a list to [Band].
func Solutions(ctx context.Context, p Puzzle, opts Options) iter.Seq2[[]uint8, error] {
	invalid := cmp.Or(p.resolve(), opts.resolve())
	return func(yield func([]uint8, error) bool) {
		if invalid != nil {
			yield(nil, invalid)
			return
		}
		var listed uint64
		s := searcher{opts: opts}
		err := s.list(ctx, &p, func(solution []uint8) bool {
			listed++
			return yield(slices.Clone(solution), nil) && listed != opts.Limit
		})
		if err != nil {
			yield(nil, err)
		}
	}
}

// list passes each solution, in a reused slice, until visit returns false.
func (s *searcher) list(ctx context.Context, p *Puzzle, visit func([]uint8) bool) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	algorithm := s.opts.Algorithm.forPuzzle(p)
	switch {
	case algorithm.isTextbook():
		return listByTextbook(ctx, p, s.opts, visit)
	case algorithm == Learn:
		return s.learner.Search(ctx, p.Box.Rows, p.Box.Cols, s.allowedIn(p), visit)
	case s.refutes(p):
		return nil
	case algorithm == DLX:
		cover, err := newExactCover(p)
		if err != nil {
			return err
		}
		return cover.list(ctx, s.opts, visit)
	}
	candidates := p.nineCandidates()
	return s.band.Each(ctx, &candidates, func(solution nine.Cells) bool { return visit(solution[:]) })
}
