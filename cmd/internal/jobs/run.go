package jobs

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/cmd/internal/problem"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
	"github.com/qtally/qtally/parallel/ledger"
)

// A Run takes one problem through a ledger to its printed total.
type Run struct {
	Engine Engine

	// Finish counts what the ledger lacks. Unless it is replaced, this process does.
	Finish func(context.Context, *ledger.Ledger) (Total, error)

	flags   Flags
	printer *cli.Printer
}

// A Total is the sum of a finished ledger, and what counted it.
type Total struct {
	Count *big.Int
	output.Run
	Workers *int // nil except in a cluster

	start time.Time
}

// NewRun returns a run that counts in this process.
func (f Flags) NewRun(printer *cli.Printer, count *cli.CountFlags) *Run {
	r := &Run{Engine: NewEngine(count), flags: f, printer: printer}
	r.Finish = r.finishHere
	return r
}

// Queens counts the board of a command line.
func (r *Run) Queens(ctx context.Context, flags *problem.BoardFlags, args []string) error {
	board, err := flags.Board(args)
	if err != nil {
		return err
	}
	total, err := r.count(ctx, board.Obstacle(), func() (*parallel.Job, error) { return r.Engine.queens(ctx, board) })
	if err != nil {
		return err
	}
	var unique queens.Result
	if flags.Unique {
		unique, err = queens.UniqueResult(ctx, board.N, total.Count, queens.Options{Threads: r.Engine.Threads, Progress: r.printer.Progress.Job("")})
		if err != nil {
			return err
		}
		total.Count = unique.Count
	}
	return r.printer.Print("", struct {
		output.Board
		ledgerCount
		output.Turns
	}{flags.Subject(board), r.result(total), output.NewTurns(unique)})
}

// Sudoku counts the puzzle of a command line.
func (r *Run) Sudoku(ctx context.Context, flags *problem.SudokuFlags, args []string) error {
	puzzle, err := flags.Puzzle(ctx, args)
	if err != nil {
		return err
	}
	total, err := r.count(ctx, flags.Obstacle(puzzle), func() (*parallel.Job, error) { return r.Engine.sudoku(ctx, puzzle) })
	if err != nil {
		return err
	}
	return r.printer.Print("", struct {
		output.Layout
		ledgerCount
		Puzzle string `json:"puzzle"`
	}{output.NewLayout(&puzzle), r.result(total), output.Clues(&puzzle, nil)})
}

// Cover counts the exact cover in a file.
func (r *Run) Cover(ctx context.Context, path string) error {
	p, _, err := problem.Cover(ctx, path, r.Engine.Memory, r.printer.Warn)
	if err != nil {
		return err
	}
	total, err := r.count(ctx, p.Obstacle(), func() (*parallel.Job, error) { return r.Engine.cover(ctx, p) })
	if err != nil {
		return err
	}
	return r.printer.Print("", struct {
		output.Cover
		ledgerCount
	}{output.NewCover(p), r.result(total)})
}

// count plans a job and finishes its ledger. The total stands only once the file
// is synced and the total has passed its check.
func (r *Run) count(ctx context.Context, obstacle string, plan func() (*parallel.Job, error)) (Total, error) {
	r.printer.Explain("", obstacle)
	start := clock.Now() // as for any count, once the problem is read
	job, err := plan()
	if err != nil {
		return Total{}, err
	}
	l, err := r.Engine.open(ctx, r.flags.Checkpoint, job, r.flags.Options, r.printer.Warn)
	if err != nil {
		return Total{}, err
	}
	defer l.Close()
	total, err := r.Finish(ctx, l)
	total.start = start
	err = cmp.Or(err, l.Close())
	if err == nil && r.flags.Shard.Count <= 1 {
		_, err = CheckTotal(ctx, l.Description(), total.Count, r.printer.Warn)
	}
	return total, err
}

func (r *Run) finishHere(ctx context.Context, l *ledger.Ledger) (Total, error) {
	result, err := l.Run(ctx, parallel.Options{Threads: r.Engine.Threads, Progress: r.printer.Progress.Job("")})
	spec := l.Job().Spec()
	return Total{Count: result.Count, Run: output.Run{Algo: spec.Algorithm, Kernel: spec.Kernel, Threads: result.Threads}}, err
}

func (r *Run) result(total Total) ledgerCount {
	total.Seconds = clock.Since(total.start).Seconds()
	isWhole := r.flags.Shard == ledger.Shard{}
	c := ledgerCount{Count: output.NewCount(total.Count, isWhole, total.Run), Workers: total.Workers}
	if !isWhole {
		c.Shard = r.flags.Shard.String()
	}
	return c
}

// A ledgerCount is the total of a job, or the subtotal of a shard.
type ledgerCount struct {
	output.Count
	Shard   string `json:"shard,omitempty"`
	Workers *int   `json:"workers,omitempty"`
}

func (c ledgerCount) Text() string {
	if c.Shard == "" {
		return c.Count.Text()
	}
	return fmt.Sprint("partial ", c.Shard, " ", c.Count.Count)
}

func (c ledgerCount) Stats() string {
	if c.Workers != nil {
		return c.Count.Stats() + " on " + output.Plural(*c.Workers, "worker")
	}
	return c.Text() + " " + c.Run.Stats()
}
