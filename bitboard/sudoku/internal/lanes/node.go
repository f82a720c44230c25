package lanes

import (
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// A node has bit 9*cell + digit-1 for each candidate. The kernels note in the
// bits after those which guess the node has yet to make; none if they are 0.
type node [nodePlanes / segmentBits]segment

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

// sevenCells packs the candidates of seven cells in 63 bits.
func sevenCells(c []uint8) uint64 {
	t := &digitsOf
	return t[0][c[0]] | t[1][c[1]] | t[2][c[2]] | t[3][c[3]] | t[4][c[4]] | t[5][c[5]] | t[6][c[6]]
}

// setCells is unrolled for the sake of constant shifts: each run of 63 bits
// starts one bit earlier in its word than the run before.
func (n *node) setCells(c *nine.Cells) {
	r0, r1, r2 := sevenCells(c[0:]), sevenCells(c[7:]), sevenCells(c[14:])
	n[0] = segment{r0 | r1<<63, r1>>1 | r2<<62}
	r3, r4 := sevenCells(c[21:]), sevenCells(c[28:])
	n[1] = segment{r2>>2 | r3<<61, r3>>3 | r4<<60}
	r5, r6 := sevenCells(c[35:]), sevenCells(c[42:])
	n[2] = segment{r4>>4 | r5<<59, r5>>5 | r6<<58}
	r7, r8 := sevenCells(c[49:]), sevenCells(c[56:])
	n[3] = segment{r6>>6 | r7<<57, r7>>7 | r8<<56}
	r9, r10 := sevenCells(c[63:]), sevenCells(c[70:])
	n[4] = segment{r8>>8 | r9<<55, r9>>9 | r10<<54}
	r11 := sevenCells(c[74:]) >> (3 * 9) // only four cells are left
	n[5] = segment{r10>>10 | r11<<53, r11 >> 11}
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

// solution reads a node that has one candidate in each cell.
func (n *node) solution(cells *nine.Cells) {
	for cell := range cells {
		cells[cell] = uint8(bits.Len64(n.digits(uint(cell))))
	}
}
