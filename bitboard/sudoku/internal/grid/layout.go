package grid

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"sync/atomic"
)

// A Layout says which cells of a grid must differ: it is all that boxes, regions
// and rules mean to an engine. It never changes, and puzzles share it.
type Layout struct {
	Size int

	// Houses has Size rows, Size columns, Size boxes or regions, and then the
	// houses that the rules add.
	Houses []House

	// Pairs has the cells that must differ though they share no house.
	Pairs [][2]uint16

	housesOf [][]uint16 // by cell
	partners [][]uint16 // by cell

	box     Box
	rules   Rules
	regions []uint8
}

// UsualHouses is how many houses a cell is in without any rules.
const UsualHouses = 3

// A House is a set of cells that holds each digit once.
type House struct {
	Cells []uint16 // in rising order

	kind   string
	number int
}

// String returns a name such as "row 3".
func (h House) String() string { return fmt.Sprintf("%s %d", h.kind, h.number) }

// HousesOf returns the positions in Houses of a cell's row, column, box or region,
// and then of any others that it is in.
func (l *Layout) HousesOf(cell int) []uint16 { return l.housesOf[cell] }

// Partners returns the cells that make one of the Pairs with a cell.
func (l *Layout) Partners(cell int) []uint16 { return l.partners[cell] }

// Peers yields each cell that must differ from a cell, perhaps more than once.
func (l *Layout) Peers(cell int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, house := range l.housesOf[cell] {
			for _, peer := range l.Houses[house].Cells {
				if int(peer) != cell && !yield(int(peer)) {
					return
				}
			}
		}
		for _, partner := range l.partners[cell] {
			if !yield(int(partner)) {
				return
			}
		}
	}
}

// recent has the last few layouts that were made. A batch seldom has more, and its
// threads find them here without a lock.
var recent struct {
	layouts [8]atomic.Pointer[Layout]
	made    atomic.Uint32
}

// Layout returns the puzzle's layout.
func (p *Puzzle) Layout() *Layout {
	for i := range recent.layouts {
		if l := recent.layouts[i].Load(); l.Fits(p) {
			return l
		}
	}
	l := newLayout(p)
	recent.layouts[recent.made.Add(1)%uint32(len(recent.layouts))].Store(l)
	return l
}

// Fits reports whether a layout, which may be nil, is that of a puzzle.
func (l *Layout) Fits(p *Puzzle) bool {
	return l != nil && l.box == p.Box && l.rules == p.Rules && bytes.Equal(l.regions, p.Regions)
}

func newLayout(p *Puzzle) *Layout {
	size := p.Size()
	l := &Layout{
		Size: size, box: p.Box, rules: p.Rules, regions: slices.Clone(p.Regions),
		housesOf: make([][]uint16, size*size), partners: make([][]uint16, size*size),
	}
	l.addHouses("row", size, func(row, _ int) int { return row })
	l.addHouses("column", size, func(_, col int) int { return col })
	kind, regions := "region", p.Regions
	if len(regions) == 0 {
		kind, regions = "box", p.Box.regions()
	}
	l.addHouses(kind, size, func(row, col int) int { return int(regions[row*size+col]) })

	if p.Rules&Diagonal != 0 {
		l.addHouse("diagonal", 1, func(row, col int) bool { return row == col })
		l.addHouse("diagonal", 2, func(row, col int) bool { return row+col == size-1 })
	}
	if p.Rules&Windoku != 0 {
		l.addHouses("window", 4, func(row, col int) int {
			if row%4 == 0 || col%4 == 0 {
				return -1
			}
			return row/4*2 + col/4
		})
	}
	if p.Rules&Disjoint != 0 {
		l.addHouses("disjoint group", size, func(row, col int) int { return row%p.Box.Rows*p.Box.Cols + col%p.Box.Cols })
	}
	if p.Rules&AntiKnight != 0 {
		l.addPairs(1, 2)
		l.addPairs(2, 1)
	}
	if p.Rules&AntiKing != 0 {
		l.addPairs(1, 1) // a king's other moves stay in a row or a column
	}
	return l
}

// addHouses adds count houses, which houseOf numbers from 0.
func (l *Layout) addHouses(kind string, count int, houseOf func(row, col int) int) {
	for house := range count {
		l.addHouse(kind, house+1, func(row, col int) bool { return houseOf(row, col) == house })
	}
}

func (l *Layout) addHouse(kind string, number int, has func(row, col int) bool) {
	house := House{Cells: make([]uint16, 0, l.Size), kind: kind, number: number}
	for row := range l.Size {
		for col := range l.Size {
			cell := row*l.Size + col
			if has(row, col) {
				house.Cells = append(house.Cells, uint16(cell))
				l.housesOf[cell] = append(l.housesOf[cell], uint16(len(l.Houses)))
			}
		}
	}
	l.Houses = append(l.Houses, house)
}

// addPairs pairs the cells that lie so many rows and columns apart.
func (l *Layout) addPairs(rows, cols int) {
	for cell := range (l.Size - rows) * l.Size {
		for _, across := range []int{-cols, cols} {
			col, other := cell%l.Size+across, cell+rows*l.Size+across
			if col < 0 || col >= l.Size {
				continue
			}
			if _, shared := l.commonHouse(cell, other); !shared {
				l.Pairs = append(l.Pairs, [2]uint16{uint16(cell), uint16(other)})
				l.partners[cell] = append(l.partners[cell], uint16(other))
				l.partners[other] = append(l.partners[other], uint16(cell))
			}
		}
	}
}

// commonHouse returns the first house that two cells share.
func (l *Layout) commonHouse(a, b int) (_ House, shared bool) {
	for _, house := range l.housesOf[a] {
		if slices.Contains(l.housesOf[b], house) {
			return l.Houses[house], true
		}
	}
	return House{}, false
}

// link names what makes two peers differ.
func (l *Layout) link(a, b int) string {
	if house, shared := l.commonHouse(a, b); shared {
		return house.String()
	}
	rows, cols := a/l.Size-b/l.Size, a%l.Size-b%l.Size
	if rows*rows == cols*cols {
		return "an anti-king pair"
	}
	return "an anti-knight pair"
}
