package bench

import (
	"math"
	"slices"
	"time"

	"github.com/qtally/qtally/bench/internal/record"
)

const (
	// A ratio gets pairs until its interval should reach no further than this.
	// That is well inside the 10% at which a report calls a ratio loose, since
	// the rounds also differ in ways that more pairs cannot even out.
	tightSpread = 0.03

	// An interval reaches about this many standard errors from its center.
	standardErrors = 2.3

	// With fewer pairs than this, nothing is known of their scatter.
	minPairs = 3
)

// A ratio is a [record.Ratio] that is being measured. It works with the
// logarithms of its pairs, for which twice as slow and twice as fast are equally far off.
type ratio struct {
	record.Ratio
	own, base *liveCase

	thisRound         []float64
	sum, sumOfSquares float64       // of all pairs
	pairTime          time.Duration // what a pair takes, set-up included
}

// ratiosOf sets each case against its bases.
func ratiosOf(cases []*liveCase) (ratios []*ratio) {
	keys := make([]record.Key, len(cases))
	for i, c := range cases {
		keys[i] = c.Key
	}
	for _, c := range cases {
		_, bases := record.Bases(c.Key, keys)
		for _, base := range bases {
			ratios = append(ratios, &ratio{Ratio: record.Ratio{Case: c.Key, Base: base}, own: c, base: cases[slices.Index(keys, base)]})
		}
	}
	return ratios
}

func (r *ratio) addPair(own, base time.Duration) {
	x := math.Log(float64(own) / float64(base))
	r.thisRound = append(r.thisRound, x)
	r.Pairs++
	r.sum += x
	r.sumOfSquares += x * x
}

// need says how much the next pair of this round would be worth, for the time
// that it takes. It is zero if the ratio will be tight after so many rounds like this one.
//
// It looks only at the scatter of the pairs. To stop when the interval itself
// happens to be narrow would make it hold the truth less often than it claims.
func (r *ratio) need(rounds int) float64 {
	if r.Pairs < minPairs {
		return math.Inf(1)
	}
	all, now := float64(r.Pairs), float64(len(r.thisRound))
	variance := (r.sumOfSquares - r.sum*r.sum/all) / (all - 1) / now / float64(rounds)
	if variance <= math.Pow(tightSpread/standardErrors, 2) {
		return 0
	}
	// The square favors the loosest ratios over the cheapest.
	return variance * variance / now / r.pairTime.Seconds()
}

// endRound keeps the mean of the round's pairs.
func (r *ratio) endRound() {
	slices.Sort(r.thisRound)
	// A sample that the system interrupted says nothing of the case.
	outliers := (len(r.thisRound) + 1) / 4
	middle := r.thisRound[outliers : len(r.thisRound)-outliers]
	sum := 0.0
	for _, x := range middle {
		sum += x
	}
	r.Rounds = append(r.Rounds, math.Exp(sum/float64(len(middle))))
	r.thisRound = nil
}
