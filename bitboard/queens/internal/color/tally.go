package color

import (
	"context"
	"errors"
	"slices"
)

const (
	// A span is the queries that are sieved at a time: few enough to leave the
	// first-level cache to the table.
	spanSize = 8 * pageSize

	// maxBlockCells keeps a counter's offset within a record's 16 bits.
	maxBlockCells = 256
)

var errOverflow = errors.New("internal error: a count outgrew its counter")

// A tallier counts the pairs of a query and a pattern that share no diagonal.
type tallier struct {
	*kernels
	width  int     // the board's diagonals
	table  []entry // see layout
	picked []uint16
	every  []uint16 // 0, 1, 2, ...
}

func newTallier(k *kernels, b *board) tallier {
	half := b.half[even]
	t := tallier{
		kernels: k,
		width:   b.diagonals,
		table:   alignedSlice[entry](1 + half*half + half/2*half*half),
		picked:  make([]uint16, spanSize),
		every:   make([]uint16, 1+half*half),
	}
	for i := range t.every {
		t.every[i] = uint16(i)
	}
	return t
}

// tally adds to each counter the pairs that its cell's queries form with the
// patterns of each lane. It takes and returns the height of the counters.
func (t *tallier) tally(ctx context.Context, counters []counter, height int, q *queryList, slabs slabList) (int, error) {
	queries := q.ends[len(counters)-1]
	if queries == 0 {
		return height, nil
	}
	add, recordSize := t.add[q.lookups], q.lookups+1
	for _, s := range slabs {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		t.fillTable(&q.layout, s)
		for first := 0; first < queries; first += spanSize {
			picked := t.pick(q.index[first/pageSize*t.width:], min(spanSize, queries-first), s.common)
			height = add(counters, t.table, q.records[first*recordSize:], picked, height)
		}
		if height > maxHeight {
			return 0, errOverflow
		}
	}
	return height, nil
}

// fillTable leaves out the pairs on the slab's common diagonals: the queries
// that would look them up are sieved out too.
func (t *tallier) fillTable(l *layout, s slab) {
	t.combine(t.table, s.free, l.squares, t.every[:len(l.squares)])
	t.combine(t.table[len(l.squares):], t.table, l.pairs, t.pick(l.pairIndex, len(l.pairs), s.common))
}

// pick returns those of the first n items of an index that avoid some
// diagonals. It is a real call so that the scheduler, which cannot interrupt
// assembly, has a place to preempt the search.
//
//go:noinline
func (t *tallier) pick(ix index, n int, avoid uint64) []uint16 {
	picked := t.picked[:t.sieve(t.picked, ix[:pagesFor(n)*t.width], t.width, avoid)]
	if len(picked) > 0 && int(picked[len(picked)-1]) >= n {
		end, _ := slices.BinarySearch(picked, uint16(n))
		return picked[:end]
	}
	return picked
}
