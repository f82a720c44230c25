package bulk

import (
	"context"
	"math"
	"slices"
	"unsafe"
)

// A sweeper is one thread's room to count a block.
type sweeper struct {
	*sweep
	buffer []uint64

	weights [3][]uint64 // by the role of the band, as is the next
	tables  [3][]uint64 // the weighing band's has one slab at a time
	slabOf  [3][Groupings]int
	scratch []uint64
	paired  []uint64
	sums    []uint64

	slabs  [2 * maxPairs]uint32
	halves [maxLanes / 2]uint64
	totals [maxLanes]uint64
}

const (
	pairedRows = Groupings * 2 * (maxPairs + 1) // as plain Go needs; assembly needs less

	// fixedRows is what a sweeper needs beside its two tables.
	fixedRows = 3*Groupings + Groupings + scratchRows + pairedRows + Groupings
)

// makeRoom divides the buffer up for a strip. Every row starts on a multiple of its
// size, so that none straddles two cache lines.
func (s *sweeper) makeRoom(part *strip) {
	const lineWords = 8
	s.buffer = resize(s.buffer, int(s.bytes/8)+lineWords)
	rest := s.buffer[-uintptr(unsafe.Pointer(&s.buffer[0]))/8%lineWords:]
	take := func(words int) (taken []uint64) {
		taken, rest = rest[:words:words], rest[words:]
		return taken
	}
	row := s.kernels.rowWords()
	s.paired = take(pairedRows * row)
	s.sums = take(Groupings * row)
	s.scratch = take(scratchRows * row)
	for role := range s.weights {
		s.weights[role] = take(Groupings * row)
	}
	s.tables[weighing] = take(s.slabWords[weighing])
	s.tables[holding], s.tables[pairing] = take(s.tableWords(part, holding)), take(s.tableWords(part, pairing))
	clear(s.sums)
}

// addUnit adds one unit of the sweep to the total.
func (s *sweeper) addUnit(ctx context.Context, unit int, total *total) error {
	block := s.bundles.list[unit/len(s.strips)*s.kernels.lanes:]
	return s.add(ctx, &s.bundles, block[:min(len(block), s.kernels.lanes)], &s.strips[unit%len(s.strips)], total)
}

// add adds to the total what some bundles, at most one for each lane, make with the
// outer outlines of a strip. It may stop when the total reaches its limit.
func (s *sweeper) add(ctx context.Context, all *bundles, block []bundle, part *strip, total *total) error {
	s.makeRoom(part)
	most := s.loadBlock(all, block)
	for role := holding; role <= pairing; role++ {
		s.slabOf[role] = positions(&part.slabs[role])
		for y := range part.slabs[role].all {
			s.makers[role].make(s.kernels, s.slab(role, s.slabOf[role][y]), y, s.weights[role], s.scratch)
		}
	}
	clear(s.tables[holding][len(s.tables[holding])-s.slabWords[holding]:])

	s.totals = [maxLanes]uint64{}
	for outers := range alike(part.outlines, weighing) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		s.makers[weighing].make(s.kernels, s.tables[weighing], outers[0].in(weighing), s.weights[weighing], s.scratch)
		for half := range ceilDiv(len(block), s.kernels.lanes/2) {
			for some := range slices.Chunk(outers, most) {
				s.multiply(some, half)
				s.weigh(half)
			}
		}
		if total.limit != 0 && !s.isMerged {
			s.addTotals(block, total)
			if total.reaches(0) {
				break
			}
		}
	}
	s.addTotals(block, total)
	return nil
}

// loadBlock sets the weights. It returns how many outer outlines the sums can take
// before they must be weighed, lest they wrap.
func (s *sweeper) loadBlock(all *bundles, block []bundle) int {
	meetings := allMeetings()
	row := s.kernels.rowWords()
	widest := 1
	for role, weights := range s.weights {
		clear(weights)
		for lane, b := range block {
			one := uint64(1) << (16 * (lane % 4))
			for _, x := range all.membersOf(b, s.bands[role]) {
				for _, p := range &meetings.meeting[x] {
					weights[int(p)*row+lane/4] += one
				}
			}
			widest = max(widest, int(b.sizes[s.bands[holding]])*int(b.sizes[s.bands[pairing]]))
		}
	}
	return math.MaxUint32 / (maxSharing * maxEntry * maxEntry) / widest
}

func (s *sweeper) slab(role, i int) []uint64 {
	return s.tables[role][i*s.slabWords[role]:][:s.slabWords[role]]
}

// multiply adds to the sums the products for some outer outlines, in half of the lanes.
// The outlines go in pairs, as one instruction makes and adds two products. An odd
// one out is paired with the spare slab, which is zero.
func (s *sweeper) multiply(outers []outline, half int) {
	k, halfRow := s.kernels, s.kernels.rowWords()/2
	table := s.tables[holding][half*s.slabWords[holding]/2:]
	calls := ceilDiv(len(outers), 2*maxPairs)
	for some := range slices.Chunk(outers, 2*ceilDiv(len(outers), 2*calls)) {
		s.slabs[len(some)-1|1] = uint32(len(s.tables[holding]) - s.slabWords[holding])
		for i, o := range some {
			s.slabs[i] = uint32(s.slabOf[holding][o.in(holding)] * s.slabWords[holding])
		}
		pairs := ceilDiv(len(some), 2)
		for _, t := range s.tiles {
			start := half*s.slabWords[pairing]/2 + t.first*halfRow
			rows := func(i int) []uint64 {
				y := some[min(i, len(some)-1)].in(pairing)
				return s.slab(pairing, s.slabOf[pairing][y])[start:][:t.rows*halfRow]
			}
			for pair := range pairs {
				k.pairRows(s.paired, pair, rows(2*pair), rows(2*pair+1))
			}
			k.multiply(s.sums, s.paired, table, s.slabs[:], t.links, pairs)
		}
	}
}

// weigh moves the sums of half of the lanes to their totals.
func (s *sweeper) weigh(half int) {
	lanes, words := s.kernels.lanes/2, s.slabWords[weighing]/2
	s.kernels.weigh(s.halves[:], s.sums, s.tables[weighing][half*words:][:words])
	for lane := range lanes {
		s.totals[half*lanes+lane] += s.halves[lane/2+lane%2*lanes/2]
	}
}

// addTotals moves the totals of the lanes to the total of the count.
func (s *sweeper) addTotals(block []bundle, total *total) {
	factor := s.factor()
	for lane, b := range block {
		total.add(s.totals[lane], int64(b.weight)*factor)
		s.totals[lane] = 0
	}
}
