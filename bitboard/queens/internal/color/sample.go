package color

import (
	"context"
	"math/rand/v2"
	"sort"
	"time"
)

// A timer predicts the time of a job. Whole units would take too long for
// large n, so it times one share of one row set of one part.
type timer struct {
	*engine
	cacheBytes int64
	upTo       []float64 // the weight of each unit and those before it
}

func newTimer(e *engine, cacheBytes int64) *timer {
	t := &timer{engine: e, cacheBytes: cacheBytes, upTo: make([]float64, len(e.units))}
	weight, total := e.weights(), 0.0
	for unit := range t.upTo {
		total += weight(unit)
		t.upTo[unit] = total
	}
	return t
}

// sample returns one estimate of the seconds that the job takes on one thread.
func (t *timer) sample(ctx context.Context, w *worker, random *rand.Rand) (float64, error) {
	total := t.upTo[len(t.upTo)-1]
	if total == 0 {
		return 0, nil
	}
	unit := sort.SearchFloat64s(t.upTo, (1-random.Float64())*total)
	weight := t.upTo[unit]
	if unit > 0 {
		weight -= t.upTo[unit-1]
	}

	// Draw one link, and count how often the unit tallies and joins.
	var rows rowSet
	var re mask
	var tallies [2]float64
	links := 0
	for c := range t.chains(t.units[unit]) {
		for l := range t.worthCounting(c) {
			tallies[white] += float64(oneIf(l.fresh[white]))
			tallies[black] += float64(oneIf(l.fresh[black]))
			if links++; random.IntN(links) == 0 {
				rows, re = l.rows, c.links[0].rows[even]
			}
		}
	}
	parts := t.partCount(unit)
	p := t.patch(t.part(unit, random.IntN(parts)), re)
	if links == 0 || p.isEmpty() {
		return 0, nil
	}

	seconds := 0.0
	for color, times := range tallies {
		once, err := t.timeColor(ctx, w, random, p, rows, shade(color))
		if err != nil {
			return 0, err
		}
		seconds += times * once
	}
	start := time.Now()
	w.join(new(uint128), p, 1)
	seconds += float64(links) * time.Since(start).Seconds()
	return seconds * float64(parts) * total / weight, nil
}

// timeColor predicts the seconds of countColor, with its share of the making of lists.
func (t *timer) timeColor(ctx context.Context, w *worker, random *rand.Rand, p patch, rows rowSet, color shade) (float64, error) {
	var lists [2]prepared
	var making, bytes float64
	pairs := 1.0
	for parity := range lists {
		s := t.source(p, rows, color, parity)
		s.share.index = uint16(random.IntN(int(s.share.of)))
		start := time.Now()
		list, err := w.build(ctx, s)
		if err != nil {
			return 0, err
		}
		shares := float64(s.share.of)
		lists[parity], pairs = list, pairs*shares
		making += shares * time.Since(start).Seconds()
		bytes += shares * float64(list.bytes())
	}

	// A part of the slabs is enough when there are many.
	const timedSlabs = 64
	slabs := lists[odd].slabs
	random.Shuffle(len(slabs), func(i, j int) { slabs[i], slabs[j] = slabs[j], slabs[i] })
	timed := slabs[:min(len(slabs), timedSlabs)]
	start := time.Now()
	w.counts[color].reset(len(p.admitted[even]))
	err := w.tallier.tally(ctx, &w.counts[color], lists[even].queries, timed)
	tallying := time.Since(start).Seconds() * pairs * float64(len(slabs)) / float64(max(1, len(timed)))
	return tallying + making/t.reuse(p, bytes), err
}

// reuse guesses how often a list is used each time that it is made, given the
// size of one color's lists for a patch. In Z order that is about the side of
// the largest square of row sets whose lists fit in the cache.
func (t *timer) reuse(p patch, bytes float64) float64 {
	side := float64(t.cacheBytes) / (2 * bytes)
	if t.kind == cyclic && side < float64(t.n) {
		return 1 // a chain comes back to a list only after all the others
	}
	parts := float64(ceilDiv(len(p.oddLines), partSide))
	return max(1, min(side/parts, float64(len(p.oddLines))/3), min(side, 16))
}
