package progress

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/qtally/qtally/parallel"
)

type recorder struct {
	terminal bool
	lines    []string
}

func (r *recorder) Status(line string) { r.lines = append(r.lines, line) }
func (r *recorder) Redraws() bool      { return r.terminal }

func TestDescribe(t *testing.T) {
	for want, p := range map[string]parallel.Progress{
		"0.0% done, 0 of 9 units, 0 a second, time left unknown":   {Units: 9, Elapsed: time.Second},
		"25.0% done, 5 of 20 units, 0.5 a second, 30 s left":       {Done: 0.25, UnitsDone: 5, Units: 20, Elapsed: 10 * time.Second},
		"99.9% done, 998 of 999 units, 499 a second, 1.0 s left":   {Done: 0.99999, UnitsDone: 998, Units: 999, Elapsed: 2 * time.Second},
		"0.0% done, 1 of 100 units, 0.1 a second, 3169 years left": {Done: 1e-10, UnitsDone: 1, Units: 100, Elapsed: 10 * time.Second},
	} {
		if got := describe(p); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestHowOftenLinesShow(t *testing.T) {
	tests := []struct {
		terminal    bool
		run         time.Duration
		least, most int
	}{
		{true, 800 * time.Millisecond, 0, 0},
		{true, 2 * time.Second, 6, 6},
		{false, 2 * time.Second, 2, 2},
		{false, time.Hour, 60, 120},
	}
	for _, test := range tests {
		synctest.Test(t, func(t *testing.T) {
			display := &recorder{terminal: test.terminal}
			report := New(display).Job("")
			for range test.run / tickInterval {
				time.Sleep(tickInterval)
				report(parallel.Progress{Done: 0.5, Elapsed: time.Second})
			}
			if n := len(display.lines); n < test.least || n > test.most {
				t.Errorf("%+v: %d lines", test, n)
			}
		})
	}
}

func TestFollowAList(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		display := new(recorder)
		var list Batch
		stop := New(display).Follow("solution", &list)
		list.Done.Store(50)
		time.Sleep(2100 * time.Millisecond)
		stop()
		time.Sleep(time.Minute)
		want := []string{"50 solutions, 50 a second, 1.0 s so far", "50 solutions, 25 a second, 2.0 s so far"}
		if !slices.Equal(display.lines, want) {
			t.Errorf("lines %q, want %q", display.lines, want)
		}
	})
}
