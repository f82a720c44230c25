package color

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/qtally/qtally/bitboard/queens/internal/terms"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

func (p plan) unitWeights() parallel.Weights { return parallel.NewWeights(len(p.Units), p.weights()) }

// sample returns one estimate of the seconds that the job takes on one thread.
func (w *worker) sample(ctx context.Context, units parallel.Weights, random *rand.Rand) (float64, error) {
	unit, chance := units.Draw(random)
	if chance == 0 {
		return 0, nil
	}
	seconds, err := w.sampleUnit(ctx, unit, random)
	return seconds / chance, err
}

// sampleUnit is sample for one unit. A whole part would take too long for large
// n, so it times one row set in one patch, and there one pass for each color.
func (w *worker) sampleUnit(ctx context.Context, unit int, random *rand.Rand) (seconds float64, _ error) {
	u := w.Units[unit]
	parts := w.PartCount(unit)
	patches := w.patchesOf(unit, random.IntN(parts))

	// Draw a link for each color among those that count it.
	var drawn [2]terms.RowSet
	var counted [2]int
	joins := 0
	chains := w.chainsOf(u)
	for i := range chains {
		for _, l := range w.appendLiveLinks(nil, &chains[i]) {
			joins += oneIf(l.joins)
			for color, fresh := range l.Fresh {
				counted[color] += oneIf(fresh)
				if fresh && random.IntN(counted[color]) == 0 {
					drawn[color] = l.Rows
				}
			}
		}
	}
	if joins == 0 || len(patches) == 0 {
		return 0, nil
	}

	start := clock.Now()
	if err := w.setPatch(ctx, patches[random.IntN(len(patches))]); err != nil {
		return 0, err
	}
	if parts*len(patches) > 1 { // or else the patch serves many units
		seconds = clock.Since(start).Seconds()
	}
	for color, layout := range w.patch.colors {
		uses := w.reuse(u, terms.Color(color), counted[color], len(patches))
		queries, patterns := w.Side(drawn[color], terms.Color(color), even), w.Side(drawn[color], terms.Color(color), odd)
		if len(layout.rectangles) == 0 {
			continue
		}
		r := layout.rectangles[random.IntN(len(layout.rectangles))]
		t, err := w.searcher.Sample(ctx, random, w.tables[color][r.first:], r.Rectangle, queries, patterns)
		if err != nil {
			return 0, err
		}
		seconds += float64(counted[color]*len(layout.rectangles)) * (t.Search + t.Queries/uses[even] + t.Patterns/uses[odd])
	}
	for range 2 { // the first time brings the terms into the processor's cache
		start = clock.Now()
		w.join(new(terms.Sum), &chains[0])
	}
	seconds += float64(joins) * clock.Since(start).Seconds()
	return seconds * float64(parts*len(patches)), nil
}

// reuse guesses how often a color's lists of queries and of patterns are used
// each time that they are made, given how often a unit counts that color.
func (e *engine) reuse(u terms.Unit, color terms.Color, counted, patches int) (uses [2]float64) {
	c := &e.Classes[u.Class]
	extent, runs := e.Extent(u.Tile), e.Runs(u.Tile)
	needs := e.needsOf(c)
	// How many times the cache holds a tile's lists for so many Ce and Co.
	holds := func(evens, odds int) float64 {
		return float64(e.CacheBytes) / float64(1+needs.listBytes(evens, odds, e.byClass[u.Class].columns))
	}
	// Whether it keeps those of one parity. Slabs that it favors need not share it.
	keeps := func(parity, evens, odds int) bool {
		if e.byClass[u.Class].priority[parity] > 0 {
			return patches == 1 && slabShare*holds(0, odds) >= 1
		}
		return patches == 1 && holds(evens, odds) >= 1
	}
	odds := extent[odd].Len()
	evensOfPart, oddsOfPart := extent[even].Len()/runs[even], odds/runs[odd]
	// A list of queries comes up again only after all the others.
	for parity, evens := range [...]int{even: extent[even].Len(), odd: evensOfPart} {
		if e.IsOpen() {
			// Each shape of the orbit comes up equally often.
			uses[parity] = max(1, float64(counted)/float64(max(1, e.QueensOf(color, c.K)[even])))
			if keeps(parity, evens, odds) { // from one unit to the next
				uses[parity] *= float64(u.Of) * e.tilesSharing(u.Tile, needs, color, parity)
			} else if parity == odd && runs[odd] > 1 && keeps(odd, evens, oddsOfPart) {
				// A unit begins with the run of Co with which the one before ended.
				uses[odd] *= float64(runs[odd]) / float64(runs[odd]-1)
			}
		} else {
			// In Z order, the side of the largest square of row sets whose lists fit.
			widest := math.Sqrt(float64(len(c.Rows[even]) * len(c.Rows[odd])))
			inPart := min(holds(evensOfPart, odds)*float64(patches)*reusedSide, math.Sqrt(float64(counted)))
			uses[parity] = max(1, inPart, min(holds(evens, odds)*reusedSide, widest))
		}
		if keeps(parity, evens, oddsOfPart) { // from one part to the next
			uses[parity] *= float64(runs[1-parity])
		}
	}
	return uses
}

// tilesSharing returns how many tiles of an open board use one making of a
// color's lists for the columns of one parity.
func (e *engine) tilesSharing(t terms.Tile, needs classNeeds, color terms.Color, parity int) float64 {
	c := &e.Classes[t.Class]
	if e.Lattices[color][parity].RowParity == even { // the tiles of one Re follow each other
		return float64(len(e.Bands(odd, e.Admitted(odd, c.Rows[odd], c.Rows[even][t.Re.First]))))
	}
	sameColumns := [...]bool{even: len(c.Columns[even]) <= narrowEvens, odd: e.Kind == terms.OddOpen || len(c.Columns[odd]) <= narrowOdds}
	if sameColumns[parity] && needs.roLists < float64(e.CacheBytes) {
		return float64(len(c.Rows[even]))
	}
	return 1
}
