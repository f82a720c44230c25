package bulk

import "math/bits"

// A slabMaker makes the slabs of one band's table. It is the same for every block, and
// all threads share it.
//
// A slab belongs to a grouping y of the outer stack, and its row for a grouping z of
// the inner stack counts the band's outlines (p, q, r) in which q meets y and r meets z.
// Each outline counts once for each member of the lane's bundle that p meets. Those
// numbers are the weights, a row for each p. The work goes through rows of scratch:
//
//	row 0        stays zero
//	thirds       a row for each r: the weights of its outlines whose q meets y
//	frames       a row for each frame: the sum of its six thirds
//
// A row of the slab is then the sum of six frames.
type slabMaker struct {
	links  []link            // from the weights to the thirds, sorted by q
	spans  [Groupings][]span // by y: the links of each q that meets it
	thirds int
	frames []six
	rows   []six
}

// scratchRows is the most that a slabMaker needs. Its frames all give out a triple
// with one certain digit, as a third of all frames do.
const scratchRows = 1 + Groupings + allFrames/3

// load prepares for a band whose boxes have the given positions by the role of their
// stacks, and for the given slabs and rows.
func (m *slabMaker) load(band *outlines, boxes [3]int, slabs, rows *groupingSet, rowBytes int) {
	var thirdAt [Groupings]uint16
	m.thirds = 0
	for r := range band.used[boxes[inner]].all {
		m.thirds++
		thirdAt[r] = uint16(m.thirds * rowBytes)
	}

	var spanOf [Groupings]span
	for _, o := range band.list {
		spanOf[o.in(boxes[outer])].end++
	}
	var start uint32
	for q, s := range &spanOf {
		spanOf[q] = span{start, start}
		start += s.end
	}
	m.links = resize(m.links, len(band.list))
	for _, o := range band.list {
		s := &spanOf[o.in(boxes[outer])]
		m.links[s.end] = link{o.in(boxes[inLanes]) * uint16(rowBytes), thirdAt[o.in(boxes[inner])]}
		s.end++
	}
	spans := make([]span, 0, 36*slabs.size())
	for y := range slabs.all {
		for _, q := range &allMeetings().meeting[y] {
			if spanOf[q].start != spanOf[q].end {
				spans = append(spans, spanOf[q])
			}
		}
		m.spans[y], spans = spans, spans[len(spans):]
	}
	m.loadFrames(rows, &thirdAt, rowBytes)
}

func (m *slabMaker) loadFrames(rows *groupingSet, thirdAt *[Groupings]uint16, rowBytes int) {
	meetings := allMeetings()
	digit := steadiestDigit(rows)
	var frameAt [allFrames]uint16
	m.frames, m.rows = m.frames[:0], m.rows[:0]
	for z := range rows.all {
		var row six
		for i, frame := range meetings.framesOf[z][tripleWith(z, digit)] {
			if frameAt[frame] == 0 {
				var thirds six
				for k, r := range meetings.frames[frame] {
					thirds[k] = thirdAt[r]
				}
				m.frames = append(m.frames, thirds)
				frameAt[frame] = uint16((m.thirds + len(m.frames)) * rowBytes)
			}
			row[i] = frameAt[frame]
		}
		m.rows = append(m.rows, row)
	}
}

// steadiestDigit returns the digit that is in the fewest different triples of some
// groupings. Giving out that digit's triple needs the fewest frames.
func steadiestDigit(set *groupingSet) (best digits) {
	fewest := allTriples
	for digit := digits(1); digit < allDigits; digit <<= 1 {
		var triples tripleSet
		for g := range set.all {
			rank := rankOf[triplesOf[g][tripleWith(g, digit)]]
			triples[rank/64] |= 1 << (rank % 64)
		}
		n := bits.OnesCount64(triples[0]) + bits.OnesCount64(triples[1])
		if n < fewest {
			best, fewest = digit, n
		}
	}
	return best
}

// tripleWith returns which triple of a grouping has a digit.
func tripleWith(g grouping, digit digits) int {
	return (triplesOf[g][1] & digit).size() + 2*(triplesOf[g][2]&digit).size()
}

// make writes the slab of y: the low halves of all rows, and then the high halves.
func (m *slabMaker) make(k *kernels, slab []uint64, y grouping, weights, scratch []uint64) {
	frames := scratch[(1+m.thirds)*k.rowWords():]
	clear(scratch[:len(scratch)-len(frames)])
	if len(m.spans[y]) != 0 {
		k.addRows(scratch, weights, m.links, m.spans[y])
	}
	k.sumSixes(frames, scratch, m.frames)
	k.sumSixesApart(slab[:len(slab)/2], slab[len(slab)/2:], scratch, m.rows)
}

// resize returns a slice of n elements, which are those of s if it has room.
func resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}
