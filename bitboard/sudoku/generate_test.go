package sudoku_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"testing"

	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/bitboard/sudoku/internal/oracle"
)

func generated(t *testing.T, opts sudoku.GenerateOptions) (lines []string) {
	t.Helper()
	for p, err := range sudoku.Generate(t.Context(), opts) {
		if err != nil {
			t.Fatal(err)
		}
		var line []byte
		for _, digit := range p.Cells {
			line = append(line, ".123456789"[digit])
		}
		lines = append(lines, string(line))
	}
	if len(lines) != max(opts.Count, 1) {
		t.Fatalf("%+v gave %d puzzles", opts, len(lines))
	}
	return lines
}

func TestGeneratedPuzzlesAreProperAndMinimal(t *testing.T) {
	for _, line := range slices.Concat(
		generated(t, sudoku.GenerateOptions{Seed: 3, Count: 5}),
		generated(t, sudoku.GenerateOptions{Seed: 3, Hard: true}),
	) {
		if n := oracle.Parse(line).Count(2); n != 1 {
			t.Errorf("%s has %d solutions", line, n)
		}
		for cell, given := range line {
			if given != '.' && oracle.Parse(line[:cell]+"."+line[cell+1:]).Count(2) != 2 {
				t.Errorf("%s can spare cell %d", line, cell)
			}
		}
	}
}

func TestGenerateDependsOnTheSeedAlone(t *testing.T) {
	want := generated(t, sudoku.GenerateOptions{Seed: 1, Count: 100, Threads: 1})
	if got := generated(t, sudoku.GenerateOptions{Seed: 1, Count: 70, Threads: 7}); !slices.Equal(got, want[:70]) {
		t.Error("the puzzles depend on the threads or the count")
	}
	all := append(want, generated(t, sudoku.GenerateOptions{Seed: 2, Count: 100})...)
	if slices.Sort(all); len(slices.Compact(all)) != 200 {
		t.Error("a puzzle came twice")
	}
}

func TestGenerateEndsWithAnError(t *testing.T) {
	cause := errors.New("enough")
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	var last error
	for _, last = range sudoku.Generate(ctx, sudoku.GenerateOptions{Count: 1000}) {
		cancel(cause)
	}
	if last != cause {
		t.Errorf("a cancelled sequence ended with %v", last)
	}
	for _, err := range sudoku.Generate(t.Context(), sudoku.GenerateOptions{Count: -1}) {
		if err == nil {
			t.Error("a negative count gave a puzzle")
		}
	}
}

// Reports and replays name puzzles by their seed, so these must never change.
func TestGeneratedPuzzlesArePinned(t *testing.T) {
	got := append(generated(t, sudoku.GenerateOptions{Seed: 1}), generated(t, sudoku.GenerateOptions{Count: 2, Hard: true})...)
	want := []string{
		"..3.67....7...5..3.4....89.....4..2...6.......8....41....87..61...39.....2..1...9",
		".1......3.2...7.6....3...2.....9.....968.5..7....1.8.5..5..64..7..5....69....4...",
		".8.9......5..3..7.1.....95...2.7...6..3.56...9..8..........7.3.....4.21....5....4",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func ExampleGenerate() {
	for puzzle, err := range sudoku.Generate(context.Background(), sudoku.GenerateOptions{Seed: 1}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(puzzle.Cells[:9])
	}
	// Output: [0 0 3 0 6 7 0 0 0]
}
