package pairs

import (
	"iter"
	"slices"
)

// A placement is queens on a lattice, none attacking another.
type placement struct {
	diagonals uint64 // and present
	columns   uint64 // a nibble for each queen, from the first row
}

// A placer lists placements. It keeps its buffers between calls.
type placer struct {
	// The diagonals of the squares in each queen's row. A closed square has
	// present instead, and so clashes with every placement.
	squares       [MaxQueens][maxLines]uint64
	partial, next []placement
}

func (p *placer) setShape(s shape) {
	queen := 0
	for row := range ones(s.rows) {
		for column := range maxLines {
			p.squares[queen][column] = present
		}
		for column := range ones(s.open[queen]) {
			p.squares[queen][column] = squareAt(row, column)
		}
		queen++
	}
}

// The placer takes so many queens, the last, a row at a time, because a
// depth-first search would mispredict a branch for almost every one. More would
// need large buffers: 12 queens can have millions of placements.
const (
	lastQueens    = 7
	maxPlacements = 7 * 6 * 5 * 4 * 3 * 2
)

// place yields runs of the placements that use exactly these columns, which
// must be as many as the shape's rows. Each run is valid until the next.
func (p *placer) place(columns mask) iter.Seq[[]placement] {
	return func(yield func([]placement) bool) {
		// The nibbles past the last queen hold the columns that are left.
		start := placement{diagonals: present}
		queens := 0
		for column := range ones(columns) {
			start.columns |= uint64(column) << (4 * queens)
			queens++
		}
		p.complete(start, 0, queens, yield)
	}
}

// complete yields the placements that begin with one of so many queens, and
// reports whether to go on.
func (p *placer) complete(start placement, placed, queens int, yield func([]placement) bool) bool {
	if queens-placed > lastQueens {
		for choice := placed; choice < queens; choice++ {
			p.next = extend(p.next[:0], []placement{start}, &p.squares[placed], 4*uint(placed), 4*uint(choice))
			if len(p.next) > 0 && !p.complete(p.next[0], placed+1, queens, yield) {
				return false
			}
		}
		return true
	}
	p.partial = append(p.partial[:0], start)
	for queen := placed; queen < queens; queen++ {
		p.next = p.next[:0]
		for choice := queen; choice < queens; choice++ {
			p.next = extend(p.next, p.partial, &p.squares[queen], 4*uint(queen), 4*uint(choice))
		}
		p.partial, p.next = p.next, p.partial
	}
	return yield(p.partial)
}

// extend appends to out each of the parents that has room for a queen in the
// column at bit offset choice, with that column swapped into offset queen.
func extend(out, parents []placement, row *[maxLines]uint64, queen, choice uint) []placement {
	n := len(out)
	out = slices.Grow(out, len(parents))[:n+len(parents)]
	both := uint64(1)<<(queen&63) | 1<<(choice&63)
	for _, parent := range parents {
		column := parent.columns >> (choice & 63) & 15
		swap := (column ^ parent.columns>>(queen&63)&15) * both
		out[n] = placement{parent.diagonals | row[column], parent.columns ^ swap}
		if parent.diagonals&row[column] == 0 {
			n++
		}
	}
	return out[:n]
}
