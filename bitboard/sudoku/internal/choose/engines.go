package choose

import (
	"cmp"
	"context"

	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
	"github.com/qtally/qtally/bitboard/sudoku/internal/cover"
	"github.com/qtally/qtally/bitboard/sudoku/internal/lanes"
	"github.com/qtally/qtally/bitboard/sudoku/internal/learn"
	"github.com/qtally/qtally/bitboard/sudoku/internal/templates"
	"github.com/qtally/qtally/dlx"
	"github.com/qtally/qtally/parallel"
)

// run has a step's engine count on the calling goroutine, as far as most
// solutions unless that is 0.
func (c *Counter) run(ctx context.Context, t *Task, s step, most uint64) error {
	switch s.engine {
	case Band:
		return c.byBand(ctx, t, most, s.nodes)
	case Lanes:
		return c.byLanes(ctx, t, most, s.nodes)
	case Bulk:
		return c.byBulk(ctx, t, most, s)
	case Learn:
		return c.byLearn(ctx, t, most)
	case Templates:
		return c.byTemplates(ctx, t, most)
	case DLX:
		opts := c.opts.forDLX()
		opts.Threads, opts.Progress = 1, nil
		opts.Limit = most
		return c.byDLX(ctx, t, opts)
	case namedTextbook:
		return c.byTextbook(ctx, t, parallel.TreeOptions{Threads: 1, Limit: most})
	}
	if !c.pruner.Load(&t.Puzzle) {
		t.setCount(0, most)
	}
	return nil
}

func (c *Counter) byBand(ctx context.Context, t *Task, most, maxNodes uint64) error {
	c.candidates[0] = t.Puzzle.Nine()
	c.band.Nodes, c.band.MaxNodes = 0, maxNodes
	found, err := c.band.Count(ctx, &c.candidates[0], most, &c.solution[0])
	if found != 0 {
		c.keep(t, c.solution[0][:])
	}
	t.Nodes = c.band.Nodes
	if err != nil {
		t.Count = max(t.Count, found)
		return err
	}
	t.setCount(found, most)
	return nil
}

func (c *Counter) byLanes(ctx context.Context, t *Task, most, maxNodes uint64) error {
	c.candidates[0] = t.Puzzle.Nine()
	err := c.laneSolver().CountCandidates(ctx, c.candidates[:], lanes.Batch{
		Limit: most, MaxNodes: maxNodes, Counts: c.count[:], Solutions: c.solution[:],
	})
	t.Nodes, t.Kernel = c.lanes.Nodes(0), c.opts.Kernel
	if err != nil || c.count[0] == lanes.Unfinished {
		return err
	}
	if c.count[0] != 0 {
		c.keep(t, c.solution[0][:])
	}
	t.setCount(c.count[0], most)
	return nil
}

func (c *Counter) laneSolver() *lanes.Solver {
	if c.lanes == nil {
		c.lanes = lanes.New(c.opts.Kernel)
	}
	return c.lanes
}

func (c *Counter) byBulk(ctx context.Context, t *Task, most uint64, s step) error {
	// Counting in bulk starts with a search, which settles a small count. It is
	// made here for the sake of its nodes and its solution.
	if t.Count < bulk.Threshold {
		err := c.byBand(ctx, t, min(cmp.Or(most, bulk.Threshold), bulk.Threshold), s.nodes)
		if err != nil || t.isSettled(most) {
			return err
		}
	}
	if c.bulk == nil {
		c.bulk = &bulk.Counter{Kernel: c.opts.Kernel, Memory: c.opts.tableBytes(c.opts.Threads)}
	}
	c.bulk.MaxTime = c.opts.timeFor(s)
	c.candidates[0] = t.Puzzle.Nine()
	count, err := c.bulk.Count(ctx, &c.candidates[0], t.Count, most)
	t.Nodes, t.Kernel = 0, c.opts.Kernel
	if err == nil {
		t.setBigCount(count, most)
	}
	return err
}

func (c *Counter) byTemplates(ctx context.Context, t *Task, most uint64) error {
	if c.templates == nil {
		c.templates = templates.New(c.opts.Kernel)
	}
	var solution []uint8
	if c.opts.Solve {
		solution = c.solution[0][:t.Puzzle.Size()*t.Puzzle.Size()]
	}
	count, err := c.templates.Count(ctx, &t.Puzzle, most, solution)
	if err != nil {
		return err
	}
	if count.Sign() != 0 {
		c.keep(t, solution)
	}
	t.setBigCount(count, most)
	t.Nodes, t.Kernel = c.templates.Nodes(), c.opts.Kernel
	return nil
}

func (c *Counter) byLearn(ctx context.Context, t *Task, most uint64) error {
	threads := c.opts.ThreadsFor(&t.Puzzle)
	c.learner.Memory = c.opts.tableBytes(threads)
	if threads < c.opts.Threads {
		defer func() { c.learner = learn.Solver{} }() // not every counter may keep so much
	}
	var found uint64
	err := c.learner.Search(ctx, &t.Puzzle, func(solution []uint8) bool {
		c.keep(t, solution)
		found++
		return found != most
	})
	t.Nodes = c.learner.Nodes()
	if err == nil {
		t.setCount(found, most)
	}
	return err
}

func (c *Counter) byDLX(ctx context.Context, t *Task, opts dlx.Options) error {
	r, err := cover.Count(ctx, &t.Puzzle, opts)
	if err == nil && c.opts.Solve && len(t.Solution) == 0 && r.Count.Sign() != 0 {
		err = cover.Each(ctx, &t.Puzzle, opts, func(solution []uint8) bool {
			c.keep(t, solution)
			return false
		})
	}
	if err != nil {
		return err
	}
	t.setBigCount(r.Count, opts.Limit)
	t.Nodes, t.Kernel, t.Threads = r.Nodes, r.Kernel, r.Threads
	return nil
}

func (c *Counter) byTextbook(ctx context.Context, t *Task, opts parallel.TreeOptions) error {
	o, err := c.opts.forTextbook(&t.Puzzle).Count(ctx, opts)
	if err != nil {
		return err
	}
	c.keep(t, o.First)
	t.setCount(o.Count, opts.Limit)
	t.Effort, t.Threads = o.Effort, o.Threads
	return nil
}
