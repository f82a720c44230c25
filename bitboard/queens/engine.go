package queens

import (
	"errors"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/backtrack"
	"github.com/qtally/qtally/bitboard/queens/internal/color"
	"github.com/qtally/qtally/bitboard/queens/internal/large"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
	"github.com/qtally/qtally/parallel"
)

// An engine is an algorithm set up to count all the solutions of one board.
type engine struct {
	job       *parallel.Job
	algorithm Algorithm
	kernel    kernel.Level
	memory    int64 // the bytes that the whole process would use, or 0 if not known
}

// newEngine takes resolved options, and Color, Bitmask or Symmetry as [choose] returned it.
func newEngine(board Board, algorithm Algorithm, opts Options) (engine, error) {
	e := engine{algorithm: algorithm, kernel: kernel.Portable}
	switch {
	case board.isLarge():
		e.job = large.NewJob(board.openSquares())
	case algorithm == Color:
		job, memory, err := color.NewJob(colorConfig(board, terms.VersionFor(board.grid().Rows()), opts))
		if mustFallBack(err, opts) {
			return newEngine(board, backtracker(board.grid()), opts)
		}
		return engine{job: job, algorithm: Color, kernel: opts.Kernel, memory: memory}, err
	case algorithm == Symmetry:
		e.job = backtrack.Symmetry(board.grid())
	default:
		e.job = backtrack.Bitmask(board.grid())
	}
	return e, nil
}

func colorConfig(board Board, plan terms.Version, opts Options) color.Config {
	grid := board.grid()
	return color.Config{
		Open: grid.Rows(), Plan: plan, Kernel: opts.Kernel, Threads: opts.Threads, Memory: opts.Memory, Guess: backtrack.CountSampler(grid),
	}
}

// mustFallBack reports whether Auto has met a budget that is too small for Color.
func mustFallBack(err error, opts Options) bool {
	return opts.Algorithm == Auto && errors.Is(err, color.ErrMemory)
}
