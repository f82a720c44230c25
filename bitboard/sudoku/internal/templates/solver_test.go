package templates

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// forEachLevel runs a test for every level that this machine has.
func forEachLevel(t *testing.T, test func(t *testing.T, level kernel.Level)) {
	for _, level := range kernel.Supported() {
		if level != kernel.Popcnt {
			t.Run(level.String(), func(t *testing.T) { test(t, level) })
		}
	}
}

func fastest() kernel.Level { return kernel.Supported()[0] }

// parse reads givens, which dots fill up to a grid of the given size.
func parse(t testing.TB, size int, rules grid.Rules, givens, regions string) *grid.Puzzle {
	p := &grid.Puzzle{Rules: rules, Cells: make([]uint8, size*size)}
	for cell, c := range []byte(strings.ReplaceAll(givens, ".", "0")) {
		p.Cells[cell] = c - '0'
	}
	for _, c := range []byte(regions) {
		p.Regions = append(p.Regions, c-'A')
	}
	if err := p.Resolve(); err != nil {
		t.Fatal(err)
	}
	return p
}

// A sample is a puzzle with the solutions that the naive search finds.
type sample struct {
	puzzle    grid.Puzzle
	solutions map[string]bool
}

// samples returns runs of puzzles with one layout, long enough to get a catalog.
func samples(t *testing.T, layouts int) (all []sample) {
	random, solver := rand.New(rand.NewPCG(1, 9)), New(fastest())
	for range layouts {
		layout := randomLayout(random)
		full := make([]uint8, len(layout.Cells))
		if layout.Size() > 7 && layout.Rules&(grid.AntiKnight|grid.AntiKing) != 0 && layout.Rules&(layout.Rules-1) != 0 {
			continue // a full grid might take long to find
		}
		if _, err := solver.Count(t.Context(), &layout, 1, full); err != nil {
			t.Fatal(err)
		}
		for range catalogAfter + 3 {
			s := sample{layout, map[string]bool{}}
			if full[0] != 0 {
				s.puzzle = randomPuzzle(random, layout, full)
			}
			if naive(&s.puzzle, 4000, func(cells []uint8) { s.solutions[string(cells)] = true }) {
				all = append(all, s)
			}
		}
	}
	return all
}

func TestAgainstNaiveSearch(t *testing.T) {
	layouts := 100
	if testing.Short() {
		layouts = 12
	}
	all := samples(t, layouts)
	forEachLevel(t, func(t *testing.T, level kernel.Level) {
		solver := New(level)
		for _, s := range all {
			p, want := &s.puzzle, uint64(len(s.solutions))
			for _, limit := range []uint64{0, 2, want/2 + 1, want + 1} {
				first := make([]uint8, len(p.Cells))
				got, err := solver.Count(t.Context(), p, limit, first)
				if err != nil || got.Uint64() != min(want, cmp.Or(limit, want)) || want > 0 && !s.solutions[string(first)] {
					t.Fatalf("%+v up to %d: got %v, %v and %v; it has %d", *p, limit, got, err, first, want)
				}
			}

			listed := map[string]bool{}
			err := solver.Each(t.Context(), p, func(cells []uint8) bool {
				if listed[string(cells)] || !s.solutions[string(cells)] {
					t.Fatalf("%+v: %v is wrong or repeated", *p, cells)
				}
				listed[string(cells)] = true
				return true
			})
			if err != nil || len(listed) != len(s.solutions) {
				t.Fatalf("%+v: listed %d of %d: %v", *p, len(listed), want, err)
			}
			if got, _, _ := countByPlan(t, level, p); got.Uint64() != want {
				t.Fatalf("%+v: the units add up to %v, want %d", *p, got, want)
			}
		}
	})
}

func countByPlan(t *testing.T, level kernel.Level, p *grid.Puzzle) (total *big.Int, units int, nodes uint64) {
	var visited atomic.Uint64
	sum, err := Divide(t.Context(), level, p, &visited)
	if err != nil {
		t.Fatal(err)
	}
	total, count := new(big.Int), sum.NewCounter()
	for unit := range sum.Units {
		n, err := count(t.Context(), unit, 0)
		if err != nil {
			t.Fatal(err)
		}
		total.Add(total, n)
	}
	return total, sum.Units, visited.Load()
}

func TestPlanDoesTheWorkOfOneSearch(t *testing.T) {
	p, solver := parse(t, 9, grid.Diagonal, "123456789456......7", ""), New(fastest())
	p.Cells[40], p.Cells[80], p.Cells[30] = 2, 3, 8
	want, _ := solver.Count(t.Context(), p, 0, nil)
	got, units, nodes := countByPlan(t, fastest(), p)
	if got.Cmp(want) != 0 || nodes != solver.Nodes() || units < 10 {
		t.Errorf("%d units found %v in %d nodes, want many, %v and %d", units, got, nodes, want, solver.Nodes())
	}
}

func TestSamplesAverageToTheCount(t *testing.T) {
	const want, draws = 3_080_888_939_520, 300
	sum, _ := Divide(t.Context(), fastest(), parse(t, 9, grid.AntiKnight, "", ""), new(atomic.Uint64))
	draw, random, mean := sum.NewSampler(), rand.New(rand.NewPCG(1, 2)), 0.0
	for range draws {
		s, err := draw(t.Context(), random)
		if err != nil {
			t.Fatal(err)
		}
		mean += s.Count / draws
	}
	if math.Abs(mean/want-1) > 0.15 {
		t.Errorf("estimated %g, want about %d", mean, uint64(want))
	}
}

func TestCancellation(t *testing.T) {
	endless := parse(t, 9, grid.Diagonal, "", "")
	for name, run := range map[string]func(context.Context) error{
		"Count": func(ctx context.Context) error {
			_, err := New(fastest()).Count(ctx, endless, 0, nil)
			return err
		},
		"Each": func(ctx context.Context) error {
			return New(fastest()).Each(ctx, endless, func([]uint8) bool { return true })
		},
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		if err := run(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", name, err)
		}
		cancel()
	}
}

func TestBatchAllocatesNothing(t *testing.T) {
	p, solver, first := parse(t, 9, grid.AntiKing, "123456789456", ""), New(fastest()), make([]uint8, 81)
	count := func() { solver.Count(t.Context(), p, 2, first) }
	for range catalogAfter {
		count()
	}
	if allocations := testing.AllocsPerRun(3, count); allocations != 0 {
		t.Errorf("%v allocations for each puzzle", allocations)
	}
}
