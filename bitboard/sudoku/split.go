package sudoku

import (
	"context"
	"errors"
	"math/big"
	"sync"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
	"github.com/qtally/qtally/bitboard/sudoku/internal/lanes"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
	"github.com/qtally/qtally/bitboard/sudoku/internal/split"
	"github.com/qtally/qtally/parallel"
)

// A splitCount is one large 9x9 count, as a job for all threads.
type splitCount struct {
	job       *parallel.Job
	opts      Options
	algorithm Algorithm
	kernel    kernel.Level

	mu      sync.Mutex
	wanted  uint64 // how many solutions are missing from the limit, at most
	nodes   uint64
	threads int
}

// A pieceCounter counts the solutions of a piece up to a limit, or all for 0.
// A piece is a puzzle, or a unit's number. The count is valid until the next call.
type pieceCounter[Piece int | *nine.Candidates] func(ctx context.Context, piece Piece, limit uint64) (count *big.Int, nodes uint64, err error)

// errLimit stops a job that has found enough.
var errLimit = errors.New("the limit is reached")

func newSplitCount(p *Puzzle, opts Options) *splitCount {
	c := &splitCount{opts: opts, algorithm: opts.Algorithm, kernel: kernel.Portable, wanted: opts.Limit}
	engine, newCounter := split.Band(), newBandCounter
	switch opts.Algorithm {
	case Band:
	case Lanes:
		c.kernel, newCounter = opts.Kernel, c.newLaneCounter
	default:
		c.opts.Threads = opts.affordableThreads()
		c.algorithm, engine, newCounter = Bulk, split.Bulk(c.opts.memoryPerThread()), c.newBulkCounter
	}
	engine.NewCounter = func() split.Counter { return tallied(c, newCounter()) }
	candidates := p.nineCandidates()
	c.job = split.NewJob(&candidates, split.NewPlan(&candidates), engine)
	return c
}

// newSharedCount returns a count by [Bulk] whose threads share their tables, or
// nil if the puzzle needs a plan of pieces. It cannot make estimates.
func newSharedCount(ctx context.Context, p *Puzzle, opts Options) (*splitCount, error) {
	if opts.Algorithm == Band || opts.Algorithm == Lanes {
		return nil, nil
	}
	shared, err := bulk.Share(ctx, new(p.nineCandidates()), opts.Memory/4)
	if shared == nil {
		return nil, err
	}
	opts.Threads = opts.affordableThreads()
	c := &splitCount{opts: opts, algorithm: Bulk, kernel: kernel.Portable, wanted: opts.Limit}
	c.job = parallel.NewJob(parallel.Spec{Units: shared.Units(), NewWorker: func() parallel.Worker {
		counter := shared.NewCounter()
		count := tallied(c, func(ctx context.Context, unit int, limit uint64) (*big.Int, uint64, error) {
			n, err := counter(ctx, unit, limit)
			return n, 0, err
		})
		return func(ctx context.Context, unit, _ int) (*big.Int, error) { return count(ctx, unit) }
	}})
	return c, nil
}

// countSplit counts a 9x9 puzzle on all threads.
func countSplit(ctx context.Context, a *Answer, opts Options) error {
	c, err := newSharedCount(ctx, &a.Puzzle, opts)
	if err != nil {
		return err
	}
	if c == nil {
		c = newSplitCount(&a.Puzzle, opts)
	}
	return c.run(ctx, a)
}

func (c *splitCount) run(ctx context.Context, a *Answer) error {
	result, err := c.job.Run(ctx, parallel.Options{Threads: c.opts.Threads, Progress: c.opts.Progress})
	switch {
	case errors.Is(err, errLimit):
		a.setCount(c.opts.Limit, c.opts.Limit)
	case err != nil:
		return err
	default:
		a.setBigCount(result.Count, c.opts.Limit)
	}
	a.Nodes, a.Algorithm, a.Kernel, a.Threads = c.nodes, c.algorithm, c.kernel, c.threads
	return nil
}

// tallied makes a thread's counter add up its nodes, and stop at the limit.
func tallied[Piece int | *nine.Candidates](c *splitCount, counter pieceCounter[Piece]) func(context.Context, Piece) (*big.Int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.threads++
	return func(ctx context.Context, piece Piece) (*big.Int, error) {
		c.mu.Lock()
		wanted := c.wanted
		c.mu.Unlock()
		count, nodes, err := counter(ctx, piece, wanted)
		c.mu.Lock()
		defer c.mu.Unlock()
		c.nodes += nodes
		if err != nil || wanted == 0 {
			return count, err
		}
		if count.Uint64() >= c.wanted {
			return nil, errLimit
		}
		c.wanted -= count.Uint64()
		return count, nil
	}
}

func newBandCounter() pieceCounter[*nine.Candidates] {
	var count big.Int
	var solver band.Solver
	return func(ctx context.Context, piece *nine.Candidates, limit uint64) (*big.Int, uint64, error) {
		solver.Nodes = 0
		n, err := solver.Count(ctx, piece, limit, nil)
		return count.SetUint64(n), solver.Nodes, err
	}
}

func (c *splitCount) newLaneCounter() pieceCounter[*nine.Candidates] {
	var count big.Int
	solver, counts := lanes.New(c.kernel), make([]uint64, 1)
	return func(ctx context.Context, piece *nine.Candidates, limit uint64) (*big.Int, uint64, error) {
		before := solver.Nodes()
		err := solver.CountCandidates(ctx, []nine.Candidates{*piece}, lanes.Batch{Limit: limit, Counts: counts})
		return count.SetUint64(counts[0]), solver.Nodes() - before, err
	}
}

func (c *splitCount) newBulkCounter() pieceCounter[*nine.Candidates] {
	counter := bulk.Counter{Memory: c.opts.memoryPerThread()}
	return func(ctx context.Context, piece *nine.Candidates, limit uint64) (*big.Int, uint64, error) {
		count, err := counter.Count(ctx, piece, limit)
		return count, 0, err
	}
}
