package color

import (
	"fmt"
	"testing"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
	"github.com/qtally/qtally/bitboard/queens/internal/terms/termstest"
)

// BenchmarkParts counts random parts of large boards, drawn by weight and each
// with all its lists to make. It is the work to profile, and its longest part
// is the most that a kill would lose.
func BenchmarkParts(b *testing.B) {
	for _, n := range []int{24, 26, 27, 28, 30} {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			p := newPlan(termstest.OpenBoard(n), terms.Plan2)
			budget, err := NewBudget(p.Plan, 8<<30, 1)
			if err != nil {
				b.Fatal(err)
			}
			units, random := p.unitWeights(), termstest.Seeded(n)
			var before, longest float64
			for b.Loop() {
				unit, _ := units.Draw(random)
				w := newEngine(p, budget, kernel.Supported()[0]).newWorker()
				if _, err := w.countPart(b.Context(), unit, random.IntN(p.PartCount(unit))); err != nil {
					b.Fatal(err)
				}
				now := b.Elapsed().Seconds()
				before, longest = now, max(longest, now-before)
			}
			b.ReportMetric(longest, "s/longest-part")
		})
	}
}
