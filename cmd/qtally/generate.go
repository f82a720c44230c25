package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/cmd/internal/problem"
	"github.com/qtally/qtally/cmd/internal/progress"
)

type generateFlags struct {
	cli.CountFlags
	opts    sudoku.GenerateOptions
	variant problem.SudokuFlags
}

func newGenerateCommand(app *cli.App) *cobra.Command {
	f := generateFlags{opts: sudoku.GenerateOptions{Count: 1}}
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Make Sudoku puzzles that have one solution",
		Long: `Make Sudoku puzzles that have one solution and no given to spare, one to a line.
They are 9x9 unless --regions gives another size. A seed gives the same puzzles on any machine.`,
		Example: `  qtally generate --count 1000 --seed 7 > puzzles.txt
  qtally generate --count 100 --hard
  qtally generate --count 100 --rule anti-knight
  qtally generate --count 10 --min-rating 300`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runGenerate(app, cmd, &f) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(cli.Value(&f.opts.Count, cli.Between(1, math.MaxInt)), "count", "make `K` puzzles (default 1)")
	flags.Var(cli.Value(&f.opts.Seed, cli.Between[uint64](0, math.MaxUint64)), "seed", "make those of the seed `S` (default 0)")
	flags.BoolVar(&f.opts.Hard, "hard", false, "search for hard puzzles, no two of them isomorphic")
	flags.Var(cli.Value(&f.opts.MinRating, parseRating), "min-rating", "search for puzzles whose 'sudoku --rate' is at least `R`, no two of them isomorphic")
	f.variant.RegisterVariant(cmd)
	f.RegisterBasic(cmd)
	return cmd
}

func parseRating(text string) (float64, error) {
	if rating, err := strconv.ParseFloat(text, 64); err == nil && 0 <= rating && rating <= sudoku.MaxRating {
		return rating, nil
	}
	return 0, fmt.Errorf("want a number from 0 to %d, such as 250 or 87.5", sudoku.MaxRating)
}

func runGenerate(app *cli.App, cmd *cobra.Command, f *generateFlags) error {
	err := cmp.Or(
		cli.Excludes(cmd, "hard", "min-rating", "rule", "regions"),
		cli.Excludes(cmd, "min-rating", "rule", "regions"),
		f.variant.Check(sudoku.Auto),
	)
	if err != nil {
		return err
	}
	printer, err := app.Start(cmd, &f.CountFlags)
	if err != nil {
		return err
	}
	var made progress.Batch
	made.Expected.Store(uint64(f.opts.Count))
	defer printer.Progress.Follow("puzzle", &made)()

	f.opts.Threads = f.Threads
	f.opts.Variant = &sudoku.Puzzle{Rules: f.variant.Rules, Regions: f.variant.Regions}
	for puzzle, err := range sudoku.Generate(cmd.Context(), f.opts) {
		if err != nil {
			return err
		}
		if f.JSON {
			layout := output.NewLayout(&puzzle)
			layout.Box = "" // no flag chooses it
			err = json.NewEncoder(app.Console).Encode(generatedPuzzle{made.Done.Load(), f.opts.Seed, layout, output.Clues(&puzzle, nil)})
		} else {
			_, err = fmt.Fprintf(app.Console, "%s\n", sudoku.AppendLine(nil, withoutFlagged(puzzle, &f.variant), nil))
		}
		if err != nil {
			return err
		}
		made.Done.Add(1)
	}
	return nil
}

type generatedPuzzle struct {
	Index uint64 `json:"index"`
	Seed  uint64 `json:"seed,string"`
	output.Layout
	Puzzle string `json:"puzzle"`
}
