package parallel

import (
	"math/rand/v2"
	"slices"
)

// Weights draws units in proportion to their weights, for a [Sampler] that
// scales what it finds in one unit to the whole job. It is safe for concurrent use.
type Weights struct {
	upTo []float64 // the weight of each unit and those before it
}

// NewWeights weighs the units from 0 to units-1. No weight may be negative.
func NewWeights(units int, weight func(unit int) float64) Weights {
	upTo := make([]float64, units)
	total := 0.0
	for unit := range upTo {
		total += weight(unit)
		upTo[unit] = total
	}
	return Weights{upTo}
}

// Draw returns a unit and the chance that it had. A unit without weight is never
// drawn, and the chance is 0 only if there is no unit to draw.
func (w Weights) Draw(random *rand.Rand) (unit int, chance float64) {
	if len(w.upTo) == 0 || w.upTo[len(w.upTo)-1] == 0 {
		return 0, 0
	}
	total := w.upTo[len(w.upTo)-1]
	// The point is above 0, so that it passes any weightless units at the start.
	point := (1 - random.Float64()) * total
	unit, _ = slices.BinarySearch(w.upTo, point)
	weight := w.upTo[unit]
	if unit > 0 {
		weight -= w.upTo[unit-1]
	}
	return unit, weight / total
}
