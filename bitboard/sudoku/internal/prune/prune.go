// Package prune removes the candidates of a puzzle that singles and bipartite
// matchings rule out, after Régin, "A filtering algorithm for constraints of
// difference in CSPs" (1994). It makes no guess.
//
// Matchings refute at once the grids in which k cells have k-1 digits between
// them, or the like. Plain guessing takes ages over those, and any proof by
// clauses has exponential length.
package prune

import (
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// A Grid prunes one puzzle after another, in the same memory. The zero value is
// ready to use.
type Grid struct {
	Layout *grid.Layout
	Digits []uint64 // what is left in each cell

	singles []uint16 // cells whose one digit their peers may still have
	pruned  bool
	failed  bool
}

// Load prunes a puzzle, and returns false if that shows it has no solution.
func (g *Grid) Load(p *grid.Puzzle) bool {
	if !g.Layout.Fits(p) {
		g.Layout = p.Layout()
	}
	g.Digits = p.AppendAllowed(g.Digits[:0])
	g.singles = g.singles[:0]
	g.failed = false
	for cell, digits := range g.Digits {
		if digits == 0 {
			return false
		}
		if isSingle(digits) {
			g.singles = append(g.singles, uint16(cell))
		}
	}
	for g.pruned = true; g.pruned && !g.failed; {
		g.spreadSingles()
		g.pruned = false
		for i := range g.Layout.Houses {
			g.matchHouse(g.Layout.Houses[i].Cells)
		}
		if g.pruned {
			continue // the cheaper rule first
		}
		for digit := range g.Layout.Size {
			g.matchDigit(1 << digit)
		}
	}
	return !g.failed
}

// strike takes some digits from a cell.
func (g *Grid) strike(cell uint16, digits uint64) {
	if g.Digits[cell]&digits == 0 {
		return
	}
	g.Digits[cell] &^= digits
	g.pruned = true
	if left := g.Digits[cell]; left == 0 {
		g.failed = true
	} else if isSingle(left) {
		g.singles = append(g.singles, cell)
	}
}

func (g *Grid) spreadSingles() {
	for i := 0; i < len(g.singles) && !g.failed; i++ {
		cell := g.singles[i]
		for peer := range g.Layout.Peers(int(cell)) {
			g.strike(uint16(peer), g.Digits[cell])
		}
	}
	g.singles = g.singles[:0]
}

// matchHouse pairs a house's cells with its digits.
func (g *Grid) matchHouse(cells []uint16) {
	var edges [grid.MaxSize]uint64
	for i, cell := range cells {
		edges[i] = g.Digits[cell]
	}
	if !keepMatchable(edges[:len(cells)]) {
		g.failed = true
		return
	}
	for i, cell := range cells {
		g.strike(cell, ^edges[i])
	}
	g.spreadSingles()
}

// matchDigit pairs, through the places of one digit, the rows with the columns,
// the columns with the boxes or regions, and those with the rows.
func (g *Grid) matchDigit(digit uint64) {
	size := g.Layout.Size
	numbers := func(cell int) (row, col, box int) {
		h := g.Layout.HousesOf(cell)
		return int(h[0]), int(h[1]) - size, int(h[2]) - 2*size
	}
	var edges [grid.UsualHouses][grid.MaxSize]uint64
	for cell, digits := range g.Digits {
		if digits&digit != 0 {
			row, col, box := numbers(cell)
			edges[0][row] |= 1 << col
			edges[1][col] |= 1 << box
			edges[2][box] |= 1 << row
		}
	}
	for kind := range edges {
		if !keepMatchable(edges[kind][:size]) {
			g.failed = true
			return
		}
	}
	for cell, digits := range g.Digits {
		if digits&digit != 0 {
			row, col, box := numbers(cell)
			if (edges[0][row]>>col)&(edges[1][col]>>box)&(edges[2][box]>>row)&1 == 0 {
				g.strike(uint16(cell), digit)
			}
		}
	}
}

// IsMatchable reports whether a bipartite graph with equal sides has a perfect
// matching. Edges has the right neighbors of each left vertex.
func IsMatchable(edges []uint64) bool { return new(matching).find(edges) }

// keepMatchable is [IsMatchable], and drops the edges that are in no perfect matching.
func keepMatchable(edges []uint64) bool {
	var m matching
	if !m.find(edges) {
		return false
	}
	// Another edge can take a matched one's place if it closes an alternating
	// cycle. Warshall's closure finds where each right vertex leads.
	var reach [grid.MaxSize]uint64
	var open uint64
	for right, left := range m.partner[:len(edges)] {
		reach[right] = edges[left]
		if !isSingle(reach[right]) {
			open |= 1 << right
		}
	}
	for vias := open; vias != 0; vias &= vias - 1 {
		via := bits.TrailingZeros64(vias)
		for froms := open; froms != 0; froms &= froms - 1 {
			from := bits.TrailingZeros64(froms)
			reach[from] |= reach[via] & -(reach[from] >> via & 1)
		}
	}
	for ; open != 0; open &= open - 1 {
		right := bits.TrailingZeros64(open)
		left := m.partner[right]
		for others := edges[left]; others != 0; others &= others - 1 {
			if other := bits.TrailingZeros64(others); reach[other]>>right&1 == 0 {
				edges[left] &^= 1 << other
			}
		}
	}
	return true
}

type matching struct {
	partner     [grid.MaxSize]uint8 // of each right vertex
	free, tried uint64              // right vertices
}

// find reports whether every left vertex gets a partner.
func (m *matching) find(edges []uint64) bool {
	m.free = 1<<len(edges) - 1
	for left := range edges {
		m.tried = 0
		if !m.augment(edges, uint8(left)) {
			return false
		}
	}
	return true
}

// augment finds a partner for a left vertex, moving others aside if need be.
func (m *matching) augment(edges []uint64, left uint8) bool {
	if free := edges[left] & m.free; free != 0 {
		right := bits.TrailingZeros64(free)
		m.partner[right] = left
		m.free &^= 1 << right
		return true
	}
	for edges[left]&^m.tried != 0 {
		right := bits.TrailingZeros64(edges[left] &^ m.tried)
		m.tried |= 1 << right
		if m.augment(edges, m.partner[right]) {
			m.partner[right] = left
			return true
		}
	}
	return false
}

// isSingle reports whether a set has at most one element.
func isSingle(set uint64) bool { return set&(set-1) == 0 }
