package sudoku_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/qtally/qtally/bitboard/sudoku"
)

// easyRecords yields n puzzles with 36 givens.
func easyRecords(n int) iter.Seq2[sudoku.Record, error] {
	random, puzzles := rand.New(rand.NewPCG(7, 1)), make([]sudoku.Puzzle, n)
	for i := range puzzles {
		puzzles[i] = blanked(random, shuffled(random, patternGrid(nineBox)), 45)
	}
	return func(yield func(sudoku.Record, error) bool) {
		for _, p := range puzzles {
			if !yield(sudoku.Record{Puzzle: p}, nil) {
				return
			}
		}
	}
}

func TestShortBatchAllocatesLittle(t *testing.T) {
	records := easyRecords(20)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for _, err := range sudoku.CountAll(t.Context(), records, sudoku.BatchOptions{Options: sudoku.Options{Limit: 2, Threads: 1}}) {
		if err != nil {
			t.Fatal(err)
		}
	}
	runtime.ReadMemStats(&after)
	if got := after.TotalAlloc - before.TotalAlloc; got > 600<<10 {
		t.Errorf("20 puzzles took %d bytes, want at most 600 KiB", got)
	}
}

func BenchmarkShortBatch(b *testing.B) {
	for _, n := range []int{20, 50, 500} {
		for _, algorithm := range []sudoku.Algorithm{sudoku.Auto, sudoku.Band} {
			b.Run(fmt.Sprint(n, "/", algorithm), func(b *testing.B) {
				records, opts := easyRecords(n), sudoku.BatchOptions{Options: sudoku.Options{Algorithm: algorithm, Limit: 2}}
				b.ReportAllocs()
				for b.Loop() {
					for _, err := range sudoku.CountAll(b.Context(), records, opts) {
						if err != nil {
							b.Fatal(err)
						}
					}
				}
			})
		}
	}
}
