package sudoku

import (
	"context"
	"fmt"
	"iter"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// Candidates finds for each 9x9 puzzle the digits that each cell has in some
// solution. The value is a puzzle of just those pencilmarks, under the same rules and
// regions, so it has the same solutions; if there is none, no cell has a candidate. A
// grid of another size is an error of its record. [Finding] describes the sequence.
func Candidates(ctx context.Context, records iter.Seq2[Record, error], opts CollectionOptions) iter.Seq2[Finding[Puzzle], error] {
	return findEach(ctx, records, opts, func(ctx context.Context, w worker, p *grid.Puzzle) (Puzzle, error) {
		if size := p.Size(); size != 9 {
			return Puzzle{}, fmt.Errorf("a %dx%[1]d puzzle has no pencilmark line; want 9x9", size)
		}
		ctx, cancel := w.inTime(ctx)
		defer cancel()
		marks, err := w.Candidates(ctx, p)
		if err != nil {
			return Puzzle{}, err
		}
		return public(p.WithOnly(marks)), nil
	})
}
