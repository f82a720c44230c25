package pairs

import "math/bits"

// A patternSet is patterns that wait to be packed, with an index of the users of each diagonal.
type patternSet struct {
	pages []*patternPage
	size  int // the places in use, also by patterns that are packed
	left  int // the patterns that are not
}

type patternPage struct {
	users    [1]page // the stripe of present has the patterns that are left
	chosen   stripe
	patterns [pageSize]pattern
}

type pattern struct {
	diagonals uint64 // zero in a gap
	origin    int32  // its place in the set that it was lent from
	owner     uint16 // its Co
}

// grow appends at most n places to a set, as many as fit in one page.
func (p *packer) grow(s *patternSet, n int) (page *patternPage, first, added int) {
	if s.size == len(s.pages)*pageSize {
		s.pages = append(s.pages, p.newPage())
	}
	page, first = s.pages[s.size/pageSize], s.size%pageSize
	added = min(n, pageSize-first)
	s.size += added
	s.left += added
	return page, first, added
}

// addPatterns appends the patterns of one Co.
func (p *packer) addPatterns(s *patternSet, patterns []placement, co uint16) {
	for len(patterns) > 0 {
		page, first, n := p.grow(s, len(patterns))
		to := page.patterns[first:][:n]
		for i := range to {
			to[i] = pattern{diagonals: patterns[i].diagonals, owner: co}
		}
		patterns = patterns[n:]
	}
}

// addPicked appends some patterns of a page. Their origins are counted from that
// of the page, or stay as they are if it is negative.
func (p *packer) addPicked(s *patternSet, from *patternPage, picked []uint16, origin int) {
	for len(picked) > 0 {
		page, first, n := p.grow(s, len(picked))
		to := page.patterns[first:][:n]
		for i, place := range picked[:n] {
			to[i] = from.patterns[place%pageSize]
			if origin >= 0 {
				to[i].origin = int32(origin) + int32(place)
			}
		}
		picked = picked[n:]
	}
}

func (p *packer) newPage() *patternPage {
	if len(p.sparePages) == 0 {
		return new(patternPage)
	}
	spare := p.sparePages[len(p.sparePages)-1]
	p.sparePages = p.sparePages[:len(p.sparePages)-1]
	return spare
}

// A packer keeps enough pages for a tied list or a leaf. It leaves the others
// to the collector, since the cache accounts for them only while it packs.
const maxSparePages = 12

func (p *packer) discard(pages []*patternPage) {
	p.sparePages = append(p.sparePages, pages[:min(len(pages), maxSparePages-len(p.sparePages))]...)
}

func (p *packer) indexPatterns(s *patternSet) {
	m := &p.matrices[0]
	for number, page := range s.pages {
		for quarter := range pageVectors {
			first := quarter * vectorBits
			patterns := page.patterns[first:][:max(0, min(vectorBits, s.size-number*pageSize-first))]
			for word := 0; len(patterns) > 0; word++ {
				column := patterns[:min(64, len(patterns))]
				for row := range column {
					m[row%64][word%vectorWords] = column[row].diagonals
				}
				patterns = patterns[len(column):]
			}
			p.transpose(&page.users[0][0][quarter], pageVectors, m)
		}
	}
}

// choose marks the patterns of a page that are left and use some diagonals.
func (p *packer) choose(page *patternPage, common uint64) {
	p.sieve(&page.chosen, page.users[:], common|present)
}

// take removes from a set at most so many patterns that use some diagonals,
// and yields the place of each in its page, and that of the page in the set.
func (p *packer) take(s *patternSet, common uint64, most int, yield func(page *patternPage, first int, picked []uint16)) {
	for number, page := range s.pages {
		p.choose(page, common)
		picked := p.picked[:min(most, p.list(p.picked[:], page.chosen.words()[:]))]
		if len(picked) == 0 {
			continue
		}
		left, last := page.users[0][presentBit].words(), picked[len(picked)-1]
		for word, chosen := range page.chosen.words()[:last/64] {
			left[word] &^= chosen
		}
		left[last/64] &^= page.chosen.words()[last/64] & (2<<(last%64) - 1)
		s.left -= len(picked)
		yield(page, number*pageSize, picked)
		most -= len(picked)
		if most == 0 {
			return
		}
	}
}

// lend moves the patterns that use some diagonals to a set of their own.
func (p *packer) lend(s *patternSet, common uint64) *patternSet {
	loan := new(patternSet)
	p.take(s, common, s.size, func(page *patternPage, first int, picked []uint16) {
		p.addPicked(loan, page, picked, first)
	})
	p.indexPatterns(loan)
	return loan
}

// giveBack returns what is left of a loan.
func (p *packer) giveBack(s, loan *patternSet) {
	for _, page := range loan.pages {
		for word, left := range page.users[0][presentBit].words() {
			for ; left != 0; left &= left - 1 {
				origin := uint(page.patterns[64*word+bits.TrailingZeros64(left)].origin)
				s.pages[origin/pageSize].users[0][presentBit].words()[origin/64%pageWords] |= 1 << (origin % 64)
			}
		}
	}
	s.left += loan.left
	p.discard(loan.pages)
}

// compact closes the gaps in a set that is mostly packed.
func (p *packer) compact(s *patternSet) {
	if len(s.pages) == 1 || 3*s.left > s.size {
		return
	}
	closer := patternSet{pages: s.pages} // no pattern moves to a later place, so none is overwritten
	p.take(s, 0, s.size, func(page *patternPage, _ int, picked []uint16) {
		p.addPicked(&closer, page, picked, -1)
	})
	used := ceilDiv(closer.size, pageSize)
	p.discard(closer.pages[used:])
	clear(closer.pages[used:])
	closer.pages = closer.pages[:used]
	*s = closer
	p.indexPatterns(s)
}
