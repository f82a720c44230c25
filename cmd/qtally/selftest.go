package main

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/parallel/clock"
)

// A check tests one way of running a solver against known values.
type check struct {
	name string
	run  func(context.Context) error
}

// engineChecks returns a check for each algorithm of a command, and for each
// kernel of those that are vectorized.
func engineChecks[A comparable](command string, algorithms, vectorized []A, run func(context.Context, A, kernel.Level) error) (checks []check) {
	for _, algorithm := range algorithms {
		levels := []kernel.Level{kernel.Auto}
		if slices.Contains(vectorized, algorithm) {
			levels = kernel.Supported()
		}
		for _, level := range levels {
			name := fmt.Sprintf("%s --algo %v --kernel %v", command, algorithm, level)
			checks = append(checks, check{name, func(ctx context.Context) error { return run(ctx, algorithm, level) }})
		}
	}
	return checks
}

func newSelftestCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "selftest",
		Short: "Check every algorithm and kernel against known values",
		Long: `Check every algorithm, on every kernel that this processor has, against known values.
A failed check gives the exit status 1.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			checks := slices.Concat(queensChecks(), sudokuChecks(), coverChecks())
			return runChecks(cmd.Context(), cmd.OutOrStdout(), checks, asJSON)
		},
	}
	cli.JSONVar(cmd, &asJSON)
	return cmd
}

func runChecks(ctx context.Context, out io.Writer, checks []check, asJSON bool) error {
	failed := 0
	for _, c := range checks {
		start := clock.Now()
		err := c.run(ctx)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		result := checkResult{Check: c.name, OK: err == nil, Seconds: clock.Since(start).Seconds()}
		if err != nil {
			result.Error = err.Error()
			failed++
		}
		if err := output.Write(out, "", result, asJSON); err != nil {
			return err
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d checks failed: do not trust this build on this machine", failed, len(checks))
	}
	return nil
}

type checkResult struct {
	Check   string  `json:"check"`
	OK      bool    `json:"ok"`
	Error   string  `json:"error,omitempty"`
	Seconds float64 `json:"seconds"`
}

func (r checkResult) Text() string {
	if r.OK {
		return "ok    " + r.Check
	}
	return "FAIL  " + r.Check + ": " + r.Error
}
