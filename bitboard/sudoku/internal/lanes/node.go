package lanes

import (
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// A node has bit 9*cell + digit-1 for each candidate. Bits from choicePlanes
// on belong to the kernels.
type node [nodePlanes / pieceBits]piece

const allDigits = 1<<9 - 1

func (n *node) word(i uint) *uint64 { return &n[i/2][i%2] }

// digitsOf has the candidates for each value of a cell, moved to each of the
// seven places that a word has room for.
var digitsOf = func() (table [7][256]uint64) {
	for place := range table {
		table[place][0] = allDigits << (9 * place)
		for digit := range 9 {
			table[place][digit+1] = 1 << (9*place + digit)
		}
	}
	return table
}()

func (n *node) setCells(cells *nine.Cells) {
	t := &digitsOf
	// Each run of 63 bits leaves its word one bit shorter than the last did.
	run := t[0][cells[77]] | t[1][cells[78]] | t[2][cells[79]] | t[3][cells[80]]
	*n.word(11) = run >> 11
	for i := uint(10); i <= 10; i-- {
		c := (*[7]uint8)(cells[7*i:])
		next := run
		run = t[0][c[0]] | t[1][c[1]] | t[2][c[2]] | t[3][c[3]] | t[4][c[4]] | t[5][c[5]] | t[6][c[6]]
		*n.word(i) = run>>i | next<<(63-i)
	}
}

func (n *node) setCandidates(candidates *nine.Candidates) {
	*n = node{}
	for i, places := range candidates {
		for places &= 1<<27 - 1; places != 0; places &= places - 1 {
			bit := uint(9*(i%3*27+bits.TrailingZeros32(places)) + i/3)
			*n.word(bit / 64) |= 1 << (bit % 64)
		}
	}
}

// digits returns the candidates of a cell, digit 1 lowest.
func (n *node) digits(cell uint) uint64 {
	i, shift := 9*cell/64, 9*cell%64
	digits := *n.word(i) >> shift
	if shift > 64-9 {
		digits |= *n.word(i + 1) << (64 - shift)
	}
	return digits & allDigits
}

func (n *node) candidates() (c nine.Candidates) {
	for cell := range uint(81) {
		for digits := n.digits(cell); digits != 0; digits &= digits - 1 {
			c[3*bits.TrailingZeros64(digits)+int(cell/27)] |= 1 << (cell % 27)
		}
	}
	return c
}

// solution reads a node that has one candidate in each cell.
func (n *node) solution(cells *nine.Cells) {
	for cell := range cells {
		cells[cell] = uint8(bits.Len64(n.digits(uint(cell))))
	}
}

// A field is where the candidates of a cell lie: in one word, or in two.
type field struct {
	words [2]uint8
	masks [2]uint64
}

// chosenFields has the field of each value of the choice planes.
var chosenFields = func() (fields [256]field) {
	for cell := range 81 {
		row, column := cell/9, cell%9
		first, last, shift := 9*cell/64, (9*cell+8)/64, 9*cell%64
		fields[16*(row/3*3+column/3)+row%3*3+column%3] = field{
			words: [2]uint8{uint8(first), uint8(last)},
			masks: [2]uint64{allDigits << shift, allDigits >> (64 - shift)},
		}
	}
	return fields
}()
