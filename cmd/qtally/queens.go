package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/cmd/internal/problem"
	"github.com/qtally/qtally/parallel/clock"
)

type queensFlags struct {
	solverFlags
	problem.BoardFlags
	trace bool
}

func newQueensCommand(app *cli.App) *cobra.Command {
	var f queensFlags
	cmd := &cobra.Command{
		Use:   "queens {N | FROM..TO | --board FILE}",
		Short: "Count the ways to place N queens so that none attacks another",
		Long: `Count the ways to place N queens on an N by N board so that none attacks another.
N is from 0 to 4096, but an open board is counted in full only up to 32.
Rows and columns count from 0 at the top left.`,
		Example: `  qtally queens 18
  qtally queens 4..10
  qtally queens 16 --place 0,3 --block 5,5
  qtally queens 8 --place c1
  qtally queens 20 --rowset 5e85a
  qtally queens 8 --list --unique --format svg > eight.svg
  qtally queens 100 --first
  qtally queens 24 --estimate`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, args []string) error { return runQueens(app, cmd, args, &f) },
	}
	cmd.Flags().SortFlags = false
	f.BoardFlags.Register(cmd)
	f.SearchFlags.Register(cmd)
	traceVar(cmd, &f.trace)
	cli.ChoiceVar(cmd, &f.format, "format", "the `FORM` of solutions", formatColumns, formatBoard, formatSVG)
	f.CountFlags.Register(cmd, cli.Names(queens.Algorithms()))
	f.ledger.Register(cmd)
	return cmd
}

func runQueens(app *cli.App, cmd *cobra.Command, args []string, f *queensFlags) error {
	sizes, err := f.Sizes(args)
	err = cmp.Or(err,
		checkTrace(cmd, f.trace, &f.Algo, "scan", "sets", "mrv"),
		f.BoardFlags.Check(cmd),
		f.solverFlags.check(cmd, "first", "list"),
	)
	if err != nil {
		return err
	}
	if sizes.IsRange && f.format == formatSVG {
		return cli.Usage(errors.New("--format svg draws one board size, not a range"))
	}
	algorithm, err := queens.ParseAlgorithm(f.Algo)
	if err != nil {
		return err
	}
	printer, err := app.Start(cmd, &f.CountFlags)
	if err != nil {
		return err
	}
	if f.ledger.Checkpoint != "" {
		if f.Unique && f.ledger.Shard.Count > 0 {
			return cli.Usage(errors.New("--unique cannot be used with --shard: give it to 'qtally merge'"))
		}
		return f.ledger.NewRun(printer, &f.CountFlags).Queens(cmd.Context(), &f.BoardFlags, args)
	}
	boards, err := f.Boards(sizes)
	if err != nil {
		return err
	}
	if err := f.checkSize(boards[len(boards)-1]); err != nil {
		return err
	}
	for _, board := range boards {
		task := queensTask{flags: f, printer: printer, board: board, subject: f.Subject(board)}
		if sizes.IsRange {
			task.label = strconv.Itoa(board.N)
		}
		task.opts = queens.Options{
			Algorithm: algorithm, Kernel: f.Kernel, Threads: f.Threads, Memory: f.Memory,
			Unique: f.Unique, Limit: f.Limit, Progress: printer.Progress.Job(task.label),
		}
		if f.trace {
			task.opts.Trace = task.printStep
		}
		if err := task.run(cmd.Context()); err != nil {
			return err
		}
	}
	return nil
}

// checkSize refuses what a large board cannot take.
func (f *queensFlags) checkSize(board queens.Board) error {
	switch {
	case board.N <= queens.MaxN:
		return nil
	case f.trace:
		return cli.Usage(fmt.Errorf("--trace takes boards up to size %d, not %d", queens.MaxN, board.N))
	case !slices.Contains([]string{"auto", "bitmask", "dlx"}, f.Algo):
		return cli.Usage(fmt.Errorf("--algo %s takes boards up to size %d: for size %d, choose from auto, bitmask, dlx", f.Algo, queens.MaxN, board.N))
	case f.Estimate && board.IsRoomy():
		return problem.TooRoomy("--estimate", "--first, --list or --limit")
	case f.Algo == "dlx" && board.IsRoomy():
		return problem.TooRoomy("--algo dlx", "--algo auto")
	case f.First || f.List || f.Estimate || f.Limit != 0:
		return nil
	}
	return problem.CheckCountable(board)
}

// A queensTask is the work on one board.
type queensTask struct {
	flags   *queensFlags
	printer *cli.Printer
	board   queens.Board
	subject output.Board
	opts    queens.Options
	label   string // the size, if it is one of a range
}

func (t queensTask) run(ctx context.Context) error {
	t.printer.Explain(t.label, t.board.Obstacle())
	switch {
	case t.flags.First:
		return t.first(ctx)
	case t.flags.List:
		return t.list(ctx)
	case t.flags.Estimate:
		return t.estimate(ctx)
	}
	return t.count(ctx)
}

func (t queensTask) count(ctx context.Context) error {
	start := clock.Now()
	result, err := queens.Count(ctx, t.board, t.opts)
	if err != nil {
		return err
	}
	run := output.NewRun(result.Algorithm, result.Kernel, result.Threads, start)
	count := output.NewCount(result.Count, result.Exact, run)
	count.Effort = output.NewEffort(result.Effort)
	return t.printer.Print(t.label, struct {
		output.Board
		output.Count
		output.Turns
	}{t.subject, count, output.NewTurns(result)})
}

func (t queensTask) estimate(ctx context.Context) error {
	start := clock.Now()
	opts := queens.EstimateOptions{Options: t.opts, Samples: t.flags.Samples, Seed: t.flags.Seed}
	prediction, err := queens.Estimate(ctx, t.board, opts)
	if err != nil {
		return err
	}
	run := output.NewRun(prediction.Algorithm, prediction.Kernel, prediction.Threads, start)
	// A job without units has nothing to count, but DLX tells no units.
	isEmpty := prediction.Units == 0 && prediction.Algorithm != queens.DLX
	if prediction.Count.Mean == 0 && (isEmpty || t.board.Obstacle() != "") {
		prediction.Known = new(big.Int)
	}
	prediction.Count.Exponent += prediction.Exponent
	prediction.Seconds.Exponent += prediction.Exponent
	estimate := output.NewEstimate(prediction.Estimate, opts.Seed, run)
	estimate.MemoryBytes, estimate.Units = prediction.Memory, prediction.Units
	return t.printer.Print(t.label, struct {
		output.Board
		output.Estimate
	}{t.subject, estimate})
}
