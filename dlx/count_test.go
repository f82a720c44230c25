package dlx

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/qtally/qtally/dlx/internal/covertest"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/parallel"
)

func TestCountKnownValues(t *testing.T) {
	power := func(factor int64, exponent uint) string {
		return new(big.Int).Lsh(big.NewInt(factor), exponent).String()
	}
	queens := map[int]string{9: "352", 12: "14200"}                    // OEIS A000170
	dominoes := map[int]string{8: "12988816", 12: "53060477521960000"} // OEIS A004003
	cubicGraphs := map[int]string{8: "19355", 10: "11180820"}          // OEIS A002829
	q, d, g := covertest.Size(12, 9), covertest.Size(12, 8), covertest.Size(10, 8)
	for name, c := range map[string]struct {
		problem *Problem
		want    string
	}{
		"nothing":       {new(Problem), "1"},
		"queens":        {public(covertest.Queens(t, q)), queens[q]},
		"dominoes":      {public(covertest.Domino(t, d, d)), dominoes[d]},
		"cubic graphs":  {public(regularGraphs(t, g, 3)), cubicGraphs[g]},
		"colorings":     {public(pathColorings(t, 150, 3)), power(3, 150)},
		"one word":      {public(covertest.Choices(t, 32, 2)), power(1, 32)},
		"just 65 bits":  {public(covertest.Choices(t, 64, 2)), power(1, 64)},
		"long solution": {public(covertest.Domino(t, 1, covertest.Size(200_000, 4000))), "1"},
	} {
		for _, algorithm := range Algorithms() {
			if algorithm == Components && (name == "queens" || name == "dominoes") {
				continue // it takes seconds, since these hardly fall apart
			}
			// Without preprocessing, independent choices too are left to the engine.
			result, err := Count(t.Context(), c.problem, Options{Algorithm: algorithm, Threads: 3, NoPreprocess: algorithm != Auto})
			if must(t, err); result.Count.String() != c.want || !result.Exact || result.Algorithm == Auto {
				t.Errorf("%s by %v: got %+v, want %s", name, algorithm, result, c.want)
			}
		}
	}
}

func TestNodesDependOnNeitherEngineNorThreads(t *testing.T) {
	p := public(covertest.Queens(t, 12))
	one, err := Count(t.Context(), p, Options{Algorithm: Links, Threads: 1, NoCache: true})
	must(t, err)
	var last parallel.Progress
	many, err := Count(t.Context(), p, Options{
		Algorithm: Bitset, Threads: 4, NoCache: true, Progress: func(p parallel.Progress) { last = p },
	})
	if must(t, err); one.Nodes != many.Nodes || many.Threads != 4 || last.Done != 1 {
		t.Errorf("got %+v and %+v, with progress %+v", one, many, last)
	}
}

func TestLimit(t *testing.T) {
	queens := public(covertest.Queens(t, covertest.Size(12, 10)))
	all := covertest.Size[uint64](14200, 724)
	some := covertest.Size[uint64](2000, 400)
	for _, c := range []struct {
		problem     *Problem
		limit, want uint64
	}{
		{public(covertest.Queens(t, 8)), 91, 91}, {public(covertest.Queens(t, 8)), 92, 92}, {public(covertest.Queens(t, 8)), 93, 92},
		{queens, all, all}, {queens, all + 1, all},
		{public(covertest.Queens(t, 16)), some, some}, {public(covertest.Choices(t, 100, 2)), 1<<64 - 1, 1<<64 - 1},
	} {
		for _, algorithm := range []Algorithm{Auto, Links, Bitset} { // the others are too slow for queens
			result, err := Count(t.Context(), c.problem, Options{Algorithm: algorithm, Limit: c.limit, Threads: 2})
			if must(t, err); result.Count.Uint64() != c.want || result.Exact != (c.want < c.limit) {
				t.Errorf("limit %d by %v: got %+v", c.limit, algorithm, result)
			}
		}
	}
}

func TestSolutionsAreValidAndDistinct(t *testing.T) {
	for _, c := range []struct {
		problem *Problem
		limit   uint64
		want    int
	}{
		{public(covertest.Queens(t, 10)), 0, 724}, {public(covertest.Queens(t, 20)), 100, 100},
		{public(covertest.Choices(t, covertest.Size(100_000, 5000), 2)), 2, 2},
	} {
		for _, algorithm := range Algorithms() {
			seen, listed := map[string]bool{}, 0
			for solution, err := range Solutions(t.Context(), c.problem, Options{Algorithm: algorithm, Limit: c.limit}) {
				must(t, err)
				if _, complete := covertest.Judge(&c.problem.model, solution); !complete {
					t.Fatalf("%v listed %v, which is no solution", algorithm, solution)
				}
				seen[fmt.Sprint(solution)] = true
				listed++
			}
			if listed != c.want || len(seen) != c.want {
				t.Errorf("%v listed %d solutions, %d distinct; want %d", algorithm, listed, len(seen), c.want)
			}
		}
	}
}

