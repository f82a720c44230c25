package pairs

import "math/bits"

// A goal is what narrow aims at.
type goal struct {
	patterns float64 // no more than this many are of use
	overhead float64 // the cost besides visits, as a share of all queries
	// usable, if not nil, tells how many of the chosen patterns that use a
	// diagonal would find a slot. It is asked at most maxTries times a step.
	usable func(diagonal int) float64
}

// narrow returns the diagonals to demand of some patterns, beyond those
// that they are known to use. It judges by every stride-th page.
func (p *packer) narrow(s *patternSet, known survivors, g goal, stride int) (common uint64) {
	var candidates uint64
	for diagonal, use := range p.use {
		if use > minUse {
			candidates |= 1 << diagonal
		}
	}
	t := known
	var scale, cost float64
	for {
		candidates &^= t.common
		var users diagonalCounts
		for i := 0; i < len(s.pages); i += stride {
			page := s.pages[i]
			p.choose(page, t.common)
			if page.chosen != (stripe{}) {
				p.overlap(&users, &page.chosen, &page.users[0], candidates|present)
			}
		}
		size := float64(users[presentBit])
		costOf := func(diagonal int, patterns float64) float64 {
			return (t.passing*(1-p.shed(&t, diagonal)) + g.overhead) / min(patterns, g.patterns)
		}
		if scale == 0 {
			scale = float64(s.left) / size
			cost = costOf(presentBit, float64(s.left))
			if g.usable != nil {
				cost = costOf(presentBit, g.usable(presentBit))
			}
		}

		// The best diagonal sheds the most queries for the patterns that it
		// loses. Each factor is nearly a logarithm, and far cheaper.
		var scores [64]float64
		for diagonal := range ones(candidates) {
			kept, shed := float64(users[diagonal]), p.shed(&t, diagonal)
			if kept == 0 || costOf(diagonal, kept*scale) >= cost {
				candidates &^= 1 << diagonal
			}
			scores[diagonal] = shed / (2 - shed) * (size + kept) / (size - kept + 1e-3)
		}
		for tries := maxTries; ; tries-- {
			if candidates == 0 || tries == 0 {
				return t.common &^ known.common
			}
			best := bits.TrailingZeros64(candidates)
			for diagonal := range ones(candidates) {
				if scores[diagonal] > scores[best] {
					best = diagonal
				}
			}
			candidates &^= 1 << best
			lower := costOf(best, float64(users[best])*scale)
			if g.usable != nil {
				lower = costOf(best, g.usable(best))
			}
			if lower < cost {
				p.avoid(&t, 1<<best)
				cost = lower
				break
			}
		}
	}
}
