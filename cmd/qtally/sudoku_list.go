package main

import (
	"cmp"
	"context"
	"math/big"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

// each does some work on one puzzle after the other.
func (t *sudokuTask) each(ctx context.Context, work func(context.Context, int, *sudoku.Record) error) error {
	for record, err := range t.input.records(ctx, true) {
		if err != nil {
			return err
		}
		index := t.records
		if index > 0 && t.flags.List && t.flags.format == formatLine && !t.flags.JSON {
			t.page.text = append(t.page.text, '\n')
		}
		if record.Err == nil {
			record.Err = t.opts.Algorithm.Check(record.Puzzle)
		}
		if record.Err == nil {
			t.explain(&record)
			err = t.inTime(ctx, func(ctx context.Context) error { return work(ctx, index, &record) })
		}
		if err == sudoku.ErrTimeout {
			record.Err, err = err, nil
		}
		if record.Err != nil {
			err = t.fail(index, &record)
		}
		err = cmp.Or(err, t.page.send())
		if err != nil {
			return err
		}
		t.answered(1)
	}
	return nil
}

// inTime applies --timeout-each.
func (t *sudokuTask) inTime(ctx context.Context, work func(context.Context) error) error {
	if t.flags.timeoutEach == 0 {
		return work(ctx)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, t.flags.timeoutEach, sudoku.ErrTimeout)
	defer cancel()
	return work(ctx)
}

func (t *sudokuTask) list(ctx context.Context, index int, record *sudoku.Record) error {
	grid := t.grid(index, &record.Puzzle, nil)
	subject := t.identify(index, record)
	how := listing{algorithm: sudoku.Auto, threads: 1}
	t.opts.Listing = func(a sudoku.Algorithm, l kernel.Level) { how.algorithm, how.kernel = a, l }
	t.opts.Listed = func(e parallel.Effort, _ int) { how.effort = e }
	count, err := forEachSolution(t.printer, sudoku.Solutions(ctx, record.Puzzle, t.opts), t.opts.Limit, &how, func(solution []uint8) (err error) {
		grid.Solution = solution
		if t.flags.JSON {
			err = t.page.addJSON(struct {
				sudokuPuzzle
				Solution string `json:"solution"`
			}{subject, string(grid.AppendLine(nil))})
		} else {
			err = t.page.addSolution(&grid)
		}
		return cmp.Or(err, t.page.send())
	})
	if err == nil {
		t.printer.Stats(whereIs(record), count.Stats())
	}
	return err
}

func (t *sudokuTask) estimate(ctx context.Context, index int, record *sudoku.Record) error {
	start := clock.Now()
	opts := sudoku.EstimateOptions{Options: t.opts, Samples: t.flags.Samples, Seed: t.flags.Seed}
	opts.Progress = t.printer.Progress.Job("")
	prediction, err := sudoku.Estimate(ctx, record.Puzzle, opts)
	if err != nil {
		return err
	}
	run := output.NewRun(prediction.Algorithm, prediction.Kernel, prediction.Threads, start)
	if record.Puzzle.Obstacle() != "" {
		prediction.Known = new(big.Int)
	}
	estimate := output.NewEstimate(prediction.Estimate, t.flags.Seed, run)
	return t.printer.Print("", struct {
		sudokuSubject
		output.Estimate
		Puzzle string `json:"puzzle"`
	}{newSudokuSubject(index, record), estimate, t.line(index, &record.Puzzle)})
}
