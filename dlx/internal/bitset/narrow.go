package bitset

import (
	"math/bits"
	"slices"
)

// A narrowing is a frame with the position at which it was made.
type narrowing struct {
	frame frame
	start position
}

// maxNarrowOptions bounds the frames that each thread has to itself.
const maxNarrowOptions = 4096

// A subtreeSize is a running mean of the nodes below positions that look alike.
// It tells whether a new frame will be used enough to pay for itself.
type subtreeSize int32

const subtreeDegrees = 4 // 2, 3, 4 and more

func (b *engine) subtreeOf(p *position) *subtreeSize {
	return &b.subtrees[len(p.open)][min(p.degree-2, subtreeDegrees-1)]
}

func (s *subtreeSize) nodes() int { return int(*s >> 3) }

func (s *subtreeSize) record(nodes uint64) { *s += subtreeSize(min(nodes, 1<<12)) - *s>>3 }

// narrow returns the same position in a new frame, if that is worth making for
// so many nodes.
func (b *engine) narrow(p *position, nodes int) *position {
	f, options := p.frame, countCommon(p.live, p.live)
	if options > maxNarrowOptions || options > 64 && widthFor(options)*narrowFactor > f.width {
		return p
	}
	// A node scans a word in about the time that it takes to squeeze one.
	saved := nodes * len(p.open) * (f.width - widthFor(options) + 1)
	if saved < narrowPayback*(options+len(p.open))*f.width {
		return p
	}
	if b.inUse == len(b.narrowed) {
		b.narrowed = append(b.narrowed, new(narrowing))
	}
	g, q := &b.narrowed[b.inUse].frame, &b.narrowed[b.inUse].start
	b.inUse++
	g.reset(len(p.open), options)

	offsets := slices.Grow(append(b.offsets[:0], p.open...), options)[:len(p.open)+options]
	origin := slices.Grow(g.origin[:0], options)[:options]
	conflictRows := offsets[len(p.open):]
	firstConflict := int32(len(f.rows) - len(f.conflicts))
	n := 0
	for option := range members(p.live) {
		conflictRows[n] = firstConflict + option*int32(f.width)
		origin[n] = f.origin[option]
		n++
	}
	b.offsets, g.origin = offsets, origin
	filled := 0
	for i, mask := range p.live {
		if mask != 0 {
			b.kernels.squeeze(g.rows[filled/64:], g.width, f.rows[i:], offsets, mask, filled%64)
			filled += bits.OnesCount64(mask)
			b.meter.Work += int64(len(offsets))
		}
	}

	q.frame, q.degree, q.item = g, p.degree, int32(slices.Index(p.open, p.item)*g.width)
	q.open = upTo(slices.Grow(q.open[:0], len(p.open))[:len(p.open)], g.width)
	q.live = slices.Grow(q.live[:0], g.width)[:g.width]
	fill(q.live, options)
	return q
}

// narrowFactor is how many times narrower a new frame of several words must be.
const narrowFactor = 3

// narrowPayback is how many times over a new frame should repay its making.
const narrowPayback = 6
