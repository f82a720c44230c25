package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bench/referee"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/jobs"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/ledger"
)

func newMergeCommand(app *cli.App) *cobra.Command {
	var flags cli.CountFlags
	var unique bool
	cmd := &cobra.Command{
		Use:   "merge LEDGER...",
		Short: "Print the total of a sharded run",
		Long: `Print the total of the ledgers that --checkpoint wrote for one job, given in any order.
Equal repeats count once. A gap or a disagreement is an error that says what to run.
A queens total is tested against the published value, or modulo 8, before it is printed.`,
		Example: `  qtally merge q24-*.ledger
  qtally merge q24-*.ledger --unique`,
		Args: needLedgers,
		RunE: func(cmd *cobra.Command, args []string) error {
			printer, records, err := readLedgers(app, cmd, args, &flags)
			if err != nil {
				return err
			}
			return printTotal(cmd.Context(), printer, records, unique, &flags)
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().BoolVar(&unique, "unique", false, "take rotations and reflections as one solution (open queens boards only)")
	flags.RegisterBasic(cmd)
	return cmd
}

func needLedgers(_ *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		return cli.Usage(errors.New("name one or more ledgers"))
	}
	return nil
}

// readLedgers takes ledgers that disagree too, so that they can be audited and
// repaired. They have no total.
func readLedgers(app *cli.App, cmd *cobra.Command, paths []string, flags *cli.CountFlags) (*cli.Printer, *ledger.Tally, error) {
	printer, err := app.Start(cmd, flags)
	if err != nil {
		return nil, nil, err
	}
	records, err := ledger.Merge(cmd.Context(), paths, jobs.Warnings(app.Warn))
	if errors.Is(err, ledger.ErrDisagreement) {
		err = nil
	}
	return printer, records, err
}

// failedCheck prints the evidence of a check, if it is wanted as JSON, and returns its failure.
func failedCheck(printer *cli.Printer, flags *cli.CountFlags, evidence output.Result, failure error) error {
	if flags.JSON {
		failure = errors.Join(failure, printer.Print("", evidence), printer.Console.Flush())
	}
	return cli.Verdict(failure)
}

// ledgerSubject starts the JSON object of a result that comes from ledgers.
type ledgerSubject struct {
	Problem string `json:"problem"` // its first line
	Plan    string `json:"plan"`
	Units   int    `json:"units"`
}

func newLedgerSubject(d parallel.Description, units int) ledgerSubject {
	title, _, _ := strings.Cut(d.Problem, "\n")
	return ledgerSubject{title, d.Plan, units}
}

type mergedCount struct {
	ledgerSubject
	Unique bool   `json:"unique,omitempty"`
	Count  string `json:"count,omitempty"` // left out if a check has proved it wrong
	Exact  bool   `json:"exact"`
	output.Turns
	Sum    string       `json:"sum,omitempty"` // that wrong total
	Job    string       `json:"job"`
	Checks []totalCheck `json:"checks"`
}

type totalCheck struct {
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	Value  string `json:"value"`
	Source string `json:"source"`
}

func (c mergedCount) Text() string { return c.Count }

// openBoard returns the size of the described problem, if it is a queens board
// without closed squares.
func openBoard(d parallel.Description) (n int, ok bool) {
	n = strings.Count(d.Problem, "\n")
	return n, strings.HasPrefix(d.Problem, "queens ") && strings.Count(d.Problem, ".") == n*n
}

func printTotal(ctx context.Context, printer *cli.Printer, records *ledger.Tally, unique bool, flags *cli.CountFlags) error {
	n, isOpen := openBoard(records.Description())
	if unique && !isOpen {
		return cli.Usage(errors.New("--unique needs the ledgers of an open queens board"))
	}
	total, err := records.Total()
	if err != nil {
		return err
	}
	merged := mergedCount{ledgerSubject: newLedgerSubject(records.Description(), records.Units()), Job: records.ID(), Checks: []totalCheck{}}
	checks, err := jobs.CheckTotal(ctx, records.Description(), total, printer.Warn)
	for _, c := range checks {
		merged.Checks = append(merged.Checks, totalCheck{c.Name, c.Passed, c.Value.String(), c.Source})
	}
	if errors.Is(err, referee.ErrWrongTotal) {
		merged.Sum = total.String()
		return failedCheck(printer, flags, merged, err)
	}
	result := queens.Result{Count: total}
	if err == nil && unique {
		result, err = queens.UniqueResult(ctx, n, total, queens.Options{Threads: flags.Threads, Progress: printer.Progress.Job("")})
	}
	if err != nil {
		return err
	}
	merged.Unique = unique
	merged.Count, merged.Exact = result.Count.String(), true
	merged.Turns = output.NewTurns(result)
	return printer.Print("", merged)
}
