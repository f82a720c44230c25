package sudoku_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/parallel"
)

func ExampleNewJob() {
	ctx := context.Background()
	job, err := sudoku.NewJob(ctx, sudoku.Puzzle{Cells: make([]uint8, 16)}, sudoku.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := job.Run(ctx, parallel.Options{}) // or give it to ledger.Open
	fmt.Println(job.Spec().Description.Plan, result.Count, err)
	// Output: sudoku-cells/1 288 <nil>
}

func ExampleRestoreJob() {
	ctx := context.Background()
	stored := parallel.Description{
		Problem:  "sudoku 2x2\n. . 3 4\n3 4 1 2\n. . 4 3\n4 3 2 1",
		Plan:     "sudoku-cells/1",
		Prefixes: [][]int{{0, 1}, {0, 2}},
	}
	job, err := sudoku.RestoreJob(ctx, stored, sudoku.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := job.Run(ctx, parallel.Options{})
	fmt.Println(result.Count, err)
	// Output: 2 <nil>
}
