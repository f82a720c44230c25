package choose

import (
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/dlx/internal/covertest"
	"github.com/qtally/qtally/dlx/internal/model"
)

var calibrate = flag.Bool("calibrate", false, "measure what the numbers of tuning.go rest on")

// TestCalibrate runs each method alone, for up to two seconds, and then their race:
//
//	go test ./dlx/internal/choose -run Calibrate -calibrate -v
//
// The time of a unit of work should be alike for all methods, or their shares are not
// what they seem. The predictions show what farLead and longestUnit must allow for, and
// the first row of each problem what the other numbers of a race cost.
func TestCalibrate(t *testing.T) {
	if !*calibrate {
		t.Skip("run with -calibrate")
	}
	const allowance = 2e9
	level, err := kernel.Auto.Resolve()
	must(t, err)
	t.Logf("%-12s %-12s %10s %10s %18s", "problem", "method", "seconds", "ns/work", "predicted/work")
	for _, c := range []struct {
		name    string
		problem *model.Problem
	}{
		{"queens", covertest.Queens(t, 14)},
		{"dominoes", covertest.Domino(t, 18, 18)},
		{"matrices", matrices(t, 8)},
		{"dominators", dominators(t, 8, 5)},
		{"tree", matchings(t, 50_000, rand.New(rand.NewPCG(1, 1)).IntN)},
	} {
		for algorithm, name := range []string{Auto: "race", Links: "links", Bitset: "bitset", Frontier: "frontier", Components: "components"} {
			r := &race{matrix: c.problem.Whole(), opts: Options{Algorithm: Algorithm(algorithm), Kernel: level, Threads: 1}, allowance: allowance}
			_, err := r.run(t.Context(), r.opts.lineUp())
			elapsed := time.Since(r.start)
			if err != nil {
				t.Logf("%-12s %-12s %10s %10.2f", c.name, name, "too slow", float64(elapsed)/r.work)
				continue
			}
			t.Logf("%-12s %-12s %10.3f %10.2f %18.2g", c.name, name, elapsed.Seconds(), float64(elapsed)/r.work, r.outlook().predicted/r.work)
		}
	}
}
