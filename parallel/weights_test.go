package parallel_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/qtally/qtally/parallel"
)

func weigh(weights ...float64) parallel.Weights {
	return parallel.NewWeights(len(weights), func(unit int) float64 { return weights[unit] })
}

func TestUnitsAreDrawnAsOftenAsTheirChanceSays(t *testing.T) {
	const draws = 20_000
	want := []float64{0, 0.125, 0, 0.5, 0.375, 0}
	weights := weigh(0, 1, 0, 4, 3, 0)
	random := rand.New(rand.NewPCG(1, 2))
	drawn := make([]float64, len(want))
	for range draws {
		unit, chance := weights.Draw(random)
		if chance == 0 || chance != want[unit] {
			t.Fatalf("drew unit %d with a chance of %v; its share is %v", unit, chance, want[unit])
		}
		drawn[unit]++
	}
	for unit, share := range want {
		if got := drawn[unit] / draws; math.Abs(got-share) > 0.015 {
			t.Errorf("unit %d had %v of the draws, want %v", unit, got, share)
		}
	}
}

func TestNothingIsDrawnWithoutWeight(t *testing.T) {
	for _, weights := range []parallel.Weights{{}, weigh(), weigh(0, 0)} {
		if _, chance := weights.Draw(rand.New(rand.NewPCG(1, 2))); chance != 0 {
			t.Errorf("%v: the chance is %v, want 0", weights, chance)
		}
	}
}
