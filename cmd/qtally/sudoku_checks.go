package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku"
)

type knownSudoku struct{ puzzle, count string }

// knownSudokus returns the cases for an algorithm.
func knownSudokus(algorithm sudoku.Algorithm) []knownSudoku {
	// The counts are from a plain backtracker, and that of the empty grid from OEIS A107739.
	known := []knownSudoku{
		{"1..4..1..3..4..3", "1"},
		{"2....1...37...8..6.8.7.......5.8...7......4....94....8.6.5.9.2.5...4..81.......64", "1"},
		{"2....1...37...8..6.8.7.......5.8...7......4....94....816.5.9.2.5...4..81.......64", "0"},
		{"7.9....3.3.5....4..2..........6..5.......7...6...2.3.7..7.9..8..5.2..6...138.....", "22"},
		{".6.9..2...8.....54..1....3.3.9..2..8...4..6.......95.2.........79..8.4.......6...", "1089"},
	}
	if algorithm == sudoku.Auto {
		known = append(known, knownSudoku{strings.Repeat(".", 81), "6670903752021072936960"})
	}
	if algorithm == sudoku.Bulk { // an audit confirms the count of this open grid
		known = append(known, knownSudoku{"..............8............7.......4.5...........1.....638...471..3............5.", "29137962784"})
	}
	return known
}

// vectorizedSudoku are the algorithms that have kernels of their own.
var vectorizedSudoku = []sudoku.Algorithm{sudoku.Lanes, sudoku.Bulk, sudoku.Templates, sudoku.DLX}

func sudokuChecks() []check {
	return engineChecks("sudoku", sudoku.Algorithms(), vectorizedSudoku, checkSudokus)
}

// checkSudokus reads, counts and solves the cases as one batch.
func checkSudokus(ctx context.Context, algorithm sudoku.Algorithm, level kernel.Level) error {
	cases := knownSudokus(algorithm)
	opts := sudoku.Options{Algorithm: algorithm, Kernel: level}
	var text strings.Builder
	for _, known := range cases {
		text.WriteString(known.puzzle + "\n")
	}
	answered := 0
	records := sudoku.Read(ctx, strings.NewReader(text.String()), sudoku.ReadOptions{})
	for answers, err := range sudoku.CountAll(ctx, records, sudoku.BatchOptions{Options: opts, Solve: true}) {
		if err != nil {
			return err
		}
		for _, answer := range answers {
			if err := checkAnswer(&answer, cases[answer.Index].count); err != nil {
				return fmt.Errorf("puzzle %s: %w", cases[answer.Index].puzzle, err)
			}
			answered++
		}
	}
	if answered != len(cases) {
		return fmt.Errorf("answered %d puzzles, want %d", answered, len(cases))
	}
	return nil
}

func checkAnswer(a *sudoku.Answer, want string) error {
	if a.Err != nil {
		return a.Err
	}
	if got := string(a.AppendCount(nil)); got != want {
		return fmt.Errorf("counted %s, want %s", got, want)
	}
	if a.Count == 0 {
		return nil
	}
	solved := sudoku.Puzzle{Box: a.Puzzle.Box, Cells: a.Solution}
	keepsGivens := slices.EqualFunc(a.Puzzle.Cells, a.Solution, func(given, digit uint8) bool {
		return digit != 0 && (given == 0 || given == digit)
	})
	if !keepsGivens || solved.Validate() != nil || solved.Obstacle() != "" {
		return fmt.Errorf("%v is not a solution", a.Solution)
	}
	return nil
}
