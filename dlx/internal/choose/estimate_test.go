package choose

import (
	"math"
	"testing"

	"github.com/qtally/qtally/dlx/internal/covertest"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/parallel"
)

func sampled(t *testing.T, p *model.Problem, algorithm Algorithm, samples int, seed uint64) parallel.Interval {
	opts := oneThread()
	opts.Algorithm, opts.NoCache = algorithm, true
	s, err := newSearcher(t.Context(), p.Whole(), opts)
	must(t, err)
	e, err := s.sample(t.Context(), parallel.EstimateOptions{Samples: samples, Seed: seed})
	must(t, err)
	return e.Count
}

func TestIntervalsHoldTheTruth(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a second")
	}
	for name, c := range map[string]struct {
		problem *model.Problem
		want    float64
	}{
		"dominoes": {covertest.Domino(t, 10, 10), 258584046368}, // OEIS A004003
		"matrices": {matrices(t, 8), 116963796250},              // OEIS A058527
		"queens":   {covertest.Queens(t, 16), 14772512},         // OEIS A000170
	} {
		hits, narrow := 0, 0
		for seed := range uint64(20) {
			got := sampled(t, c.problem, Auto, 12, seed)
			if got.Low <= c.want && c.want <= got.High {
				hits++
			}
			if got.High <= 4*got.Low {
				narrow++
			}
		}
		if hits < 17 || narrow < 17 {
			t.Errorf("%s: of 20 intervals, %d hold the truth and %d are narrow", name, hits, narrow)
		}
	}
}

func TestSamplesDependOnNoEngine(t *testing.T) {
	p := covertest.Queens(t, 12)
	if links, bitset := sampled(t, p, Links, 10, 1), sampled(t, p, Bitset, 10, 1); links != bitset {
		t.Errorf("one seed gave %+v and %+v", links, bitset)
	}
}

func TestSamplesGoBeyondAFloat64(t *testing.T) {
	got := sampled(t, covertest.Choices(t, 2000, 2), Links, 2, 0)
	if digits := math.Log10(got.Mean) + float64(got.Exponent); math.Abs(digits-2000*math.Log10(2)) > 1e-6 {
		t.Errorf("estimated 2^2000 as %+v", got)
	}
}

func TestAnUncertainTimeIsOnlyABound(t *testing.T) {
	for name, c := range map[string]struct {
		problem   *model.Problem
		algorithm Algorithm
		isBound   bool
	}{
		"a cache that hits":                       {covertest.Domino(t, 16, 16), Bitset, true},
		"a cache that starts to hit":              {covertest.Domino(t, 18, 18), Links, true},
		"a cache that misses":                     {covertest.Queens(t, 20), Bitset, false},
		"a frontier whose first levels are small": {matrices(t, 12), Auto, true},
	} {
		for _, threads := range []int{1, 64} {
			opts := oneThread()
			opts.Algorithm, opts.Threads = c.algorithm, threads
			got, err := Estimate(t.Context(), c.problem, opts, covertest.Size(8, 2), 0)
			must(t, err)
			if got.Known != nil || got.TimeIsBound != c.isBound || (got.Seconds.Low == 0) != c.isBound {
				t.Errorf("%s, on %d threads: got %+v", name, threads, got)
			}
		}
	}
}

func TestAnEstimateWarnsOnlyIfMoreMemoryWouldHelp(t *testing.T) {
	for name, c := range map[string]struct {
		problem  *model.Problem
		warnings int
	}{
		"a frontier that could fit":     {covertest.Domino(t, 24, 24), 1},
		"a frontier beyond any machine": {covertest.Queens(t, 40), 0},
	} {
		warnings := 0
		opts := oneThread()
		opts.Memory, opts.Warn = 24*mebibyte, func(error) { warnings++ }
		_, err := Estimate(t.Context(), c.problem, opts, 2, 0)
		must(t, err)
		if warnings != c.warnings {
			t.Errorf("%s: got %d warnings, want %d", name, warnings, c.warnings)
		}
	}
}
