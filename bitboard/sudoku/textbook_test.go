package sudoku_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"testing"

	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/parallel"
)

func ExampleStep() {
	puzzle := sudoku.Puzzle{Cells: []uint8{1, 0, 3, 4, 3, 4, 1, 2, 2, 3, 4, 1, 4, 1, 2, 3}}
	opts := sudoku.Options{Algorithm: sudoku.MRV, Limit: 1, Trace: func(step sudoku.Step) { fmt.Println(step) }}
	if _, err := sudoku.Count(context.Background(), puzzle, opts); err != nil {
		log.Fatal(err)
	}
	// Output:
	// try r1c2=1: row 1 has 1 at r1c1
	// try r1c2=2: fits
	// place r1c2=2
	// solution
}

func TestTextbookEffortIsThatOfTheTrace(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 1))
	for range 40 {
		p, limit := randomPuzzle(random), random.Uint64N(3)
		for _, algorithm := range []sudoku.Algorithm{sudoku.FirstEmpty, sudoku.MRV} {
			opts := sudoku.Options{Algorithm: algorithm, Limit: limit, Threads: 3}
			got := mustCount(t, p, opts)
			var steps [parallel.Solve + 1]uint64
			var excused uint64
			opts.Trace = func(step sudoku.Step) {
				if steps[step.Event]++; step.Reason != "" {
					excused++
				}
			}
			mustCount(t, p, opts)
			if want := [...]uint64{got.Tries, got.Nodes - 1, got.Backtracks, got.Count.Uint64()}; steps != want || excused != got.Tries-(got.Nodes-1) {
				t.Fatalf("%v by %v: traced %v with %d reasons, want %v", p, algorithm, steps, excused, want)
			}
		}
	}
}

func TestTextbookGivesUpOnImpossibleGrids(t *testing.T) {
	if testing.Short() {
		t.Skip("each search makes ten million tries")
	}
	for algorithm, p := range map[sudoku.Algorithm]sudoku.Puzzle{
		sudoku.FirstEmpty: impossibleGrids(nineBox)["fish"],
		sudoku.MRV:        impossibleGrids(sudoku.Box{Rows: 4, Cols: 4})["fish"],
	} {
		var listed parallel.Effort
		opts := sudoku.Options{Algorithm: algorithm, Listed: func(effort parallel.Effort, _ int) { listed = effort }}
		for solution, err := range sudoku.Solutions(t.Context(), p, opts) {
			t.Fatalf("%v listed %v, %v", algorithm, solution, err)
		}
		if listed.Tries/1000 != 10_000 {
			t.Errorf("%v stopped after %d tries, want ten million", algorithm, listed.Tries)
		}
		for _, opts.Threads = range []int{1, 3} {
			got := mustCount(t, p, opts)
			if effort := (parallel.Effort{Tries: got.Tries, Nodes: got.Nodes, Backtracks: got.Backtracks}); got.Count.Sign() != 0 || !got.Exact || effort != listed {
				t.Errorf("%v on %d threads: got %+v, want 0 after %+v", algorithm, opts.Threads, got, listed)
			}
		}
	}
}

func TestTextbookGoesOnToALateSolution(t *testing.T) {
	if testing.Short() {
		t.Skip("the search makes over ten million tries")
	}
	p := sudoku.Puzzle{Cells: cellsOf("9.............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9")}
	if got := mustCount(t, p, sudoku.Options{Algorithm: sudoku.FirstEmpty, Limit: 1, Threads: 1}); got.Count.Uint64() != 1 || got.Tries < 11_000_000 {
		t.Errorf("got %+v, want a solution after well over ten million tries", got)
	}
}
