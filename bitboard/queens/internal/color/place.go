package color

import "slices"

// A placement is queens on a lattice, none attacking another.
type placement struct {
	diagonals uint64
	columns   uint64 // a nibble for each queen, from the first row
}

// A share is one of several nearly equal parts of a list of placements.
type share struct{ index, of uint16 }

// A list is cut into shares after this many queens, or one fewer than all.
const cutDepth = 4

// A placer lists placements. It keeps its buffers between calls.
type placer struct {
	level, next []placement
}

// place returns a share of the placements that use exactly these rows and columns.
// They are valid until the next call.
//
// It works a row at a time, because a depth-first search would mispredict a
// branch for almost every queen. The nibbles past the last queen hold the
// columns that are left.
func (p *placer) place(l *lattice, rows, columns mask, s share) []placement {
	start := placement{diagonals: present}
	queens := 0
	for column := range ones(columns) {
		start.columns |= uint64(column) << (4 * queens)
		queens++
	}
	p.level = append(p.level[:0], start)
	queen := 0
	for row := range ones(rows) {
		if n := len(p.level); queen == min(cutDepth, queens-1) {
			p.level = p.level[:copy(p.level, p.level[n*int(s.index)/int(s.of):n*int(s.index+1)/int(s.of)])]
		}
		p.next = p.next[:0]
		for choice := queen; choice < queens; choice++ {
			p.next = extend(p.next, p.level, &l.squares[row], 4*uint(queen), 4*uint(choice))
		}
		p.level, p.next = p.next, p.level
		queen++
	}
	return p.level
}

// extend appends to out each of the parents that has room for a queen in the
// column at bit offset choice, with that column swapped into offset queen.
func extend(out, parents []placement, row *[maxHalf]uint64, queen, choice uint) []placement {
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
