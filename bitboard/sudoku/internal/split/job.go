package split

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
	"github.com/qtally/qtally/parallel"
)

// A Counter counts all solutions of a puzzle. Its result is only read, and not
// after its next call.
type Counter func(ctx context.Context, puzzle *nine.Candidates) (*big.Int, error)

// An Engine is a way to count units.
type Engine struct {
	// NewCounter is called once for each thread.
	NewCounter func() Counter

	// sampleSize returns how many solutions a sample should count to time the
	// engine. Nil means visitedPerSample.
	sampleSize func(*band.Grid) float64
}

// Band returns the engine that visits every solution with a [band.Solver].
func Band() Engine {
	return Engine{NewCounter: func() Counter {
		var solver band.Solver
		var count big.Int
		return func(ctx context.Context, puzzle *nine.Candidates) (*big.Int, error) {
			n, err := solver.Count(ctx, puzzle, 0, nil)
			return count.SetUint64(n), err
		}
	}}
}

// Bulk returns the engine that uses a [bulk.Counter], with at most
// memoryPerThread bytes of tables unless that is 0.
func Bulk(memoryPerThread int64) Engine {
	return Engine{
		NewCounter: func() Counter {
			counter := bulk.Counter{Memory: memoryPerThread}
			return func(ctx context.Context, puzzle *nine.Candidates) (*big.Int, error) {
				return counter.Count(ctx, puzzle, 0)
			}
		},
		sampleSize: func(g *band.Grid) float64 {
			if bulk.HasLoneChute(g) {
				return math.Inf(1)
			}
			return joinedPerSample
		},
	}
}

// Validate checks that the choices and weights of a stored plan are in range.
func (p Plan) Validate() error {
	for i, unit := range p {
		if !(unit.Weight > 0) || math.IsInf(unit.Weight, 0) {
			return fmt.Errorf("unit %d has weight %v: want a positive number", i, unit.Weight)
		}
		for _, choice := range unit.Prefix {
			if choice.Cell > 80 || choice.Digit < 1 || choice.Digit > 9 {
				return fmt.Errorf("unit %d puts digit %d in cell %d: want a digit from 1 to 9 and a cell from 0 to 80", i, choice.Digit, choice.Cell)
			}
		}
	}
	return nil
}

// NewJob returns the job that counts the units of a valid plan for the puzzle.
// Its estimates follow random paths, and do not depend on the plan.
func NewJob(puzzle *nine.Candidates, plan Plan, engine Engine) *parallel.Job {
	given := *puzzle
	return parallel.NewJob(parallel.Spec{
		Units:      len(plan),
		Weight:     func(unit int) float64 { return plan[unit].Weight },
		NewSampler: func() parallel.Sampler { return newSampler(&given, engine).draw },
		NewWorker: func() parallel.Worker {
			count := engine.NewCounter()
			return func(ctx context.Context, unit, _ int) (*big.Int, error) {
				piece, factor := given, big.NewInt(1)
				for _, choice := range plan[unit].Prefix {
					factor.Mul(factor, big.NewInt(int64(choice.apply(&piece))))
				}
				n, err := count(ctx, &piece)
				if err != nil {
					return nil, err
				}
				return factor.Mul(factor, n), nil
			}
		},
	})
}
