package color

import (
	"context"
	"slices"
	"unsafe"

	"github.com/qtally/qtally/bitboard/queens/internal/cache"
	"github.com/qtally/qtally/bitboard/queens/internal/pairs"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
)

// A term is the places of its two factors in the tables, by color.
type term [2]uint32

// A termList is the terms of a patch, in runs. Threads share it and only read it.
type termList struct {
	terms []term
	runs  []termRun
}

func (l *termList) Bytes() int64 { return int64(len(l.terms)) * int64(unsafe.Sizeof(term{})) }

func (e *engine) termRequest(p *patch) cache.Request[patchKey, *termList] {
	return cache.Request[patchKey, *termList]{
		Key:  p.patchKey,
		Room: int64(len(p.columns[even])*len(p.columns[odd])) * int64(unsafe.Sizeof(term{})),
		Make: func(ctx context.Context) (*termList, error) { return e.listTerms(ctx, p) },
	}
}

// A termRun is terms that have the same weight in every chain.
type termRun struct {
	end    int
	ce, co mask // of one of them
}

// joinOdds is how many Co the join takes through all the Ce before the
// next. A table's rows are either Ce or Co; in this order both kinds are
// read a whole cache line at a time.
const joinOdds = 16

// listTerms sorts the terms into runs, by their highest key and their mirror weight.
func (e *engine) listTerms(ctx context.Context, p *patch) (*termList, error) {
	columns := p.columns
	var keys []mask
	var ranks [2][]int // for each column, 0 if its key is below leastRe, or else from 1 in the order of keys
	for parity, masks := range columns {
		for _, m := range masks {
			if key := e.Keys[parity][m]; key >= p.leastRe {
				keys = append(keys, key)
			}
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	for parity, masks := range columns {
		for _, m := range masks {
			rank, found := slices.BinarySearch(keys, e.Keys[parity][m])
			ranks[parity] = append(ranks[parity], rank+oneIf(found))
		}
	}
	eachTerm := func(yield func(run int, ce, co mask)) {
		for first := 0; first < len(columns[odd]) && ctx.Err() == nil; first += joinOdds {
			for i, ce := range columns[even] {
				doubled := int(e.MirrorWeight(ce)) - 1
				for j := first; j < min(first+joinOdds, len(columns[odd])); j++ {
					yield(2*max(ranks[even][i], ranks[odd][j])+doubled, ce, columns[odd][j])
				}
			}
		}
	}

	sizes := make([]int, 2*(len(keys)+1))
	eachTerm(func(run int, _, _ mask) { sizes[run]++ })
	l := &termList{make([]term, len(columns[even])*len(columns[odd])), make([]termRun, len(sizes))}
	for run := 1; run < len(sizes); run++ {
		l.runs[run].end = l.runs[run-1].end + sizes[run-1]
	}
	whites, blacks := e.newLocator(&p.colors[white]), e.newLocator(&p.colors[black])
	eachTerm(func(run int, ce, co mask) {
		r := &l.runs[run]
		l.terms[r.end] = term{whites.find(ce, co), blacks.find(e.Not(even, ce), e.Not(odd, co))}
		*r = termRun{r.end + 1, ce, co}
	})
	return l, ctx.Err()
}

// So many products fit in a word, where one factor is the sum of a count from each link of a chain.
const maxWordTerms = 1 << (64 - 2*pairs.CountBits) / terms.MaxSize

// join adds the products of the counts, with their weights in a chain, to total.
func (w *worker) join(total *terms.Sum, c *terms.Chain) {
	whites, blacks := w.tables[white], w.tables[black]
	if w.patch.alike {
		for first := 0; first < len(whites); first += maxWordTerms {
			total.AddProduct(dot(whites[first:min(first+maxWordTerms, len(whites))], blacks[first:]), 1)
		}
		return
	}
	first := 0
	for _, run := range w.terms.runs {
		weight := c.Weight * w.ColumnWeight(c.Links[0].Rows[even], run.ce, run.co)
		if weight > 0 {
			for some := range slices.Chunk(w.terms.terms[first:run.end], maxWordTerms) {
				total.AddProduct(dotAt(some, whites, blacks), weight)
			}
		}
		first = run.end
	}
}

// dot takes tables, whose sizes are multiples of 8. It and dotAt are kept apart
// so that their loops have the registers to themselves.
//
//go:noinline
func dot(whites, blacks []uint32) (sum uint64) {
	for ; len(whites) >= 8; whites, blacks = whites[8:], blacks[8:] {
		w, b := (*[8]uint32)(whites), (*[8]uint32)(blacks)
		product := func(i int) uint64 { return uint64(w[i]) * uint64(b[i]) }
		sum += product(0) + product(1) + product(2) + product(3) + product(4) + product(5) + product(6) + product(7)
	}
	return sum
}

// dotAt goes without bounds checks, which would be a third of its instructions.
// Every place comes from the offsets of a rectangle, and so lies in its table.
//
//go:noinline
func dotAt(terms []term, whites, blacks []uint32) (sum uint64) {
	at := func(counts []uint32, place uint32) uint64 {
		return uint64(*(*uint32)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(counts)), 4*uintptr(place))))
	}
	product := func(t *term) uint64 { return at(whites, t[white]) * at(blacks, t[black]) }
	for ; len(terms) >= 4; terms = terms[4:] {
		sum += product(&terms[0]) + product(&terms[1]) + product(&terms[2]) + product(&terms[3])
	}
	for i := range terms {
		sum += product(&terms[i])
	}
	return sum
}
