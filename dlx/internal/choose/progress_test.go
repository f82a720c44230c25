package choose

import (
	"context"
	"math"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/qtally/qtally/dlx/internal/covertest"
	"github.com/qtally/qtally/parallel"
)

// The first report lasts from before the count until after it. A method that waited
// for the report would never end.
func TestASlowReportDelaysNoCount(t *testing.T) {
	for algorithm, count := range map[Algorithm]method{Frontier: byFrontier, Components: byComponents} {
		synctest.Test(t, func(t *testing.T) {
			reporting, counted := make(chan struct{}), make(chan struct{})
			report := sync.OnceFunc(func() {
				close(reporting)
				<-counted
			})
			countDuringReport := func(ctx context.Context, r *runner) (Result, error) {
				defer close(counted)
				r.noteProgress(parallel.Progress{Units: 1})
				<-reporting
				return count(ctx, r)
			}

			opts := oneThread()
			opts.Algorithm = algorithm
			opts.NoCache = true // or the components would be folded, which notes no progress
			opts.Progress = func(parallel.Progress) { report() }
			r := &race{matrix: covertest.Domino(t, 6, 6).Whole(), opts: opts, allowance: math.Inf(1)}
			got, err := r.run(t.Context(), []method{countDuringReport})
			must(t, err)
			if got.Count.String() != "6728" {
				t.Errorf("%v: counted %v, want 6728", algorithm, got.Count)
			}
			if last := r.runners[0].progress; last.Units <= 1 {
				t.Errorf("%v: noted no progress of its own: %+v", algorithm, last)
			}
		})
	}
}
