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

// fitsAreRare reports whether under a tenth of the visits of a color's queries
// of so many queens find a pattern: that is when they fill most diagonals.
func (b *board) fitsAreRare(color shade, queries int) bool {
	queens := 2*queries - oneIf(color == white)*b.n%2
	return float64(queens) > 0.635*float64(b.n)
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
		costs[i] = p.termCost(c.k) * p.uncrowded(c)
	}
	return func(unit int) float64 {
		t := p.units[unit]
		cells, lanes := p.extent(t)
		c := &p.classes[t.class]
		rowSets := float64(p.allowed(even, t.re.of(c.evenRows)) * p.allowed(odd, t.ro.of(c.oddLines)))
		// A vector costs the same however few of its lanes are admitted.
		lanes = min(ceilDiv(lanes, partSide)*partSide, len(c.oddLines))
		return costs[t.class] * rowSets * float64(cells*lanes)
	}
}

// uncrowded guesses the share of a class's row sets that are not crowded, from
// an even grid of them. It is never zero, as the grid may miss some.
func (b *board) uncrowded(c class) float64 {
	const side = 16
	found := 0
	for i := range side * side {
		// Any Ce serves as an Re, of which symmetry may have left none.
		rows := rowSet{c.cells[i/side*len(c.cells)/side], c.oddLines[i%side*len(c.oddLines)/side]}
		found += oneIf(!b.crowded(rows, white) && !b.crowded(rows, black))
	}
	return max(0.1, float64(found)) / (side * side)
}

// allowed returns how many of some row masks the board allows.
func (b *board) allowed(parity int, masks []mask) (n int) {
	for _, m := range masks {
		n += oneIf(b.allows(parity, m))
	}
	return n
}

// Overhead guesses what the split spends on a board however few solutions it
// has, as the number of queens that a backtracker places in that time.
// The figures are fitted to boards from n = 13 to 22 with up to five placed queens.
func Overhead(open []uint32) float64 {
	const evenColumns = 0x55555555
	fixed := 0 // rows of one color, each of which rules out half the row sets
	for _, row := range open {
		fixed += oneIf(row&evenColumns == 0 || row&^evenColumns == 0)
	}
	// Passing over a row set takes time too, so the saving has an end.
	const maxFixed = 14
	sets := math.Ldexp(1, len(open))
	making, joining := 500*sets, sets*sets/250
	return math.Ldexp(making+joining, -min(fixed, maxFixed))
}
