package pairs

import (
	"unsafe"

	"github.com/qtally/qtally/bitboard/queens/internal/terms"
)

// An alignment is how the shapes of the queries and the patterns lie to each other.
type alignment struct {
	way               Way
	queries, patterns shape
	toQueries         translation
	width             int // the vectors of an entry
	lookups           int
	rows              [MaxQueens]int // of each queen of a query
	rowPairs          [maxLookups]rowPair
}

func (a *alignment) set(way Way, queries, patterns terms.Side) {
	q, p := frameOf(queries), frameOf(patterns)
	a.way = way
	a.queries, a.patterns = q.shape, p.shape
	a.toQueries = newTranslation(p, q)
	a.lookups = q.lookups()
	a.width = 1
	if way == Tied {
		a.width = tiedWidth
	}
	entryBytes := uint16(a.width * vectorBytes)
	toPatterns := newTranslation(q, p)
	var offsets [2][2 * maxLines]uint16 // of the entry for each diagonal of the queries
	for half := range offsets {
		for diagonal := range offsets[half] {
			offsets[half][diagonal] = uint16(toPatterns.single(half, diagonal)) * entryBytes
		}
	}
	queen := 0
	for row := range ones(q.rows) {
		a.rows[queen] = row
		a.rowPairs[queen/2][queen%2] = [2][maxLines]uint16{[maxLines]uint16(offsets[0][row:]), [maxLines]uint16(offsets[1][maxLines-1-row:])}
		queen++
	}
	// A queen that the queries lack stands in column 0, where it attacks nothing.
	for ; queen < 2*a.lookups; queen++ {
		a.rowPairs[queen/2][queen%2] = [2][maxLines]uint16{{presentBit * entryBytes}, {presentBit * entryBytes}}
	}
}

// openColumns returns where a queen of a query can stand, off some diagonals.
func (a *alignment) openColumns(queen int, avoid uint64) uint64 {
	if queen >= a.queries.rows.Size() {
		return 1
	}
	row := a.rows[queen]
	return uint64(a.queries.open[queen]) &^ (avoid>>row | avoid>>(32+maxLines-1-row))
}

// fillEntries makes the entries that a slab's visitors will look up, which are
// only those off its common diagonals. It reports whether there can be any visitor.
//
// Meanwhile it fetches the next free slab, a piece at a time: asked for much more,
// the processor would stop to wait.
func (s *Searcher) fillEntries(slab, next *slab) bool {
	avoid := s.toQueries.of(slab.common)
	for lookup := range s.lookups {
		first, second := s.openColumns(2*lookup, avoid), s.openColumns(2*lookup+1, avoid)
		if first == 0 || second == 0 {
			return false
		}
		if s.way != Tied {
			s.prefetchSlab(next, lookup)
		}
		s.fill(&s.entries[lookup*sectionEntries*s.width], &s.squares[0], &slab.avoiders[0], &s.rowPairs[lookup], first, second, s.width)
	}
	return true
}

func (s *Searcher) prefetchSlab(next *slab, piece int) {
	switch piece {
	case 0, 1:
		s.prefetch(&next.avoiders[0], next.used&^next.common&(halfMask<<(32*piece))|present)
	case 2:
		s.prefetch((*vector)(unsafe.Pointer(&next.owners[0])), 1<<ceilDiv(2*len(next.owners), vectorBytes)-1)
	}
}
