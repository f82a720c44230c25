// Package large searches queens boards of any size up to [MaxN]. It keeps a
// list of the open squares, where package backtrack keeps a row in a word.
//
// A line is a row, a column or a diagonal. A node is what remains after some
// queens: its open squares, and its rows and columns without a queen. The
// search branches on the row or column with the fewest open squares, as
// Knuth's Algorithm X does.
//
// That alone often fails on a large board: a poor start leaves a hopeless end,
// and backtracking never climbs out of it. Two remedies are known. The guide
// guesses which squares most solutions use, and the finder starts again when a
// search takes too long (Luby, Sinclair and Zuckerman, 1993).
//
//	GuessNodes                guess.go               random paths, to size the tree
//	List, CountUpTo           finder.go              restarts of
//	    Grid.withOpening      opening.go             random first queens, if the grid is roomy
//	    search.explore        search.go              the search, in the order of
//	        guide.balance     guide.go
//	NewJob                    job.go                 the search, on many threads
//	Estimate                  estimate.go            random paths that follow the guide
package large

import (
	"iter"
	"slices"

	"github.com/qtally/qtally/bitboard/queens/internal/rooks"
)

const (
	// MaxN is the size of the largest board.
	MaxN = 4096

	// ManySquares is the most open squares of a grid that is not roomy. A roomy
	// grid takes only [List] and [CountUpTo].
	ManySquares = 256 * 256
)

// A Grid holds the open squares of a board. A placed queen is a row with one
// open square, which no other open square shares a line with.
type Grid struct {
	n       int
	blocked []bool         // row by row; nil until a square is blocked
	queenIn []int          // the column of a placed queen in each row, or noQueen
	queens  [kinds][]uint8 // on each line: 0, 1, or 2 for more
}

const noQueen = -1

// NewGrid returns an n by n grid with every square open.
func NewGrid(n int) *Grid {
	g := &Grid{n: n, queenIn: slices.Repeat([]int{noQueen}, n)}
	for kind := range g.queens {
		g.queens[kind] = make([]uint8, 2*n)
	}
	return g
}

// clone returns a grid that can take other queens, but shares the blocked squares.
func (g *Grid) clone() *Grid {
	c := &Grid{n: g.n, blocked: g.blocked, queenIn: slices.Clone(g.queenIn)}
	for kind := range g.queens {
		c.queens[kind] = slices.Clone(g.queens[kind])
	}
	return c
}

// N returns the size of the grid.
func (g *Grid) N() int { return g.n }

// places returns where the lines of a square are among those of their kinds.
func (g *Grid) places(row, col int) [kinds]int {
	return [kinds]int{row, col, row + col, g.n + row - col}
}

// IsOpen reports whether a queen may stand on a square.
func (g *Grid) IsOpen(row, col int) bool {
	var own uint8
	if g.queenIn[row] == col {
		own = 1
	}
	q := &g.queens
	most := q[rowKind][row] | q[columnKind][col] | q[risingKind][row+col] | q[fallingKind][g.n+row-col]
	return most == own && (g.blocked == nil || !g.blocked[row*g.n+col])
}

// Squares yields the row and the column of each open square, in reading order.
func (g *Grid) Squares() iter.Seq2[int, int] {
	return func(yield func(row, col int) bool) {
		_, empty := g.emptyLines()
		for row, queen := range g.queenIn {
			columns := empty
			if queen != noQueen {
				columns = g.queenIn[row : row+1]
			}
			for _, col := range columns {
				if g.IsOpen(row, col) && !yield(row, col) {
					return
				}
			}
		}
	}
}

// emptyLines returns the rows and the columns that lack a queen on an open square.
func (g *Grid) emptyLines() (rows, columns []int) {
	taken := make([]bool, g.n)
	for row, col := range g.queenIn {
		if col != noQueen && g.IsOpen(row, col) {
			taken[col] = true
		} else {
			rows = append(rows, row)
		}
	}
	for col := range g.n {
		if !taken[col] {
			columns = append(columns, col)
		}
	}
	return rows, columns
}

// IsRoomy reports whether the grid has more open squares than [ManySquares].
func (g *Grid) IsRoomy() bool { return g.countSquares(ManySquares+1) > ManySquares }

// countSquares returns the number of open squares, or limit if that is less.
func (g *Grid) countSquares(limit int) (count int) {
	for range g.Squares() {
		if count == limit {
			break
		}
		count++
	}
	return count
}

// Block closes a square.
func (g *Grid) Block(row, col int) {
	if g.blocked == nil {
		g.blocked = make([]bool, g.n*g.n)
	}
	g.blocked[row*g.n+col] = true
}

// Place closes every square that a queen on the given one attacks. If that
// square is closed itself, its row is left empty and the grid has no solution.
func (g *Grid) Place(row, col int) {
	if g.queenIn[row] == col {
		return
	}
	g.queenIn[row] = col
	for kind, place := range g.places(row, col) {
		g.queens[kind][place] = min(g.queens[kind][place]+1, 2)
	}
}

// FitsRooks reports whether each row can have a column of its own.
func (g *Grid) FitsRooks() bool {
	rows, columns := g.emptyLines()
	return rooks.Fit(len(rows), func(i, j int) bool { return g.IsOpen(rows[i], columns[j]) })
}
