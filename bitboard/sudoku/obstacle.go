package sudoku

import (
	"fmt"
	"math/bits"
)

// A house is a row, a column or a box. These are its kinds.
var houseNames = [...]string{"row", "column", "box"}

// houses returns the number of a cell's house of each kind.
func (b Box) houses(cell int) [len(houseNames)]int {
	row, col := cell/b.Size(), cell%b.Size()
	return [...]int{row, col, row/b.Rows*b.Rows + col/b.Cols}
}

// houseDigits is a set of digits for each house.
type houseDigits [len(houseNames)][MaxSize]uint64

// Obstacle says why the puzzle has no solution, if the reason is plain: two
// givens clash, or they leave a cell no digit or a digit no place. Otherwise,
// and for a puzzle that is not well formed, it returns "".
//
// Rows, columns and boxes are numbered from 1, and r2c5 is row 2, column 5.
func (p Puzzle) Obstacle() string {
	if p.resolve() != nil {
		return ""
	}
	var given houseDigits
	if clash := p.noteGivens(&given); clash != "" {
		return clash
	}
	size := p.Box.Size()
	var placeable houseDigits
	for cell := range size * size {
		digits, houses := p.allowed(cell), p.Box.houses(cell)
		if bits.OnesCount64(digits) > 1 {
			digits &^= given[0][houses[0]] | given[1][houses[1]] | given[2][houses[2]]
		}
		if digits == 0 {
			return fmt.Sprintf("no digit fits %s", cellName(cell, size))
		}
		for kind, house := range houses {
			placeable[kind][house] |= digits
		}
	}
	for kind, name := range houseNames {
		for house, digits := range placeable[kind][:size] {
			if missing := bits.TrailingZeros64(^digits); missing < size {
				return fmt.Sprintf("%s %d has no place for %d", name, house+1, missing+1)
			}
		}
	}
	return ""
}

// noteGivens adds each given to its houses, and describes the first clash.
func (p *Puzzle) noteGivens(given *houseDigits) (clash string) {
	size := p.Box.Size()
	for cell := range size * size {
		digit := p.allowed(cell)
		if bits.OnesCount64(digit) != 1 {
			continue
		}
		for kind, house := range p.Box.houses(cell) {
			if given[kind][house]&digit == 0 {
				given[kind][house] |= digit
				continue
			}
			other := 0
			for p.allowed(other) != digit || p.Box.houses(other)[kind] != house {
				other++
			}
			return fmt.Sprintf("two givens clash: %s %d has %d at both %s and %s",
				houseNames[kind], house+1, bits.Len64(digit), cellName(other, size), cellName(cell, size))
		}
	}
	return ""
}
