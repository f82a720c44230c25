package choose

import (
	"context"
	"math/big"

	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
	"github.com/qtally/qtally/bitboard/sudoku/internal/split"
	"github.com/qtally/qtally/parallel"
)

// maxShareThreads keeps a ledger's count within 256 MiB, although each of its
// threads may list the deals for itself.
const maxShareThreads = 16

// NewJob returns the job that counts the units of a ledger, whose plan has the
// given description.
func NewJob(plan *split.Plan, d parallel.Description, opts Options) *parallel.Job {
	p := plan.Puzzle()
	algorithm := opts.Algorithm.forPuzzle(p)
	if algorithm == Auto && p.IsNine() {
		algorithm = opts.finisher(p)
	}
	if algorithm != Bulk {
		opts.Threads = opts.ThreadsFor(p)
	}
	spec := plan.Sum(func() split.Counter {
		if algorithm == Bulk || algorithm == Templates {
			// Their routes would split each piece again, and set up their tables anew.
			return opts.newPieceCounter(algorithm, new(tally))
		}
		return func(ctx context.Context, piece *grid.Puzzle, _ uint64) (*big.Int, error) {
			result, err := Count(ctx, piece, opts.forOneThread())
			return result.BigCount(), err
		}
	}).Spec()
	spec.MaxThreads = opts.Threads
	if shares := plan.Shares(); shares != nil && algorithm == Bulk {
		spec = opts.shareSpec(p, shares)
	}
	spec.Description = d
	spec.Algorithm, spec.Kernel = Names[algorithm], opts.kernelOf(algorithm).String()
	return parallel.NewJob(spec)
}

// shareSpec returns the job in which Bulk counts the shares of a ledger. Those are
// few, so each gets several threads if there are enough.
func (o *Options) shareSpec(p *grid.Puzzle, shares []bulk.Share) parallel.Spec {
	puzzle := p.Nine()
	threads := min(o.AffordableThreads(), maxShareThreads)
	workers := min(threads, len(shares))
	return parallel.Spec{Units: len(shares), MaxThreads: workers, NewWorker: func() parallel.Worker {
		c := &bulk.Counter{Kernel: o.Kernel, Memory: o.tableBytes(workers)}
		return func(ctx context.Context, unit, _ int) (*big.Int, error) {
			c.Share = &shares[unit]
			return countOnThreads(ctx, c, &puzzle, threads/workers)
		}
	}}
}

func countOnThreads(ctx context.Context, c *bulk.Counter, puzzle *nine.Candidates, threads int) (*big.Int, error) {
	if threads > 1 {
		sum, err := c.Divide(ctx, puzzle, 0, threads)
		if err != nil {
			return nil, err
		}
		if sum != nil {
			result, err := sum.Run(ctx, 0, parallel.Options{Threads: threads})
			return result.Count, err
		}
	}
	return c.Count(ctx, puzzle, 0, 0)
}
