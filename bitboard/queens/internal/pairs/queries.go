package pairs

import (
	"context"
	"math/bits"
	"slices"
)

// A queryList is queries in the order of their Ce, and an index of them for the sieve.
type queryList struct {
	records  []record // with room for a multiple of 64
	avoiders []page   // of each diagonal
	ends     []int    // how many queries there are up to the end of each Ce, unless it is narrowed
}

func (q *queryList) bytes() int64 {
	return sliceBytes(q.records) + sliceBytes(q.avoiders) + sliceBytes(q.ends)
}

// upTo returns the queries of the first so many Ce.
func (q *queryList) upTo(evens int) queryList {
	n := q.ends[evens-1]
	return queryList{records: q.records[:n], avoiders: q.avoiders[:ceilDiv(n, pageSize)]}
}

func (s shape) lookups() int { return max(minLookups, (s.rows.Size()+1)/2) }

// listQueries makes the list of one run of Ce.
func (s *Searcher) listQueries(ctx context.Context, b *evenRun, rows shape) (*queryList, error) {
	s.placer.setShape(rows)
	records := s.listed[:0]
	ends := make([]int, len(b.columns))
	for ce, columns := range b.columns {
		for run := range s.placer.place(columns) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for _, p := range run {
				records = append(records, newRecord(b.place+ce, p.columns))
			}
		}
		ends[ce] = len(records)
	}
	s.listed = records
	q := &queryList{records: append(make([]record, 0, roundUp(len(records), 64)), records...), ends: ends}
	s.index(q, rows)
	return q, nil
}

// index makes a list's pages from its records. Working out the diagonals anew
// is cheaper than copying them along with the records, which doubles the cache misses.
func (s *Searcher) index(q *queryList, rows shape) {
	if s.tabled != rows.rows {
		s.avoided.set(rows)
		s.tabled = rows.rows
	}
	n := len(q.records)
	if pages := ceilDiv(n, pageSize); pages > cap(q.avoiders) {
		q.avoiders = make([]page, pages, max(pages, cap(q.avoiders)*5/4))
	} else {
		q.avoiders = q.avoiders[:pages]
	}
	for first := 0; first < n; first += vectorBits {
		s.diagonals(&s.matrices[0], q.records[first:min(first+vectorBits, roundUp(n, 64))], &s.avoided, rows.lookups())
		s.transpose(&q.avoiders[first/pageSize][0][first/vectorBits%pageVectors], pageVectors, &s.matrices[0])
	}
}

func (t *diagonalTable) set(s shape) {
	var squares [MaxQueens][maxLines]uint64 // zero for the queens that the shape lacks
	queen := 0
	for row := range ones(s.rows) {
		for column := range maxLines {
			squares[queen][column] = squareAt(row, column)
		}
		queen++
	}
	for lookup := range s.lookups() {
		for columns := range t[lookup] {
			t[lookup][columns] = ^(squares[2*lookup][columns%maxLines] | squares[2*lookup+1][columns/maxLines])
		}
	}
}

// batches yields the queries of a list that avoid some diagonals, as indexes
// into a run of its records. Each batch is valid until the next.
func (s *Searcher) batches(q *queryList, avoid uint64, yield func(records []record, picked []uint16)) {
	for first := 0; first < len(q.avoiders); first += batchPages {
		if picked := s.sieveBatch(q, first, avoid); len(picked) > 0 {
			yield(q.records[first*pageSize:], picked)
		}
	}
}

// sieveBatch returns the batch that starts at a page.
func (s *Searcher) sieveBatch(q *queryList, first int, avoid uint64) []uint16 {
	s.sieve(s.kept.stripes(), q.avoiders[first:min(first+batchPages, len(q.avoiders))], avoid|present)
	n := s.pick(trim(s.kept[:], min(batchPages*pageSize, len(q.records)-first*pageSize)))
	*(*[lookahead]uint16)(s.picked[n:]) = [lookahead]uint16{}
	return s.picked[:n]
}

// pick lists the set bits of the first words of s.kept in s.picked, and returns their number.
//
// On a large board the sieve keeps a few queries in a hundred, and it is up to
// four times quicker to find first the bytes that have any.
func (s *Searcher) pick(words []uint64) int {
	marks := s.marks[:ceilDiv(len(words), vectorWords)]
	s.markBytes(marks, &words[0])
	marked := 0
	for _, word := range trim(marks, 8*len(words)) {
		marked += bits.OnesCount64(word)
	}
	switch {
	case marked == 0:
		return 0
	case marked > 4*len(words): // more than half, where the two ways take the same time
		return s.list(s.picked[:], words)
	}
	s.list(s.marked[:], marks)
	s.marked[marked], s.marked[marked+1] = 0, 0
	return s.listBytes(s.picked[:], &words[0], s.marked[:marked])
}

// trim returns the words of the first n bits of a bitmap, and clears their other bits.
func trim(bitmap []uint64, n int) []uint64 {
	last := (n - 1) / 64
	bitmap[last] &= ^uint64(0) >> (-n & 63)
	return bitmap[:last+1]
}

// siblingQueries are the queries that reach a few sibling nodes.
type siblingQueries struct {
	records [siblings][]record
	current queryList // those of one, with their index
}

// narrowQueries sets the records of out to the queries of a list that avoid
// each of some sets of diagonals. A long list comes from main memory, so all take
// from a batch while it is in the core's own cache.
func (s *Searcher) narrowQueries(out *siblingQueries, in *queryList, avoid []uint64) {
	for i := range avoid {
		out.records[i] = out.records[i][:0]
	}
	for first := 0; first < len(in.avoiders); first += batchPages {
		for i := range avoid {
			picked := s.sieveBatch(in, first, avoid[i])
			n := len(out.records[i])
			// The further room is for index.
			out.records[i] = slices.Grow(out.records[i], len(picked)+64)[:n+len(picked)]
			gather(out.records[i][n:], in.records[first*pageSize:], picked)
		}
	}
}

func gather(out, in []record, picked []uint16) {
	out = out[:len(picked)]
	for i, query := range picked {
		out[i] = in[query]
	}
}
