package bench

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/qtally/qtally/bench/internal/record"
)

// simulate runs two cases on a fake clock, and returns their ratio and the time
// that the run took. The second case is three times as slow as the first, on a
// machine that slows every run by the given factor.
func simulate(t *testing.T, opts Options, slowdown func() float64) (ratio record.Ratio, took time.Duration) {
	opts.Problems, opts.Threads = []string{"queens/6"}, []int{1, 3}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // makes the collection before each sample cheap
	synctest.Test(t, func(t *testing.T) {
		plan := mustPlan(t, opts)
		plan.problems[0].solve = func(_ context.Context, engine record.Engine) (outcome, error) {
			time.Sleep(time.Duration(float64(engine.Threads) * slowdown() * float64(10*time.Millisecond)))
			return outcome{counts: []byte("4\n")}, nil
		}
		start := time.Now()
		ratio, took = mustRun(t, plan).Ratios[0], time.Since(start)
	})
	return ratio, took
}

// jitter returns factors whose logarithms have the given standard deviation.
func jitter(seed uint64, deviation float64) func() float64 {
	random := rand.New(rand.NewPCG(seed, 0))
	return func() float64 { return math.Exp(deviation * random.NormFloat64()) }
}

func TestSamplingStopsWhenTight(t *testing.T) {
	quiet, _ := simulate(t, Options{Budget: time.Hour}, jitter(1, 0.001))
	noisy, took := simulate(t, Options{Budget: time.Hour}, jitter(1, 0.1))
	if quiet.Pairs > 2*record.MinRounds || noisy.Pairs < 5*record.MinRounds {
		t.Errorf("took %d pairs on a quiet machine, and %d on a noisy one", quiet.Pairs, noisy.Pairs)
	}
	if spread := noisy.Summary().Spread(); spread > 2*tightSpread || took > time.Minute {
		t.Errorf("reached ±%.3f in %v", spread, took)
	}
}

func TestSamplingStopsAtTheBudget(t *testing.T) {
	const budget = 2 * time.Second
	if _, took := simulate(t, Options{Budget: budget}, jitter(1, 0.3)); took < budget*9/10 || took > budget*11/10 {
		t.Errorf("a budget of %v took %v", budget, took)
	}
	for _, opts := range []Options{{}, {Budget: time.Nanosecond}} {
		if ratio, _ := simulate(t, opts, jitter(1, 0.3)); ratio.Pairs != record.MinRounds {
			t.Errorf("a budget of %v gave %d pairs, want one for each round", opts.Budget, ratio.Pairs)
		}
	}
}

func TestRatioIgnoresSlowSpells(t *testing.T) {
	spells := func() float64 { return 2 + math.Sin(float64(time.Now().UnixMilli())/1000) }
	ratio, _ := simulate(t, Options{Budget: time.Minute}, spells)
	if s := ratio.Summary(); s.Low < 2.85 || s.High > 3.15 {
		t.Errorf("got %+v on a machine whose speed drifts threefold, want 3", s)
	}
}

func TestIntervalHoldsTheTruth(t *testing.T) {
	if testing.Short() {
		t.Skip("simulates a hundred runs")
	}
	const runs = 100
	held := 0
	for seed := range uint64(runs) {
		ratio, _ := simulate(t, Options{Seed: seed, Budget: time.Minute}, jitter(seed, 0.04))
		if s := ratio.Summary(); s.Low <= 3 && 3 <= s.High {
			held++
		}
	}
	if held < 90 || held == runs {
		t.Errorf("%d of %d intervals hold the true ratio, want about 95%%", held, runs)
	}
}
