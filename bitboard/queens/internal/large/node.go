package large

import "slices"

// A line is numbered by its kind, and by its place among those of that kind.
type line uint16

// The kinds of line.
const (
	rowKind = iota
	columnKind
	risingKind
	fallingKind
	kinds

	linesPerKind = 2 * MaxN
	lineCount    = kinds * linesPerKind
)

// A square holds the numbers of its four lines, in 16 bits each.
type square uint64

func (g *Grid) at(row, col int) (s square) {
	for kind, place := range g.places(row, col) {
		s |= square(kind*linesPerKind+place) << (16 * kind)
	}
	return s
}

// The remainder spares a bounds check wherever the line is an index.
func (s square) line(kind int) line { return line(s>>(16*kind)) % lineCount }

func (s square) row() int { return int(s.line(rowKind)) }
func (s square) col() int { return int(s.line(columnKind)) - linesPerKind }

// oneIfApart returns 1 if two squares share no line, and otherwise 0.
func oneIfApart(s, t square) int {
	// Adding carries into the top bit of just the fields that differ.
	const tops, rest = 0x8000_8000_8000_8000, 0x7fff_7fff_7fff_7fff
	if ((s^t)+rest)&tops == tops {
		return 1
	}
	return 0
}

// A node shares its slices with its descendants, each of which moves what it
// keeps to the front. So a node's order changes, but nothing needs undoing.
type node struct {
	squares []square // the open ones
	lines   []line   // the rows and columns without a queen
}

// newNode returns what the placed queens leave of a grid.
func newNode(g *Grid) node {
	n := node{squares: make([]square, 0, g.countSquares(g.n*g.n))}
	rows, columns := g.emptyLines()
	for i := range rows {
		n.lines = append(n.lines, line(rows[i]), line(linesPerKind+columns[i]))
	}
	for row, col := range g.Squares() {
		if g.queenIn[row] == noQueen {
			n.squares = append(n.squares, g.at(row, col))
		}
	}
	return n
}

func (n node) clone() node { return node{slices.Clone(n.squares), slices.Clone(n.lines)} }

func (n node) isSolved() bool { return len(n.lines) == 0 }

// child returns what a queen leaves of the node.
func (n node) child(queen square) node {
	kept := 0
	for i, s := range n.squares {
		// Swapping always is faster than a branch that cannot be predicted.
		n.squares[i], n.squares[kept] = n.squares[kept], s
		kept += oneIfApart(s, queen)
	}
	lines := n.lines
	for _, kind := range [...]int{rowKind, columnKind} {
		i, last := slices.Index(lines, queen.line(kind)), len(lines)-1
		lines[i], lines[last] = lines[last], lines[i]
		lines = lines[:last]
	}
	return node{n.squares[:kept], lines}
}

// A brancher chooses the line to branch on.
type brancher struct {
	open [lineCount]uint16 // the open squares of each row and column; zero between calls
}

// appendChoices appends the squares of the row or column that has the fewest,
// which may be none. The node must not be solved.
func (b *brancher) appendChoices(choices []square, n node) []square {
	for _, s := range n.squares {
		b.open[s.line(rowKind)]++
		b.open[s.line(columnKind)]++
	}
	least := ^uint32(0) // a number of squares, and then its line
	for _, l := range n.lines {
		least = min(least, uint32(b.open[l%lineCount])<<16|uint32(l))
		b.open[l%lineCount] = 0
	}
	tightest := line(least)
	end := len(choices) + int(least>>16)
	kind := int(tightest / linesPerKind)
	for i := 0; len(choices) < end; i++ {
		if s := n.squares[i]; s.line(kind) == tightest {
			choices = append(choices, s)
		}
	}
	return choices
}
