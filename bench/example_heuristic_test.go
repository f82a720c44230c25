package bench_test

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"slices"
	"strings"

	"github.com/qtally/qtally/bench"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/parallel"
)

// outsideIn fills the top row, then the bottom row, and so on toward the middle.
func outsideIn(ctx context.Context, board queens.Board, limit uint64) (bench.Answer, error) {
	type squares = []queens.Square
	tree := parallel.Tree[*squares, queens.Square]{
		Start: func() *squares { return new(squares) },
		Choices: func(placed *squares, buffer squares) squares {
			row := len(*placed) / 2
			if len(*placed)%2 == 1 {
				row = board.N - 1 - row
			}
			for col := range board.N {
				buffer = append(buffer, queens.Square{Row: row, Col: col})
			}
			return buffer
		},
		Valid: func(placed *squares, s queens.Square) bool {
			attacks := func(q queens.Square) bool {
				return q != s && (q.Row == s.Row || q.Col == s.Col || q.Row-q.Col == s.Row-s.Col || q.Row+q.Col == s.Row+s.Col)
			}
			return !slices.ContainsFunc(*placed, attacks) && !slices.ContainsFunc(board.Placed, attacks) && !slices.Contains(board.Blocked, s)
		},
		Apply: func(placed *squares, s queens.Square) { *placed = append(*placed, s) },
		Undo:  func(placed *squares, _ queens.Square) { *placed = (*placed)[:len(*placed)-1] },
		Goal:  func(placed *squares) bool { return len(*placed) == board.N },
	}
	found, err := tree.Count(ctx, parallel.TreeOptions{Threads: 1, Limit: limit})
	return bench.Answer{Count: new(big.Int).SetUint64(found.Count), Nodes: found.Nodes, Solution: found.First}, err
}

func ExampleHeuristic() {
	report, err := bench.Run(context.Background(), bench.Options{
		Heuristics: []bench.Heuristic{{Name: "outside-in", Queens: outsideIn}},
		Problems:   []string{"queens/8"},
		Algorithms: []string{"scan", "mrv"},
		Rounds:     6,
	})
	if err != nil {
		log.Fatal(err)
	}
	var page strings.Builder
	if err := bench.Write(&page, []*bench.Report{report}, bench.WriteOptions{}); err != nil {
		log.Fatal(err)
	}

	// The times differ from run to run, so print only the table's first columns.
	_, table, _ := strings.Cut(page.String(), "Problem   Algorithm")
	for _, row := range strings.Split(table, "\n")[1:4] {
		fmt.Println(strings.Fields(row)[:3])
	}
	// Output:
	// [queens/8 mrv 1,199]
	// [queens/8 scan 2,057]
	// [queens/8 outside-in 3,749]
}
