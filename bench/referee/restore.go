// Package referee checks a count from its ledgers alone.
//
// [Restore] makes the job that a ledger describes, [Audit] recounts some of its
// units in another way, and [CheckTotal] tests its total against what is known
// without it. The package parallel/ledger reads and writes the files.
package referee

import (
	"cmp"
	"context"
	"fmt"

	"github.com/qtally/qtally/bench/referee/internal/recount"
	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/dlx"
	"github.com/qtally/qtally/parallel"
)

// Options say how a restored job counts. No subtotal depends on them, and the
// zero value is ready to use.
type Options struct {
	Algorithm string // a name that the job's solver knows; "" for auto
	Kernel    kernel.Level
	Threads   int
	Memory    int64

	// Cover has the choices that only exact cover has. The fields above take
	// the place of its own.
	Cover dlx.Options
}

// Restore makes the job of a description, whatever its problem, or says why this
// release cannot.
func Restore(ctx context.Context, d parallel.Description, opts Options) (*parallel.Job, error) {
	name := cmp.Or(opts.Algorithm, Auto)
	switch recount.Solver(d) {
	case "queens":
		algorithm, err := queens.ParseAlgorithm(name)
		if err != nil {
			return nil, err
		}
		return queens.RestoreJob(ctx, d, queens.Options{Algorithm: algorithm, Kernel: opts.Kernel, Threads: opts.Threads, Memory: opts.Memory})
	case "sudoku":
		algorithm, err := sudoku.ParseAlgorithm(name)
		if err != nil {
			return nil, err
		}
		return sudoku.RestoreJob(ctx, d, sudoku.Options{Algorithm: algorithm, Kernel: opts.Kernel, Threads: opts.Threads, Memory: opts.Memory})
	case "cover":
		algorithm, err := dlx.ParseAlgorithm(name)
		if err != nil {
			return nil, err
		}
		cover := opts.Cover
		cover.Algorithm = algorithm
		cover.Kernel = opts.Kernel
		cover.Threads = opts.Threads
		cover.Memory = opts.Memory
		return dlx.RestoreJob(ctx, d, cover)
	}
	return nil, fmt.Errorf("unknown problem %.40q: this release has queens, sudoku and cover", recount.Solver(d))
}
