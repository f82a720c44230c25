package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bench/stress"
	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/console"
	"github.com/qtally/qtally/cmd/internal/problem"
)

type stressFlags struct {
	cli.EngineFlags
	opts    stress.Options
	puzzles problem.SudokuFlags
	out     string

	isWorker bool // a run starts this program once for each CPU
}

func newStressCommand(app *cli.App) *cobra.Command {
	var f stressFlags
	cmd := &cobra.Command{
		Use:   "stress [FILE...]",
		Short: "Load all threads with hard Sudoku puzzles, and check every answer",
		Long: `Solve the puzzles of the files, or generated hard ones, on every CPU under random symmetries.
Every answer is checked. A wrong one, or a trial that is stuck, ends the run with the exit status 1.`,
		Example: `  qtally stress --duration 10m --out stress-run
  qtally stress hardest.txt --cpus 0-3,8
  qtally stress hardest.txt --seed 7 --replay 81234`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.isWorker {
				return stress.Serve(cmd.Context(), os.Stdin, os.Stdout)
			}
			if err := cli.Excludes(cmd, "cpus", "threads"); err != nil {
				return err
			}
			for _, flag := range []string{"box", "form"} {
				if len(args) == 0 && cmd.Flags().Changed(flag) {
					app.Warn("warning: --" + flag + " has no effect, since it says how to read puzzles, and none are given")
				}
			}
			return runStress(cmd.Context(), app, args, &f)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(cli.Value(&f.opts.Duration, cli.Duration), "duration", "run for the time `D` (default 1m)")
	flags.Func("cpus", "load only the CPUs of the `LIST`, such as 0-3,8, with one pinned worker on each", func(list string) error {
		cpus, err := parseCPUs(list)
		f.opts.CPUs = append(f.opts.CPUs, cpus...)
		return err
	})
	flags.Var(cli.Value(&f.opts.TimeoutEach, cli.Duration), "timeout-each", "fail if a trial takes longer than `D` (default 10s, and more for hard puzzles)")
	flags.Var(cli.Value(&f.opts.Seed, cli.Between[uint64](0, math.MaxUint64)), "seed", "draw the puzzles and symmetries from the seed `S` (default 0)")
	flags.Var(cli.Value(&f.opts.Replay, cli.Between[uint64](1, math.MaxUint64)), "replay", "run only the trial `T` of that seed, over and over")
	flags.StringVar(&f.out, "out", "", "keep the report in stress.json in the folder `DIR`, and earlier ones beside it")
	f.puzzles.Register(cmd)
	f.EngineFlags.Register(cmd, cli.Names(sudoku.Algorithms()))
	flags.BoolVar(&f.isWorker, "worker", false, "")
	flags.Lookup("worker").Hidden = true
	return cmd
}

// parseCPUs reads a list as taskset and /sys write them.
func parseCPUs(list string) (cpus []int, _ error) {
	for span := range strings.SplitSeq(list, ",") {
		first, last, ok := cli.Range(strings.TrimSpace(span), "-", math.MaxUint16)
		if !ok || last < first {
			return nil, errors.New("want CPU numbers and rising ranges between commas, such as 0-3,8")
		}
		for cpu := first; cpu <= last; cpu++ {
			cpus = append(cpus, cpu)
		}
	}
	return cpus, nil
}

func runStress(ctx context.Context, app *cli.App, args []string, f *stressFlags) (err error) {
	opts := f.opts
	opts.Kernel, opts.Threads = f.Kernel, f.Threads
	opts.Algorithm, err = sudoku.ParseAlgorithm(f.Algo)
	if err != nil {
		return err
	}
	if err := f.puzzles.Check(opts.Algorithm); err != nil {
		return err
	}
	usesKernel := opts.Algorithm == sudoku.Auto || slices.Contains(vectorizedSudoku, opts.Algorithm)
	if opts.Kernel != kernel.Auto && !usesKernel {
		app.Warn(fmt.Sprintf("warning: --kernel has no effect, since --algo %v runs only plain Go", opts.Algorithm))
	}
	if len(args) == 0 {
		opts.Rules, opts.Regions = f.puzzles.Rules, f.puzzles.Regions
	}
	records, err := readRecords(ctx, args, f.puzzles.ReadOptions())
	if err != nil {
		return err
	}
	for _, record := range records {
		opts.Puzzles = append(opts.Puzzles, record.Puzzle)
	}
	if program, err := os.Executable(); err == nil {
		opts.WorkerCommand = []string{program, "stress", "--worker"}
	}
	if f.out != "" {
		folder, err := openOutFolder(f.out, "stress", app.Warn)
		if err != nil {
			return err
		}
		defer folder.close()
		opts.Save = func(report stress.Report) error {
			text, err := json.Marshal(report)
			if err != nil {
				return err
			}
			return folder.save(outFile{"json", append(text, '\n')})
		}
	}
	if !f.JSON {
		// The console keeps a failure, and stops the run with it.
		opts.Progress = func(i stress.Interval) {
			fmt.Fprintf(app.Console, "%9.1f s %10.0f puzzles a second\n", i.End, i.PerSecond)
		}
	}

	report, err := stress.Run(ctx, opts)
	switch {
	case errors.Is(err, stress.ErrCPUs):
		return cli.Usage(fmt.Errorf("--cpus: %w", err))
	case report.Overrun != nil:
		err = cli.Verdict(fmt.Errorf("%w\n%s", err, overrunAdvice(&report, records)))
	case len(report.Throughput) == 0: // the clock never started
		return err
	case report.Outcome == stress.Failed:
		err = cli.Verdict(err)
	case errors.Is(err, console.ErrClosed): // other commands may end quietly, but 0 would mean a pass
		return cli.Verdict(fmt.Errorf("the run was cut short: %w", err))
	}
	if f.JSON {
		err = cmp.Or(err, json.NewEncoder(app.Console).Encode(report))
	} else if report.Trials != 0 {
		fmt.Fprint(app.Console, stressSummary(&report))
	}
	for _, warning := range stressWarnings(&report, opts.Replay != 0) {
		app.Warn(warning)
	}
	return err
}

// readRecords returns all the puzzles of the arguments, or the first fault in them.
func readRecords(ctx context.Context, args []string, opts sudoku.ReadOptions) (records []sudoku.Record, _ error) {
	input := sudokuInput{args: args, opts: opts, expected: new(atomic.Uint64)}
	for record, err := range input.records(ctx, false) {
		if err != nil {
			return nil, err
		}
		if record.Err != nil {
			return nil, fmt.Errorf("%s: %w", whereIs(&record), record.Err)
		}
		record.Puzzle = record.Puzzle.Clone()
		records = append(records, record)
	}
	return records, nil
}
