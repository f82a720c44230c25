package color

import (
	"context"
	"math/big"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/parallel"
)

// A Config describes a count.
type Config struct {
	// Open has a word for each row, with bit c set if a queen may stand in
	// column c. Its length is n, at most 32.
	Open []uint32
	// Kernel is a level that this machine can run.
	Kernel kernel.Level
	// Threads is how many threads the memory must serve; zero means GOMAXPROCS.
	Threads int
	// Memory is the budget for the whole process, in bytes.
	Memory int64
}

// NewJob returns the job that counts the solutions of a board.
func NewJob(config Config) (*parallel.Job, error) {
	p := newPlan(newSymmetry(config.Open))
	e := &engine{symmetry: p.symmetry, kernels: kernelsFor(config.Kernel), cache: newCache(config.Memory / 2)}
	return parallel.NewJob(parallel.Spec{
		Units: len(p.units),
		Parts: p.partCount,
		NewWorker: func() parallel.Worker {
			w := e.newWorker()
			return func(ctx context.Context, unit, part int) (*big.Int, error) {
				var total uint128
				for c, rows := range p.rowSets(unit, part) {
					if err := w.countRowSet(ctx, &total, c, rows); err != nil {
						return nil, err
					}
				}
				return total.big(), nil
			}
		},
	}), nil
}
