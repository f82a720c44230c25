package main

import (
	"cmp"
	"fmt"
	"iter"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/jobs"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/cmd/internal/progress"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

// solverFlags are those that queens, sudoku and cover all have.
type solverFlags struct {
	cli.CountFlags
	cli.SearchFlags
	ledger jobs.Flags
	format string
}

// check takes the flags with which the command prints solutions.
func (f *solverFlags) check(cmd *cobra.Command, printing ...string) error {
	return cmp.Or(
		f.SearchFlags.Check(cmd),
		f.ledger.Check(cmd),
		cli.Excludes(cmd, "format", "json"),
		cli.Needs(cmd, "format", printing...),
	)
}

// A listing is what a solver tells, as it lists solutions, of how it finds them.
type listing struct {
	algorithm fmt.Stringer
	kernel    kernel.Level
	threads   int
	effort    parallel.Effort
}

// forEachSolution calls found with each solution, and shows progress. It returns
// their number, which is not exact if it reached the limit they were cut at.
func forEachSolution[S []int | []uint8](printer *cli.Printer, solutions iter.Seq2[S, error], limit uint64, how *listing, found func(S) error) (output.Count, error) {
	start := clock.Now()
	var listed progress.Batch
	defer printer.Progress.Follow("solution", &listed)()
	for solution, err := range solutions {
		if err == nil {
			err = found(solution)
		}
		if err != nil {
			return output.Count{}, err
		}
		listed.Done.Add(1)
	}
	n := listed.Done.Load()
	count := output.NewCount(new(big.Int).SetUint64(n), limit == 0 || n < limit, output.NewRun(how.algorithm, how.kernel, how.threads, start))
	count.Effort = output.NewEffort(how.effort)
	return count, nil
}
