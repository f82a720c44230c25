package sudoku

import (
	"context"
	"fmt"
	"iter"
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/minlex"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
	"github.com/qtally/qtally/bitboard/sudoku/internal/rating"
)

// Minlex finds each puzzle's least image under transposition, swaps of bands,
// stacks, rows and columns, and relabelling. Images compare cell by cell, with a
// blank first. Two puzzles are isomorphic just if they have the same least image.
//
// A puzzle need have no solution, but it must be 9x9 with 3x3 boxes, and have no
// rules and no pencilmarks other than givens. Any other is an error of its record. [Finding]
// describes the sequence.
func Minlex(ctx context.Context, records iter.Seq2[Record, error], opts CollectionOptions) iter.Seq2[Finding[Puzzle], error] {
	return findEach(ctx, records, opts, func(_ context.Context, _ worker, p *grid.Puzzle) (Puzzle, error) {
		givens, err := plainGivens(p, "minlex form")
		if err != nil {
			return Puzzle{}, err
		}
		image := minlex.Of(&givens)
		return Puzzle{Box: Box(p.Box), Cells: image[:]}, nil
	})
}

// MaxRating is the highest value of [Rate].
const MaxRating = rating.MaxGuesses

// Rate finds each puzzle's rating: the mean guesses of a plain search over 18
// images of its [Minlex] form, to the nearest tenth. That is from 0, if singles
// settle the puzzle, to [MaxRating]. It is the same for all isomorphs, on any
// machine and in any release; internal/rating/doc.go defines it.
//
// It takes the puzzles that [Minlex] takes. [Finding] describes the sequence.
func Rate(ctx context.Context, records iter.Seq2[Record, error], opts CollectionOptions) iter.Seq2[Finding[float64], error] {
	return findEach(ctx, records, opts, func(_ context.Context, _ worker, p *grid.Puzzle) (float64, error) {
		givens, err := plainGivens(p, "rating")
		if err != nil {
			return 0, err
		}
		return rating.Of(&givens), nil
	})
}

// plainGivens returns a puzzle as a 9x9 grid, or an error that says why it lacks
// what is wanted.
func plainGivens(p *grid.Puzzle, wanted string) (givens nine.Cells, err error) {
	switch size := p.Size(); {
	case p.Rules != 0:
		return givens, fmt.Errorf("a puzzle with the rule %v has no %s; want a plain Sudoku", p.Rules, wanted)
	case len(p.Regions) != 0:
		return givens, fmt.Errorf("a puzzle with regions has no %s; want 3x3 boxes", wanted)
	case size != 9:
		return givens, fmt.Errorf("a %dx%[1]d puzzle has no %s; want 9x9", size, wanted)
	case p.Box != grid.NineBox:
		return givens, fmt.Errorf("a puzzle with %v boxes has no %s; want 3x3 boxes", p.Box, wanted)
	case len(p.Candidates) == 0:
		return nine.Cells(p.Cells), nil
	}
	for cell := range givens {
		switch digits := p.Allowed(cell); bits.OnesCount64(digits) {
		case 1:
			givens[cell] = uint8(bits.Len64(digits))
		case 9:
		default:
			return givens, fmt.Errorf("a puzzle with pencilmarks has no %s; want a given or all nine digits in %s", wanted, grid.CellName(cell, 9))
		}
	}
	return givens, nil
}
