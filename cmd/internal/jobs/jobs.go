// Package jobs turns problems and stored descriptions into jobs, and keeps them
// in ledgers, for every command that takes part in a long run.
package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/qtally/qtally/bench/referee"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/dlx"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/ledger"
)

// An Engine says how this process counts. The zero value is ready to use.
type Engine referee.Options

// NewEngine returns the engine that a command line asks for.
func NewEngine(flags *cli.CountFlags) Engine {
	return Engine{Algorithm: flags.Algo, Kernel: flags.Kernel, Threads: flags.Threads, Memory: flags.Memory}
}

// queens plans the count of a board.
func (e Engine) queens(ctx context.Context, board queens.Board) (*parallel.Job, error) {
	algorithm, err := queens.ParseAlgorithm(cmp.Or(e.Algorithm, "auto"))
	if err != nil {
		return nil, err
	}
	return queens.NewJob(ctx, board, queens.Options{Algorithm: algorithm, Kernel: e.Kernel, Threads: e.Threads, Memory: e.Memory})
}

// sudoku plans the count of a puzzle.
func (e Engine) sudoku(ctx context.Context, puzzle sudoku.Puzzle) (*parallel.Job, error) {
	algorithm, err := sudoku.ParseAlgorithm(cmp.Or(e.Algorithm, "auto"))
	if err != nil {
		return nil, err
	}
	return sudoku.NewJob(ctx, puzzle, sudoku.Options{Algorithm: algorithm, Kernel: e.Kernel, Threads: e.Threads, Memory: e.Memory})
}

// cover plans the count of an exact-cover problem.
func (e Engine) cover(ctx context.Context, problem *dlx.Problem) (*parallel.Job, error) {
	algorithm, err := dlx.ParseAlgorithm(cmp.Or(e.Algorithm, "auto"))
	if err != nil {
		return nil, err
	}
	opts := e.Cover
	opts.Algorithm = algorithm
	opts.Kernel = e.Kernel
	opts.Threads = e.Threads
	opts.Memory = e.Memory
	return dlx.NewJob(ctx, problem, opts)
}

// Restore makes the job of a description, or says why this release cannot.
func (e Engine) Restore(ctx context.Context, d parallel.Description) (*parallel.Job, error) {
	return referee.Restore(ctx, d, referee.Options(e))
}

// CheckTotal tests the total of a whole job, and warns if it differs from a value
// that is only claimed.
func CheckTotal(ctx context.Context, d parallel.Description, total *big.Int, warn func(string)) ([]referee.Check, error) {
	checks, err := referee.CheckTotal(ctx, d, total)
	if errors.Is(err, referee.ErrWrongTotal) {
		return checks, fmt.Errorf("%w; a subtotal must be wrong, so look for it with 'qtally audit'", err)
	}
	for _, check := range checks {
		if !check.Passed {
			warn(fmt.Sprintf("warning: the total differs from %v, which is claimed by %s but is not confirmed; check it with 'qtally audit'",
				check.Value, check.Source))
		}
	}
	return checks, err
}

// open starts or resumes the ledger of a job, and warns of any damage. The job
// to count is the ledger's own, which has the plan of its header.
func (e Engine) open(ctx context.Context, path string, job *parallel.Job, opts ledger.Options, warn func(string)) (*ledger.Ledger, error) {
	opts.ReadOptions = Warnings(warn)
	opts.Restore = func(d parallel.Description) (*parallel.Job, error) { return e.Restore(ctx, d) }
	return ledger.Open(ctx, path, job, opts)
}

// Warnings returns the options that report the first damaged lines of ledgers.
func Warnings(warn func(string)) ledger.ReadOptions {
	const most = 10
	seen := 0
	return ledger.ReadOptions{Damaged: func(path string, line int) {
		seen++
		if seen <= most {
			warn(fmt.Sprintf("%s: line %d: left out a damaged record", path, line))
		} else if seen == most+1 {
			warn(fmt.Sprintf("%s: line %d: left out a damaged record; any others are not listed", path, line))
		}
	}}
}
