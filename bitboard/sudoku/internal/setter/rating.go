package setter

import (
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

const allDigits = 1<<9 - 1

// rating is how many digits a plain search places to prove a puzzle proper. That
// depends much on how ties are broken, so it is the sum for three ways to break
// them. The search is the rating's own, so that tuning an engine changes no puzzle.
func rating(puzzle *nine.Cells) int {
	var root board
	for cell, digit := range puzzle {
		if digit != 0 {
			root.place(cell, 1<<(digit-1))
		}
	}
	// Each stride is prime to 81, and so visits every cell.
	return root.placements(1) + root.placements(80) + root.placements(28)
}

// A board is a node of the rating's search.
type board struct {
	filled               [cells]bool
	rows, columns, boxes [9]uint16 // the digits that each has
}

func boxOf(cell int) int { return cell/27*3 + cell%9/3 }

func (b *board) place(cell int, digit uint16) {
	b.filled[cell] = true
	b.rows[cell/9] |= digit
	b.columns[cell%9] |= digit
	b.boxes[boxOf(cell)] |= digit
}

func (b *board) candidates(cell int) uint16 {
	if b.filled[cell] {
		return 0
	}
	return allDigits &^ (b.rows[cell/9] | b.columns[cell%9] | b.boxes[boxOf(cell)])
}

// placements fills in singles, and then guesses in a cell with the fewest candidates.
func (b board) placements(stride int) int {
	placed, alive := b.placeSingles()
	if !alive {
		return placed
	}
	best, fewest := 0, 10
	for i := 0; i < cells && fewest > 2; i++ {
		cell := i * stride % cells
		if count := bits.OnesCount16(b.candidates(cell)); count != 0 && count < fewest {
			best, fewest = cell, count
		}
	}
	for digits := b.candidates(best); digits != 0; digits &= digits - 1 {
		guess := b
		guess.place(best, digits&-digits)
		placed += 1 + guess.placements(stride)
	}
	return placed
}

// placeSingles fills each cell that has one digit left, or a digit's last place in a house.
func (b *board) placeSingles() (placed int, alive bool) {
	for before := -1; placed != before; {
		before = placed
		var once, twice [27]uint16 // the digits with that many places or more, by house
		for cell := range cells {
			digits := b.candidates(cell)
			if digits == 0 && !b.filled[cell] {
				return placed, false
			}
			for _, house := range [...]int{cell / 9, 9 + cell%9, 18 + boxOf(cell)} {
				twice[house] |= once[house] & digits
				once[house] |= digits
			}
		}
		for i := range 9 {
			if (once[i]|b.rows[i])&(once[9+i]|b.columns[i])&(once[18+i]|b.boxes[i]) != allDigits {
				return placed, false
			}
		}
		for cell := range cells {
			digits := b.candidates(cell)
			if last := digits &^ (twice[cell/9] & twice[9+cell%9] & twice[18+boxOf(cell)]); last != 0 {
				digits = last
			}
			if digits != 0 && digits&(digits-1) == 0 {
				b.place(cell, digits)
				placed++
			}
		}
	}
	return placed, true
}
