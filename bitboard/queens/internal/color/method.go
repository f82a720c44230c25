package color

import (
	"math"

	"github.com/qtally/qtally/bitboard/queens/internal/pairs"
)

// A method is how one color of a class is counted. No count depends on it.
type method struct {
	way     pairs.Way
	columns columnUse
}

// fastest returns the method for a color with so many queens on the even and
// the odd columns, in a class of so many Ce.
func (p plan) fastest(queens [2]int, evens int) method {
	length := math.Sqrt(p.placements(even, queens[even]) * p.placements(odd, queens[odd]))
	density := float64(queens[even]+queens[odd]) / float64(max(1, p.N))
	m := method{pairs.Mixed, twoRectangles}
	manyEvens := manyFreeEvens
	switch {
	case density > minSparseDensity:
		m.way = pairs.Sparse
	case density < maxTiedDensity && length < longList:
		m.way, manyEvens = pairs.Tied, manyTiedEvens
	case density < maxDenseDensity:
		m.way = pairs.Dense
	}
	if evens>>(p.N%2) < manyEvens { // the mirror of an odd board leaves half
		m.columns = oneRectangle
	}
	return m
}
