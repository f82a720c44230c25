package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/jobs"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/parallel/ledger"
)

type retractFlags struct {
	cli.CountFlags
	units unitRanges
	hosts []string
}

func newRetractCommand(app *cli.App) *cobra.Command {
	var f retractFlags
	cmd := &cobra.Command{
		Use:   "retract LEDGER... {--unit U | --host NAME}",
		Short: "Withdraw subtotals, so that they are counted again",
		Long: `Withdraw some units, or all of one machine's work, by appending to the ledgers. Nothing is erased.
Stop the count first, and resume it afterwards: it counts the withdrawn parts again.`,
		Example: `  qtally retract q24-*.ledger --unit 1207,1300-1303
  qtally retract q24-*.ledger --host node17`,
		Args: needLedgers,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if f.units == nil && f.hosts == nil {
				return cli.Usage(errors.New("say what to withdraw: give --unit U or --host NAME"))
			}
			if err := cli.Excludes(cmd, "unit", "host"); err != nil {
				return err
			}
			printer, records, err := readLedgers(app, cmd, paths, &f.CountFlags)
			if err != nil {
				return err
			}
			return runRetract(cmd.Context(), printer, records, &f)
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().Func("unit", "withdraw the units `U`, such as 7 or 2,5-9; may repeat", f.units.add)
	cmd.Flags().Func("host", "withdraw all that the machine `NAME` counted; may repeat", func(text string) error {
		host, err := jobs.ParseHost(text)
		f.hosts = append(f.hosts, host)
		return err
	})
	cli.JSONVar(cmd, &f.JSON)
	return cmd
}

func runRetract(ctx context.Context, printer *cli.Printer, records *ledger.Tally, f *retractFlags) error {
	units, err := f.units.expand(records.Units())
	if err != nil {
		return err
	}
	done, err := ledger.Retract(ctx, records, ledger.Selection{Units: units, Hosts: f.hosts})
	if err != nil && len(done) == 0 {
		return err
	}
	result := retracted{ledgerSubject: newLedgerSubject(records.Description(), records.Units()), Job: records.ID(), Ledgers: append([]ledger.Retraction{}, done...)}
	for _, r := range done {
		result.Subtotals += r.Subtotals
	}
	return cmp.Or(err, printer.Print("", result))
}

type retracted struct {
	ledgerSubject
	Job       string              `json:"job"`
	Subtotals int                 `json:"subtotals"`
	Ledgers   []ledger.Retraction `json:"ledgers"`
}

func (r retracted) Text() string {
	var lines []string
	for _, l := range r.Ledgers {
		lines = append(lines, fmt.Sprintf("%s: withdrew %s of %s", l.Path, output.Plural(l.Subtotals, "subtotal"), output.Plural(len(l.Units), "unit")))
	}
	return cmp.Or(strings.Join(lines, "\n"), "withdrew nothing: these ledgers hold no such subtotal")
}
