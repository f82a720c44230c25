package rating

import (
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// A band is three rows. A set of its cells has the bit 9*row + column for each.
const (
	bandCells = 27
	wholeBand = 1<<bandCells - 1
	wholeRow  = 1<<9 - 1
	everyRow  = 1 | 1<<9 | 1<<18 // times a set of columns gives their cells
)

// A board is a node of the search. Singles reach the same board in any order, or
// a contradiction in any order, so it may fill them as suits it.
type board struct {
	places  [9][3]uint32 // by digit and band: where the digit stands, or still may
	checked [9][3]uint32 // the same, when each digit's houses were last looked at
	open    [3]uint32    // the cells that are not filled
	pairs   [3]uint32    // the cells with two candidates, after fillSingles
}

// load reports false if two givens clash.
func (b *board) load(puzzle *nine.Cells) bool {
	*b = board{open: [3]uint32{wholeBand, wholeBand, wholeBand}}
	for digit := range b.places {
		b.places[digit] = b.open
	}
	for cell, given := range puzzle {
		if given != 0 && !b.claim(int(given-1), cell/bandCells, 1<<(cell%bandCells)) {
			return false
		}
	}
	return true
}

func (b *board) isFull() bool { return b.open[0]|b.open[1]|b.open[2] == 0 }

// claim is [board.fill] for cells that may have other candidates.
func (b *board) claim(digit, band int, cells uint32) bool {
	own := b.places[digit][band]
	for other := range b.places {
		b.places[other][band] &^= cells
	}
	b.places[digit][band] = own
	return b.fill(digit, band, cells)
}

// fill puts a digit in some cells, and takes it from their peers. It reports
// false if that leaves one of those cells without it.
func (b *board) fill(digit, band int, cells uint32) bool {
	places := &b.places[digit]
	for rest := cells; rest != 0; rest &= rest - 1 {
		lost := &peers[band][bits.TrailingZeros32(rest)&31]
		places[0] &^= lost[0]
		places[1] &^= lost[1]
		places[2] &^= lost[2]
	}
	b.open[band] &^= cells
	return places[band]&cells == cells
}

// fillSingles fills singles until there is none, and reports false at a
// contradiction.
func (b *board) fillSingles() bool {
	for {
		before := b.open
		if !b.fillNakedSingles() || b.open == before && !b.fillHiddenSingles() {
			return false
		}
		if b.open == before {
			return true
		}
	}
}

// fillNakedSingles fills the cells that have one candidate.
func (b *board) fillNakedSingles() bool {
	for band := range 3 {
		var once, twice, thrice uint32
		for digit := range b.places {
			places := b.places[digit][band]
			thrice |= twice & places
			twice |= once & places
			once |= places
		}
		if once != wholeBand {
			return false
		}
		b.pairs[band] = twice &^ thrice
		for digit, singles := 0, b.open[band]&^twice; singles != 0; digit++ {
			own := b.places[digit][band] & singles
			singles &^= own
			if own != 0 && !b.fill(digit, band, own) {
				return false
			}
		}
	}
	return true
}

// fillHiddenSingles fills the cells that are a digit's last place in a house.
func (b *board) fillHiddenSingles() bool {
	for digit := range b.places {
		places := b.places[digit]
		if places == b.checked[digit] {
			continue
		}
		b.checked[digit] = places
		var last [3]uint32
		var columns, columnsTwice, empty uint32
		for band, cells := range places {
			top, middle, bottom := cells&wholeRow, cells>>9&wholeRow, cells>>18&wholeRow
			once, twice := top|middle|bottom, top&middle|(top|middle)&bottom
			inRows := uint32(lastInRow[top]) | uint32(lastInRow[middle])<<9 | uint32(lastInRow[bottom])<<18
			inBoxes := uint32(lastInBox[once])
			last[band] = inRows | (inBoxes&wholeRow&^twice)*everyRow
			empty |= (top-1)>>31 | (middle-1)>>31 | (bottom-1)>>31 | inBoxes&emptyBox
			columnsTwice |= twice | columns&once
			columns |= once
		}
		if empty != 0 || columns != wholeRow {
			return false
		}
		for band, cells := range places {
			singles := cells & b.open[band] & (last[band] | (columns&^columnsTwice)*everyRow)
			if singles != 0 && !b.claim(digit, band, singles) {
				return false
			}
		}
	}
	return true
}

// tightestCell returns the first of the open cells that have the fewest candidates.
func (b *board) tightestCell() (band int, cell uint32) {
	for band, pairs := range b.pairs {
		if pairs != 0 {
			return band, pairs & -pairs
		}
	}
	fewest := len(b.places) + 1
	for i, open := range b.open {
		for ; open != 0 && fewest > 3; open &= open - 1 {
			candidates, at := 0, bits.TrailingZeros32(open)
			for digit := range b.places {
				candidates += int(b.places[digit][i] >> at & 1)
			}
			if candidates < fewest {
				band, cell, fewest = i, 1<<at, candidates
			}
		}
	}
	return band, cell
}

// peers has, by band and cell, the other cells of the cell's houses.
var peers = func() (table [3][32][3]uint32) {
	for band := range table {
		for at := range bandCells {
			column := uint32(everyRow) << (at % 9)
			row, box := uint32(wholeRow)<<(at/9*9), uint32(7*everyRow)<<(at%9/3*3)
			table[band][at] = [3]uint32{column, column, column}
			table[band][at][band] = (row | box) &^ (1 << at)
		}
	}
	return table
}()

// emptyBox marks an entry of lastInBox whose columns miss a box.
const emptyBox = 1 << 9

// For a set of columns, these have the one that is alone in the set, and those
// that are alone in their box.
var lastInRow, lastInBox = func() (inRow, inBox [1 << 9]uint16) {
	for columns := range uint16(len(inRow)) {
		if bits.OnesCount16(columns) == 1 {
			inRow[columns] = columns
		}
		for box := range 3 {
			switch own := columns & (7 << (3 * box)); bits.OnesCount16(own) {
			case 0:
				inBox[columns] |= emptyBox
			case 1:
				inBox[columns] |= own
			}
		}
	}
	return inRow, inBox
}()
