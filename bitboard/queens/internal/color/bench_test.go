package color

import (
	"fmt"
	"math"
	"math/rand/v2"
	"sort"
	"testing"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
)

const benchMemory = 1 << 30

func benchPlan(n int) *plan {
	open := make([]uint32, n)
	for row := range open {
		open[row] = 1<<n - 1
	}
	return newPlan(newSymmetry(open))
}

// coldWorker returns a worker with the default budget and nothing in its cache.
func coldWorker(b *testing.B, p *plan) *worker {
	budget, err := p.newBudget(benchMemory, 1)
	if err != nil {
		b.Fatal(err)
	}
	return (&engine{plan: p, kernels: kernelsFor(kernel.Supported()[0]), cache: newCache(budget.cache)}).newWorker()
}

func timeUnit(b *testing.B, w *worker, unit int) float64 {
	start := time.Now()
	for part := range w.partCount(unit) {
		if _, err := w.countPart(b.Context(), unit, part); err != nil {
			b.Fatal(err)
		}
	}
	return time.Since(start).Seconds()
}

// BenchmarkSampledUnits scales random units, drawn by weight and each with all
// its preparation, to the whole count. Set the sample size with -benchtime 20x.
func BenchmarkSampledUnits(b *testing.B) {
	for _, n := range []int{22, 24} {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			p := benchPlan(n)
			upTo, weight := newTimer(&engine{plan: p}, 0).upTo, p.weights()
			total := upTo[len(upTo)-1]
			random := rand.New(rand.NewPCG(1, uint64(n)))
			var sum, squares float64
			for b.Loop() {
				unit := sort.SearchFloat64s(upTo, (1-random.Float64())*total)
				seconds := timeUnit(b, coldWorker(b, p), unit) * total / weight(unit)
				sum, squares = sum+seconds, squares+seconds*seconds
			}
			samples := float64(b.N)
			b.ReportMetric(sum/samples, "s/count")
			b.ReportMetric(math.Sqrt((squares-sum*sum/samples)/max(1, samples-1)/samples), "stderr-s")
		})
	}
}

// BenchmarkBalance reports what limits a count of n = 20 on many threads. The
// largest unit is timed with its lists made, since threads share those.
func BenchmarkBalance(b *testing.B) {
	for b.Loop() {
		start := time.Now()
		p := benchPlan(20)
		serial := time.Since(start).Seconds()
		w := coldWorker(b, p)
		total, largest := serial, 0.0
		for unit := range p.units {
			seconds := timeUnit(b, w, unit)
			total += seconds
			if seconds > largest {
				largest = max(largest, min(seconds, timeUnit(b, w, unit)))
			}
		}
		b.ReportMetric(100*serial/total, "%serial")
		b.ReportMetric(100*largest/total, "%largest-unit")
		b.ReportMetric(float64(len(p.units)), "units")
	}
}
