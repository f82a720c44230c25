package recount

import (
	"testing"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/color"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
	"github.com/qtally/qtally/bitboard/queens/internal/terms/termstest"
	"github.com/qtally/qtally/parallel"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFastAuditAgreesWithTheEngine(t *testing.T) {
	termstest.ForEachPlan(t, func(t *testing.T, version terms.Version) {
		levels := kernel.Supported()
		for n := 1; n <= termstest.Sized(18, 12); n++ {
			random := termstest.Seeded(n)
			for i, open := range termstest.Boards(n) {
				p := terms.NewPlan(open, version)
				engine, _, err := color.NewJob(color.Config{Open: open, Plan: version, Kernel: levels[0], Threads: 1, Memory: 1 << 30})
				must(t, err)
				var units []int
				for unit := range p.Units {
					if n <= 12 || random.IntN(len(p.Units)) < 2 {
						units = append(units, unit)
					}
				}
				// The small budget cuts the Co and the lists of the larger boards.
				config := color.Config{Open: open, Plan: version, Kernel: levels[(n+i)%len(levels)], Threads: 1, Memory: 1 << 30}
				if i%2 == 0 {
					config.Memory = 64 << 20
				}
				job, err := NewFastJob(config, units)
				must(t, err)
				recount, count := job.Spec().NewWorker(), engine.Spec().NewWorker()
				for i, unit := range units {
					part := random.IntN(p.PartCount(unit))
					want, err := count(t.Context(), unit, part)
					must(t, err)
					if got, err := recount(t.Context(), i, part); err != nil || got.Cmp(want) != 0 {
						t.Fatalf("n = %d, kind %d, unit %d, part %d: recounted %v, %v; want %v", n, p.Kind, unit, part, got, err, want)
					}
				}
				_, err = job.Estimate(t.Context(), parallel.EstimateOptions{Samples: 2})
				must(t, err)
			}
		}
	})
}
