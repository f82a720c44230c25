package color

import "math"

// The formulas here are fitted to open boards from n = 18 to 24. They guide
// progress, sampling and the use of memory; no count depends on them.

// placements guesses how many ways there are to fill k rows and k columns of a lattice.
func (b *board) placements(k int) float64 {
	orders := math.Gamma(float64(k + 1))
	return orders * math.Exp(-0.8*float64(k*(k-1))/float64(max(1, b.half[even])))
}

// queensOf returns how many queens a color's queries and patterns have in a class.
func (b *board) queensOf(color shade, k int) (queries, patterns int) {
	if color == black {
		return b.half[even] - k, b.half[even] - k
	}
	return k, k - b.n%2
}

// termCost guesses the relative cost of one term of a class.
// It is zero only if all the class's row sets are crowded.
func (s symmetry) termCost(k int) (cost float64) {
	for _, color := range [...]shade{white, black} {
		queries, patterns := s.queensOf(color, k)
		queens := queries + patterns
		if s.tooNarrow(queens, s.widestSpread(queens)) {
			return 0
		}
		density := float64(queries*patterns) / float64(max(1, s.half[even]))
		const sieving, joining = 0.04, 20
		visited := math.Exp(-0.13*density*density) + sieving
		tally := s.placements(queries) * s.placements(patterns) * visited
		if s.kind == cyclic {
			tally *= float64(queens) / float64(s.n)
		}
		cost += tally + joining
	}
	return cost
}

// weights returns the function that guesses the relative cost of a unit.
func (p *plan) weights() func(unit int) float64 {
	costs := make([]float64, len(p.classes))
	for i, c := range p.classes {
		costs[i] = p.termCost(c.k)
	}
	return func(unit int) float64 {
		t := p.units[unit]
		cells, lanes := p.extent(t)
		rowSets := float64(t.re.end-t.re.first) * float64(t.ro.end-t.ro.first)
		// A vector costs the same however few of its lanes are admitted.
		lanes = min(ceilDiv(lanes, partSide)*partSide, len(p.classes[t.class].oddLines))
		return costs[t.class] * rowSets * float64(cells*lanes)
	}
}
