package choose

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/prune"
	"github.com/qtally/qtally/bitboard/sudoku/internal/split"
	"github.com/qtally/qtally/bitboard/sudoku/internal/templates"
	"github.com/qtally/qtally/bitboard/sudoku/internal/units"
	"github.com/qtally/qtally/parallel"
)

const (
	// learnUnits is enough to balance uneven pieces among threads. Each costs Learn
	// a fresh start.
	learnUnits = 512

	// A sample from a plan counts about this many solutions, by the kind of engine.
	searchedPerSample = 1 << 11
	joinedPerSample   = 1 << 32
)

// runOnAllThreads has an engine count as far as the limit.
func (c *Counter) runOnAllThreads(ctx context.Context, t *Task, engine Algorithm) error {
	opts := &c.opts
	switch {
	case engine == DLX: // these two run their own threads
		return c.byDLX(ctx, t, opts.forDLX())
	case engine == namedTextbook:
		return c.byTextbook(ctx, t, parallel.TreeOptions{Threads: opts.Threads, Progress: opts.Progress, Limit: opts.Limit})
	case engine == Templates && opts.Solve && len(t.Solution) == 0: // its units only count
		if err := c.byTemplates(ctx, t, 1); err != nil || t.isSettled(opts.Limit) {
			return err
		}
	}
	var found tally
	sum, err := opts.divide(ctx, &t.Puzzle, engine, &found)
	if err != nil {
		return err
	}
	result, err := sum.Run(ctx, opts.Limit, parallel.Options{Threads: opts.Threads, Progress: opts.Progress})
	if err != nil {
		return err
	}
	if solution := found.solution.Load(); solution != nil {
		c.keep(t, *solution)
	}
	if engine != Bulk {
		t.Nodes = found.nodes.Load()
	}
	t.setBigCount(result.Count, opts.Limit)
	t.Kernel, t.Threads = opts.kernelOf(engine), result.Threads
	return nil
}

// A tally gathers, from all threads, what the units of a sum find beside their counts.
type tally struct {
	nodes      atomic.Uint64
	solution   atomic.Pointer[[]uint8]
	unfinished atomic.Bool // a piece was cut short
}

func (t *tally) add(piece *Result) {
	t.nodes.Add(piece.Nodes)
	if len(piece.Solution) != 0 {
		t.solution.CompareAndSwap(nil, new(slices.Clone(piece.Solution)))
	}
	if !piece.Exact {
		t.unfinished.Store(true)
	}
}

// divide cuts a count into units, for the threads that the memory affords an engine.
// The units of an engine's own sum cost no more than the whole, so it takes those if it can.
func (o Options) divide(ctx context.Context, p *grid.Puzzle, engine Algorithm, found *tally) (sum *units.Sum, err error) {
	o.Threads = o.engineThreads(engine, p)
	switch engine {
	case Templates:
		sum, err = templates.Divide(ctx, o.Kernel, p, &found.nodes)
	case Bulk:
		c := &bulk.Counter{Kernel: o.Kernel, Memory: o.tableBytes(1)}
		sum, err = c.Divide(ctx, new(p.Nine()), o.Limit, o.Threads)
	}
	if sum == nil && err == nil {
		sum, err = o.divideIntoPieces(ctx, p, engine, found)
	}
	if err != nil {
		return nil, err
	}
	sum.MaxThreads = min(cmp.Or(sum.MaxThreads, o.Threads), o.Threads)
	return sum, nil
}

// divideIntoPieces returns the sum of a plan. Only that of a 9x9 engine can be sampled.
func (o *Options) divideIntoPieces(ctx context.Context, p *grid.Puzzle, engine Algorithm, found *tally) (*units.Sum, error) {
	plan, err := planFor(ctx, p, engine)
	if err != nil {
		return nil, err
	}
	perSample := float64(searchedPerSample)
	if engine == Bulk {
		perSample = joinedPerSample
	}
	sum := plan.Sum(func() split.Counter { return o.newPieceCounter(engine, found) })
	sum.NewSampler = func() parallel.Sampler { return plan.NewSampler(perSample, o.newPieceCounter(engine, found)) }
	return sum, nil
}

// planFor cuts a puzzle into pieces for an engine.
func planFor(ctx context.Context, p *grid.Puzzle, engine Algorithm) (*split.Plan, error) {
	if engine != Learn {
		return split.NewPlan(ctx, p)
	}
	// A plan infers nothing, so without pruning its choices would go on singles.
	var pruned prune.Grid
	if pruned.Load(p) {
		p = p.WithOnly(pruned.Digits)
	}
	return split.TwinsFirst(ctx, p, learnUnits)
}

// newPieceCounter returns a counter for one of the threads, which runs an engine
// without bounds. It adds each piece to the tally, also one that was cut short.
func (o *Options) newPieceCounter(engine Algorithm, found *tally) split.Counter {
	c, t := NewCounter(o.forOneThread()), new(Task)
	return func(ctx context.Context, piece *grid.Puzzle, limit uint64) (*big.Int, error) {
		t.Reset(piece)
		err := c.run(ctx, t, step{engine: engine}, limit)
		found.add(&t.Result)
		return t.BigCount(), err
	}
}
