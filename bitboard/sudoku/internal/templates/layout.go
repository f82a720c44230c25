package templates

import (
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// A layout is a [grid.Layout] in terms of items.
type layout struct {
	source *grid.Layout
	size   int
	cells  []item // by the grid's numbers
	all    cellSet
	peers  [allItems]cellSet
	houses [][MaxSize]item

	// Cells of which no two are peers, one in each row, meet each column and region.
	// These are the other houses, which they might miss.
	extra []cellSet
}

func (l *layout) set(source *grid.Layout) {
	size := source.Size
	*l = layout{source: source, size: size, cells: l.cells[:0], houses: l.houses[:0], extra: l.extra[:0]}
	for cell := range size * size {
		l.cells = append(l.cells, itemOf(cell/size, cell%size))
		l.all.add(l.cells[cell])
	}
	for cell, it := range l.cells {
		for peer := range source.Peers(cell) {
			l.peers[it].add(l.cells[peer])
		}
	}
	for h, house := range source.Houses {
		var items [MaxSize]item
		var cells cellSet
		for i, cell := range house.Cells {
			items[i] = l.cells[cell]
			cells.add(items[i])
		}
		l.houses = append(l.houses, items)
		if h >= grid.UsualHouses*size {
			l.extra = append(l.extra, cells)
		}
	}
}

// appendTemplates appends the options that agree with o above a row, and lie within
// the allowed cells. Those must have the cells of o so far, and none of their peers.
func (l *layout) appendTemplates(options []option, o option, row int, allowed cellSet) []option {
	for columns := allowed.row(row); columns != 0; columns &= columns - 1 {
		col := bits.TrailingZeros64(columns)
		next, left := o.with(row, col), allowed.andNot(l.peers[itemOf(row, col)])
		switch {
		case !l.meetsExtraHouses(left):
		case row == l.size-1:
			options = append(options, next)
		default:
			options = l.appendTemplates(options, next, row+1, left)
		}
	}
	return options
}

func (l *layout) meetsExtraHouses(cells cellSet) bool {
	for _, house := range l.extra {
		if house.and(cells).isEmpty() {
			return false
		}
	}
	return true
}

// admits reports whether the cells of an option are allowed, and none is the peer of another.
func (l *layout) admits(o option, allowed cellSet) bool {
	for row := range l.size {
		cell := itemOf(row, o.field(row))
		if !allowed.has(cell) {
			return false
		}
		allowed = allowed.andNot(l.peers[cell])
	}
	return true
}