func TestEverySearchStopsWithItsContext(t *testing.T) {
	p, cause := public(covertest.Queens(t, 30)), errors.New("enough")
	searches := map[string]func(context.Context, Options) error{
		"count": func(ctx context.Context, opts Options) error {
			_, err := Count(ctx, p, opts)
			return err
		},
		"estimate": func(ctx context.Context, opts Options) error {
			_, err := Estimate(ctx, p, EstimateOptions{Options: opts, Samples: 1 << 30})
			return err
		},
		"list": func(ctx context.Context, opts Options) (err error) {
			for _, err = range Solutions(ctx, p, opts) {
			}
			return err
		},
	}
	for name, search := range searches {
		for _, algorithm := range Algorithms() {
			for _, delay := range []time.Duration{0, 30 * time.Millisecond} {
				ctx, cancel := context.WithTimeoutCause(t.Context(), delay, cause)
				if err := search(ctx, Options{Algorithm: algorithm}); !errors.Is(err, cause) {
					t.Errorf("%s by %v after %v: got %v", name, algorithm, delay, err)
				}
				cancel()
			}
		}
	}
}

// The item that has no option comes last, after queens that no search could finish.
func TestAnImpossibleProblemEndsAtOnce(t *testing.T) {
	p := public(covertest.Queens(t, 40))
	p.AddPrimary("")
	for _, algorithm := range Algorithms() {
		opts := Options{Algorithm: algorithm, Branch: First, NoPreprocess: true}
		result, err := Count(t.Context(), p, opts)
		must(t, err)
		prediction, err := Estimate(t.Context(), p, EstimateOptions{Options: opts})
		must(t, err)
		job, err := NewJob(t.Context(), p, opts)
		must(t, err)
		sum, err := job.Run(t.Context(), parallel.Options{})
		if must(t, err); result.Count.Sign() != 0 || prediction.Known.Sign() != 0 || sum.Count.Sign() != 0 {
			t.Errorf("%v: got %+v, %+v and %+v", algorithm, result, prediction, sum)
		}
		for solution, err := range Solutions(t.Context(), p, opts) {
			t.Errorf("%v listed %v, error %v", algorithm, solution, err)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, opts := range map[string]Options{
		"unknown algorithm": {Algorithm: 9}, "unknown branch": {Branch: -1}, "-1 threads": {Threads: -1},
		"cannot run the": {Kernel: 99}, "the budget is 1000 B": {Memory: 1000},
	} {
		if _, err := Count(t.Context(), public(covertest.Queens(t, 4)), opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", opts, err, want)
		}
	}
}

func TestBadOptionLeavesTheProblemAsItWas(t *testing.T) {
	var p Problem
	a, x, red := p.AddPrimary("a"), p.AddSecondary("x"), p.AddColor("red")
	for want, option := range map[string][]Item{
		"twice": {a, x, x.With(red)}, "has a color": {a.With(red)}, "needs a primary": {x}, "not added": {a, {}},
	} {
		if err := p.AddOption(option...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if got := p.Obstacle(); got != `item "a" is in no option` {
		t.Errorf("got the obstacle %q", got)
	}
	if must(t, p.AddOption(a, x)); p.NumOptions() != 1 || p.Obstacle() != "" {
		t.Errorf("got %d options and the obstacle %q", p.NumOptions(), p.Obstacle())
	}
}

func BenchmarkCount(b *testing.B) {
	for _, c := range []struct {
		name    string
		problem *Problem
	}{
		{"queens-4", public(covertest.Queens(b, 4))}, {"queens-12", public(covertest.Queens(b, 12))},
		{"domino-12", public(covertest.Domino(b, 12, 12))}, {"regular-10-3", public(regularGraphs(b, 10, 3))},
	} {
		for _, algorithm := range Algorithms() {
			b.Run(c.name+"/"+algorithm.String(), func(b *testing.B) {
				for b.Loop() {
					_, err := Count(b.Context(), c.problem, Options{Algorithm: algorithm, Threads: 1})
					must(b, err)
				}
			})
		}
	}
}

func public(p *model.Problem) *Problem { return &Problem{model: *p} }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestHugeBoundsKeepTheirValue(t *testing.T) {
	const text = "4294967297|A 1:9000000000|B\nA B\n"
	p, err := Read(t.Context(), strings.NewReader(text), ReadOptions{})
	must(t, err)
	var written strings.Builder
	must(t, Write(&written, p))
	_, _, low, high := p.Item(1)
	if !strings.Contains(p.Obstacle(), "needs 4294967297 options") || written.String() != text || low != 1 || high != 9000000000 {
		t.Errorf("got the obstacle %q, the text %q and the bounds %d:%d", p.Obstacle(), written.String(), low, high)
	}
}
