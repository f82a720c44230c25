package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bench/referee"
	"github.com/qtally/qtally/bench/words"
	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/jobs"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/parallel/clock"
	"github.com/qtally/qtally/parallel/ledger"
)

type auditFlags struct {
	cli.CountFlags
	sample int
	seed   uint64
	units  unitRanges
	host   string
}

func newAuditCommand(app *cli.App) *cobra.Command {
	f := auditFlags{sample: 3, seed: uint64(rand.Uint32())}
	cmd := &cobra.Command{
		Use:   "audit LEDGER...",
		Short: "Recount some units of a ledger in another way",
		Long: `Recount recorded units, named or drawn at random by their work, and compare.
It first says on stderr how long that will take. The ledgers need not be finished.
If a subtotal is wrong, it names the host, and prints the command that withdraws its work.

--algo scalar is plain, slow code that the solvers do not use. --algo fast, for the color split of queens,
takes another path through that engine, by default with a kernel that did not count the unit.
auto is fast for boards larger than 20, and scalar otherwise.`,
		Example: `  qtally audit q22.ledger
  qtally audit q24-*.ledger --sample 20 --seed 1
  qtally audit q24-*.ledger --host node17 --json
  qtally audit q24-*.ledger --unit 1207,1300-1303 --algo scalar`,
		Args: needLedgers,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cli.Excludes(cmd, "unit", "sample", "seed"); err != nil {
				return err
			}
			printer, records, err := readLedgers(app, cmd, args, &f.CountFlags)
			if err != nil {
				return err
			}
			return runAudit(cmd.Context(), printer, records, &f, cmd.Root().Version)
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().Var(cli.Value(&f.sample, cli.Between(1, math.MaxInt)), "sample", "recount `K` units, or all if there are fewer (default 3)")
	cmd.Flags().Var(cli.Value(&f.seed, cli.Between[uint64](0, math.MaxUint64)), "seed", "draw the units from the seed `S` (default a random one)")
	cmd.Flags().Func("unit", "recount the units `U`, such as 7 or 2,5-9; may repeat", f.units.add)
	cmd.Flags().Var(cli.Value(&f.host, jobs.ParseHost), "host", "recount only what the machine `NAME` counted")
	f.Register(cmd, []string{referee.Auto, referee.Scalar, referee.Fast})
	return cmd
}

// An auditRecord is the evidence of an audit, whichever way it came out.
type auditRecord struct {
	ledgerSubject
	Job        string          `json:"job"`
	Verdict    string          `json:"verdict"` // ok or mismatch
	Release    string          `json:"release"` // of this program
	Host       string          `json:"host,omitempty"`
	Results    []auditedUnit   `json:"results"`
	Mismatches []auditMismatch `json:"mismatches"`
	Retract    []string        `json:"retract,omitempty"` // commands: for the hosts, and for just the units
	Audited    []int           `json:"audited"`
	Seed       *uint64         `json:"seed,omitempty"` // nil if the units were named
	Seconds    float64         `json:"seconds"`
	Algo       string          `json:"algo"`
	Kernel     string          `json:"kernel,omitempty"`
}

type auditedUnit struct {
	Unit      int      `json:"unit"`
	Parts     int      `json:"parts"`
	Recorded  string   `json:"recorded"`
	Recounted string   `json:"recounted"`
	Hosts     []string `json:"hosts"`
}

type auditMismatch struct {
	Unit      int    `json:"unit"`
	Part      int    `json:"part"`
	Recorded  string `json:"recorded"`
	Recounted string `json:"recounted"`
	Host      string `json:"host"`
	Release   string `json:"release"`
	Kernel    string `json:"kernel"`
	Ledger    string `json:"ledger"`
}

func newAuditRecord(records *ledger.Tally, report referee.Report) auditRecord {
	a := auditRecord{
		ledgerSubject: newLedgerSubject(records.Description(), records.Units()), Job: records.ID(),
		Verdict: "ok", Mismatches: []auditMismatch{}, Algo: report.Algorithm, Kernel: strings.Join(report.Kernels, " and "),
	}
	for _, u := range report.Units {
		a.Audited = append(a.Audited, u.Unit)
		a.Results = append(a.Results, auditedUnit{u.Unit, u.Parts, u.Recorded.String(), u.Recounted.String(), u.Hosts})
	}
	var wrong ledger.Selection
	for _, m := range report.Mismatches {
		a.Mismatches = append(a.Mismatches, auditMismatch{m.Unit, m.Part, m.Count.String(), m.Recounted.String(), m.Host, m.Release, m.Kernel, m.Path})
		wrong.Units = append(wrong.Units, m.Unit)
		if !slices.Contains(wrong.Hosts, m.Host) {
			wrong.Hosts = append(wrong.Hosts, m.Host)
		}
	}
	if len(report.Mismatches) > 0 {
		a.Verdict = "mismatch"
		a.Retract = []string{records.RetractCommand(ledger.Selection{Hosts: wrong.Hosts}), records.RetractCommand(ledger.Selection{Units: wrong.Units})}
	}
	return a
}

func (a auditRecord) Text() string {
	return fmt.Sprintf("%s: recounted %d of %s", a.Verdict, len(a.Audited), output.Plural(a.Units, "unit"))
}

func (a auditRecord) Stats() string {
	return fmt.Sprintf("%s in %s, by the %s recount", a.Text(), words.Duration(a.Seconds), a.Algo)
}

func runAudit(ctx context.Context, printer *cli.Printer, records *ledger.Tally, f *auditFlags, release string) error {
	start := clock.Now()
	units, err := f.units.expand(records.Units())
	if err != nil {
		return err
	}
	if disputed := len(records.Disputed()); disputed > 0 {
		printer.Warn(fmt.Sprintf("records disagree on %s, so these ledgers have no total", output.Plural(disputed, "unit")))
	}
	report, err := referee.Audit(ctx, records, referee.AuditOptions{
		Units: units, Sample: f.sample, Seed: f.seed, Host: f.host,
		Algorithm: f.Algo, Kernel: f.Kernel, Threads: f.Threads, Memory: f.Memory,
		Begin: func(forecast referee.Forecast) { f.announce(printer, forecast) },
		Found: func(m referee.Mismatch) {
			printer.Warn(fmt.Sprintf("unit %d, part %d, is recorded as %v but recounts to %v; host %s counted it, with release %s and kernel %s",
				m.Unit, m.Part, m.Count, m.Recounted, m.Host, m.Release, m.Kernel))
		},
		Progress: printer.Progress.Job(""),
	})
	if err != nil && !errors.Is(err, referee.ErrMismatch) {
		return err
	}
	result := newAuditRecord(records, report)
	result.Release = release
	result.Host = f.host
	result.Seconds = clock.Since(start).Seconds()
	if units == nil {
		result.Seed = &f.seed
	}
	if err == nil {
		return printer.Print("", result)
	}
	return failedCheck(printer, &f.CountFlags, result, fmt.Errorf(
		"%w. Stop any count of these ledgers, and withdraw all work of the hosts at fault:\n  %s\nor just the wrong units:\n  %s",
		err, result.Retract[0], result.Retract[1]))
}

func (f *auditFlags) announce(printer *cli.Printer, a referee.Forecast) {
	kernels := "the " + strings.Join(a.Kernels, " kernel and the ") + " kernel"
	switch {
	case a.SameKernel:
		printer.Warn(fmt.Sprintf("the fast recount runs %s, which counted some of these ledgers too", kernels))
	case a.Algorithm == referee.Fast:
		printer.Warn(fmt.Sprintf("the fast recount runs %s; no part gets the kernel that its record names", kernels))
	case f.Kernel != kernel.Auto:
		printer.Warn("--kernel has no effect, as this recount is scalar; only --algo fast runs a kernel")
	}
	subject := output.Plural(a.Units, "unit")
	if f.units == nil {
		subject += fmt.Sprintf(", drawn with --seed %d,", f.seed)
	}
	message := fmt.Sprintf("recounting %s will take about %s on %s", subject, words.Duration(a.Seconds), output.Plural(a.Threads, "thread"))
	if a.IsBound {
		message += " at most (only a bound: a cover with a structure is far quicker)"
	}
	printer.Warn(message)
}
