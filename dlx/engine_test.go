package dlx

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/qtally/qtally/bitboard/kernel"
)

// everySetting returns each engine and kernel, with each rule, and with and
// without the cache and preprocessing.
func everySetting() (all []Options) {
	engines := []Options{{Algorithm: Links}}
	for _, level := range kernel.Supported() {
		engines = append(engines, Options{Algorithm: Bitset, Kernel: level})
	}
	for _, o := range engines {
		for flags := range 8 {
			o.NoCache, o.NoPreprocess, o.Branch, o.Threads = flags&1 != 0, flags&2 != 0, Branch(flags>>2), 2
			all = append(all, o)
		}
	}
	return all
}

func prepared(t testing.TB, p *Problem, opts Options) (*solver, engine) {
	s, e, err := prepare(t.Context(), p, opts)
	must(t, err)
	e.meter().start(t.Context(), unlimited, 0)
	return s, e
}

func TestEnginesAgreeWithBruteForce(t *testing.T) {
	solvable := 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		p := randomProblem(t, random, 1+random.IntN(7), random.IntN(22), seed%2 == 0)
		want := bruteForce(p)
		solvable += min(1, len(want))
		var earlier *plan
		for _, opts := range everySetting() {
			s, e := prepared(t, p, opts)
			if got := e.count(); got != (tally{small: uint64(len(want))}) {
				t.Fatalf("seed %d, %+v: counted %v, want %d", seed, opts, got, len(want))
			}

			// The plan of one setting must serve any other.
			units, err := newPlan(t.Context(), e, grain{shares: 1 + random.IntN(30)})
			must(t, err)
			for _, units := range []*plan{units, earlier} {
				if units == nil {
					continue
				}
				result, err := s.countUnits(t.Context(), units, opts)
				if must(t, err); result.Count.Int64() != int64(len(want)) {
					t.Fatalf("seed %d, %+v: the units sum to %v, want %d", seed, opts, result.Count, len(want))
				}
			}
			earlier = units

			if opts.NoCache {
				var got [][]int
				for solution, err := range Solutions(t.Context(), p, opts) {
					must(t, err)
					got = append(got, solution)
				}
				if slices.SortFunc(got, slices.Compare); !slices.EqualFunc(got, want, slices.Equal) {
					t.Fatalf("seed %d, %+v: listed %v, want %v", seed, opts, got, want)
				}
			}
		}
	}
	if solvable < 100 {
		t.Errorf("only %d problems had a solution", solvable)
	}
}

// These problems are past brute force, and wide enough for frames to narrow.
func TestEnginesWalkTheSameTree(t *testing.T) {
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 1))
		p := denseProblem(t, random, 60+70*int(seed))
		type signature struct {
			nodes uint64
			plan  *plan
		}
		var want tally
		signatures := map[string]signature{}
		for i, opts := range everySetting() {
			_, e := prepared(t, p, opts)
			got := e.count()
			if i == 0 {
				want = got
			}
			if got != want {
				t.Fatalf("seed %d, %+v: counted %v, want %v", seed, opts, got, want)
			}
			if !opts.NoCache {
				continue
			}
			units, err := newPlan(t.Context(), e, grain{shares: 8})
			must(t, err)
			tree, s := fmt.Sprint(opts.Branch, opts.NoPreprocess), signature{e.meter().nodes, units}
			if first, ok := signatures[tree]; ok && !reflect.DeepEqual(first, s) {
				t.Fatalf("seed %d, %+v: %d nodes and %d units, want %d and the same %d",
					seed, opts, s.nodes, len(units.units), first.nodes, len(first.plan.units))
			}
			signatures[tree] = s
		}
	}
}

// denseProblem has many options that mostly clash, so that its tree is small.
func denseProblem(t testing.TB, random *rand.Rand, options int) *Problem {
	p := new(Problem)
	primary, shared := addItems(16, p.AddPrimary), addItems(3, p.AddSecondary)
	colors := []Color{{}, p.AddColor(""), p.AddColor("")}
	for range options {
		option := []Item{shared[random.IntN(3)].With(colors[random.IntN(3)])}
		for _, i := range random.Perm(len(primary))[:3+random.IntN(2+options/100)] {
			option = append(option, primary[i])
		}
		must(t, p.AddOption(option...))
	}
	return p
}

func TestRankingChoosesAsAScanDoes(t *testing.T) {
	for seed := range uint64(200) {
		p := randomProblem(t, rand.New(rand.NewPCG(seed, 2)), 7, 25, seed%2 == 0)
		opts := Options{Algorithm: Links, NoCache: true, NoPreprocess: true}
		_, scanned := prepared(t, p, opts)
		_, ranked := prepared(t, p, opts)
		d := ranked.(*links)
		d.ranking = newRanking(d)
		if got, want := ranked.count(), scanned.count(); got != want || ranked.meter().nodes != scanned.meter().nodes {
			t.Fatalf("seed %d: %v in %d nodes, want %v in %d", seed, got, ranked.meter().nodes, want, scanned.meter().nodes)
		}
	}
}

