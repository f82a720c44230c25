package dlx

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/qtally/qtally/dlx/internal/covertest"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/parallel"
)

func structural() []Algorithm { return []Algorithm{Frontier, Components} }

// smallProblem is by turns dense and sparse, and within reach of brute force.
func smallProblem(t *testing.T, seed uint64) (*model.Problem, *rand.Rand) {
	random := rand.New(rand.NewPCG(seed, 6))
	if seed%2 == 0 {
		return covertest.Random(t, random, 1+random.IntN(7), random.IntN(18), seed%4 == 0), random
	}
	return covertest.Sparse(t, random, 1+random.IntN(7), 1+random.IntN(4)), random
}

func TestStructuralAlgorithmsAgreeWithBruteForce(t *testing.T) {
	solvable, seeds := 0, covertest.Size(1500, 300)
	for seed := range uint64(seeds) {
		p, random := smallProblem(t, seed)
		want := uint64(len(covertest.BruteForce(p)))
		solvable += min(1, int(want))
		for _, algorithm := range structural() {
			for _, limit := range []uint64{0, 1 + random.Uint64N(want+2)} {
				opts := Options{Algorithm: algorithm, Limit: limit, NoPreprocess: seed%3 == 0, NoCache: seed%5 < 2}
				got, err := Count(t.Context(), public(p), opts)
				count, exact := want, limit == 0 || want < limit
				if !exact {
					count = limit
				}
				if must(t, err); got.Count.Uint64() != count || got.Exact != exact || got.Algorithm != algorithm {
					t.Fatalf("seed %d, %+v: got %+v of %d solutions", seed, opts, got, want)
				}
			}
		}
	}
	if solvable < seeds*7/15 {
		t.Errorf("only %d problems had a solution", solvable)
	}
}

// These counts are far past brute force, so two unrelated methods check each other.
func TestShufflingChangesNoCount(t *testing.T) {
	for seed := range covertest.Size[uint64](40, 4) {
		random := rand.New(rand.NewPCG(seed, 7))
		p := covertest.Sparse(t, random, 20+random.IntN(300), 1+random.IntN(3))
		want, err := Count(t.Context(), public(p), Options{Algorithm: Components, NoPreprocess: true})
		if must(t, err); want.Count.Sign() == 0 {
			t.Fatalf("seed %d has no solution", seed)
		}
		for _, algorithm := range []Algorithm{Auto, Frontier, Components} {
			got, err := Count(t.Context(), public(covertest.Shuffled(t, random, p)), Options{Algorithm: algorithm})
			if must(t, err); got.Count.Cmp(want.Count) != 0 {
				t.Fatalf("seed %d by %v: counted %v, want %v", seed, algorithm, got.Count, want.Count)
			}
		}
	}
}

func TestEveryAlgorithmGivesAUnitTheSameSubtotal(t *testing.T) {
	for seed := range covertest.Size[uint64](300, 60) {
		p, _ := smallProblem(t, seed)
		var want []string
		for _, algorithm := range append([]Algorithm{Links}, structural()...) {
			job, err := NewJob(t.Context(), public(p), Options{Algorithm: algorithm, NoPreprocess: seed%3 == 0})
			must(t, err)
			var got []string
			spec := job.Spec()
			worker := spec.NewWorker()
			for unit := range spec.Units {
				count, err := worker(t.Context(), unit, 0)
				must(t, err)
				got = append(got, count.String())
			}
			if algorithm == Links {
				want = got
			}
			if !slices.Equal(got, want) || spec.Algorithm != algorithm.String() {
				t.Fatalf("seed %d by %v: %s gave the subtotals %v, want %v", seed, algorithm, spec.Algorithm, got, want)
			}
		}
	}
}

