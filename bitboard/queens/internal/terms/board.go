package terms

import "math/bits"

const (
	// MaxSize is the size of the largest board.
	MaxSize = 32
	// MaxLines is the most rows, or columns, that have one parity.
	MaxLines = MaxSize / 2
)

// Parities of rows and columns.
const (
	Even = 0
	Odd  = 1
)

// A Color is one of the two colors.
type Color uint8

// The colors. A square is white if its row plus its column is even.
const (
	White Color = iota
	Black
)

// A Mask is a set of lines of one parity: bit i is line 2i or line 2i+1.
type Mask uint16

// Size returns the number of lines in the set.
func (m Mask) Size() int { return bits.OnesCount16(uint16(m)) }

// A Lattice is every other row and every other column of a board. Its square
// (i, j) is in the board's row 2i + RowParity and column 2j + ColumnParity.
type Lattice struct {
	Open                    [MaxLines]Mask // for each row, the columns where a queen may stand
	RowParity, ColumnParity int
}

// A Side is the rows of a lattice that have a queen.
type Side struct {
	*Lattice
	Rows Mask
}

// A Board is the geometry of one problem.
type Board struct {
	N    int
	Half [2]int // how many lines have each parity
	// By color, then by the parity of the columns.
	Lattices [2][2]Lattice
	// By color and parity: the lines that have an open square of that color.
	usableRows, usableColumns [2][2]Mask
}

func newBoard(open []uint32) *Board {
	n := len(open)
	b := &Board{N: n, Half: [2]int{(n + 1) / 2, n / 2}}
	for color := range b.Lattices {
		for parity := range b.Lattices[color] {
			b.Lattices[color][parity] = Lattice{RowParity: color ^ parity, ColumnParity: parity}
		}
	}
	for row := range n {
		for column := range n {
			if open[row]>>column&1 != 0 {
				color := (row + column) % 2
				b.Lattices[color][column%2].Open[row/2] |= 1 << (column / 2)
				b.usableRows[color][row%2] |= 1 << (row / 2)
				b.usableColumns[color][column%2] |= 1 << (column / 2)
			}
		}
	}
	return b
}

// Not returns the lines of the given parity that m lacks.
func (b *Board) Not(parity int, m Mask) Mask {
	return m ^ Mask(1<<b.Half[parity]-1)
}

// Reverse returns m with the lines of its parity in the opposite order.
func (b *Board) Reverse(parity int, m Mask) Mask {
	return Mask(bits.Reverse16(uint16(m)) >> (MaxLines - b.Half[parity]))
}

// Lines returns a color's lines of one parity, given those of white.
func (b *Board) Lines(color Color, parity int, whites Mask) Mask {
	if color == Black {
		return b.Not(parity, whites)
	}
	return whites
}

// A RowSet is the rows that hold the white queens, by parity: Re and Ro.
type RowSet [2]Mask

// Side returns the rows in which a color has a queen on a column of the given parity.
func (b *Board) Side(rows RowSet, color Color, columnParity int) Side {
	l := &b.Lattices[color][columnParity]
	return Side{Lattice: l, Rows: b.Lines(color, l.RowParity, rows[l.RowParity])}
}

// QueensOf returns how many queens a color has in a class, by the parity of their columns.
func (b *Board) QueensOf(color Color, k int) [2]int {
	if color == Black {
		return [2]int{b.Half[Even] - k, b.Half[Even] - k}
	}
	return [2]int{k, k - b.N%2}
}

// AllowsRows reports whether white can have just these rows of one parity, and
// black the others. A placed queen fixes the color of its row, and of its column.
func (b *Board) AllowsRows(parity int, whites Mask) bool {
	return whites&^b.usableRows[White][parity] == 0 && b.Not(parity, whites)&^b.usableRows[Black][parity] == 0
}

// AllowsColumns is like [Board.AllowsRows].
func (b *Board) AllowsColumns(parity int, whites Mask) bool {
	return whites&^b.usableColumns[White][parity] == 0 && b.Not(parity, whites)&^b.usableColumns[Black][parity] == 0
}

// Hopeless reports whether a row set plainly counts nothing.
func (b *Board) Hopeless(rows RowSet) bool {
	return !b.AllowsRows(Even, rows[Even]) || !b.AllowsRows(Odd, rows[Odd]) || b.Crowded(rows, White) || b.Crowded(rows, Black)
}

// Crowded reports whether a color's queens cannot all have diagonals of their
// own, whatever their columns. The m values of row+column differ by two or
// more, and so do those of row-column, which puts a floor under their
// variances; and those add up to twice the variances of the rows and columns.
func (b *Board) Crowded(rows RowSet, color Color) bool {
	var used moments
	for parity, whites := range rows {
		for rest := uint16(b.Lines(color, parity, whites)); rest != 0; rest &= rest - 1 {
			used.add(2*bits.TrailingZeros16(rest) + parity)
		}
	}
	return b.tooNarrow(used.count, used.spread())
}

// AlwaysCrowded reports whether every row set of a class is crowded.
func (b *Board) AlwaysCrowded(k int) bool {
	m := max(2*k-b.N%2, 2*(b.Half[Even]-k))
	return b.tooNarrow(m, b.widestSpread(m))
}

// tooNarrow is [Board.Crowded] for m rows of the given spread.
func (b *Board) tooNarrow(m, spread int) bool {
	return 3*(spread+b.widestSpread(m)) < m*m*(m*m-1)
}

// widestSpread returns the spread of the m outermost lines, which no m exceed.
func (b *Board) widestSpread(m int) int {
	var outer moments
	for i := range m {
		if i%2 == 0 {
			outer.add(i / 2)
		} else {
			outer.add(b.N - 1 - i/2)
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
