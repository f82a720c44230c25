package queens

import (
	"fmt"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/backtrack"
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
	algorithm := opts.Algorithm
	if algorithm == Auto {
		algorithm = fastest(board)
	}
	switch algorithm {
	case Bitmask:
		return engine{backtrack.Bitmask(board.grid()), Bitmask, kernel.Portable}, nil
	case Symmetry:
		return engine{backtrack.Symmetry(board.grid()), Symmetry, kernel.Portable}, nil
	}
	return engine{}, fmt.Errorf("this build has no %v algorithm", algorithm)
}

// fastest returns the algorithm that [Auto] stands for.
func fastest(board Board) Algorithm {
	if board.isOpen() {
		return Symmetry
	}
	return Bitmask
}