func TestAutoFindsTheStructure(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 0))
	// OEIS A028470
	got, err := Count(t.Context(), public(covertest.Shuffled(t, random, covertest.Domino(t, 8, 12))), Options{})
	if must(t, err); got.Count.String() != "82741005829" || got.Algorithm != Frontier || got.Width > 9 {
		t.Errorf("dominoes: got %+v", got)
	}
	if got, err = Count(t.Context(), public(covertest.Queens(t, 12)), Options{}); err != nil || got.Algorithm != Bitset || got.States != 0 {
		t.Errorf("queens: got %+v, error %v", got, err)
	}
}

// A search would never end here, with a limit or for a list: the board
// lacks two corners of one color, and so has no tiling.
func TestAutoRecoversFromAHopelessSearch(t *testing.T) {
	p := covertest.Domino(t, 8, 60)
	for _, corner := range []int32{0, 8*60 - 1} {
		must(t, p.AddOption(model.Entry{Item: corner}, model.Entry{Item: p.AddItem("", model.Once())}))
	}
	for _, threads := range []int{1, 3} {
		got, err := Count(t.Context(), public(p), Options{Limit: 1, Threads: threads})
		if must(t, err); got.Count.Sign() != 0 || !got.Exact || got.Algorithm != Frontier {
			t.Errorf("%d threads: got %+v", threads, got)
		}
	}
	for solution, err := range Solutions(t.Context(), public(p), Options{}) {
		t.Errorf("listed %v, error %v", solution, err)
	}
}

func TestFrontierRunsOnAllThreads(t *testing.T) {
	p := public(covertest.Domino(t, 16, 16))
	one, err := Count(t.Context(), p, Options{Algorithm: Frontier, Threads: 1})
	must(t, err)
	many, err := Count(t.Context(), p, Options{Algorithm: Frontier, Threads: 3})
	const want = "2444888770250892795802079170816" // OEIS A004003
	if must(t, err); one.Count.String() != want || many.Count.String() != want || many.Threads < 2 || many.States != one.States {
		t.Errorf("got %+v and %+v", one, many)
	}
}

func TestASearchTakesOverFromAFullFrontier(t *testing.T) {
	got, err := Count(t.Context(), public(covertest.Queens(t, 12)), Options{Algorithm: Frontier, Memory: 13 << 20})
	if must(t, err); got.Count.Int64() != 14200 || got.Algorithm == Frontier {
		t.Errorf("got %+v", got)
	}
}

func TestEstimateTellsTheCountThatItFinishes(t *testing.T) {
	p := public(covertest.Domino(t, 8, 8))
	for _, algorithm := range []Algorithm{Auto, Frontier, Components} {
		got, err := Estimate(t.Context(), p, EstimateOptions{Options: Options{Algorithm: algorithm}})
		if must(t, err); got.Known == nil || got.Known.Int64() != 12988816 || got.Count.Low != 12988816 || got.Algorithm == Auto {
			t.Errorf("%v: got %+v", algorithm, got)
		}
	}
	side, samples := covertest.Size(20, 18), covertest.Size(8, 2)
	got, err := Estimate(t.Context(), public(covertest.Domino(t, side, side)), EstimateOptions{Options: Options{Threads: 1}, Samples: samples})
	if must(t, err); got.Known != nil || got.Samples != samples || got.Algorithm != Frontier {
		t.Errorf("a count too long for %d samples: got %+v", samples, got)
	}
}

func TestStructuralAlgorithmsReportProgressAndStop(t *testing.T) {
	for _, algorithm := range structural() {
		ctx, cancel := context.WithCancelCause(t.Context())
		cause := errors.New("enough")
		var last parallel.Progress
		_, err := Count(ctx, public(covertest.Domino(t, 30, 30)), Options{Algorithm: algorithm, Progress: func(p parallel.Progress) {
			last = p
			cancel(cause)
		}})
		if !errors.Is(err, cause) || last.Units == 0 || last.Done >= 1 {
			t.Errorf("%v: got the error %v after %+v", algorithm, err, last)
		}
	}
}
