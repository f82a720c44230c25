package parallel

import (
	"context"
	"errors"
	"math"
	"math/big"
	"testing"
	"testing/synctest"
	"time"
)

const sumOfSquares = 328350 // of the numbers below 100

// squares returns a job whose weights follow its counts only roughly.
func squares() *Job {
	spec := Spec{Units: 100, Weight: func(unit int) float64 { return float64(unit) }}
	return jobOf(spec, func(_ context.Context, unit, _ int) (*big.Int, error) {
		return big.NewInt(int64(unit * unit)), nil
	})
}

func mustEstimate(t *testing.T, job *Job, opts EstimateOptions) Estimate {
	t.Helper()
	estimate, err := job.Estimate(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return estimate
}

func TestIntervalsHoldTheTruth95TimesIn100(t *testing.T) {
	hits := 0
	for seed := range uint64(1000) {
		count := mustEstimate(t, squares(), EstimateOptions{Samples: 50, Seed: seed, Threads: 1}).Count
		if count.Low <= sumOfSquares && sumOfSquares <= count.High {
			hits++
		}
	}
	if hits < 925 || hits > 975 {
		t.Errorf("%d of 1000 intervals hold the true count, want about 950", hits)
	}
}

func TestEstimateDependsOnSeedAndNotOnThreads(t *testing.T) {
	count := func(seed uint64, threads int) Interval {
		return mustEstimate(t, squares(), EstimateOptions{Samples: batchSize + 9, Seed: seed, Threads: threads}).Count
	}
	first := count(1, 1)
	if got := count(1, 4); got != first {
		t.Errorf("four threads give %v, one gives %v", got, first)
	}
	if count(2, 1) == first {
		t.Errorf("two seeds both give %v", first)
	}
}

func TestDefaultSampleSizeAndPredictedTime(t *testing.T) {
	for unitTime, wantSamples := range map[time.Duration]int{time.Minute: 8, 100 * time.Millisecond: 30} {
		synctest.Test(t, func(t *testing.T) {
			var last Progress
			job := jobOf(Spec{Units: 1000}, sleeper(unitTime))
			got := mustEstimate(t, job, EstimateOptions{Threads: 1, Progress: func(p Progress) { last = p }})
			if got.Samples != wantSamples || got.Seconds.Mean != 1000*unitTime.Seconds() || last.Done != 1 {
				t.Errorf("units of %v: %+v, last report %+v; want %d samples", unitTime, got, last, wantSamples)
			}
		})
	}
}

func TestEstimateOfAnEmptyJob(t *testing.T) {
	if got := mustEstimate(t, jobOf(Spec{}, countOne), EstimateOptions{Samples: 2}); got.Count != (Interval{}) {
		t.Errorf("count %v, want 0", got.Count)
	}
}

func TestEstimateErrors(t *testing.T) {
	for _, opts := range []EstimateOptions{{Samples: 1}, {Samples: -1}, {Threads: -1}} {
		if _, err := squares().Estimate(t.Context(), opts); err == nil {
			t.Errorf("%+v was accepted", opts)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := squares().Estimate(ctx, EstimateOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled estimate: error %v", err)
	}
}

func TestStudentT(t *testing.T) {
	for freedom, want := range map[int]float64{1: 12.706, 4: 2.776, 5: 2.571, 7: 2.365, 30: 2.042, 1000: 1.962} {
		if got := studentT(freedom); math.Abs(got/want-1) > 0.001 {
			t.Errorf("studentT(%d) = %.4f, want %.3f", freedom, got, want)
		}
	}
}
