package band

import "github.com/qtally/qtally/bitboard/sudoku/internal/prune"

// Probe tries each candidate in turn and removes those that fail at once. It
// reports false if that shows that there is no solution.
//
// A sparse grid can hide a contradiction in a few cells with many candidates.
// Guessing reaches them last, and so meets the same failure under every
// filling of the rest of the grid.
func (g *Grid) Probe() bool {
	for removed := true; removed; {
		if !g.matchable() {
			return false
		}
		removed = false
		for cell := range 81 {
			for digit := range 9 {
				if (g.places[3*digit+cell/27]&g.open[cell/27])>>(cell%27)&1 == 0 {
					continue
				}
				guess := *g
				if guess.Place(cell, digit) {
					continue
				}
				if !g.Remove(cell, digit) {
					return false
				}
				removed = true
			}
		}
	}
	return true
}

// matchable reports whether every row, column and box, taken alone, can give
// each of its cells a different digit.
func (g *Grid) matchable() bool {
	var houses [27][9]uint64
	for cell := range 81 {
		row, column := cell/9, cell%9
		digits := uint64(g.Digits(cell))
		houses[row][column] = digits
		houses[9+column][row] = digits
		houses[18+row/3*3+column/3][row%3*3+column%3] = digits
	}
	for i := range houses {
		if !prune.IsMatchable(houses[i][:]) {
			return false
		}
	}
	return true
}
