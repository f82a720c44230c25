package examine

import (
	"context"
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// IsMinimal reports whether a puzzle has one solution and needs each of its clues
// for that. A clue is a given, or a candidate that is missing from a cell that
// has several. It is needed if some grid breaks that clue and keeps all others.
func (e *Examiner) IsMinimal(ctx context.Context, p *grid.Puzzle) (bool, error) {
	if count, _, err := e.count(ctx, e.countToTwo, p); err != nil || count != 1 {
		return false, err
	}
	altered := p.AsCandidates()
	all := uint64(1)<<p.Size() - 1
	for cell, allowed := range altered.Candidates {
		for missing := all &^ allowed; missing != 0; missing &^= altered.Candidates[cell] {
			altered.Candidates[cell] = missing
			if bits.OnesCount64(allowed) > 1 {
				altered.Candidates[cell] = missing & -missing
			}
			if count, _, err := e.count(ctx, e.solveOnce, altered); err != nil || count == 0 {
				return false, err
			}
		}
		altered.Candidates[cell] = allowed
	}
	return true, nil
}
