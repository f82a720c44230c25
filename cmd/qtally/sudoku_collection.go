package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bench/words"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/cmd/internal/problem"
	"github.com/qtally/qtally/parallel/clock"
)

var kindNames = []string{sudoku.Unique: "unique", sudoku.Multiple: "multiple", sudoku.Unsolvable: "unsolvable", sudoku.Minimal: "minimal"}

// collectionFlags ask for something other than solutions of each puzzle.
type collectionFlags struct {
	keep                     string // one of kindNames, or empty
	minlex, rate, candidates bool
}

func (f *collectionFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	cli.OptionalChoiceVar(cmd, &f.keep, "keep", "print only the puzzles of a `KIND`", kindNames...)
	flags.BoolVar(&f.minlex, "minlex", false, "print each 9x9 puzzle's least image, which its isomorphs share")
	flags.BoolVar(&f.rate, "rate", false, "print each 9x9 puzzle's rating: the mean guesses of a fixed search")
	flags.BoolVar(&f.candidates, "candidates", false, "print the digits that each cell has in some solution, as pencilmarks")
}

func (f *collectionFlags) check(cmd *cobra.Command, algorithm sudoku.Algorithm) (err error) {
	own := []string{"keep", "minlex", "rate", "candidates"}
	others := []string{"solve", "first", "list", "limit", "estimate", "trace", "format", "checkpoint", "shard"}
	for i, name := range own {
		err = cmp.Or(err, cli.Excludes(cmd, name, slices.Concat(own[i+1:], others)...))
	}
	// These two take only plain puzzles and run no engine, so none takes them long.
	for _, name := range []string{"minlex", "rate"} {
		err = cmp.Or(err, cli.Excludes(cmd, name, "timeout-each", "rule", "regions"))
		if algorithm != sudoku.Auto {
			err = cmp.Or(err, cli.Excludes(cmd, name, "algo"))
		}
	}
	return err
}

func (t *sudokuTask) collectionOptions() sudoku.CollectionOptions {
	o := &t.opts
	return sudoku.CollectionOptions{Algorithm: o.Algorithm, Kernel: o.Kernel, Threads: o.Threads, Memory: o.Memory, TimeoutEach: t.flags.timeoutEach}
}

func (t *sudokuTask) keep(ctx context.Context) error {
	kind := sudoku.Kind(slices.Index(kindNames, t.flags.keep))
	findings := sudoku.Keep(ctx, t.input.records(ctx, true), kind, t.collectionOptions())
	return printFindings(t, findings, func(f *sudoku.Finding[bool]) error {
		switch {
		case !f.Value:
			return nil
		case t.flags.JSON:
			return t.page.addJSON(t.identify(f.Index, &f.Record))
		}
		t.page.addPuzzle(withoutFlagged(f.Puzzle, &t.flags.puzzles), t.input.symbols(f.Index))
		return nil
	})
}

// withoutFlagged drops the box and the rules that the command line gave, so that a
// puzzle is written as other programs read it unless its own file said more.
func withoutFlagged(p sudoku.Puzzle, flags *problem.SudokuFlags) sudoku.Puzzle {
	if flags.Box != (sudoku.Box{}) {
		p.Box = sudoku.Box{}
	}
	p.Rules &^= flags.Rules
	return p
}

func (t *sudokuTask) minlex(ctx context.Context) error {
	findings := sudoku.Minlex(ctx, t.input.records(ctx, t.flags.JSON), t.collectionOptions())
	return printFindings(t, findings, func(f *sudoku.Finding[sudoku.Puzzle]) error {
		if !t.flags.JSON {
			t.page.addPuzzle(f.Value, nil)
			return nil
		}
		return t.page.addJSON(struct {
			sudokuPuzzle
			Minlex string `json:"minlex"`
		}{t.identify(f.Index, &f.Record), output.Clues(&f.Value, nil)})
	})
}

func (t *sudokuTask) rate(ctx context.Context) error {
	findings := sudoku.Rate(ctx, t.input.records(ctx, t.flags.JSON), t.collectionOptions())
	return printFindings(t, findings, func(f *sudoku.Finding[float64]) error {
		if f.Value == 0 {
			t.explain(&f.Record)
		}
		if !t.flags.JSON {
			return t.page.addWord(strconv.FormatFloat(f.Value, 'f', 1, 64))
		}
		return t.page.addJSON(struct {
			sudokuPuzzle
			Rating float64 `json:"rating"`
		}{t.identify(f.Index, &f.Record), f.Value})
	})
}

func (t *sudokuTask) candidates(ctx context.Context) error {
	findings := sudoku.Candidates(ctx, t.input.records(ctx, t.flags.JSON), t.collectionOptions())
	return printFindings(t, findings, func(f *sudoku.Finding[sudoku.Puzzle]) error {
		if f.Value.Candidates[0] == 0 {
			t.explain(&f.Record)
		}
		if !t.flags.JSON {
			marks := withoutFlagged(f.Value, &t.flags.puzzles)
			if t.flags.puzzles.Regions != nil {
				marks.Regions, marks.Box = nil, sudoku.Box{}
			}
			t.page.addPuzzle(marks, nil)
			return nil
		}
		return t.page.addJSON(struct {
			sudokuPuzzle
			Candidates string `json:"candidates"`
		}{t.identify(f.Index, &f.Record), output.Clues(&f.Value, nil)})
	})
}

// printFindings answers for the records that have an error, and passes the others
// to add.
func printFindings[T any](t *sudokuTask, findings iter.Seq2[sudoku.Finding[T], error], add func(*sudoku.Finding[T]) error) error {
	defer t.printer.Progress.Follow("puzzle", &t.progress)()
	start := clock.Now()
	for f, err := range findings {
		switch {
		case err != nil:
		case f.Err != nil:
			err = t.fail(f.Index, &f.Record)
		default:
			err = add(&f)
		}
		err = cmp.Or(err, t.page.send())
		if err != nil {
			return err
		}
		t.answered(1)
	}
	puzzles := t.records - t.failed - t.timedOut
	stats := output.Plural(puzzles, "puzzle")
	if puzzles > 0 {
		seconds := clock.Since(start).Seconds()
		stats += fmt.Sprintf(" in %s; %.0f a second", words.Duration(seconds), float64(puzzles)/seconds)
	}
	t.printer.Stats("", stats)
	return nil
}
