// Package lanes counts the solutions of many 9x9 puzzles at once.
package lanes

import (
	"context"
	"math"
	"math/bits"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// Unfinished stands for the count of a puzzle whose search was cut short.
const Unfinished = math.MaxUint64

// A Batch says how far to search each of some puzzles, and takes the answers.
type Batch struct {
	Limit    uint64 // stop a puzzle at this many solutions; 0 counts all
	MaxNodes uint64 // leave a puzzle Unfinished after about this many nodes; 0 never does

	// Counts gets one count for each puzzle: at most Limit, or Unfinished.
	Counts []uint64
	// Solutions, unless nil, gets a solution of each puzzle that has one.
	Solutions []nine.Cells
}

// A Solver holds the working memory of one thread. It is at its fastest on
// batches of some thousand puzzles.
type Solver struct {
	nodes uint64
}

// New returns a solver for a level that [kernel.Level.Resolve] has returned.
func New(level kernel.Level) *Solver { return &Solver{} }

// Nodes returns how many search nodes the solver has visited in its life.
func (s *Solver) Nodes() uint64 { return s.nodes }

// CountCells answers puzzles that are given as grids. If ctx ends first, it
// returns ctx.Err(); the counts other than Unfinished still hold.
func (s *Solver) CountCells(ctx context.Context, puzzles []nine.Cells, batch Batch) error {
	for i := range puzzles {
		var c nine.Candidates
		for cell, given := range puzzles[i] {
			for d := range 9 {
				if given == 0 || int(given) == d+1 {
					c[3*d+cell/27] |= 1 << (cell % 27)
				}
			}
		}
		s.count(ctx, &c, batch, i)
	}
	return ctx.Err()
}

// CountCandidates is [Solver.CountCells] for pencilmark puzzles.
func (s *Solver) CountCandidates(ctx context.Context, puzzles []nine.Candidates, batch Batch) error {
	for i := range puzzles {
		s.count(ctx, &puzzles[i], batch, i)
	}
	return ctx.Err()
}

func (s *Solver) count(ctx context.Context, c *nine.Candidates, batch Batch, i int) {
	var allowed [81]uint16
	for cell := range allowed {
		for d := range 9 {
			allowed[cell] |= uint16(c[3*d+cell/27]>>(cell%27)&1) << d
		}
	}
	var grid nine.Cells
	var rows, columns, boxes [9]uint16
	start := s.nodes
	batch.Counts[i] = 0
	var search func() bool
	search = func() bool {
		if s.nodes++; ctx.Err() != nil || batch.MaxNodes > 0 && s.nodes-start > batch.MaxNodes {
			batch.Counts[i] = Unfinished
			return false
		}
		best, digits := -1, uint16(0x3ff)
		for cell, digit := range grid {
			free := allowed[cell] &^ (rows[cell/9] | columns[cell%9] | boxes[cell/27*3+cell%9/3])
			if digit == 0 && bits.OnesCount16(free) < bits.OnesCount16(digits) {
				best, digits = cell, free
			}
		}
		if best < 0 {
			if batch.Counts[i]++; batch.Solutions != nil {
				batch.Solutions[i] = grid
			}
			return batch.Counts[i] != batch.Limit
		}
		for ; digits != 0; digits &= digits - 1 {
			toggle := func() {
				bit := digits & -digits
				rows[best/9] ^= bit
				columns[best%9] ^= bit
				boxes[best/27*3+best%9/3] ^= bit
				grid[best] ^= uint8(bits.Len16(bit))
			}
			toggle()
			if !search() {
				return false
			}
			toggle()
		}
		return true
	}
	search()
}
