package backtrack

import (
	"iter"

	"github.com/qtally/qtally/parallel"
)

// A symmetry is a rotation or reflection of the board: any choice of these
// three reflections, applied in this order.
type symmetry uint8

const (
	transpose symmetry = 1 << iota
	flipRows
	flipCols

	symmetries  = 8
	halfTurn    = flipRows | flipCols
	quarterTurn = transpose | flipCols
)

// apply returns the image of a square, on a board of any size.
func (s symmetry) apply(row, col, n int) (int, int) {
	if s&transpose != 0 {
		row, col = col, row
	}
	if s&flipRows != 0 {
		row = n - 1 - row
	}
	if s&flipCols != 0 {
		col = n - 1 - col
	}
	return row, col
}

// preserves reports whether s takes the open squares of g to open squares.
func (s symmetry) preserves(g *Grid) bool {
	for row := range g.n {
		for col := range members(g.open[row]) {
			if !g.isOpen(s.apply(row, col, g.n)) {
				return false
			}
		}
	}
	return true
}

// group returns the symmetries that preserve g.
func (g *Grid) group() []symmetry {
	var group []symmetry
	for s := range symmetry(symmetries) {
		if s.preserves(g) {
			group = append(group, s)
		}
	}
	return group
}

// Symmetries returns how many rotations and reflections leave g as it is:
// 1, 2, 4 or 8.
func (g Grid) Symmetries() int { return len(g.group()) }

// A border says where the queens on the four edges of a solution stand. A
// queen in a corner is on two edges.
type border struct {
	top, bottom uint8 // columns
	left, right uint8 // rows
}

func (b border) queens(n int) [4]square {
	last := uint8(n - 1)
	return [4]square{{0, b.top}, {last, b.bottom}, {b.left, 0}, {b.right, last}}
}

// moved is to borders what [symmetry.apply] is to squares.
func (b border) moved(s symmetry, n int) border {
	last := uint8(n - 1)
	if s&transpose != 0 {
		b = border{top: b.left, bottom: b.right, left: b.top, right: b.bottom}
	}
	if s&flipRows != 0 {
		b = border{top: b.bottom, bottom: b.top, left: last - b.left, right: last - b.right}
	}
	if s&flipCols != 0 {
		b = border{top: last - b.top, bottom: last - b.bottom, left: b.right, right: b.left}
	}
	return b
}

// rank orders borders. Of those that mirror each other, the least is searched.
func (b border) rank() uint32 {
	return uint32(b.left)<<24 | uint32(b.right)<<16 | uint32(b.top)<<8 | uint32(b.bottom)
}

// weight returns how many borders b stands for under a group of symmetries: the
// size of its orbit if it is the least there, and otherwise zero.
func (b border) weight(group []symmetry, n int) uint8 {
	fixed := 0
	for _, s := range group {
		switch image := b.moved(s, n); {
		case image == b:
			fixed++
		case image.rank() < b.rank():
			return 0
		}
	}
	return uint8(len(group) / fixed)
}

// Symmetry returns a job that counts the solutions of g, but reaches only an
// eighth of them on an open board. Its units are borders: those that a symmetry
// of g takes to each other have equally many solutions, so one stands for all.
func Symmetry(g Grid) *parallel.Job {
	p := newPlan(g)
	if p.empty == 0 || !p.grid.FitsRooks() {
		return Bitmask(g) // nothing to search
	}
	group := g.group()
	p.units = nil
	p.grid.eachBorder(func(b border) {
		if weight := b.weight(group, g.n); weight != 0 {
			p.units = append(p.units, unit{queens: b.queens(g.n), size: 4, weight: weight})
		}
	})
	return p.job()
}

// eachBorder visits every border whose queens fit on g together.
func (g *Grid) eachBorder(visit func(border)) {
	last := g.n - 1
	for top := range members(g.open[0]) {
		g := g.with(0, top)
		for bottom := range members(g.open[last]) {
			g := g.with(last, bottom)
			for left := range g.n {
				if !g.isOpen(left, 0) {
					continue
				}
				g := g.with(left, 0)
				for right := range g.n {
					if g.isOpen(right, last) {
						visit(border{uint8(top), uint8(bottom), uint8(left), uint8(right)})
					}
				}
			}
		}
	}
}

// with returns the grid with one more queen.
func (g Grid) with(row, col int) Grid {
	g.Place(row, col)
	return g
}

// Images yields a solution of any size, given as each row's column,
// under each of the eight symmetries. The slice is reused.
func Images(solution []int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		image := make([]int, len(solution))
		for s := range symmetry(symmetries) {
			for row, col := range solution {
				row, col = s.apply(row, col, len(solution))
				image[row] = col
			}
			if !yield(image) {
				return
			}
		}
	}
}
