package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bench/stress"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/cmd/internal/problem"
)

type stressFlags struct {
	cli.EngineFlags
	opts stress.Options
	box  sudoku.Box
	out  string
}

func newStressCommand(app *cli.App) *cobra.Command {
	var f stressFlags
	cmd := &cobra.Command{
		Use:   "stress [FILE...]",
		Short: "Load all threads with hard Sudoku puzzles, and check every answer",
		Long: `Solve the puzzles of the files, or generated hard ones, on all threads under random symmetries.
A second engine checks every answer. A mismatch ends the run with the exit status 1.`,
		Example: `  qtally stress --duration 10m --out stress-run
  qtally stress hardest.txt --seed 7 --replay 81234`,
		RunE: func(cmd *cobra.Command, args []string) error { return runStress(cmd.Context(), app, args, &f) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(cli.Value(&f.opts.Duration, cli.Duration), "duration", "run for the time `D` (default 1m)")
	flags.Var(cli.Value(&f.opts.Seed, cli.Between[uint64](0, math.MaxUint64)), "seed", "draw the puzzles and symmetries from the seed `S` (default 0)")
	flags.Var(cli.Value(&f.opts.Replay, cli.Between[uint64](1, math.MaxUint64)), "replay", "run only the trial `T` of that seed, over and over")
	flags.StringVar(&f.out, "out", "", "also write the report to stress.json in the folder `DIR`")
	problem.BoxVar(cmd, &f.box)
	f.EngineFlags.Register(cmd, cli.Names(sudoku.Algorithms()))
	return cmd
}

func runStress(ctx context.Context, app *cli.App, args []string, f *stressFlags) (err error) {
	opts := f.opts
	opts.Kernel, opts.Threads = f.Kernel, f.Threads
	if opts.Algorithm, err = sudoku.ParseAlgorithm(f.Algo); err != nil {
		return err
	}
	if opts.Puzzles, err = readPuzzles(ctx, args, f.box); err != nil {
		return err
	}
	if f.out != "" { // a bad folder should not cost a whole run
		if err := os.MkdirAll(f.out, 0o777); err != nil {
			return fmt.Errorf("--out: %w", err)
		}
	}
	if !f.JSON {
		// The console keeps a failure, and stops the run with it.
		opts.Progress = func(i stress.Interval) {
			fmt.Fprintf(app.Console, "%9.1f s %10.0f puzzles a second\n", i.End, i.PerSecond)
		}
	}
	report, err := stress.Run(ctx, opts)
	if report.Trials == 0 && report.Mismatch == nil {
		return err
	}
	object, jsonErr := json.Marshal(report)
	object = append(object, '\n')
	if f.JSON {
		_, _ = app.Console.Write(object)
	} else if report.Trials != 0 {
		fmt.Fprint(app.Console, stressSummary(report))
	}
	if f.out != "" && jsonErr == nil {
		err = cmp.Or(err, os.WriteFile(filepath.Join(f.out, "stress.json"), object, 0o666))
	}
	return cmp.Or(err, jsonErr)
}

// readPuzzles returns all the puzzles of the arguments, or the first fault in them.
func readPuzzles(ctx context.Context, args []string, box sudoku.Box) (puzzles []sudoku.Puzzle, _ error) {
	input := sudokuInput{args: args, box: box, expected: new(atomic.Uint64)}
	for record, err := range input.records(ctx, false) {
		if err != nil {
			return nil, err
		}
		if record.Err != nil {
			return nil, fmt.Errorf("%s: %w", whereIs(&record), record.Err)
		}
		p := record.Puzzle
		puzzles = append(puzzles, sudoku.Puzzle{Box: p.Box, Cells: slices.Clone(p.Cells), Candidates: slices.Clone(p.Candidates)})
	}
	return puzzles, nil
}

func stressSummary(r stress.Report) string {
	var text strings.Builder
	verdict := "no mismatch"
	if r.Mismatch != nil {
		verdict = "then a mismatch"
	}
	run := output.Run{Algo: r.Algorithm, Kernel: r.Kernel, Threads: r.Threads, Seconds: r.Seconds}
	fmt.Fprintf(&text, "%s of %s %s; %.0f a second, %s\n", output.Plural(fmt.Sprint(r.Trials), "trial"),
		output.Plural(r.Puzzles, "puzzle"), run.Stats(), float64(r.Trials)/r.Seconds, verdict)
	l := r.Latency
	fmt.Fprintf(&text, "latency: p50 %s, p90 %s, p99 %s, p99.9 %s, max %s\n",
		output.Duration(l.P50), output.Duration(l.P90), output.Duration(l.P99), output.Duration(l.P999), output.Duration(l.Max))
	text.WriteString("slowest:\n")
	for _, slow := range r.Slowest {
		fmt.Fprintf(&text, "%10s  %s  --seed %d --replay %d\n", output.Duration(slow.Seconds), slow.Puzzle, r.Seed, slow.Number)
	}
	return text.String()
}
