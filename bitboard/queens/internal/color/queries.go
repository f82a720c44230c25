package color

import (
	"context"
	"math/bits"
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

// A layout says how to make a slab's table for the queries on certain rows.
// The table has an entry for no square, then one for each open square, then
// one for each pair of squares in the first two rows, the next two, and so on.
// A query is tested by looking up an entry for each pair of its queens.
type layout struct {
	squares   []recipe // from the slab's entries for diagonals
	pairs     []recipe // from the entries for squares
	pairIndex index
	lookups   int
}

// A lookupOffsets has, for each lookup, the offset of the entry for each two
// nibbles of a placement's columns. Offset 0 is no square: every pattern fits.
type lookupOffsets [maxLookups][256]uint16

func newLayout(l *lattice, rows mask, width int, offsets *lookupOffsets) layout {
	type square struct {
		column    int
		diagonals uint64
		offset    uint16
	}
	t := layout{squares: []recipe{{}}, lookups: max(minLookups, (rows.size()+1)/2)}
	var open [][]square
	for row := range ones(rows) {
		squares := make([]square, 0, l.columns)
		for column, d := range l.squares[row][:l.columns] {
			if d != present {
				squares = append(squares, square{column, d, uint16(len(t.squares) * entryWords)})
				t.squares = append(t.squares, recipe{
					uint16(bits.TrailingZeros64(d) * entryWords), uint16((bits.Len64(d) - 1) * entryWords),
				})
			}
		}
		open = append(open, squares)
	}

	clear(offsets[:t.lookups])
	var pairDiagonals []uint64
	for lookup := range len(open) / 2 {
		for _, a := range open[2*lookup] {
			for _, b := range open[2*lookup+1] {
				if a.column != b.column && a.diagonals&b.diagonals == 0 {
					offsets[lookup][a.column|b.column<<4] = uint16((len(t.squares) + len(t.pairs)) * entryWords)
					t.pairs = append(t.pairs, recipe{a.offset, b.offset})
					pairDiagonals = append(pairDiagonals, present|a.diagonals|b.diagonals)
				}
			}
		}
	}
	if len(open)%2 == 1 {
		for _, last := range open[len(open)-1] {
			offsets[len(open)/2][last.column] = last.offset
		}
	}
	t.pairIndex = newIndex(pairDiagonals, width)
	return t
}

// A queryList is the queries of one block, in the order of their cells.
type queryList struct {
	layout
	records []uint16 // see kernels.add
	index   index
	ends    []int // how many queries there are up to the end of each cell
}

func (q *queryList) bytes() int64 {
	return sliceBytes(q.records) + sliceBytes(q.index) + sliceBytes(q.ends) +
		sliceBytes(q.squares) + sliceBytes(q.pairs) + sliceBytes(q.pairIndex)
}

// A lister makes query lists. It keeps its buffers between calls.
type lister struct {
	placer
	offsets   lookupOffsets
	diagonals []uint64
	records   []uint16
}

// list returns a color's queries on the given rows, for each of white's cells.
func (ls *lister) list(ctx context.Context, b *board, color shade, rows mask, cells []mask) (*queryList, error) {
	l := &b.lattices[color][even]
	q := &queryList{layout: newLayout(l, rows, b.diagonals, &ls.offsets), ends: make([]int, len(cells))}
	ls.diagonals, ls.records = ls.diagonals[:0], ls.records[:0]
	for cell, ce := range cells {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, p := range ls.place(l, rows, b.lines(color, even, ce)) {
			ls.diagonals = append(ls.diagonals, p.diagonals)
			for lookup := range q.lookups {
				ls.records = append(ls.records, ls.offsets[lookup][uint8(p.columns>>(8*lookup&63))])
			}
			ls.records = append(ls.records, uint16(cell*counterWords))
		}
		q.ends[cell] = len(ls.diagonals)
	}
	q.records, q.index = slices.Clone(ls.records), newIndex(ls.diagonals, b.diagonals)
	return q, nil
}
