package pairs

import (
	"math"
	"math/bits"
)

// A model is a guess at how the queries use the diagonals. A slab serves the
// queries of many shapes, so the guess is from the length of each diagonal.
type model struct {
	use    [64]float64 // the share of the queries that use each diagonal
	queens float64     // in a query
}

// newModel takes the shape of the patterns, and puts it in the middle of the
// board. Use goes with the square root of a diagonal's length, because queens
// push each other off the long ones. Taking the length itself costs up to a
// tenth more visits.
func newModel(rows shape) model {
	var columns mask
	for _, open := range rows.open {
		columns |= open
	}
	lines, span := float64(bits.Len16(uint16(columns))), float64(bits.Len16(uint16(rows.rows)))
	m := model{queens: float64(rows.rows.Size())}
	for half, middle := range [...]float64{(lines+span)/2 - 1, (lines-span)/2 + maxLines - 1} {
		use, total := m.use[32*half:][:presentBit], 0.0
		for diagonal := range use {
			use[diagonal] = math.Sqrt(max(0, lines-math.Abs(float64(diagonal)-middle)))
			total += use[diagonal]
		}
		for diagonal := range use {
			use[diagonal] *= 0.95 * m.queens / max(1, total)
		}
	}
	return m
}

// survivors are a guess at the queries that avoid some diagonals.
type survivors struct {
	common  uint64
	passing float64    // their share of all queries
	ceded   [2]float64 // by half: how many queens an average query has on those diagonals
}

// shed returns the share of the survivors that use another diagonal. The queens
// that are kept off the common diagonals crowd onto the others.
func (m *model) shed(t *survivors, diagonal int) float64 {
	return min(mostShed, m.use[diagonal]*m.queens/max(1, m.queens-crowding*t.ceded[diagonal/32]))
}

// avoid narrows the survivors to those that avoid some further diagonals.
func (m *model) avoid(t *survivors, diagonals uint64) {
	for diagonal := range ones(diagonals &^ t.common) {
		t.passing *= 1 - m.shed(t, diagonal)
		t.ceded[diagonal/32] += m.use[diagonal]
	}
	t.common |= diagonals
}
