package color

import (
	"context"
	"slices"
)

// An index lets the sieve find the items of a list that avoid some diagonals.
// For each page of items it has a stripe for each diagonal.
type index []stripe

// newIndex indexes items, which are sets of diagonals below width.
func newIndex(items []uint64, width int) index {
	ix := make(index, pagesFor(len(items))*width)
	for first := 0; first < len(items); first += 64 {
		var m bitMatrix
		copy(m[:], items[first:])
		m.transpose()
		page, word := ix[first/pageSize*width:][:width], first/64%stripeWords
		for diagonal := range page {
			page[diagonal][word] = m[diagonal]
		}
	}
	return ix
}

func pagesFor(items int) int { return (items + pageSize - 1) / pageSize }

// A queryList is the queries of one block, in the order of their cells.
type queryList struct {
	layout
	records []record
	index   index
	rare    bool  // most visits will find no pattern that fits
	ends    []int // how many queries there are up to the end of each cell
}

func (q *queryList) bytes() int64 {
	return sliceBytes(q.records) + sliceBytes(q.index) + sliceBytes(q.ends) + q.layout.bytes()
}

// A lister makes query lists. It keeps its buffers between calls.
type lister struct {
	placer
	choices   entryChoices
	diagonals []uint64
	records   []record
}

func (ls *lister) list(ctx context.Context, b *board, s source) (*queryList, error) {
	l := &b.lattices[s.color][even]
	q := &queryList{layout: newLayout(l, s.rows, b.diagonals, &ls.choices), ends: make([]int, len(s.columns))}
	q.rare = b.fitsAreRare(s.color, s.rows.size())
	ls.diagonals, ls.records = ls.diagonals[:0], ls.records[:0]
	for cell, ce := range s.columns {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, p := range ls.place(l, s.rows, b.lines(s.color, even, ce), s.share) {
			ls.diagonals = append(ls.diagonals, p.diagonals)
			r := record(cell)
			for lookup := range len(q.sections) {
				r |= record(ls.choices[lookup][uint8(p.columns>>(8*lookup&63))]) << (8 * (lookup + 1) & 63)
			}
			ls.records = append(ls.records, r)
		}
		q.ends[cell] = len(ls.diagonals)
	}
	q.records, q.index = slices.Clone(ls.records), newIndex(ls.diagonals, b.diagonals)
	return q, nil
}
