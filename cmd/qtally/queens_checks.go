package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/parallel"
)

type knownCount struct {
	board  queens.Board
	unique bool
	count  string
}

// knownCounts returns the cases for an algorithm.
func knownCounts(algorithm queens.Algorithm) []knownCount {
	// From OEIS A002562, and from a plain backtracker.
	known := []knownCount{
		{queens.Board{N: 8}, true, "12"},
		{queens.Board{N: 12}, true, "1787"},
		{queens.Board{N: 9, Placed: []queens.Square{{Row: 4, Col: 4}}}, false, "40"},
		{queens.Board{N: 10, Blocked: []queens.Square{{Row: 1, Col: 6}}}, false, "652"},
		{queens.Board{N: 15, Placed: []queens.Square{{Row: 3, Col: 9}, {Row: 10, Col: 4}}}, false, "9580"},
	}
	// From OEIS A000170.
	totals := []string{"1", "1", "0", "0", "2", "10", "4", "40", "92", "352", "724", "2680", "14200"}
	if algorithm == queens.Scan || algorithm == queens.Sets || algorithm == queens.MRV {
		known, totals = slices.Delete(known, 1, 2), totals[:11] // they are slow
	}
	if algorithm == queens.Color || algorithm == queens.Auto {
		// Small boards leave most of a vector empty.
		totals = append(totals, "73712", "365596", "2279184", "14772512")
	}
	for n, total := range totals {
		known = append(known, knownCount{queens.Board{N: n}, false, total})
	}
	return known
}

func queensChecks() []check {
	checks := engineChecks("queens", queens.Algorithms(), []queens.Algorithm{queens.Color},
		func(ctx context.Context, algorithm queens.Algorithm, level kernel.Level) error {
			return checkCounts(ctx, knownCounts(algorithm), queens.Options{Algorithm: algorithm, Kernel: level})
		})
	return append(checks, check{"queens --list", checkQueensList}, check{"queens --algo scan --stats", checkQueensEffort})
}

func checkCounts(ctx context.Context, cases []knownCount, opts queens.Options) error {
	for _, known := range cases {
		opts.Unique = known.unique
		result, err := queens.Count(ctx, known.board, opts)
		if err == nil && result.Count.String() != known.count {
			err = fmt.Errorf("counted %v, want %s", result.Count, known.count)
		}
		if err != nil {
			return fmt.Errorf("board %+v, unique %v: %w", known.board, known.unique, err)
		}
	}
	return nil
}

// The effort is from a plain backtracker.
func checkQueensEffort(ctx context.Context) error {
	result, err := queens.Count(ctx, queens.Board{N: 8}, queens.Options{Algorithm: queens.Scan})
	if want := (parallel.Effort{Tries: 15720, Nodes: 2057, Backtracks: 2056}); err == nil && result.Effort != want {
		err = fmt.Errorf("took %+v, want %+v", result.Effort, want)
	}
	return err
}

func checkQueensList(ctx context.Context) error {
	want := [][]int{{1, 3, 5, 0, 2, 4}, {2, 5, 1, 4, 0, 3}, {3, 0, 4, 1, 5, 2}, {4, 2, 0, 5, 3, 1}}
	var got [][]int
	for columns, err := range queens.Solutions(ctx, queens.Board{N: 6}, queens.Options{}) {
		if err != nil {
			return err
		}
		got = append(got, columns)
	}
	if !slices.EqualFunc(got, want, slices.Equal) {
		return fmt.Errorf("listed %v, want %v", got, want)
	}
	return nil
}
