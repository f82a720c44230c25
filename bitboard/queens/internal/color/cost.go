package color

import (
	"math"

	"github.com/qtally/qtally/bitboard/queens/internal/pairs"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
)

// The costs here guide progress, sampling and the time that is left. No count depends on them.

// placements guesses how many ways there are to fill so many rows and columns of a lattice.
func (p plan) placements(parity, queens int) float64 {
	return pairs.Placements(queens, p.Half[parity])
}

// Weights returns the function that guesses the relative cost of a unit. It is
// zero only if the unit counts nothing.
func Weights(p *terms.Plan) func(unit int) float64 { return plan{p}.weights() }

func (p plan) weights() func(unit int) float64 {
	if p.Version == terms.Plan3 {
		return func(int) float64 { return 1 } // its units are equal pieces of one row set
	}
	costs := make([]classCost, len(p.Classes))
	for i := range costs {
		costs[i] = p.costOf(&p.Classes[i])
	}
	return func(unit int) float64 {
		u := p.Units[unit]
		c := &p.Classes[u.Class]
		if p.AlwaysCrowded(c.K) {
			return 0
		}
		rowSets := p.allowed(even, u.Re.Of(c.Rows[even])) * p.allowed(odd, u.Ro.Of(c.Rows[odd]))
		if p.IsOpen() {
			rowSets = p.RowSetsOf(u.Tile)
		}
		extent := p.Extent(u.Tile)
		evens := float64(extent[even].Len()) / float64(1+oneIf(p.Kind == terms.OddOpen))
		odds := float64(listed(extent, c, narrowOdds)[odd].Len())
		return float64(rowSets) / float64(u.Of) * costs[u.Class].ofRowSet(evens, odds)
	}
}

// A classCost is what the cost of a row set depends on, besides its columns.
type classCost struct {
	uncrowded float64
	colors    [2]colorCost
}

type colorCost struct {
	tied              bool
	queries, patterns float64 // of a Ce, and of a Co
	fresh             float64 // the share of the row sets for which chains leave it to be counted
	unshifted         float64 // the share of the columns that their symmetry leaves
	making            float64 // the cost of making a placement, for each row set
	sieving, hitting  float64 // how much dearer visits and hits are than with half the queens
}

func (p plan) costOf(c *terms.Class) classCost {
	cost := classCost{uncrowded: p.uncrowded(*c)}
	for color := range cost.colors {
		queens := p.QueensOf(terms.Color(color), c.K)
		method := p.fastest(queens, len(c.Columns[even]))
		share := float64(queens[even]+queens[odd]) / float64(max(1, p.N))
		fresh, unshifted := 1.0, 1.0
		switch p.Kind {
		case terms.EvenOpen:
			fresh, unshifted = share, share
		case terms.OddOpen:
			fresh, unshifted = 1-(1-share)*(1-share), 0.8
		}
		if method.columns == oneRectangle {
			unshifted = (1 + unshifted) / 2
		}
		cost.colors[color] = colorCost{
			tied: method.way == pairs.Tied, fresh: fresh, unshifted: unshifted,
			queries: p.placements(even, queens[even]), patterns: p.placements(odd, queens[odd]),
			making:  makingCost * float64(queens[even]) / float64(max(1, p.N*p.N)),
			sieving: math.Exp(visitDecay * (0.5 - share)), hitting: math.Exp(hitDecay * (0.5 - share)),
		}
	}
	return cost
}

func (c *classCost) ofRowSet(evens, odds float64) float64 {
	counting, making := float64(rowSetCost), 0.0
	for _, color := range c.colors {
		making += color.making * (evens*color.queries + packingCost*odds*color.patterns)
		counted := evens * color.unshifted
		queries, patterns := counted*color.queries, odds*color.patterns
		var visiting, adding float64
		if color.tied {
			visiting = tiedVisitCost * queries * math.Pow(patterns, tiedExponent)
			adding = tiedCountCost * counted * odds
		} else {
			visiting = color.sieving * queries * math.Pow(patterns, freeExponent)
			adding = patterns * (freeSlotCost + freeCountCost*color.hitting*counted)
		}
		counting += color.fresh * (visiting + adding)
	}
	return c.uncrowded*counting + making
}

// uncrowded guesses the share of a class's row sets that are not crowded, from
// an even grid of them. It is never zero, as the grid may miss some.
func (p plan) uncrowded(c terms.Class) float64 {
	const side = 16
	found := 0
	down, across := c.Columns[even], c.Columns[odd] // these are whole, unlike the rows
	for i := range side * side {
		rows := terms.RowSet{down[i/side*len(down)/side], across[i%side*len(across)/side]}
		found += oneIf(!p.Crowded(rows, white) && !p.Crowded(rows, black))
	}
	return max(0.1, float64(found)) / (side * side)
}

// allowed returns how many of some row masks the board allows.
func (p plan) allowed(parity int, masks []mask) (n int) {
	for _, m := range masks {
		n += oneIf(p.AllowsRows(parity, m))
	}
	return n
}
