package band

import "math/bits"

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
				if trial := *g; trial.Place(cell, digit) {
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
	var houses [27]matching
	for cell := range 81 {
		row, column, digits := cell/9, cell%9, g.Digits(cell)
		if !houses[row].add(digits) || !houses[9+column].add(digits) || !houses[18+row/3*3+column/3].add(digits) {
			return false
		}
	}
	return true
}

// A matching gives different digits to cells, by augmenting paths.
type matching struct {
	holder [9]uint // the candidates of the cell that holds each digit, or 0
	tried  uint
}

func (m *matching) add(digits uint) bool {
	m.tried = 0
	return m.augment(digits)
}

func (m *matching) augment(digits uint) bool {
	for digits&^m.tried != 0 {
		digit := bits.TrailingZeros(digits &^ m.tried)
		m.tried |= 1 << digit
		if m.holder[digit] == 0 || m.augment(m.holder[digit]) {
			m.holder[digit] = digits
			return true
		}
	}
	return false
}
