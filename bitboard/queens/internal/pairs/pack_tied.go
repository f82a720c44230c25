package pairs

import (
	"context"
	"math/bits"
	"slices"
)

// tiers returns the long diagonals, the longer ones and the longest.
func (m *model) tiers() (tiers [3]uint64) {
	longest := slices.Max(m.use[:])
	for diagonal, use := range m.use {
		for tier, least := range tierShares {
			if use > least*longest {
				tiers[tier] |= 1 << diagonal
			}
		}
	}
	return tiers
}

// addTiedPatterns appends the patterns of one Co, and gaps up to the end of a
// word, so that each word of a stripe is of one Co.
//
// The least busy come first: those with the fewest long diagonals. A slab takes
// the first that fit, and so leaves the patterns that many others could take.
func (p *packer) addTiedPatterns(s *patternSet, placements []placement, co uint16, tiers [3]uint64) {
	var next [len(tiers)*2*MaxQueens + 2]int32
	for i := range placements {
		busyness := 0
		for _, tier := range tiers {
			busyness += bits.OnesCount64(placements[i].diagonals & tier)
		}
		placements[i].columns = uint64(busyness) // the columns are of no more use
		next[busyness+1]++
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	p.sorted = append(p.sorted[:0], make([]placement, roundUp(len(placements), 64))...)
	for _, pattern := range placements {
		p.sorted[next[pattern.columns]] = pattern
		next[pattern.columns]++
	}
	p.addPatterns(s, p.sorted, co)
	s.left -= len(p.sorted) - len(placements)
}

// slotsOf returns how many slots of a tied slab are a Co's. It has every
// width-th position from its own number on.
func slotsOf(co, width int) int { return tiedLayers * ceilDiv(planeBits-co, width) }

// packTied packs all the patterns into slabs in which each Co has its own slots.
func (p *packer) packTied(ctx context.Context, n *node, s *patternSet, width int) error {
	// The last word of each Co has the Co's slots, and the others none.
	slots := make([]uint8, len(s.pages)*pageWords)
	for word := range s.size / 64 {
		co := s.ownerOf(word)
		if 64*(word+1) == s.size || s.ownerOf(word+1) != co {
			slots[word] = uint8(slotsOf(co, width))
		}
	}
	g := goal{patterns: tiedLayers * planeBits, overhead: tiedSieveCost + tiedSlabCost/p.queries}
	g.usable = func(diagonal int) float64 { return float64(s.usable(diagonal, slots)) }
	for s.left > 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		n.slabs = append(n.slabs, p.takeTiedSlab(s, p.narrow(s, survivors{passing: 1}, g, 1), width))
	}
	return nil
}

func (s *patternSet) ownerOf(word int) int {
	return int(s.pages[word/pageWords].patterns[word%pageWords*64].owner)
}

// usable returns how many slots the chosen patterns that use a diagonal would fill.
func (s *patternSet) usable(diagonal int, slots []uint8) (filled int) {
	ofOwner := 0
	for number, page := range s.pages {
		chosen, users := page.chosen.words(), page.users[0][diagonal].words()
		for word, limit := range (*[pageWords]uint8)(slots[number*pageWords:]) {
			ofOwner += bits.OnesCount64(chosen[word] & users[word])
			filled += min(ofOwner, int(limit))
			if limit != 0 {
				ofOwner = 0
			}
		}
	}
	return filled
}

func (p *packer) takeTiedSlab(s *patternSet, common uint64, width int) slab {
	taken := slab{common: ^present, avoiders: make([]vector, 64*tiedWidth)}
	co, used, slots := -1, 0, 0
	for _, page := range s.pages {
		p.choose(page, common)
		for word, chosen := range page.chosen.words() {
			owner := int(page.patterns[64*word].owner)
			if chosen != 0 && owner != co {
				co, used, slots = owner, 0, slotsOf(owner, width)
			}
			rest := chosen
			for ; rest != 0 && used < slots; rest &= rest - 1 {
				diagonals := page.patterns[64*word+bits.TrailingZeros64(rest)].diagonals
				slot := used%tiedLayers*planeBits + bitOf(co+used/tiedLayers*width)
				*p.matrices[slot/vectorBits].word(slot) = diagonals ^ ^present
				taken.common &= diagonals
				used++
				s.left--
			}
			page.users[0][presentBit].words()[word] &^= chosen ^ rest
		}
	}
	for i := range p.matrices {
		p.transpose(&taken.avoiders[i], tiedWidth, &p.matrices[i])
	}
	return taken
}
