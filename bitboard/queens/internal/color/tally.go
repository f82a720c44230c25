package color

import (
	"context"
	"errors"
)

const (
	// A batch is the queries that are sieved at a time: few enough to leave the
	// first-level cache to the table.
	batchSize = 8 * pageSize

	// A sweep is the queries that go through all the slabs together: few enough
	// to stay in the second-level cache.
	sweepSize = 6 * batchSize
)

var errOverflow = errors.New("internal error: a count outgrew its counter")

// A tallier counts the pairs of a query and a pattern that share no diagonal.
type tallier struct {
	*kernels
	width          int     // the board's diagonals
	squares, table []entry // see layout
	picked         []uint16
	every          []uint16 // 0, 1, 2, ...
}

func newTallier(k *kernels, b *board) tallier {
	half := b.half[even]
	t := tallier{
		kernels: k,
		width:   b.diagonals,
		squares: alignedSlice[entry](1 + half*half),
		table:   alignedSlice[entry](maxLookups * sectionEntries),
		picked:  make([]uint16, batchSize+lookahead),
		every:   make([]uint16, 1+half*half+lookahead),
	}
	for i := range t.every {
		t.every[i] = uint16(i)
	}
	return t
}

// tally adds to each cell's counter the pairs that its queries form with the
// patterns of each lane.
func (t *tallier) tally(ctx context.Context, c *counts, q *queryList, slabs slabList) error {
	add, queries := t.add[len(q.sections)], q.ends[len(c.counters)-1]
	if q.rare {
		add = t.addRare[len(q.sections)]
	}
	for start, sweeps := 0, ceilDiv(queries, sweepSize); sweeps > 0; sweeps-- {
		end := min(queries, start+pagesFor(ceilDiv(queries-start, sweeps))*pageSize)
		for i, s := range slabs {
			if err := ctx.Err(); err != nil {
				return err
			}
			t.fillTable(&q.layout, s)
			next := slabs[min(i+1, len(slabs)-1)]
			for first := start; first < end; first += batchSize {
				picked := t.pick(q.index[first/pageSize*t.width:], min(batchSize, end-first), s.common)
				c.height = add(c.counters, t.table, q.records[first:], picked, c.height, &next.free[0])
			}
		}
		start = end
	}
	if c.height > maxHeight {
		return errOverflow
	}
	return nil
}

// fillTable leaves out the pairs on the slab's common diagonals: the queries
// that would look them up are sieved out too.
func (t *tallier) fillTable(l *layout, s slab) {
	t.combine(t.squares, s.free, l.squares, t.every[:len(l.squares)])
	for lookup, section := range l.sections {
		picked := t.pick(section.index, len(section.pairs), s.common)
		t.combine(t.table[lookup*sectionEntries:], t.squares, section.pairs, picked)
	}
}

// pick returns those of the first n items of an index that avoid some
// diagonals. It is a real call so that the scheduler, which cannot interrupt
// assembly, has a place to preempt the search.
//
//go:noinline
func (t *tallier) pick(ix index, n int, avoid uint64) []uint16 {
	end := t.sieve(t.picked, ix, t.width, n, avoid)
	for end > 0 && int(t.picked[end-1]) >= n {
		end--
	}
	*(*[lookahead]uint16)(t.picked[end:]) = [lookahead]uint16{}
	return t.picked[:end]
}
