package choose

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/dlx/internal/covertest"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/plan"
	"github.com/qtally/qtally/dlx/internal/search"
)

// everySetting returns each engine and kernel, with each rule, and with and
// without the cache and preprocessing.
func everySetting() (all []Options) {
	engines := []Options{{Algorithm: Links, Kernel: kernel.Portable}}
	for _, level := range kernel.Supported() {
		engines = append(engines, Options{Algorithm: Bitset, Kernel: level})
	}
	for _, o := range engines {
		for flags := range 8 {
			o.NoCache, o.NoPreprocess, o.Rule, o.Threads = flags&1 != 0, flags&2 != 0, search.Rule(flags>>2), 2
			all = append(all, o)
		}
	}
	return all
}

func prepared(t testing.TB, p *model.Problem, opts Options) (*searcher, search.Engine) {
	s, e, err := prepare(t.Context(), p, opts)
	must(t, err)
	e.Meter().Start(t.Context(), search.Unlimited, 0)
	return s, e
}

func TestEnginesAgreeWithBruteForce(t *testing.T) {
	solvable, seeds := 0, covertest.Size(300, 60)
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 0))
		p := covertest.Random(t, random, 1+random.IntN(7), random.IntN(22), seed%2 == 0)
		want := covertest.BruteForce(p)
		solvable += min(1, len(want))
		var earlier *plan.Plan
		for _, opts := range everySetting() {
			s, e := prepared(t, p, opts)
			if got := e.Count(nil); got != search.CountOf(uint64(len(want))) {
				t.Fatalf("seed %d, %+v: counted %v, want %d", seed, opts, got, len(want))
			}

			// The plan of one setting must serve any other.
			units, err := plan.New(t.Context(), e, plan.Grain{Units: 1 + random.IntN(30)})
			must(t, err)
			for _, units := range []*plan.Plan{units, earlier} {
				if units == nil {
					continue
				}
				result, err := units.Count(t.Context(), plan.Options{NewEngine: s.newEngine, Threads: 2})
				if must(t, err); result.Count.Int64() != int64(len(want)) {
					t.Fatalf("seed %d, %+v: the units sum to %v, want %d", seed, opts, result.Count, len(want))
				}
			}
			earlier = units

			if opts.NoCache {
				var got [][]int
				must(t, List(t.Context(), p, opts, func(Algorithm, kernel.Level) {}, func(solution []int) bool {
					got = append(got, solution)
					return true
				}))
				if slices.SortFunc(got, slices.Compare); !slices.EqualFunc(got, want, slices.Equal) {
					t.Fatalf("seed %d, %+v: listed %v, want %v", seed, opts, got, want)
				}
			}
		}
	}
	if solvable < seeds/3 {
		t.Errorf("only %d problems had a solution", solvable)
	}
}

// These problems are past brute force, and wide enough for frames to narrow.
func TestEnginesWalkTheSameTree(t *testing.T) {
	for seed := range covertest.Size[uint64](10, 4) {
		random := rand.New(rand.NewPCG(seed, 1))
		p := dense(t, random, 60+70*int(seed))
		switch seed {
		case 0:
			p = dominators(t, covertest.Size(6, 5), 3)
		case 1, 2:
			p.Items()[0], p.Items()[1] = model.Bounds{Low: 1, High: 2}, model.Bounds{High: 3}
		}
		type signature struct {
			nodes uint64
			plan  *plan.Plan
		}
		var want search.Count
		signatures := map[string]signature{}
		for i, opts := range everySetting() {
			_, e := prepared(t, p, opts)
			got := e.Count(nil)
			if i == 0 {
				want = got
			}
			if got != want {
				t.Fatalf("seed %d, %+v: counted %v, want %v", seed, opts, got, want)
			}
			if !opts.NoCache {
				continue
			}
			units, err := plan.New(t.Context(), e, plan.Grain{Units: 8})
			must(t, err)
			tree, s := fmt.Sprint(opts.Rule, opts.NoPreprocess), signature{e.Meter().Nodes, units}
			if first, ok := signatures[tree]; ok && !reflect.DeepEqual(first, s) {
				t.Fatalf("seed %d, %+v: %d nodes and %d units, want %d and the same %d",
					seed, opts, s.nodes, len(units.Prefixes()), first.nodes, len(first.plan.Prefixes()))
			}
			signatures[tree] = s
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
