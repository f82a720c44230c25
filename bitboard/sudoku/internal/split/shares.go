package split

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/parallel"
)

// Choices in cells cost the bulk engine the symmetry of a grid and the use of its
// tables, thousands of times over. So the ledger of a grid that seems to have this many
// solutions has that engine's own shares as its units.
const fewestForShares = 4e6

// describeShares describes a puzzle's shares, if it is one to have any.
func describeShares(p *grid.Puzzle) (_ parallel.Description, ok bool) {
	var g band.Grid
	if !p.IsNine() || !g.Load(new(p.Nine())) || guessCount(&g) < fewestForShares {
		return parallel.Description{}, false
	}
	d := parallel.Description{Problem: describe(p.AsCandidates()), Plan: groupingsPlan}
	for _, s := range bulk.Shares(new(p.Nine())) {
		d.Prefixes = append(d.Prefixes, slices.Concat([]int{s.Chute, s.Box}, s.Groupings))
	}
	return d, len(d.Prefixes) != 0
}

// restoreShares is the inverse of describeShares.
func restoreShares(p *grid.Puzzle, prefixes [][]int) (*Plan, error) {
	plan := &Plan{puzzle: p, units: slices.Repeat([]unit{{weight: 1}}, len(prefixes))}
	for i, prefix := range prefixes {
		if !isShare(prefix) {
			return nil, fmt.Errorf("unit %d: want a band or stack from 0 to 5, a box from 0 to 2, and rising groupings from 0 to %d", i, bulk.Groupings-1)
		}
		plan.shares = append(plan.shares, bulk.Share{Chute: prefix[0], Box: prefix[1], Groupings: prefix[2:]})
	}
	return plan, nil
}

func isShare(prefix []int) bool {
	if len(prefix) < 3 || slices.Min(prefix) < 0 || prefix[0] > 5 || prefix[1] > 2 {
		return false
	}
	groupings := prefix[2:]
	return slices.IsSorted(groupings) && len(slices.Compact(slices.Clone(groupings))) == len(groupings) && slices.Max(groupings) < bulk.Groupings
}

// Shares returns the plan's units, if they are shares.
func (p *Plan) Shares() []bulk.Share { return p.shares }

// countShare has an engine that knows nothing of shares count one, piece by piece.
func (p *Plan) countShare(ctx context.Context, s *bulk.Share, piece *grid.Puzzle, count Counter) (*big.Int, error) {
	sum := new(big.Int)
	for allowed := range s.Pieces {
		for cell, digits := range allowed {
			piece.Candidates[cell] = p.puzzle.Candidates[cell] & digits
		}
		n, err := count(ctx, piece, 0)
		if err != nil {
			return nil, err
		}
		sum.Add(sum, n)
	}
	return sum, nil
}
