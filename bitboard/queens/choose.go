package queens

import (
	"math"
	"math/bits"

	"github.com/qtally/qtally/bitboard/queens/internal/backtrack"
	"github.com/qtally/qtally/bitboard/queens/internal/large"
)

// This file is the whole of [Auto]. Whether it takes Color depends on the open
// squares alone, never on the clock or the machine, since that decides the plan
// of a job and shards must agree on it.

// choose returns the algorithm that really counts all solutions of a board,
// given resolved options.
func choose(board Board, opts Options) Algorithm {
	switch {
	case !board.openSquares().FitsRooks():
		return Bitmask // knows at once that there is nothing to count
	case opts.Algorithm == Symmetry && board.grid().Symmetries() == 1:
		return Bitmask // the same work without the overhead
	case opts.Algorithm != Auto:
		return opts.Algorithm
	case board.isLarge():
		return DLX
	}
	best := fastest(board)
	if best == DLX && opts.Memory < dlxMemory(board) {
		return Bitmask // which has the same plan
	}
	return best
}

// fastest returns the algorithm of least cost, for a board of size up to MaxN.
func fastest(board Board) Algorithm {
	grid := board.grid()
	best := backtracker(grid)
	cost := backtrack.GuessTries(grid)
	if best == Symmetry {
		cost /= float64(grid.Symmetries())
	}
	if split := colorCost(grid); split < cost {
		best, cost = Color, split
	}
	breakEven := (cost - dlxStartCost) / dlxNodeCost // in nodes of DLX
	if breakEven > 0 && !board.isOpen() && large.GuessNodes(board.openSquares(), breakEven) < breakEven {
		return DLX
	}
	return best
}

// backtracker returns the faster of the two, which is also what Auto falls back
// to if the memory is too small for Color.
func backtracker(grid backtrack.Grid) Algorithm {
	if grid.Symmetries() > 2 { // placing the border queens first costs more than one mirror saves
		return Symmetry
	}
	return Bitmask
}

// colorCost guesses what the color split spends however few solutions a board
// has. It passes over each set of rows, and of columns, that could hold the
// white queens, makes lists for them, and joins each pair of such sets.
func colorCost(grid backtrack.Grid) float64 {
	const evenColumns = 0x55555555
	var (
		rows         = grid.Rows()
		twoColorRows int       // the rows with open squares of both colors; each doubles the sets
		openIn       [2]uint32 // the columns that are open in some even row, and in some odd one
	)
	for row, open := range rows {
		if open&evenColumns != 0 && open&^evenColumns != 0 {
			twoColorRows++
		}
		openIn[row%2] |= open
	}
	rowSets, columnSets := math.Ldexp(1, twoColorRows), math.Ldexp(1, bits.OnesCount32(openIn[0]&openIn[1]))
	passing := colorRowSetCost*rowSets + colorColumnSetCost*columnSets
	listing := float64(colorListCost * math.Sqrt(rowSets*columnSets)) // the conversion forbids a fused multiply-add
	cost := passing + listing + rowSets*columnSets/termsPerTry
	cost *= max(1, min(rowSets, columnSets)/fittingSets)
	if grid.Symmetries() == symmetries {
		cost /= symmetries // fewer are of no use to it
	}
	return cost
}

// chooseForUnits is like [choose], for the units of the rows plan. They have
// lost the board's symmetries, and each pays for a start of its own.
func chooseForUnits(board Board, opts Options, units int) Algorithm {
	switch {
	case opts.Algorithm == Symmetry:
		return Bitmask
	case opts.Algorithm != Auto:
		return opts.Algorithm
	case board.isLarge(), choose(board, opts) == DLX && backtrack.GuessTries(board.grid()) > float64(units)*dlxUnitCost:
		return DLX
	}
	return Bitmask
}

// findsSooner reports whether to reach a limit by finding solutions one by
// one, rather than by the chosen algorithm, on a board up to MaxN.
func findsSooner(board Board, chosen Algorithm, limit uint64) bool {
	if chosen == DLX {
		return false // it stops at a limit too
	}
	grid := board.grid()
	cost := backtrack.GuessTries(grid)
	if chosen == Color {
		cost = min(cost, colorCost(grid))
	}
	return float64(limit)*findCost < cost
}

// countableNodes is more than any machine will count.
const countableNodes = 1e16

// finderBudget returns what the finder of a large board may spend before
// DLX takes over. The finder is far sooner at a solution if there are many, and
// DLX at the end of a whole search. This much adds about a quarter to the latter.
func finderBudget(board Board, opts Options) large.Budget {
	const finderNodeCost = 10 * dlxNodeCost
	budget := large.Budget{Nodes: math.Inf(1), Memory: opts.Memory}
	if opts.Algorithm == Auto && !board.IsRoomy() {
		budget.Nodes = large.GuessNodes(board.openSquares(), countableNodes) * dlxNodeCost / finderNodeCost / 4
	}
	return budget
}

// chooseSampled is like [choose], for an estimate. The random paths of DLX are
// far off on a tree that is too large to count.
func chooseSampled(board Board, opts Options) Algorithm {
	if opts.Algorithm == Auto && board.isLarge() && large.GuessNodes(board.openSquares(), countableNodes) > countableNodes {
		return Bitmask
	}
	return choose(board, opts)
}
