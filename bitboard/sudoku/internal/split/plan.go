// Package split turns one count into many units, for threads or for a ledger.
//
// A unit is a prefix of choices, and stands for the solutions that make them.
// The puzzle with those choices written in is the unit's piece. A [Plan] lists
// units that stand for each solution once. It depends on the puzzle alone, and
// any engine can count its pieces, so a run may be stored and then finished by
// other means.
//
// Digits are twins if they have the same candidates once the earlier choices
// are written in as givens, with nothing inferred. A choice of one of n twins
// stands for all, and so multiplies the unit's count by n.
//
// The ledger of an open 9x9 grid has units of another kind: see shares.go.
package split

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/units"
)

// ledgerUnits is the fewest units that [NewPlan] wants for any but a usual 9x9 grid.
const ledgerUnits = 1000

// A Plan is a puzzle and its units.
type Plan struct {
	puzzle *grid.Puzzle // with only Candidates
	units  []unit
	shares []bulk.Share // if not nil, one for each unit, in place of its prefix
}

type unit struct {
	prefix []choice
	weight float64 // a guess at its share of the work; it affects no count
}

// A choice puts a digit, from 1, in a cell, numbered by rows from 0.
type choice struct{ cell, digit int }

func (c choice) apply(p *grid.Puzzle) { p.Candidates[c.cell] &= 1 << (c.digit - 1) }

// NewPlan splits a puzzle into as many as a few thousand units. Shards that
// start apart rely on getting the same ones, from any machine and any release.
// The error is [context.Cause] of a done ctx.
func NewPlan(ctx context.Context, p *grid.Puzzle) (*Plan, error) {
	if !p.IsNine() {
		return byLevel(ctx, p, ledgerUnits, func(*grid.Puzzle) uint64 { return 0 })
	}
	return &Plan{puzzle: p.AsCandidates(), units: nineUnits(new(p.Nine()))}, nil
}

// Puzzle returns the plan's puzzle, which must not be changed.
func (p *Plan) Puzzle() *grid.Puzzle { return p.puzzle }

// A Counter counts the solutions of a piece, and may stop at a limit that is
// not 0. Its result is only read, and not after its next call.
type Counter func(ctx context.Context, piece *grid.Puzzle, limit uint64) (*big.Int, error)

// Sum returns the sum of the plan's units. It calls newCounter once for each thread.
func (p *Plan) Sum(newCounter func() Counter) *units.Sum {
	return &units.Sum{
		Units:  len(p.units),
		Weight: func(unit int) float64 { return p.units[unit].weight },
		NewCounter: func() units.Counter {
			count, piece := newCounter(), p.puzzle.AsCandidates()
			return func(ctx context.Context, unit int, limit uint64) (*big.Int, error) {
				if p.shares != nil {
					return p.countShare(ctx, &p.shares[unit], piece, count)
				}
				factor := p.write(piece, unit)
				n, err := count(ctx, piece, grid.LimitOfEach(limit, factor))
				if err != nil {
					return nil, err
				}
				return factor.Mul(factor, n), nil
			}
		},
	}
}

// write overwrites piece with that of a unit, and returns how many such pieces
// the unit stands for.
func (p *Plan) write(piece *grid.Puzzle, unit int) (factor *big.Int) {
	copy(piece.Candidates, p.puzzle.Candidates)
	factor = big.NewInt(1)
	for _, c := range p.units[unit].prefix {
		if twins := bits.OnesCount64(piece.Twins(c.digit - 1)); twins > 1 {
			factor.Mul(factor, big.NewInt(int64(twins)))
		}
		c.apply(piece)
	}
	return factor
}
