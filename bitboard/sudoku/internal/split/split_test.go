package split

import (
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/qtally/qtally/bitboard/sudoku/internal/oracle"
	"github.com/qtally/qtally/parallel"
)

const (
	fourteenClues = "................................3.2...1.4......5....6..3......4.7..8...962...7..."
	nineClues     = "........1.......23.....4.........6....3...4....................6........4........"
)

func TestUnitsAddUp(t *testing.T) {
	const most = 3000
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 200 {
		p := oracle.Random(random, 42+i%12)
		want := p.Count(most)
		root := node{Unit: Unit{Weight: 1}, puzzle: *p.Candidates()}
		if want == most || !root.grid.Load(&root.puzzle) {
			continue
		}
		plan := root.plan(float64(1 + random.IntN(300)))
		if err := plan.Validate(); err != nil {
			t.Fatal(err)
		}
		for _, engine := range []Engine{Band(), Bulk(0)} {
			got, err := NewJob(p.Candidates(), plan, engine).Run(t.Context(), parallel.Options{Threads: 2})
			if err != nil || got.Count.Uint64() != want {
				t.Fatalf("%v in %d units: got %d, %v; want %d", p, len(plan), got.Count, err, want)
			}
		}
	}
}

func TestWholeJobs(t *testing.T) {
	for grid, want := range map[string]string{"": "6670903752021072936960", "11": "0", fourteenClues: "18084492"} {
		puzzle := oracle.Parse(grid).Candidates()
		got, err := NewJob(puzzle, NewPlan(puzzle), Bulk(0)).Run(t.Context(), parallel.Options{})
		if err != nil || got.Count.String() != want {
			t.Errorf("%q: got %d, %v; want %s", grid, got.Count, err, want)
		}
	}
}

// Shards agree on their units only if every machine makes the same plan.
func TestPlanIsPinned(t *testing.T) {
	for grid, want := range map[string]string{fourteenClues: "36 units, 19f3e448", nineClues: "3504 units, 2cf204ff"} {
		plan := NewPlan(oracle.Parse(grid).Candidates())
		if got := fmt.Sprintf("%d units, %08x", len(plan), crc32.ChecksumIEEE(fmt.Append(nil, plan))); got != want {
			t.Errorf("%q: got %s, want %s", grid, got, want)
		}
	}
}

func TestValidate(t *testing.T) {
	for _, unit := range []Unit{
		{[]Choice{{81, 1}}, 1}, {[]Choice{{0, 0}}, 1}, {[]Choice{{0, 10}}, 1},
		{nil, 0}, {nil, math.NaN()}, {nil, math.Inf(1)},
	} {
		if (Plan{unit}).Validate() == nil {
			t.Errorf("%v passed", unit)
		}
	}
}

func TestEstimate(t *testing.T) {
	for _, test := range []struct {
		grid   string
		engine Engine
		want   float64
	}{
		{fourteenClues, Band(), 18084492},
		{fourteenClues, Bulk(0), 18084492},
		{"", Band(), 6670903752021072936960},
		{"", Bulk(0), 6670903752021072936960},
		{"11", Band(), 0},
	} {
		puzzle := oracle.Parse(test.grid).Candidates()
		got, err := NewJob(puzzle, NewPlan(puzzle), test.engine).Estimate(t.Context(), parallel.EstimateOptions{Samples: 300, Seed: 1})
		if err != nil || math.Abs(got.Count.Mean-test.want) > test.want/4 {
			t.Errorf("%q: got %v, %v; want about %g", test.grid, got.Count, err, test.want)
		}
	}
}
