package queens_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/parallel"
)

var textbookSearches = []queens.Algorithm{queens.Scan, queens.Sets, queens.MRV}

func ExampleStep() {
	opts := queens.Options{Algorithm: queens.Scan, Limit: 1, Trace: func(step queens.Step) {
		if step.Event == parallel.Backtrack || step.Event == parallel.Solve {
			fmt.Println(step)
		}
	}}
	result, err := queens.Count(context.Background(), queens.Board{N: 4}, opts)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", result.Effort)
	// Output:
	// backtrack 1,2
	// backtrack 2,1
	// backtrack 1,3
	// backtrack 0,0
	// solution 1 3 0 2
	// {Tries:26 Nodes:9 Backtracks:4}
}

func TestTextbookSearchesAgreeWithTheRulesAndTheirTraces(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 1))
	for range 150 {
		board := queens.Board{N: random.IntN(9)}
		for range random.IntN(board.N + 1) {
			s := queens.Square{Row: random.IntN(board.N), Col: random.IntN(board.N)}
			if random.IntN(4) == 0 {
				board.Placed = append(board.Placed, s)
			} else {
				board.Blocked = append(board.Blocked, s)
			}
		}
		want, limit := naiveSolutions(board), random.Uint64N(4)
		if limit != 0 {
			want = want[:min(len(want), int(limit))]
		}
		for _, algorithm := range textbookSearches {
			opts := queens.Options{Algorithm: algorithm, Limit: limit, Threads: 3}
			var listed [][]int
			for columns := range queens.Solutions(t.Context(), board, opts) {
				listed = append(listed, columns)
			}
			result, err := queens.Count(t.Context(), board, opts)
			if err != nil || result.Count.Int64() != int64(len(want)) || !slices.EqualFunc(listed, want, slices.Equal) {
				t.Fatalf("%+v with %+v: counted %v, %v and listed %v; want %v", board, opts, result.Count, err, listed, want)
			}
			var steps [parallel.Solve + 1]uint64
			var excused uint64
			opts.Trace = func(step queens.Step) {
				if steps[step.Event]++; step.Reason != "" {
					excused++
				}
			}
			_, err = queens.Count(t.Context(), board, opts)
			traced := parallel.Effort{Tries: steps[parallel.Try], Nodes: 1 + steps[parallel.Place], Backtracks: steps[parallel.Backtrack]}
			if err != nil || traced != result.Effort || excused != traced.Tries-steps[parallel.Place] {
				t.Fatalf("%+v by %v: took %+v, but traced %+v with %d reasons, %v", board, algorithm, result.Effort, traced, excused, err)
			}
		}
	}
}

func TestMRVSolvesTheLargestBoardAtOnce(t *testing.T) {
	result, err := queens.Count(t.Context(), queens.Board{N: queens.MaxN}, queens.Options{Algorithm: queens.MRV, Limit: 1})
	if err != nil || result.Count.Int64() != 1 || result.Nodes > 10000 {
		t.Errorf("got %+v, %v", result, err)
	}
}
