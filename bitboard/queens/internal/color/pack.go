package color

import (
	"context"
	"math/bits"
	"slices"
)

// A slab is up to four patterns in each lane.
type slab struct {
	common uint64  // diagonals that all of them use
	free   []entry // the slots that hold a pattern, then those that avoid each diagonal
}

// A slabList is the patterns of one group.
type slabList []slab

func (l slabList) bytes() int64 {
	total := sliceBytes(l)
	for _, s := range l {
		total += sliceBytes(s.free)
	}
	return total
}

// A packer puts patterns into slabs. It keeps its buffers between calls.
//
// A slab costs one visit from each query that avoids its common diagonals,
// however full it is. So the packer starts each slab from all the patterns
// that are left, the pool, and narrows the pool to the users of one diagonal
// after another, for as long as that sheds queries faster than it empties slots.
type packer struct {
	placer
	patterns []uint64 // by Co, each padded with zeros to a multiple of 64
	ends     []int    // where each Co ends, in words of a bitmap of the patterns
	users    []uint64 // a bitmap of the patterns for each diagonal
	left     []uint64 // the bitmap of those in no slab yet
	pool     []uint64
	capacity int // the slots of a slab for one Co

	traffic
}

const (
	tries       = 6   // how many diagonals may fail to pay before a slab is closed
	sampleWords = 128 // how much of the pool is read to score a diagonal
)

func (p *packer) pack(ctx context.Context, b *board, s source) (slabList, error) {
	p.patterns, p.ends = p.patterns[:0], p.ends[:0]
	p.traffic = newTraffic(&b.lattices[s.color][even], s.rows.size(), b.placements(s.rows.size())*float64(len(s.columns)))
	for _, co := range s.columns {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.addLane(p.place(&b.lattices[s.color][odd], s.rows, b.lines(s.color, odd, co), s.share))
	}
	p.capacity = slabLayers << oneIf(s.doubled)
	p.indexPatterns(b.diagonals)

	var slabs slabList
	for {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.pool = append(p.pool[:0], p.left...)
		fill := p.fill(p.pool)
		if fill == 0 {
			return slabs, nil
		}
		p.narrow(fill)
		slabs = append(slabs, p.takeSlab(b.diagonals))
	}
}

// addLane appends the patterns of one Co, the least busy first. A slab takes
// the first that fit, and so leaves the patterns that many others could take.
func (p *packer) addLane(lane []placement) {
	start, padded := len(p.patterns), (len(lane)+63)&^63
	p.patterns = append(p.patterns, make([]uint64, padded)...)
	p.ends = append(p.ends, len(p.patterns)/64)

	var next [maxBusyness + 2]int32
	for i := range lane {
		lane[i].columns = uint64(p.busyness(lane[i].diagonals)) // the columns are of no more use
		next[lane[i].columns+1]++
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	for _, pattern := range lane {
		p.patterns[start+int(next[pattern.columns])] = pattern.diagonals
		next[pattern.columns]++
	}
}

func (p *packer) indexPatterns(width int) {
	words := len(p.patterns) / 64
	p.users = slices.Grow(p.users[:0], width*words)[:width*words]
	for word := range words {
		m := bitMatrix(p.patterns[64*word:])
		m.transpose()
		for diagonal := range width {
			p.users[diagonal*words+word] = m[diagonal]
		}
	}
	p.left = p.users[:words]
}

func (p *packer) usersOf(diagonal int) []uint64 {
	return p.users[diagonal*len(p.left):][:len(p.left)]
}

// narrow shrinks the pool, which would fill so many slots, to patterns that
// have diagonals in common.
func (p *packer) narrow(fill int) {
	candidates, passing := p.tiers[0], 1.0
	for {
		scores := p.score(candidates)
		chosen := -1
		for try := 0; try < tries && candidates != 0 && chosen < 0; try++ {
			best := bits.TrailingZeros64(candidates)
			for diagonal := range ones(candidates) {
				if scores[diagonal] > scores[best] {
					best = diagonal
				}
			}
			candidates &^= 1 << best
			narrowed, fewer := p.fill(p.usersOf(best)), passing*p.passing[best]
			if float64(narrowed)/(fewer+p.overhead) > float64(fill)/(passing+p.overhead) {
				chosen, fill, passing = best, narrowed, fewer
			}
		}
		if chosen < 0 {
			return
		}
		for word, users := range p.usersOf(chosen) {
			p.pool[word] &= users
		}
	}
}

// score rates each candidate by the queries it sheds for the patterns it loses.
func (p *packer) score(candidates uint64) (scores [64]float64) {
	stride := 1 + len(p.pool)/sampleWords
	size := float64(1 + overlap(p.pool, p.pool, stride))
	for diagonal := range ones(candidates) {
		kept := 0.5 + float64(overlap(p.pool, p.usersOf(diagonal), stride))
		scores[diagonal] = p.worth[diagonal] * (size + kept) / (size - kept) // nearly 2 / log(size/kept)
	}
	return scores
}

// overlap counts the bits that a and b share, in every stride-th word.
func overlap(a, b []uint64, stride int) (n int) {
	b = b[:len(a)]
	for word := uint(0); word < uint(len(a)); word += uint(stride) {
		n += bits.OnesCount64(a[word] & b[word])
	}
	return n
}

// fill returns how many slots of a slab the pool's patterns in a bitmap would fill.
func (p *packer) fill(bitmap []uint64) (slots int) {
	pool, word := p.pool[:len(bitmap)], 0
	for _, end := range p.ends {
		n := 0
		for ; word < end; word++ {
			n += bits.OnesCount64(pool[word] & bitmap[word])
		}
		slots += min(n, p.capacity)
	}
	return slots
}

// takeSlab moves patterns from the pool into a new slab.
func (p *packer) takeSlab(width int) slab {
	var slots [slabLayers][vectorWords]bitMatrix
	s := slab{common: ^present, free: make([]entry, width)}
	start := 0
	for co, end := range p.ends {
		taken := 0
		for word := start; word < end && taken < p.capacity; word++ {
			rest := p.pool[word]
			for ; rest != 0 && taken < p.capacity; rest &= rest - 1 {
				pattern := p.patterns[64*word+bits.TrailingZeros64(rest)]
				lane := uint(co + taken/slabLayers*vectorLanes/2)
				slots[uint(taken)%slabLayers][lane/64%vectorWords][lane%64] = pattern
				s.common &= pattern
				taken++
			}
			p.left[word] &^= p.pool[word] ^ rest
		}
		start = end
	}
	for layer := range slots {
		for word := range slots[layer] {
			m := &slots[layer][word]
			m.transpose()
			for diagonal, users := range m[:width] {
				s.free[diagonal][layer][word] = m[0] &^ users
			}
			s.free[0][layer][word] = m[0]
		}
	}
	return s
}
