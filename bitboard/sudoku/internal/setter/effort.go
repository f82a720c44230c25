package setter

import (
	"math"
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

const allDigits = 1<<9 - 1

// effort is how many digits a plain search places to prove a puzzle proper. That
// depends much on where it guesses, so it is the least for several rules. The
// search is its own, so that tuning an engine changes no puzzle.
// Once the effort is known to be below floor, it may be any number below.
func effort(puzzle *nine.Cells, floor int) int {
	var root board
	for cell, digit := range puzzle {
		if digit != 0 {
			root.place(cell, 1<<(digit-1))
		}
	}
	least := math.MaxInt
	for _, favored := range [...]int{firstRow, firstColumn, houses} {
		least = min(least, root.placements(favored))
		if least < floor {
			break
		}
	}
	return least
}

// A house is a row, a column or a box, numbered in that order.
const firstRow, firstColumn, firstBox, houses = 0, 9, 18, 27

func housesOf(cell int) [3]uint8 {
	return [...]uint8{uint8(firstRow + cell/9), uint8(firstColumn + cell%9), uint8(firstBox + cell/27*3 + cell%9/3)}
}

// A board is a node of the search of [effort].
type board struct {
	filled [cells]bool
	has    [houses]uint16 // a set of digits
}

func (b *board) place(cell int, digit uint16) {
	b.filled[cell] = true
	for _, house := range housesOf(cell) {
		b.has[house] |= digit
	}
}

func (b *board) candidates(cell int) uint16 {
	if b.filled[cell] {
		return 0
	}
	h := housesOf(cell)
	return allDigits &^ (b.has[h[0]] | b.has[h[1]] | b.has[h[2]])
}

// placements fills in singles, and then guesses: between the two places of a digit
// in a house from favored on, or else in a cell with the fewest candidates.
func (b board) placements(favored int) int {
	var paired [houses]uint16
	placed, alive := b.placeSingles(&paired)
	if !alive {
		return placed
	}
	guess := func(cell int, digit uint16) {
		next := b
		next.place(cell, digit)
		placed += 1 + next.placements(favored)
	}
	for house := favored; house < houses; house++ {
		if digit := paired[house] & -paired[house]; digit != 0 {
			for cell := range cells {
				if int(housesOf(cell)[house/9]) == house && b.candidates(cell)&digit != 0 {
					guess(cell, digit)
				}
			}
			return placed
		}
	}
	best, fewest := 0, 10
	for cell := 0; cell < cells && fewest > 2; cell++ {
		if count := bits.OnesCount16(b.candidates(cell)); count != 0 && count < fewest {
			best, fewest = cell, count
		}
	}
	for digits := b.candidates(best); digits != 0; digits &= digits - 1 {
		guess(best, digits&-digits)
	}
	return placed
}

// placeSingles fills each cell that has one digit left, or a digit's last place
// in a house. It notes the digits that are left with two places in each house.
func (b *board) placeSingles(paired *[houses]uint16) (placed int, alive bool) {
	for before := -1; placed != before; {
		before = placed
		var once, twice, thrice [houses]uint16 // the digits with that many places or more
		for cell := range cells {
			if b.filled[cell] {
				continue
			}
			digits := b.candidates(cell)
			if digits == 0 {
				return placed, false
			}
			for _, house := range housesOf(cell) {
				thrice[house] |= twice[house] & digits
				twice[house] |= once[house] & digits
				once[house] |= digits
			}
		}
		for house := range houses {
			if once[house]|b.has[house] != allDigits {
				return placed, false
			}
			paired[house] = twice[house] &^ thrice[house]
		}
		for cell := range cells {
			if b.filled[cell] {
				continue
			}
			digits, h := b.candidates(cell), housesOf(cell)
			if last := digits &^ (twice[h[0]] & twice[h[1]] & twice[h[2]]); last != 0 {
				digits = last
			}
			if bits.OnesCount16(digits) == 1 {
				b.place(cell, digits)
				placed++
			}
		}
	}
	return placed, true
}
