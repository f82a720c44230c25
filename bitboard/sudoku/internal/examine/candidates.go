package examine

import (
	"context"
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// Candidates returns the digits that each cell has in some solution. It needs at
// most one search for each candidate, however many solutions there are.
func (e *Examiner) Candidates(ctx context.Context, p *grid.Puzzle) ([]uint64, error) {
	seen := make([]uint64, p.Size()*p.Size())
	note := func(solution []uint8) {
		for cell, digit := range solution {
			seen[cell] |= 1 << (digit - 1)
		}
	}
	count, solution, err := e.count(ctx, e.solveToTwo, p)
	if err != nil {
		return nil, err
	}
	note(solution)
	if count < 2 {
		return seen, nil
	}

	e.pruner.Load(p) // it has solutions, so this cannot fail
	altered := *p
	altered.Cells = make([]uint8, len(seen))
	copy(altered.Cells, p.Cells)
	for cell, untried := range e.pruner.Digits {
		untried &^= seen[cell]
		for untried != 0 {
			altered.Cells[cell] = uint8(1 + bits.TrailingZeros64(untried))
			_, solution, err := e.count(ctx, e.solveOnce, &altered)
			if err != nil {
				return nil, err
			}
			note(solution)
			untried &^= untried&-untried | seen[cell]
		}
		// A digit that all solutions have is as good as given, and shortens the searches to come.
		altered.Cells[cell] = 0
		if bits.OnesCount64(seen[cell]) == 1 {
			altered.Cells[cell] = uint8(bits.Len64(seen[cell]))
		}
	}
	return seen, nil
}
