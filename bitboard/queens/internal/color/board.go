package color

import (
	"iter"
	"math/bits"
)

const (
	maxSize = 32
	maxHalf = maxSize / 2
)

// Parities of rows and columns.
const (
	even = 0
	odd  = 1
)

// A shade is one of the two colors.
type shade uint8

const (
	white shade = iota
	black
)

// A mask is a set of lines of one parity: bit i is line 2i or line 2i+1.
type mask uint16

func (m mask) size() int { return bits.OnesCount16(uint16(m)) }

// ones yields the positions of the set bits of x, from the lowest.
func ones[T ~uint16 | ~uint64](x T) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := uint64(x); rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros64(rest)) {
				return
			}
		}
	}
}

// A set of one color's diagonals is a word. Bit 0 is no diagonal: every
// placement has it. So a blocked square, which has it too, clashes with all of
// them, and transposed it marks the slots that hold a placement.
const present uint64 = 1

// A lattice is the squares of one row parity and one column parity.
type lattice struct {
	rows, columns int
	squares       [maxHalf][maxHalf]uint64 // the two diagonals of each, or present if it is blocked
}

// A board is the geometry of one problem.
type board struct {
	n         int
	half      [2]int // how many lines have each parity
	diagonals int    // how many bits of a set of diagonals are in use
	// By color, then by the parity of the columns: queries, then patterns.
	lattices [2][2]lattice
	usable   [2]rowSet // by color: the rows that have an open square of it
}

func newBoard(open []uint32) *board {
	n := len(open)
	b := &board{n: n, half: [2]int{(n + 1) / 2, n / 2}, diagonals: max(1, 2*n+n%2)}
	for color := range b.lattices {
		for parity := range b.lattices[color] {
			l := &b.lattices[color][parity]
			l.rows, l.columns = b.half[color^parity], b.half[parity]
		}
	}
	for row := range n {
		for column := range n {
			color := (row + column) % 2
			square := present
			if open[row]>>column&1 != 0 {
				square = 2<<((row+column)/2) | 2<<(n-color+(row-column+n-1)/2)
				b.usable[color][row%2] |= 1 << (row / 2)
			}
			b.lattices[color][column%2].squares[row/2][column/2] = square
		}
	}
	return b
}

// not returns the lines of the given parity that m lacks.
func (b *board) not(parity int, m mask) mask {
	return m ^ mask(1<<b.half[parity]-1)
}

// reverse returns m with the lines of its parity in the opposite order.
func (b *board) reverse(parity int, m mask) mask {
	return mask(bits.Reverse16(uint16(m)) >> (maxHalf - b.half[parity]))
}

// lines returns a color's lines of one parity, given those of white.
func (b *board) lines(color shade, parity int, whites mask) mask {
	if color == black {
		return b.not(parity, whites)
	}
	return whites
}

// A rowSet is the rows that hold the white queens, by parity: Re and Ro.
type rowSet [2]mask

// latticeRows returns the rows in which a color has a queen on a column of the
// given parity.
func (b *board) latticeRows(rows rowSet, color shade, columnParity int) mask {
	rowParity := int(color) ^ columnParity
	return b.lines(color, rowParity, rows[rowParity])
}

// allows reports whether white can have just these rows of one parity, and
// black the others. A placed queen fixes the color of its row.
func (b *board) allows(parity int, whites mask) bool {
	return whites&^b.usable[white][parity] == 0 && b.not(parity, whites)&^b.usable[black][parity] == 0
}

// hopeless reports whether a row set plainly counts nothing.
func (b *board) hopeless(rows rowSet) bool {
	return !b.allows(even, rows[even]) || !b.allows(odd, rows[odd]) || b.crowded(rows, white) || b.crowded(rows, black)
}

// crowded reports whether a color's queens cannot all have diagonals of their
// own, whatever their columns. The m values of row+column differ by two or
// more, and so do those of row-column, which puts a floor under their
// variances; and those add up to twice the variances of the rows and columns.
func (b *board) crowded(rows rowSet, color shade) bool {
	var used moments
	for parity, whites := range rows {
		for i := range ones(b.lines(color, parity, whites)) {
			used.add(2*i + parity)
		}
	}
	return b.tooNarrow(used.count, used.spread())
}

// tooNarrow is crowded for m rows of the given spread.
func (b *board) tooNarrow(m, spread int) bool {
	return 3*(spread+b.widestSpread(m)) < m*m*(m*m-1)
}

// widestSpread returns the spread of the m outermost lines, which no m exceed.
func (b *board) widestSpread(m int) int {
	var outer moments
	for i := range m {
		if i%2 == 0 {
			outer.add(i / 2)
		} else {
			outer.add(b.n - 1 - i/2)
		}
	}
	return outer.spread()
}

// moments sums up some line numbers.
type moments struct{ count, sum, squares int }

func (m *moments) add(line int) {
	m.count++
	m.sum += line
	m.squares += line * line
}

// spread is the variance times the square of the count.
func (m *moments) spread() int { return m.count*m.squares - m.sum*m.sum }