func TestSqueezeKernels(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for range 1000 {
		x, mask, shift := random.Uint64(), random.Uint64()|random.Uint64()>>random.IntN(65), random.IntN(64)
		want, n := make([]uint64, 2), int32(shift)
		for bit := range members([]uint64{mask}) {
			if x>>bit&1 != 0 {
				setBit(want, n)
			}
			n++
		}
		for _, level := range kernel.Supported() {
			got := make([]uint64, 2)
			if kernelsFor(level).squeeze(got, 2, []uint64{0, x}, []int32{1}, mask, shift); !slices.Equal(got, want) {
				t.Fatalf("%v squeezed %x by %x at %d to %x, want %x", level, x, mask, shift, got, want)
			}
		}
	}
}

func TestCacheTellsKeysOfOneHashApart(t *testing.T) {
	c := newCache(mebibyte)
	c.put(7, []uint64{1, 2}, tally{small: 5}, 0)
	if _, _, hit := c.get(7, []uint64{1, 3}); hit {
		t.Error("found a key that was never stored")
	}
	if count, _, _ := c.get(7, []uint64{1, 2}); count.small != 5 {
		t.Errorf("got %v, want 5", count)
	}
}

func TestCacheStaysWithinItsMemory(t *testing.T) {
	s, e := prepared(t, dominoProblem(t, 8, 8), Options{Algorithm: Links})
	const budget = 64 << 10
	s.cache.shardWords = newCache(budget).shardWords
	if got := e.count(); got.small != 12988816 {
		t.Errorf("counted %v", got)
	}
	bytes := 0
	for i := range s.cache.shards {
		bytes += 8 * (cap(s.cache.shards[i].records) + cap(s.cache.shards[i].index))
	}
	if bytes > budget {
		t.Errorf("the cache takes %d bytes of %d", bytes, budget)
	}
}

func TestCacheTurnsItselfOff(t *testing.T) {
	s, e := prepared(t, queensProblem(t, 13), Options{Algorithm: Bitset, Kernel: kernel.Portable})
	e.count()
	stored := 0
	for i := range s.cache.shards {
		stored += s.cache.shards[i].used
	}
	if nodes := int(e.meter().nodes); stored == 0 || stored > nodes/50 {
		t.Errorf("stored %d of %d nodes, want a few", stored, nodes)
	}
}

func TestPreprocessingFollowsAChain(t *testing.T) {
	// A strip has one tiling, which only its ends give away.
	m, err := preprocess(t.Context(), wholeMatrix(dominoProblem(t, 1, 100)))
	if must(t, err); !slices.Equal(m.kept, upTo(make([]int32, 50), 2)) {
		t.Errorf("kept %v, want every other option", m.kept)
	}
}

func TestPlanBalancesALopsidedTree(t *testing.T) {
	// Forced steps, then a chain of forks with one dead side each, then queens.
	p := queensProblem(t, 11)
	for _, item := range addItems(200, p.AddPrimary) {
		must(t, p.AddOption(item))
	}
	for range 40 {
		a, b, c := p.AddPrimary(""), p.AddPrimary(""), p.AddPrimary("")
		for _, option := range [][]Item{{a, b}, {a, b, c}, {b, c}} {
			must(t, p.AddOption(option...))
		}
	}
	_, e := prepared(t, p, Options{Algorithm: Links, NoCache: true, NoPreprocess: true})
	units, err := newPlan(t.Context(), e, defaultGrain())
	must(t, err)
	var heaviest uint64
	at := cursor{engine: e, plan: units}
	for _, u := range units.units {
		if before := e.meter().nodes; at.seek(u.stem) {
			e.count()
			heaviest = max(heaviest, e.meter().nodes-before)
		}
	}
	if total := e.meter().nodes; total == 0 || heaviest > total/32 {
		t.Errorf("one of %d units has %d of %d nodes", len(units.units), heaviest, total)
	}
}

func TestPlanOfALargeTreeHasThousandsOfUnits(t *testing.T) {
	_, e := prepared(t, queensProblem(t, 18), Options{Algorithm: Bitset, Kernel: kernel.Portable})
	units, err := newPlan(t.Context(), e, defaultGrain())
	if must(t, err); len(units.units) < 2000 || len(units.units) > 20000 {
		t.Errorf("got %d units", len(units.units))
	}
}
