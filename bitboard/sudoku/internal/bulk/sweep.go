package bulk

import (
	"cmp"
	"slices"
)

// A sweep is the order in which each block goes through the outlines of the other two
// stacks. All threads share it.
type sweep struct {
	*tabulation
	makers    [3]slabMaker // by the role of the band
	slabWords [3]int
	tiles     []tile
	strips    []strip
	bytes     int64 // that a thread needs for the largest strip
}

// A tile has the inner outlines that use some of the rows of the paired slabs.
type tile struct {
	first, rows int
	links       []link // in runs, for multiply
}

// A strip has some of the outer outlines, and needs only their slabs.
type strip struct {
	outlines []outline      // by the role of the band, and sorted by the weighing one
	slabs    [3]groupingSet // likewise
}

// load prepares a sweep for a tabulation. It has strips if one thread's tables would
// take more than memory bytes, and at least the given number if that is possible.
func (s *sweep) load(t *tabulation, memory int64, strips int) {
	s.tabulation = t
	for role := range s.makers {
		slabs, rows := t.used(t.arrangement, outer, role), t.used(t.arrangement, inner, role)
		s.makers[role].load(t.band(t.arrangement, role), t.stacks, slabs, rows, t.kernels.rowBytes())
		s.slabWords[role] = rows.size() * t.kernels.rowWords()
	}
	s.loadTiles()
	s.strips, s.bytes = s.strips[:0], 0
	outers := s.sortedBy(weighing, outer)
	for some := range slices.Chunk(outers, ceilDiv(len(outers), strips)) {
		s.addStrips(some, memory)
	}
}

// sortedBy returns the outlines of a stack, with their groupings in the order of the
// bands' roles. They are sorted by the grouping of one band.
func (s *sweep) sortedBy(band, stack int) []outline {
	list := s.stack(s.arrangement, stack).list
	var next [Groupings + 1]int
	for _, o := range list {
		next[o.in(s.bands[band])+1]++
	}
	for g := range Groupings {
		next[g+1] += next[g]
	}
	sorted := make([]outline, len(list))
	for _, o := range list {
		o = o.reordered(&s.bands)
		sorted[next[o.in(band)]] = o
		next[o.in(band)]++
	}
	return sorted
}

// alike yields the stretches of a sorted list that have the same grouping in a box.
func alike(list []outline, box int) func(yield func([]outline) bool) {
	return func(yield func([]outline) bool) {
		for len(list) > 0 {
			n := 1
			for n < len(list) && list[n].in(box) == list[0].in(box) {
				n++
			}
			if !yield(list[:n]) {
				return
			}
			list = list[n:]
		}
	}
}

// positions returns where each member of a set comes in it.
func positions(set *groupingSet) (at [Groupings]int) {
	next := 0
	for g := range set.all {
		at[g] = next
		next++
	}
	return at
}

func (s *sweep) loadTiles() {
	var rowOf [3][Groupings]int
	for role := range rowOf {
		rowOf[role] = positions(s.used(s.arrangement, inner, role))
	}
	rowBytes, rows := s.kernels.rowBytes(), len(s.makers[pairing].rows)
	inners := s.sortedBy(holding, inner)
	height := ceilDiv(rows, s.kernels.tiles(rows))
	links := make([]link, 0, len(inners)+Groupings*ceilDiv(rows, height))
	s.tiles = s.tiles[:0]
	for first := 0; first < rows; first += height {
		runs := make([][]link, 0, Groupings)
		for sharing := range alike(inners, holding) {
			start := len(links)
			links = append(links, link{})
			for _, o := range sharing {
				row := rowOf[pairing][o.in(pairing)] - first
				if row >= 0 && row < height {
					links = append(links, link{uint16(row * maxPairs * rowBytes), uint16(rowOf[weighing][o.in(weighing)] * rowBytes)})
				}
			}
			run := links[start:]
			run[0] = link{uint16(rowOf[holding][sharing[0].in(holding)] * rowBytes / 2), uint16(len(run) - 1)}
			if len(run) > 1 {
				runs = append(runs, run)
			}
		}
		// The processor foresees the end of a run that is as long as the last.
		slices.SortFunc(runs, func(a, b []link) int { return cmp.Or(len(a)-len(b), int(a[0].from)-int(b[0].from)) })
		s.tiles = append(s.tiles, tile{first, min(height, rows-first), slices.Concat(runs...)})
	}
}

// fewestSlabs keeps the tables of a strip from costing far more than its products.
// Two tables of that many take at most 0.6 MiB.
const fewestSlabs = Groupings / 16

// addStrips adds some outer outlines as one strip, or halves its larger table until it fits.
func (s *sweep) addStrips(outers []outline, memory int64) {
	part := strip{outlines: outers}
	for _, o := range outers {
		part.slabs[holding].add(o.in(holding))
		part.slabs[pairing].add(o.in(pairing))
	}
	larger := holding
	if part.slabs[pairing].size() > part.slabs[holding].size() {
		larger = pairing
	}
	slabs := part.slabs[larger].size()
	bytes := 8 * int64(s.tableWords(&part, holding)+s.tableWords(&part, pairing)+fixedRows*s.kernels.rowWords())
	if bytes <= memory || slabs <= fewestSlabs {
		s.strips = append(s.strips, part)
		s.bytes = max(s.bytes, bytes)
		return
	}
	at := positions(&part.slabs[larger])
	var halves [2][]outline
	for _, o := range outers {
		half := 2 * at[o.in(larger)] / slabs
		halves[half] = append(halves[half], o)
	}
	s.addStrips(halves[0], memory)
	s.addStrips(halves[1], memory)
}

// tableWords returns the size of one of a strip's two tables, with a slab to spare.
func (s *sweep) tableWords(part *strip, role int) int {
	return (part.slabs[role].size() + 1) * s.slabWords[role]
}

// units returns the number of units. Each is a block of bundles with one strip.
func (s *sweep) units() int { return s.blocks() * len(s.strips) }
