package parallel

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// sleeper returns a worker whose every part counts 1 and takes d.
func sleeper(d time.Duration) Worker {
	return func(context.Context, int, int) (*big.Int, error) {
		time.Sleep(d)
		return big.NewInt(1), nil
	}
}

func TestProgressMovesByWeightAndPart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		job := jobOf(Spec{
			Units:  2,
			Parts:  func(int) int { return 2 },
			Weight: func(unit int) float64 { return []float64{3, 1}[unit] },
		}, sleeper(1010*time.Millisecond))
		var reports []Progress
		_, err := job.Run(t.Context(), Options{Threads: 1, Progress: func(p Progress) {
			p.Elapsed = 0
			reports = append(reports, p)
		}})
		want := []Progress{{0, 0, 2, 0}, {0.375, 0, 2, 0}, {0.75, 1, 2, 0}, {0.875, 1, 2, 0}, {1, 2, 2, 0}}
		if got := slices.Compact(reports); err != nil || !slices.Equal(got, want) {
			t.Errorf("reports %v, error %v; want %v", got, err, want)
		}
	})
}

func TestSlowDisplayDoesNotDelayWorkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		var worked time.Duration
		job := jobOf(Spec{Units: 5}, func(context.Context, int, int) (*big.Int, error) {
			time.Sleep(time.Second)
			worked = time.Since(start)
			return new(big.Int), nil
		})
		_, err := job.Run(t.Context(), Options{Threads: 1, Progress: func(Progress) { time.Sleep(time.Hour) }})
		if err != nil || worked != 5*time.Second {
			t.Errorf("five units of a second took %v on the fake clock, error %v", worked, err)
		}
	})
}

func TestFailedRunIsNeverReportedComplete(t *testing.T) {
	job := jobOf(Spec{Units: 1}, func(context.Context, int, int) (*big.Int, error) {
		return nil, errors.New("out of ink")
	})
	_, err := job.Run(t.Context(), Options{Progress: func(p Progress) {
		if p.Done != 0 {
			t.Errorf("reported %+v", p)
		}
	}})
	if err == nil {
		t.Error("the worker's error was lost")
	}
}
