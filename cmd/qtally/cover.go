package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/cmd/internal/problem"
	"github.com/qtally/qtally/dlx"
	"github.com/qtally/qtally/parallel/clock"
)

type coverFlags struct {
	solverFlags
	branch            string
	cache, preprocess bool
}

func newCoverCommand(app *cli.App) *cobra.Command {
	var f coverFlags
	cmd := &cobra.Command{
		Use:   "cover {FILE | -}",
		Short: "Count the solutions of an exact-cover problem",
		Long: `Count the solutions of an exact-cover problem in the format of Knuth's DLX1, DLX2 and DLX3.

The first line names the items: primary, then "|", then secondary. There, 2|A asks for A
exactly twice, 1:3|A one to three times and :3|A up to three times. Each later line is an
option, where x:c gives the secondary item x the color c. Lines that start with "|" or "//"
are comments.

The file may also be a matrix of 0s and 1s, with an option to a row and an item to a column.`,
		Example: `  qtally cover pentominoes.dlx
  qtally cover pentominoes.dlx --first
  qtally cover pentominoes.dlx --algo links --branch first --stats
  printf 'A B\nA\nB\nA B\n' | qtally cover - --list`,
		RunE: func(cmd *cobra.Command, args []string) error { return runCover(app, cmd, args, &f) },
	}
	cmd.Flags().SortFlags = false
	f.SearchFlags.Register(cmd)
	cli.ChoiceVar(cmd, &f.format, "format", "the `FORM` of solutions", formatOptions, formatNumbers)
	cli.ChoiceVar(cmd, &f.branch, "branch", "the `RULE` for the next item", dlx.MRV.String(), dlx.First.String())
	cmd.Flags().BoolVar(&f.cache, "cache", true, "remember the counts of subproblems while that pays")
	cmd.Flags().BoolVar(&f.preprocess, "preprocess", true, "first remove options that no solution can have, and count independent components apart")
	f.CountFlags.Register(cmd, cli.Names(dlx.Algorithms()))
	f.ledger.Register(cmd)
	return cmd
}

func runCover(app *cli.App, cmd *cobra.Command, args []string, f *coverFlags) error {
	if len(args) != 1 {
		return cli.Usage(errors.New("name one file, or - for stdin"))
	}
	algorithm, algorithmErr := dlx.ParseAlgorithm(f.Algo)
	branch, branchErr := dlx.ParseBranch(f.branch)
	err := cmp.Or(algorithmErr, branchErr, f.check(cmd, "first", "list"))
	if err != nil {
		return err
	}
	printer, err := app.Start(cmd, &f.CountFlags)
	if err != nil {
		return err
	}
	task := coverTask{flags: f, printer: printer, opts: dlx.Options{
		Algorithm: algorithm, Branch: branch, Kernel: f.Kernel, Threads: f.Threads, Memory: f.Memory,
		Limit: f.Limit, NoCache: !f.cache, NoPreprocess: !f.preprocess, Progress: printer.Progress.Job(""),
		Warn: func(err error) { printer.Warn(cli.Message(err)) },
	}}
	if f.ledger.Checkpoint != "" {
		run := f.ledger.NewRun(printer, &f.CountFlags)
		run.Engine.Cover = task.opts
		return run.Cover(cmd.Context(), args[0])
	}
	task.problem, task.dropped, err = problem.Cover(cmd.Context(), args[0], f.Memory, printer.Warn)
	if err != nil {
		return err
	}
	return task.run(cmd.Context())
}

// A coverTask is the work on one file.
type coverTask struct {
	flags   *coverFlags
	printer *cli.Printer
	opts    dlx.Options
	problem *dlx.Problem
	dropped []int // for each dropped option, how many were kept before it
}

func (t *coverTask) run(ctx context.Context) error {
	t.printer.Explain("", t.problem.Obstacle())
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

// A coverCount is a count with the work that went into it.
type coverCount struct {
	output.Cover
	output.Count
	Nodes     uint64 `json:"nodes"`
	CacheHits uint64 `json:"cache_hits"`
	Removed   int    `json:"removed"`
	Width     int    `json:"width,omitempty"`
	States    uint64 `json:"states,omitempty"`
}

func (c coverCount) Stats() string {
	stats := fmt.Sprintf("%s; %s, %s (%d removed), %s, %s", c.Count.Stats(),
		output.Plural(c.Items, "item"), output.Plural(c.Options, "option"), c.Removed,
		output.Plural(c.Nodes, "node"), output.Plural(c.CacheHits, "cache hit"))
	if c.States == 0 {
		return stats
	}
	return fmt.Sprintf("%s; width %d, %s", stats, c.Width, output.Plural(c.States, "state"))
}

func (t *coverTask) count(ctx context.Context) error {
	start := clock.Now()
	result, err := dlx.Count(ctx, t.problem, t.opts)
	if err != nil {
		return err
	}
	return t.printer.Print("", coverCount{
		Cover: output.NewCover(t.problem),
		Count: output.NewCount(result.Count, result.Exact, output.NewRun(result.Algorithm, result.Kernel, result.Threads, start)),
		Nodes: result.Nodes, CacheHits: result.CacheHits, Removed: result.Removed, Width: result.Width, States: result.States,
	})
}

func (t *coverTask) estimate(ctx context.Context) error {
	start := clock.Now()
	prediction, err := dlx.Estimate(ctx, t.problem, dlx.EstimateOptions{Options: t.opts, Samples: t.flags.Samples, Seed: t.flags.Seed})
	if err != nil {
		return err
	}
	run := output.NewRun(prediction.Algorithm, prediction.Kernel, prediction.Threads, start)
	return t.printer.Print("", struct {
		output.Cover
		output.Estimate
	}{output.NewCover(t.problem), output.NewEstimate(prediction.Estimate, t.flags.Seed, run)})
}
