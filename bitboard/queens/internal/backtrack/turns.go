package backtrack

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/qtally/qtally/parallel"
)

// HalfTurn returns a job that counts the solutions of an open n by n board
// that look the same upside down. It needs n >= 2.
func HalfTurn(n int) *parallel.Job { return newTurnTable(n, halfTurn).job() }

// QuarterTurn is like [HalfTurn] for a turn by 90 degrees.
func QuarterTurn(n int) *parallel.Job { return newTurnTable(n, quarterTurn).job() }

// lines are the rows, columns and diagonals that some queens hold.
type lines struct {
	rows, cols      uint32
	rising, falling uint64 // bit row+col, and bit col-row+MaxN
}

func linesOf(row, col int) lines {
	return lines{1 << row, 1 << col, 1 << (row + col), 1 << (col + MaxN - row)}
}

func (l lines) union(m lines) lines {
	return lines{l.rows | m.rows, l.cols | m.cols, l.rising | m.rising, l.falling | m.falling}
}

// attacked returns the squares of an empty row that lie on the lines.
func (l lines) attacked(row int) uint32 {
	return l.cols | uint32(l.rising>>row) | uint32(l.falling>>(MaxN-row))
}

// A turnTable lets a search place a whole orbit at once: a queen and its
// images under a turn. What is placed is then always symmetric, so an orbit
// is free if any one of its squares is.
type turnTable struct {
	grid   Grid // the squares whose orbits do not attack themselves
	orbits [MaxN][MaxN]lines
}

func newTurnTable(n int, turn symmetry) *turnTable {
	t := &turnTable{grid: NewGrid(n)}
	for row := range n {
		for col := range n {
			orbit := linesOf(row, col)
			for r, c := turn.apply(row, col, n); r != row || c != col; r, c = turn.apply(r, c, n) {
				if orbit.rows>>r&1 != 0 || orbit.attacked(r)>>c&1 != 0 {
					t.grid.Block(row, col)
				}
				orbit = orbit.union(linesOf(r, c))
			}
			t.orbits[row][col] = orbit
		}
	}
	return t
}

// job has a unit for each pair of a column in the left half of the top row
// and a column in the next empty row. The mirror image of a symmetric
// solution is symmetric too, so each counts twice.
func (t *turnTable) job() *parallel.Job {
	n := t.grid.n
	var center lines
	if n%2 == 1 {
		center = t.orbits[n/2][n/2] // the middle row has no other choice
	}
	var starts []lines
	row, free := t.choices(center)
	for col := range members(free & (1<<(n/2) - 1)) {
		first := center.union(t.orbits[row][col])
		if first.rows == t.grid.all() {
			starts = append(starts, first)
			continue
		}
		row, free := t.choices(first)
		for col := range members(free) {
			starts = append(starts, first.union(t.orbits[row][col]))
		}
	}
	worker := func(ctx context.Context, unit, _ int) (*big.Int, error) {
		return new(big.Int).SetUint64(2 * t.count(ctx, starts[unit])), ctx.Err()
	}
	return parallel.NewJob(parallel.Spec{Units: len(starts), NewWorker: func() parallel.Worker { return worker }})
}

// choices returns the first empty row and its free squares.
func (t *turnTable) choices(held lines) (row int, free uint32) {
	row = bits.TrailingZeros32(^held.rows)
	return row, t.grid.open[row] &^ held.attacked(row)
}

// quickRows is a number of empty rows that takes well under a millisecond to fill.
const quickRows = 12

// count returns the number of symmetric completions, or less if ctx is done.
func (t *turnTable) count(ctx context.Context, held lines) uint64 {
	empty := t.grid.n - bits.OnesCount32(held.rows)
	if empty == 0 {
		return 1
	}
	if empty > quickRows && ctx.Err() != nil {
		return 0
	}
	var total uint64
	row, free := t.choices(held)
	for col := range members(free) {
		total += t.count(ctx, held.union(t.orbits[row][col]))
	}
	return total
}
