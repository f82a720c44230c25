package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bench"
	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/problem"
)

type benchCommand struct {
	app           *cli.App
	opts          bench.Options
	kernels, data []string
	variant       problem.SudokuFlags
	output        reportFlags
}

func newBenchCommand(app *cli.App) *cobra.Command {
	b := &benchCommand{app: app}
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Time the solvers, and other programs beside them",
		Long: `Time the solvers, and other programs beside them, in shuffled rounds, and check every count.
Times and ratios come with 95% intervals. The quick suite needs no files and takes under a minute.
The full suite also projects the time for boards of 22 to 30, as does --problem projected.`,
		Example: `  qtally bench --out before
  qtally bench --problem queens/10 --algo scan,sets,mrv
  qtally bench --data top1465.txt --problem sudoku --peer 'other=./solver {limit} {sudoku}'
  qtally bench --problem cover --peer 'dlx2=dlx2 < {cover}'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return b.run(cmd) },
	}
	flags, opts := cmd.Flags(), &b.opts
	flags.SortFlags = false
	cli.ChoiceVar(cmd, &opts.Suite, "suite", "the suite's `NAME`", "quick", "full")
	flags.StringSliceVar(&opts.Problems, "problem", nil, "keep the problems that match these `PATTERNS`, such as sudoku or queens/1?")
	flags.StringSliceVar(&opts.Algorithms, "algo", nil, "keep the algorithms of these `NAMES`")
	flags.StringSliceVar(&b.kernels, "kernel", nil, "run each case on the kernels of these `NAMES`")
	flags.IntSliceVar(&opts.Threads, "threads", nil, "run each case on these `NUMBERS` of threads")
	flags.StringArrayVar(&b.data, "data", nil, "add a `FILE`: a queens board, Sudoku puzzles, or an exact cover named *.dlx; KIND=FILE says which; may repeat")
	flags.Var(cli.Value(&opts.Limit, cli.Between[uint64](1, math.MaxUint64)), "limit", "count each puzzle of --data up to `K` solutions (default 2)")
	b.variant.RegisterVariant(cmd)
	flags.StringArrayVar(&opts.Peers, "peer", nil, "time and check a program, as `NAME=COMMAND` with {n}, {board}, {sudoku} and {limit}, or {cover}; may repeat")
	flags.Var(cli.Value(&opts.Rounds, cli.Between(1, math.MaxInt)), "rounds", "take `K` samples of each case, at least 6 (default 9, or 10 in the full suite)")
	flags.Var(cli.Value(&opts.Budget, cli.Duration), "budget", "sample loose ratios until the run has taken `D` (default 55s, 5m in the full suite, none with --rounds)")
	flags.Var(cli.Value(&opts.Samples, cli.Between(2, math.MaxInt)), "samples", "project each large board from `K` samples (default 16)")
	flags.Var(cli.Value(&opts.Seed, cli.Between[uint64](0, math.MaxUint64)), "seed", "pick the puzzles, the projected work and the order of cases by the seed `S` (default 0)")
	flags.Var(cli.Value(&opts.TimeoutEach, cli.Duration), "timeout-each", "give up a case that takes longer than `D` to warm up (default 10s)")
	flags.StringVar(&opts.Label, "label", "", "call this machine `NAME` (default the processor's brand)")
	flags.Bool("progress", false, "show progress even if stderr is not a terminal")
	b.output.register(cmd, "also write report.json, report.txt, report.md and report.html into `DIR`", "text", "markdown")
	cmd.AddCommand(newBenchCompareCommand(), newBenchRankCommand(), newBenchReportCommand(app))
	return cmd
}

func (b *benchCommand) run(cmd *cobra.Command) error {
	err := cmp.Or(
		cli.Needs(cmd, "limit", "data"), cli.Needs(cmd, "rule", "data"), cli.Needs(cmd, "regions", "data"),
		b.variant.Check(sudoku.Auto), b.output.check(cmd),
	)
	if err != nil {
		return err
	}
	if err := b.completeOptions(cmd); err != nil {
		return err
	}
	if err := cli.Usage(b.opts.Validate()); err != nil {
		return err
	}
	for _, warning := range b.opts.Warnings() {
		b.app.Warn("warning: " + warning)
	}
	var folder *outFolder
	if b.output.dir != "" {
		folder, err = openOutFolder(b.output.dir, reportStem, b.app.Warn)
		if err != nil {
			return err
		}
		defer folder.close()
	}
	report, err := bench.Run(cmd.Context(), b.opts)
	if err != nil {
		return err
	}
	reports := []*bench.Report{report}
	var saveErr error
	if folder != nil {
		saveErr = saveReports(folder, reports, bench.JSON, bench.Go, bench.Markdown, bench.HTML)
	}
	printErr := bench.Write(cmd.OutOrStdout(), reports, b.output.options())
	if b.output.options().Format != bench.Text { // which ends with them
		for _, warning := range report.Warnings() {
			b.app.Warn("warning: " + warning)
		}
	}
	return cmp.Or(saveErr, printErr)
}

func (b *benchCommand) completeOptions(cmd *cobra.Command) (err error) {
	for i, algo := range b.opts.Algorithms {
		b.opts.Algorithms[i] = strings.ToLower(algo)
	}
	for _, name := range b.kernels {
		level, err := kernel.Parse(name)
		if err != nil {
			return cli.Usage(err)
		}
		b.opts.Kernels = append(b.opts.Kernels, level)
	}
	for _, argument := range b.data {
		kind, path := splitKind(argument)
		data := bench.Data{Name: cli.FileName(path), Kind: kind, Rules: b.variant.Rules, Regions: b.variant.Regions}
		if err := cli.ReadFile(path, func(r io.Reader) (err error) { data.Text, err = readData(r); return err }); err != nil {
			return err
		}
		b.opts.Data = append(b.opts.Data, data)
	}
	b.opts.Progress = b.progress(cmd)
	if len(b.opts.Peers) > 0 {
		b.opts.Executable, err = os.Executable()
	}
	return err
}

// splitKind takes FILE or KIND=FILE. A file that really has such a name wins.
func splitKind(argument string) (kind, path string) {
	kind, path, found := strings.Cut(argument, "=")
	if _, err := os.Stat(argument); err == nil || !found || !slices.Contains([]string{"queens", "sudoku", "cover"}, kind) {
		return "", argument
	}
	return kind, path
}

// readData has a limit because a benchmark keeps its inputs in memory.
func readData(r io.Reader) ([]byte, error) {
	const limit = 256 << 20
	text, err := io.ReadAll(io.LimitReader(r, limit+1))
	if len(text) > limit {
		return nil, fmt.Errorf("a benchmark takes files of up to %d MiB", limit>>20)
	}
	return text, err
}

// progress shows every step on a terminal, and in a log only each new stage.
func (b *benchCommand) progress(cmd *cobra.Command) func(string) {
	console := b.app.Console
	flag := cmd.Flags().Lookup("progress")
	if flag.Value.String() == "false" && (flag.Changed || !console.Terminal()) {
		return nil
	}
	var last string
	return func(step string) {
		if !console.Redraws() {
			step, _, _ = strings.Cut(step, ",")
		}
		if step != last {
			console.Status(step)
		}
		last = step
	}
}
