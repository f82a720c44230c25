package progress

import (
	"testing"
	"time"

	"github.com/qtally/qtally/parallel"
)

func TestBatchSaysWhatItKnows(t *testing.T) {
	var b Batch
	expect := func(want string) {
		t.Helper()
		if got := b.describe("puzzle", 2); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	b.Done.Store(100)
	expect("100 puzzles, 50 a second, 2.0 s so far")
	b.Expected.Store(400)
	expect("25.0% done, 100 puzzles, 50 a second, 6.0 s left")
	b.Job(parallel.Progress{Done: 0.5, UnitsDone: 20, Units: 40, Elapsed: 2 * time.Second})
	expect("puzzle 101: 50.0% done, 20 of 40 units, 10 a second, 2.0 s left")
	b.Job(parallel.Progress{Done: 1, Elapsed: 4 * time.Second})
	expect("25.0% done, 100 puzzles, 50 a second, 6.0 s left")
}
