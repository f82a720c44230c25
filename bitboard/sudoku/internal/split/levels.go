package split

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// maxLevels ends the splitting of a puzzle in which nearly every choice is forced.
const maxLevels = 128

// TwinsFirst splits a puzzle of any size into about enough units, for a count that
// no ledger keeps. It chooses in cells that may hold twins while there are any, so
// that an engine that knows nothing of twins still counts their permutations once.
// The error is [context.Cause] of a done ctx.
func TwinsFirst(ctx context.Context, p *grid.Puzzle, enough int) (*Plan, error) {
	return byLevel(ctx, p, enough, func(piece *grid.Puzzle) (all uint64) {
		for twins := range piece.TwinSets {
			all |= twins
		}
		return all
	})
}

// byLevel splits every unit at its tightest cell, again and again, until there are
// enough units. They weigh the same. A cell that may hold a preferred digit comes
// before all others.
func byLevel(ctx context.Context, p *grid.Puzzle, enough int, preferred func(*grid.Puzzle) uint64) (*Plan, error) {
	plan := &Plan{puzzle: p.AsCandidates(), units: []unit{{weight: 1}}}
	piece := p.AsCandidates()
	for level := 0; level < maxLevels && len(plan.units) < enough; level++ {
		var longer []unit
		for _, u := range plan.units {
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			copy(piece.Candidates, plan.puzzle.Candidates)
			for _, c := range u.prefix {
				c.apply(piece)
			}
			cell, digits := tightestCell(piece, preferred(piece))
			if cell < 0 {
				longer = append(longer, u)
			}
			for ; digits != 0; digits &= digits - 1 {
				digit := bits.TrailingZeros64(digits)
				if bits.TrailingZeros64(piece.Twins(digit)) == digit {
					longer = append(longer, unit{append(slices.Clip(u.prefix), choice{cell, digit + 1}), 1})
				}
			}
		}
		plan.units = longer
	}
	return plan, nil
}

// tightestCell returns the open cell that the givens leave the fewest digits,
// and those digits; or -1 if no cell is open.
func tightestCell(p *grid.Puzzle, preferred uint64) (best int, digits uint64) {
	given, _ := p.Givens()
	best, lowest := -1, math.MaxInt
	for cell, marks := range p.Candidates {
		left := marks &^ given.Seen(cell)
		rank := bits.OnesCount64(left)
		if left != 0 && left&preferred == 0 {
			rank += grid.MaxSize
		}
		if bits.OnesCount64(marks) != 1 && rank < lowest {
			best, digits, lowest = cell, left, rank
		}
	}
	return best, digits
}
