// Package backtrack counts and lists queens solutions by placing one queen
// after another.
//
// The methods are well known: lines as bits (Richards), breaking symmetry on
// the border (Takaken), and sampling random paths (Knuth).
//
// A grid is the squares where a queen may still stand. A plan splits the
// solutions of a grid into units: a few queens placed beforehand, and a
// weight. [Bitmask] and [Symmetry] differ only in their plans; one counter
// completes the units of both. Finding a few solutions of a large grid needs
// a cleverer and slower search, which is the finder's.
package backtrack

import (
	"iter"
	"math/bits"

	"github.com/qtally/qtally/bitboard/queens/internal/rooks"
)

// MaxN is the largest board: a row is one 32-bit word.
const MaxN = 32

// A Grid holds the open squares of a board. A placed queen is a row with one
// open square, which no other open square shares a line with.
type Grid struct {
	n    int
	open [MaxN]uint32 // bit c of open[r] is the square in row r and column c
}

// NewGrid returns an n by n grid with every square open.
func NewGrid(n int) Grid {
	g := Grid{n: n}
	for row := range n {
		g.open[row] = g.all()
	}
	return g
}

// Rows returns the open squares of each row, with bit c for column c.
func (g Grid) Rows() []uint32 { return g.open[:g.n] }

// Block closes a square.
func (g *Grid) Block(row, col int) { g.open[row] &^= 1 << col }

// Place closes every square that a queen on the given one attacks. If that
// square is closed itself, its row is left empty and the grid has no solution.
func (g *Grid) Place(row, col int) {
	queen := uint32(1) << col
	own := g.open[row] & queen
	for r := range g.n {
		g.open[r] &^= attacks(queen, r-row)
	}
	g.open[row] = own
}

// attacks returns the squares that a queen attacks in a row some way above or
// below its own.
func attacks(queen uint32, offset int) uint32 {
	distance := max(offset, -offset) & (MaxN - 1)
	return queen | queen<<distance | queen>>distance
}

// all returns the set of every row, or of every column.
func (g *Grid) all() uint32 { return 1<<g.n - 1 }

func (g *Grid) isOpen(row, col int) bool { return g.open[row]>>col&1 != 0 }

// FitsRooks reports whether each row can have a column of its own.
func (g *Grid) FitsRooks() bool { return rooks.Fit(g.n, g.isOpen) }

// members yields the positions of the set bits, lowest first.
func members(set uint32) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := set; rest != 0 && yield(bits.TrailingZeros32(rest)); rest &= rest - 1 {
		}
	}
}
