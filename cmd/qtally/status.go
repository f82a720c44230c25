package main

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/jobs"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/ledger"
)

func newStatusCommand(app *cli.App) *cobra.Command {
	var flags cli.CountFlags
	cmd := &cobra.Command{
		Use:   "status LEDGER...",
		Short: "Say how far a long run is",
		Long: `Print the share of the work that the ledgers of one job hold, the core-hours spent and left, the share of each host,
and the unfinished shards, in the form that 'sbatch --array' takes.
Counts may still be writing the ledgers.`,
		Example: `  qtally status q26-*.ledger
  sbatch --array="$(qtally status q26-*.ledger --json | jq -r .unfinished_shards)" q26.sh`,
		Args: needLedgers,
		RunE: func(cmd *cobra.Command, paths []string) error {
			printer, err := app.Start(cmd, &flags)
			if err != nil {
				return err
			}
			return printStatus(cmd.Context(), printer, paths)
		},
	}
	cli.JSONVar(cmd, &flags.JSON)
	return cmd
}

func printStatus(ctx context.Context, printer *cli.Printer, paths []string) error {
	status, err := ledger.ReadStatus(ctx, paths, ledger.StatusOptions{
		ReadOptions: jobs.Warnings(printer.Warn),
		Restore: func(d parallel.Description) (*parallel.Job, error) {
			// The job only gives weights, so it need not fit this machine's memory.
			job, err := jobs.Engine{Threads: 1, Memory: 1 << 40}.Restore(ctx, d)
			if err != nil && ctx.Err() == nil {
				printer.Warn(fmt.Sprintf("%v; taking all units to be the same work", err))
			}
			return job, context.Cause(ctx)
		},
	})
	if err != nil {
		return err
	}
	for _, path := range status.Unbegun {
		printer.Warn(path + ": left out, as its header is not whole yet")
	}
	const hour = 60 * 60
	result := ledgerStatus{
		ledgerSubject: newLedgerSubject(status.Description, status.Units),
		UnitsDone:     status.UnitsDone, Done: status.Done, Timed: status.Timed,
		Shards: status.Shards, Unfinished: status.Unfinished, Hosts: append([]ledger.HostShare{}, status.Hosts...),
	}
	if status.Spent > 0 || status.Timed > 0 || status.Done == 0 {
		result.Spent = new(status.Spent / hour)
	}
	if left, ok := status.Left(); ok {
		result.Left = new(left / hour)
	}
	return printer.Print("", result)
}

type ledgerStatus struct {
	ledgerSubject
	UnitsDone  int      `json:"units_done"`
	Done       float64  `json:"done"`
	Timed      float64  `json:"timed"`
	Spent      *float64 `json:"core_hours_spent"` // nil if not known
	Left       *float64 `json:"core_hours_left"`  // likewise
	Shards     int      `json:"shards"`
	Unfinished string   `json:"unfinished_shards"`

	Hosts []ledger.HostShare `json:"hosts"`
}

func (s ledgerStatus) Text() string {
	lines := []string{
		fmt.Sprintf("%s: %s done, %d of %s", s.Problem, percent(s.Done), s.UnitsDone, output.Plural(s.Units, "unit")),
		"core-hours spent: " + hours(s.Spent),
		"core-hours left: " + hours(s.Left),
	}
	// A run that is under way has written all but a fiftieth of its time.
	if s.Spent == nil {
		lines[1] += ", as the ledgers record no time"
	} else if s.Timed < 0.95*s.Done {
		lines[1] += fmt.Sprintf(" on %s of the job; the rest of what is done has no time on record", percent(s.Timed))
	}
	for _, h := range s.Hosts {
		lines = append(lines, fmt.Sprintf("host %s: %s in %s, kernel %s, release %s",
			h.Host, percent(h.Share), output.Plural(h.Parts, "part"), strings.Join(h.Kernels, " and "), strings.Join(h.Releases, " and ")))
	}
	if s.Shards > 1 && s.Unfinished != "" {
		lines = append(lines, fmt.Sprintf("unfinished shards of %d: %s", s.Shards, s.Unfinished))
	}
	return strings.Join(lines, "\n")
}

// percent rounds down, so that unfinished work never shows as 100%.
func percent(share float64) string { return fmt.Sprintf("%.2f%%", math.Floor(10000*share)/100) }

// hours has three digits or more, and no exponent.
func hours(amount *float64) string {
	switch {
	case amount == nil:
		return "unknown"
	case *amount == 0:
		return "0"
	}
	return strconv.FormatFloat(*amount, 'f', max(0, 2-int(math.Floor(math.Log10(*amount)))), 64)
}
