package pairs

import (
	"context"
	"math/bits"
	"slices"
)

// A pass takes the queries of one run of Ce through the slabs of one run of Co.
type pass struct {
	*Searcher
	counts   []uint32  // the table, from the first row of these two runs
	rowWidth int       // of the table
	counters []counter // one for each Ce if slabs are tied, and else for each Co
	height   int       // the planes of the counters from this one up are zero
	quarters [2]int    // the first that the queries have, and their end
	pending  int       // how many of the located counts are yet to be added to
	seen     uint32    // every bit that a count has had on receiving a spill
}

func (s *Searcher) newPass(table []uint32, evenRun *evenRun, oddRun *oddRun) pass {
	counters := len(oddRun.columns)
	if s.way == Tied {
		counters = evenRun.wanted
	}
	if len(s.counters) < counters {
		// So many are a large object, which the allocator aligns to a page.
		room := roundUp(counters, planeBits)
		s.counters, s.buffers = make([]counter, room), make([]buffer, room)
	}
	return pass{
		Searcher: s, counts: table[evenRun.offset+oddRun.offset:], rowWidth: oddRun.width, counters: s.counters[:counters],
		quarters: [2]int{evenRun.place / 64, ceilDiv(evenRun.place+evenRun.wanted, 64)},
	}
}

// run adds the pairs to the table.
func (p *pass) run(ctx context.Context, root *node, queries queryList) error {
	err := p.search(ctx, root, &queries, 0)
	// Even after an error, since this leaves the buffers and the counters zero.
	if p.way != Tied && p.height > 0 {
		p.height = p.emptyBuffers(p.buffers[:len(p.counters)], p.counters, p.height)
	}
	for digit := range ceilDiv(min(p.height, maxHeight), 8) {
		p.unslice(p.counts[:len(p.counters)*p.rowWidth], p.rowWidth, p.counters, digit)
	}
	// In a short run of tied Co, each has several positions, whose numbers were added up.
	folded := bits.Len(uint(ceilDiv(planeBits, p.rowWidth) - 1))
	if err == nil && (p.height+folded > maxHeight || p.seen>>maxHeight != 0) {
		return ErrOverflow
	}
	return err
}

// search takes the queries that avoid a node's common diagonals through its slabs and children.
func (p *pass) search(ctx context.Context, n *node, queries *queryList, depth int) error {
	if len(queries.records) == 0 {
		return nil
	}
	for i := range n.slabs {
		if err := ctx.Err(); err != nil {
			return err
		}
		s, next := &n.slabs[i], &n.slabs[min(i+1, len(n.slabs)-1)]
		if !p.fillEntries(s, next) {
			continue
		}
		avoid := p.toQueries.of(s.common &^ n.common)
		if p.way == Tied {
			p.visitTiedSlab(queries, avoid, next)
		} else {
			p.visitFreeSlab(queries, avoid, s)
		}
	}
	if len(n.children) > 0 && depth == len(p.narrowed) {
		p.narrowed = append(p.narrowed, new(siblingQueries))
	}
	for children := range slices.Chunk(n.children, siblings) {
		var avoid [siblings]uint64
		for i, child := range children {
			avoid[i] = p.toQueries.of(child.common &^ n.common)
		}
		l := p.narrowed[depth]
		p.narrowQueries(l, queries, avoid[:len(children)])
		for i, child := range children {
			// These are just the pass's queries that avoid the child's common diagonals.
			l.current.records = l.records[i]
			p.index(&l.current, p.queries)
			if err := p.search(ctx, child, &l.current, depth+1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *pass) visitTiedSlab(queries *queryList, avoid uint64, next *slab) {
	p.batches(queries, avoid, func(records []record, picked []uint16) {
		p.height = p.visitTied(&p.entries[0], records, picked, p.lookups, p.counters, max(p.height, tiedPlanes), &next.avoiders[0])
	})
}

func (p *pass) visitFreeSlab(queries *queryList, avoid uint64, s *slab) {
	chooser := &p.planeChoosers[p.queries.rows.Size()]
	planes := chooser.planesFor(p.way)
	spills, visited := 0, false
	p.batches(queries, avoid, func(records []record, picked []uint16) {
		visited = true
		for some := range slices.Chunk(picked, maxSpills) {
			var n int
			if planes == 0 {
				n = p.visitSparse(&p.entries[0], records, some, p.lookups, &p.queue)
			} else {
				n = p.visitDense(&p.entries[0], records, some, p.lookups, &p.queue, &p.bySlot, planes)
			}
			if n > 0 {
				spills += p.locateSpills(n, s.owners, 1<<planes)
			}
		}
	})
	if visited && planes > 0 {
		p.flush(s.owners, planes)
	}
	p.addSpills(1 << planes)
	chooser.note(spills)
}

// locateSpills locates the count for each bit of the first n vectors of the queue, and
// returns their number. Nearly every count is a cache miss, so adding the weight
// to it is left for later, when it has arrived.
func (p *pass) locateSpills(n int, owners []uint16, weight uint32) (bits int) {
	places := p.spilled[:p.list(p.spilled[:], trim(p.queue.nonzero[:], n*vectorWords))]
	for len(places) > 0 {
		if p.pending+len(places) > len(p.located) {
			p.addSpills(weight)
		}
		left := p.locate(&p.located[p.pending], places, &p.queue, &owners[0], &p.counts[0])
		p.pending += len(places)
		bits += len(places)
		places = places[:left]
	}
	return bits
}

// addSpills adds a weight to each count that is pending.
func (p *pass) addSpills(weight uint32) {
	counts, seen := p.counts, p.seen
	for _, offset := range p.located[:p.pending] {
		count := counts[offset] + weight
		counts[offset] = count
		seen |= count
	}
	p.seen = seen
	p.pending = 0
}

// flush moves the planes of a slab to the buffers. Transposed, each slot is a
// number for each Ce, like the buffer of its Co.
func (p *pass) flush(owners []uint16, planes int) {
	for plane := range planes {
		for quarter := range planeWords {
			to := &p.byCe[plane][quarter]
			if quarter >= p.quarters[0] && quarter < p.quarters[1] {
				p.transpose(&to[0], 1, &p.bySlot[plane][quarter])
			} else {
				clear(to[:len(owners)/vectorWords])
			}
		}
	}
	p.height = p.addSlots(p.buffers, p.counters, owners, &p.byCe, planes, max(p.height, bufferPlanes))
}
