package sudoku

import (
	"context"
	"math/bits"
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku/internal/split"
)

// prefixes splits a resolved puzzle that has only Candidates into the units of
// a job. A prefix is pairs of a cell and a digit.
func (p *Puzzle) prefixes(ctx context.Context) ([][]int, error) {
	if p.Box != nineBox {
		return p.prefixesByLevel(ctx)
	}
	var prefixes [][]int
	for _, unit := range split.NewPlan(new(p.nineCandidates())) {
		var prefix []int
		for _, choice := range unit.Prefix {
			prefix = append(prefix, int(choice.Cell), int(choice.Digit))
		}
		prefixes = append(prefixes, prefix)
	}
	return prefixes, nil
}

// prefixesByLevel splits every unit at its tightest cell, until there are enough.
func (p *Puzzle) prefixesByLevel(ctx context.Context) ([][]int, error) {
	const enough, maxChoices = 1000, 128
	prefixes := [][]int{nil}
	for level := 0; level < maxChoices && len(prefixes) < enough; level++ {
		var longer [][]int
		for _, prefix := range prefixes {
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			piece, _ := p.after(prefix)
			cell, digits := piece.tightestCell()
			if cell < 0 {
				longer = append(longer, prefix)
			}
			for ; digits != 0; digits &= digits - 1 {
				if digit := bits.TrailingZeros64(digits); bits.TrailingZeros64(piece.twins(digit)) == digit {
					longer = append(longer, append(slices.Clip(prefix), cell, digit+1))
				}
			}
		}
		prefixes = longer
	}
	return prefixes, nil
}

// tightestCell returns the open cell that the givens leave the fewest digits,
// and those digits; or -1 if no cell is open.
func (p *Puzzle) tightestCell() (best int, digits uint64) {
	var given houseDigits
	for cell, marks := range p.Candidates {
		if bits.OnesCount64(marks) == 1 {
			for kind, house := range p.Box.houses(cell) {
				given[kind][house] |= marks
			}
		}
	}
	best = -1
	for cell, marks := range p.Candidates {
		h := p.Box.houses(cell)
		left := marks &^ (given[0][h[0]] | given[1][h[1]] | given[2][h[2]])
		if bits.OnesCount64(marks) != 1 && (best < 0 || bits.OnesCount64(left) < bits.OnesCount64(digits)) {
			best, digits = cell, left
		}
	}
	return best, digits
}
