package queens

import (
	"fmt"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/backtrack"
	"github.com/qtally/qtally/bitboard/queens/internal/color"
	"github.com/qtally/qtally/parallel"
)

// An engine is an algorithm set up to count all the solutions of one board.
type engine struct {
	job       *parallel.Job
	algorithm Algorithm
	kernel    kernel.Level
}

// newEngine takes options that are already resolved.
func newEngine(board Board, opts Options) (engine, error) {
	grid, algorithm := board.grid(), opts.Algorithm
	switch {
	case !grid.FitsRooks():
		algorithm = Bitmask // knows at once that there is nothing to count
	case algorithm == Auto:
		algorithm = fastest(grid)
	case algorithm == Symmetry && grid.Symmetries() == 1:
		algorithm = Bitmask // the same work without the overhead
	}
	switch algorithm {
	case Color:
		job, err := color.NewJob(color.Config{
			Open: grid.Rows(), Kernel: opts.Kernel, Threads: opts.Threads, Memory: opts.Memory, Guess: backtrack.Guesser(grid),
		})
		return engine{job, Color, opts.Kernel}, err
	case Bitmask:
		return engine{backtrack.Bitmask(grid), Bitmask, kernel.Portable}, nil
	case Symmetry:
		return engine{backtrack.Symmetry(grid), Symmetry, kernel.Portable}, nil
	}
	return engine{}, fmt.Errorf("this build has no %v algorithm", algorithm)
}

// fastest returns the algorithm that [Auto] stands for.
func fastest(grid backtrack.Grid) Algorithm {
	if backtrack.Effort(grid) > color.Overhead(grid.Rows()) {
		return Color
	}
	// Placing the border queens first costs more than one mirror saves.
	if grid.Symmetries() > 2 {
		return Symmetry
	}
	return Bitmask
}
