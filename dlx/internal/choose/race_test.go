package choose

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/dlx/internal/covertest"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/plan"
	"github.com/qtally/qtally/dlx/internal/search"
	"github.com/qtally/qtally/parallel"
)

func oneThread() Options { return Options{Kernel: kernel.Portable, Threads: 1} }

// treeMatchings counts the matchings of a tree from its leaves up.
func treeMatchings(parents []int) *big.Int {
	all, free := make([]*big.Int, len(parents)), make([]*big.Int, len(parents)) // below each vertex; with it unmatched
	for v := range parents {
		all[v], free[v] = big.NewInt(1), big.NewInt(1)
	}
	for v := len(parents) - 1; v > 0; v-- {
		u := parents[v]
		all[u].Mul(all[u], all[v]).Add(all[u], new(big.Int).Mul(free[u], free[v]))
		free[u].Mul(free[u], all[v])
	}
	return all[0]
}

// The allowance is work, so this holds on any machine.
func TestTreesTakeAFewPasses(t *testing.T) {
	const passes = 25
	vertices := covertest.Size(4000, 1000)
	random := rand.New(rand.NewPCG(8, 0))
	for _, shape := range []struct {
		name   string
		parent func(int) int
	}{
		{"path", func(v int) int { return v - 1 }},
		{"star", func(int) int { return 0 }},
		{"star of stars", func(v int) int { return (v - 1) / 63 }},
		{"broom", func(v int) int { return min(v-1, vertices/2) }},
		{"binary tree", func(v int) int { return (v - 1) / 2 }},
		{"random tree", random.IntN},
	} {
		parents := make([]int, vertices)
		for v := 1; v < len(parents); v++ {
			parents[v] = shape.parent(v)
		}
		p := covertest.Shuffled(t, random, matchings(t, vertices, func(v int) int { return parents[v] }))
		for _, limit := range []uint64{0, 1 << 60} {
			opts := oneThread()
			opts.Limit = limit
			got, unfinished, err := try(t.Context(), p, opts, passes*passWork(p))
			must(t, err)
			if want := opts.result(Auto, search.Tally{Count: treeMatchings(parents)}); unfinished != nil || got.Count.Cmp(want.Count) != 0 || got.Exact != want.Exact {
				t.Errorf("%s, limit %d: counted %.40s by %v; outlook %+v", shape.name, limit, got.Count.String(), got.Algorithm, unfinished)
			}
		}
	}
}

func TestALimitCostsAFrontierLittle(t *testing.T) {
	p, work := covertest.Domino(t, 16, 16), map[uint64]float64{}
	for _, limit := range []uint64{0, 1<<64 - 1} {
		opts := oneThread()
		opts.Limit = limit
		c := counter{opts: opts, allowance: 1e12}
		_, err := c.count(t.Context(), p)
		must(t, err)
		work[limit] = 1e12 - c.allowance
	}
	if work[1<<64-1] > 1.3*work[0] {
		t.Errorf("the work by limit is %v", work)
	}
}

func TestTheMemoryThatIsAskedForWillDo(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a second")
	}
	p := covertest.Domino(t, 18, 18)
	var warnings []error
	opts := oneThread()
	opts.Memory, opts.Warn = 11*mebibyte, func(err error) { warnings = append(warnings, err) }
	_, err := Count(t.Context(), p, opts)
	short, ok := errors.AsType[*shortage](err)
	if !ok || !errors.Is(err, model.ErrMemory) || !strings.Contains(err.Error(), "over a year") || len(warnings) != 1 {
		t.Fatalf("got the error %v after the warnings %v", err, warnings)
	}
	memory, err := humanize.ParseBytes(short.Budget())
	must(t, err)
	opts.Memory = int64(memory)
	got, err := Count(t.Context(), p, opts)
	if err != nil || got.Algorithm != Frontier || memory > 24*mebibyte {
		t.Errorf("in %s: got %+v, error %v", short.Budget(), got, err)
	}
}

func TestOnlyAStructureIsOneUnit(t *testing.T) {
	for name, c := range map[string]struct {
		problem *model.Problem
		isOne   bool
	}{
		"a quick search": {covertest.Domino(t, 6, 6), false},
		"queens":         {covertest.Queens(t, covertest.Size(15, 12)), false},
		"dominoes":       {covertest.Domino(t, 22, 22), true},
		"a star":         {matchings(t, 4000, func(int) int { return 0 }), true},
	} {
		settings := []Options{oneThread(), {Algorithm: Links, Kernel: kernel.Portable, Threads: 3, Memory: 40 * mebibyte}}
		for _, opts := range settings[:covertest.Size(2, 1)] {
			job, err := NewJob(t.Context(), c.problem, nil, opts)
			if must(t, err); (job.Units.Len() == 1) != c.isOne {
				t.Errorf("%s, %+v: got %d units", name, opts, job.Units.Len())
			}
		}
	}
}

// Earlier releases divided every count, and their ledgers must still be finished.
func TestAStructureCountsTheUnitsOfAnyPlan(t *testing.T) {
	p := covertest.Domino(t, 12, 12)
	_, e := prepared(t, p, oneThread())
	units, err := plan.New(t.Context(), e, plan.Grain{Units: 20})
	must(t, err)
	job, err := NewJob(t.Context(), p, units, oneThread())
	must(t, err)
	sum, err := parallel.NewJob(job.Spec).Run(t.Context(), parallel.Options{})
	if must(t, err); sum.Count.String() != "53060477521960000" || job.Algorithm != Frontier || units.Len() < 20 {
		t.Errorf("%d units by %v sum to %v", units.Len(), job.Algorithm, sum.Count)
	}
}

func TestTwoHubsTakeAFewPasses(t *testing.T) {
	const leaves = 4000
	p := matchings(t, 1+leaves, func(int) int { return 0 })
	second := model.Entry{Item: p.AddItem("", model.Once())}
	must(t, p.AddOption(second))
	for leaf := range int32(leaves) {
		must(t, p.AddOption(model.Entry{Item: 1 + leaf}, second))
	}
	for _, algorithm := range []Algorithm{Auto, Components} {
		opts := oneThread()
		opts.Algorithm = algorithm
		got, unfinished, err := try(t.Context(), p, opts, 25*passWork(p))
		if must(t, err); unfinished != nil || got.Count.Int64() != 1+2*leaves+leaves*(leaves-1) {
			t.Errorf("%v: counted %v; outlook %+v", algorithm, got.Count, unfinished)
		}
	}
}
