package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/parallel"
)

func traceVar(cmd *cobra.Command, target *bool) {
	cmd.Flags().BoolVar(target, "trace", false, "print each try, placement and backtrack of a textbook search")
}

// checkTrace refuses what a trace cannot go with, and makes auto the first of
// the algorithms that can be traced.
func checkTrace(cmd *cobra.Command, trace bool, algo *string, traceable ...string) error {
	switch {
	case !trace:
		return nil
	case *algo == "auto":
		*algo = traceable[0]
	case !slices.Contains(traceable, *algo):
		return cli.Usage(fmt.Errorf("--algo %s cannot be traced: choose from %s", *algo, strings.Join(traceable, ", ")))
	}
	return cli.Excludes(cmd, "trace", "estimate", "format", "checkpoint", "shard")
}

// printStep ignores a failed write, with which the console stops the search.
func (t queensTask) printStep(step queens.Step) {
	if !t.flags.JSON {
		fmt.Fprintln(t.printer.Console, output.Prefixed(t.label, step.String()))
		return
	}
	object := struct {
		output.Board
		Event    string `json:"event"`
		Square   []int  `json:"square,omitempty"`
		Reason   string `json:"reason,omitempty"`
		Solution []int  `json:"solution,omitzero"`
	}{t.subject, step.Event.String(), nil, step.Reason, step.Solution}
	if step.Event != parallel.Solve {
		object.Square = []int{step.Square.Row, step.Square.Col}
	}
	_ = json.NewEncoder(t.printer.Console).Encode(object)
}

// trace prints the steps of one puzzle's search, and then its answer.
func (t *sudokuTask) trace(ctx context.Context, index int, record *sudoku.Record) error {
	_ = t.page.send() // the console fails every later write too, and stops the search
	subject := newSudokuSubject(index, record)
	t.opts.Trace = func(step sudoku.Step) {
		if !t.flags.JSON {
			fmt.Fprintln(t.printer.Console, step)
			return
		}
		_ = json.NewEncoder(t.printer.Console).Encode(struct {
			sudokuSubject
			Event  string `json:"event"`
			Row    int    `json:"row,omitempty"`
			Column int    `json:"column,omitempty"`
			Digit  int    `json:"digit,omitempty"`
			Reason string `json:"reason,omitempty"`
		}{subject, step.Event.String(), step.Row, step.Col, step.Digit, step.Reason})
	}
	if t.flags.List {
		return t.list(ctx, index, record)
	}
	alone := func(yield func(sudoku.Record, error) bool) { yield(*record, nil) }
	for answers, err := range sudoku.CountAll(ctx, alone, t.batchOptions()) {
		if err != nil {
			return err
		}
		answers[0].Index = index
		if err := t.printAnswer(&answers[0]); err != nil {
			return err
		}
		_ = t.page.send()
		t.printer.Stats(whereIs(record), t.describeCount(&answers[0]).Stats())
	}
	return nil
}
