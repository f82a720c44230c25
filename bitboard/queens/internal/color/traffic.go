package color

import (
	"math"
	"math/bits"
	"slices"
)

// A traffic is a guess at how the queries use the diagonals. A slab serves the
// queries of many row masks, so the guess is from the length of each diagonal.
type traffic struct {
	passing [64]float64 // the share of the queries that avoid each diagonal
	worth   [64]float64 // minus its logarithm
	tiers   [3]uint64   // the long diagonals, the longer ones and the longest
	// What a slab costs for its table and its sieving, in visits for each query.
	overhead float64
}

const maxBusyness = 63

// newTraffic takes the number of queries and of queens in each.
func newTraffic(l *lattice, queens int, queries float64) (t traffic) {
	var length [64]float64
	for _, row := range l.squares[:l.rows] {
		for _, square := range row[:l.columns] {
			for diagonal := range ones(square &^ present) {
				length[diagonal]++
			}
		}
	}
	longest := slices.Max(length[:])
	for diagonal, squares := range length {
		for tier, least := range [...]float64{0.5, 0.72, 0.85} {
			t.tiers[tier] |= uint64(oneIf(squares > least*longest)) << diagonal
		}
		if squares > 0 {
			t.passing[diagonal] = max(0.1, 1-0.9*squares*float64(queens)/float64(l.rows*l.columns))
			t.worth[diagonal] = -math.Log(t.passing[diagonal])
		}
	}
	const sieveCost, tableCost = 0.04, 300
	t.overhead = sieveCost + tableCost/queries
	return t
}

// busyness rates a set of diagonals by how many queries it would turn away.
func (t *traffic) busyness(diagonals uint64) int {
	n := 0
	for _, tier := range t.tiers {
		n += bits.OnesCount64(diagonals & tier)
	}
	return min(n, maxBusyness)
}
