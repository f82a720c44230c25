package bench

import (
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bitboard/kernel"
)

// mustPlan returns a plan that takes as few and as short samples as it can.
func mustPlan(t *testing.T, opts Options) *runPlan {
	t.Helper()
	opts.Rounds = record.MinRounds
	plan, err := newPlan(opts)
	if err != nil {
		t.Fatal(err)
	}
	plan.minSample = 0
	if testing.Short() { // this search takes many seconds under the race detector
		for _, p := range plan.problems {
			p.signed = slices.DeleteFunc(p.signed, func(algo string) bool { return algo == "first-empty" })
		}
	}
	return plan
}

func mustRun(t *testing.T, plan *runPlan) *record.Report {
	t.Helper()
	report, err := plan.run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func caseNames(plan *runPlan) (list []string) {
	for _, c := range plan.cases {
		list = append(list, c.Key.String())
	}
	return list
}

func TestSuitesCoverKernelsAndThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(6))
	for _, name := range []string{quickSuite, fullSuite} {
		kernels, threads := map[string][]string{}, map[string][]int{}
		for _, c := range mustPlan(t, Options{Suite: name}).cases {
			kind := c.problem.Kind()
			if !slices.Contains(algorithms(kind), c.Algo) {
				t.Errorf("%s: %v has an unknown algorithm", name, c.Key)
			}
			if c.Kernel != record.Auto {
				kernels[kind] = append(kernels[kind], c.Kernel)
			}
			if c.Threads > 1 {
				threads[kind] = append(threads[kind], c.Threads)
			}
		}
		for _, kind := range []string{record.Queens, record.Sudoku, record.Cover} {
			byKernel, byThreads := 1, 1 // problems
			if kind == record.Sudoku {
				byKernel, byThreads = 2, 2 // one for the lanes, and one for bulk
			}
			if kind == record.Sudoku && name == fullSuite {
				byThreads += 4 // two more open grids, and two variants
			}
			wantKernels, wantThreads := slices.Repeat(names(kernel.Supported()), byKernel), slices.Repeat([]int{2, 4, 6}, byThreads)
			if !slices.Equal(kernels[kind], wantKernels) || !slices.Equal(threads[kind], wantThreads) {
				t.Errorf("%s, %s: kernels %v, threads %v", name, kind, kernels[kind], threads[kind])
			}
		}
	}
}

func TestFilters(t *testing.T) {
	got := caseNames(mustPlan(t, Options{
		Problems: []string{"cover/langford-?", "queens/5", "queens/9"}, Algorithms: []string{"bitmask", "links"},
		Kernels: []kernel.Level{kernel.Portable}, Threads: []int{3, 3},
	}))
	want := []string{"queens/5 bitmask portable, 3 threads", "queens/9 bitmask portable, 3 threads", "cover/langford-8 links portable, 3 threads"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSignatureDependsOnlyOnTheWork(t *testing.T) {
	opts := Options{Problems: []string{"queens/8", "sudoku/few", "cover/langford-8"}, Algorithms: []string{"auto"}}
	report := mustRun(t, mustPlan(t, opts))
	if nodes := report.Problem("queens/8").Nodes; nodes["scan"] != 2057 {
		t.Errorf("signed the nodes %v, want 2057 for scan", nodes)
	}
	first := report.Signature

	opts.Kernels, opts.Threads = []kernel.Level{kernel.Portable}, []int{3}
	if got := mustRun(t, mustPlan(t, opts)).Signature; got != first {
		t.Errorf("the kernel and threads changed the signature from %s to %s", first, got)
	}
	opts.Seed++
	if mustRun(t, mustPlan(t, opts)).Signature == first {
		t.Error("other puzzles have the same signature")
	}
}

func TestEveryRunIsChecked(t *testing.T) {
	for faulty := range 1 + record.MinRounds {
		plan := mustPlan(t, Options{Problems: []string{"queens/6"}, Threads: []int{1}})
		calls := 0
		plan.problems[0].solve = func(context.Context, record.Engine) (outcome, error) {
			if calls++; calls == faulty+1 {
				return outcome{counts: []byte("5\n")}, nil
			}
			return outcome{counts: []byte("4\n")}, nil
		}
		if _, err := plan.run(t.Context()); err == nil || !strings.Contains(err.Error(), "got 5, want 4") {
			t.Errorf("a fault in run %d gave %v", faulty, err)
		}
	}
}

func TestRoundsInterleave(t *testing.T) {
	plan := mustPlan(t, Options{Problems: []string{"queens/6"}, Threads: []int{1, 2, 3, 4}})
	var order []int
	plan.problems[0].solve = func(_ context.Context, engine record.Engine) (outcome, error) {
		order = append(order, engine.Threads)
		return outcome{counts: []byte("4\n")}, nil
	}
	mustRun(t, plan)
	rounds := slices.Collect(slices.Chunk(order, 4))
	for _, round := range rounds {
		if !slices.Equal(slices.Sorted(slices.Values(round)), []int{1, 2, 3, 4}) {
			t.Errorf("the round %v does not have each case once", round)
		}
	}
	if len(rounds) != 1+record.MinRounds || len(slices.CompactFunc(rounds, slices.Equal)) == 1 {
		t.Errorf("want a warm-up and shuffled rounds, got %v", order)
	}
}

func TestSlowCaseIsGivenUp(t *testing.T) {
	opts := Options{Problems: []string{"queens/23", "queens/24"}, Algorithms: []string{"bitmask"}, Threads: []int{1}, TimeoutEach: time.Millisecond}
	report := mustRun(t, mustPlan(t, opts))
	if len(report.Cases) != 1 || report.Cases[0].Timed() || report.Cases[0].GaveUpAfter != 0.001 {
		t.Errorf("got %+v, want the smaller board given up and the larger skipped", report.Cases)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := mustPlan(t, opts).run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gave %v", err)
	}
}

func TestProjectionsSampleTheSameWorkEverywhere(t *testing.T) {
	if testing.Short() {
		t.Skip("samples of 22 queens take seconds under the race detector")
	}
	opts := Options{Problems: []string{"projected/22"}, Samples: 2}
	here := mustRun(t, mustPlan(t, opts)).Projections[0]

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(7))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(1 << 30))
	opts.Kernels = []kernel.Level{kernel.Portable}
	if there := mustRun(t, mustPlan(t, opts)).Projections[0]; here.Count == 0 || !here.SameWork(&there) {
		t.Errorf("another machine sampled %+v, and this one %+v", there, here)
	}
}

func TestOneThreadGetsOneCore(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	plan := mustPlan(t, Options{Problems: []string{"queens/6"}, Threads: []int{1, 4}})
	plan.problems[0].solve = func(_ context.Context, engine record.Engine) (outcome, error) {
		if cores := runtime.GOMAXPROCS(0); cores != engine.Threads {
			t.Errorf("%d threads had %d cores", engine.Threads, cores)
		}
		return outcome{counts: []byte("4\n")}, nil
	}
	mustRun(t, plan)
}
