package learn

import (
	"context"
	"math/big"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/qtally/qtally/parallel"
)

// wantedPieces is enough to balance uneven pieces among threads.
const wantedPieces = 512

// NewJob splits the count of a puzzle, given as to [Solver.Search], by the
// digits of its tightest cells. The job adds its decisions to nodes. The error
// is [context.Cause] of a done ctx.
func NewJob(ctx context.Context, rows, cols int, allowed []uint64, nodes *atomic.Uint64) (*parallel.Job, error) {
	var g grid
	pieces := [][]uint64{slices.Clone(allowed)}
	// The bound on rounds matters when most pieces are refuted or solved.
	for round := 0; round < 2*wantedPieces && len(pieces) > 0 && len(pieces) < wantedPieces; round++ {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		oldest := pieces[0]
		if pieces = pieces[1:]; !g.load(rows, cols, oldest) {
			continue
		}
		cell := g.tightestCell()
		for digits := g.digits[cell]; digits != 0; digits &= digits - 1 {
			piece := slices.Clone(g.digits)
			piece[cell] = digits & -digits
			pieces = append(pieces, piece)
		}
	}
	return parallel.NewJob(parallel.Spec{
		Units: len(pieces),
		NewWorker: func() parallel.Worker {
			var s Solver
			return func(ctx context.Context, unit, _ int) (*big.Int, error) {
				var count uint64
				err := s.Search(ctx, rows, cols, pieces[unit], func([]uint8) bool {
					count++
					return true
				})
				nodes.Add(s.nodes)
				return new(big.Int).SetUint64(count), err
			}
		},
	}), nil
}

// tightestCell returns an open cell with the fewest digits, or else any cell.
func (g *grid) tightestCell() (tightest int) {
	fewest := maxSize + 1
	for cell, digits := range g.digits {
		if n := bits.OnesCount64(digits); n > 1 && n < fewest {
			tightest, fewest = cell, n
		}
	}
	return tightest
}
