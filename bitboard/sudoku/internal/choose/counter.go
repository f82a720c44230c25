package choose

import (
	"context"
	"errors"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/alarm"
	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/lanes"
	"github.com/qtally/qtally/bitboard/sudoku/internal/learn"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
	"github.com/qtally/qtally/bitboard/sudoku/internal/prune"
	"github.com/qtally/qtally/bitboard/sudoku/internal/templates"
	"github.com/qtally/qtally/parallel"
)

// A Counter takes one puzzle after another along its route. It holds one thread's
// engines, and reuses their memory.
type Counter struct {
	opts  Options
	alarm alarm.Alarm

	band    band.Solver
	learner learn.Solver
	pruner  prune.Grid

	// These are large, and made on first use.
	lanes     *lanes.Solver
	bulk      *bulk.Counter
	templates *templates.Solver

	// A 9x9 puzzle and its answer, in the engines' forms.
	candidates [1]nine.Candidates
	count      [1]uint64
	solution   [1]nine.Cells
}

// NewCounter returns a counter, which must be closed.
func NewCounter(opts Options) *Counter { return &Counter{opts: opts} }

// Close releases the counter's hold on the last context that it was given.
func (c *Counter) Close() { c.alarm.Close() }

// Count takes a puzzle along its whole route.
func Count(ctx context.Context, p *grid.Puzzle, opts Options) (Result, error) {
	c, t := NewCounter(opts), &Task{Puzzle: *p}
	defer c.Close()
	err := c.Settle(ctx, t)
	return t.Result, err
}

// Settle is [Counter.Try], and then [Counter.Finish] if need be.
func (c *Counter) Settle(ctx context.Context, t *Task) error {
	settled, err := c.Try(ctx, t)
	if err != nil || settled {
		return err
	}
	return c.Finish(ctx, t)
}

// Try takes the steps that run on the calling goroutine, and reports whether they
// settled the count. If ctx is done first, the error is its [context.Cause].
func (c *Counter) Try(ctx context.Context, t *Task) (settled bool, err error) {
	return c.follow(ctx, t, false)
}

// Finish settles, on all threads, a task that [Counter.Try] did not.
func (c *Counter) Finish(ctx context.Context, t *Task) error {
	_, err := c.follow(ctx, t, true)
	return err
}

func (c *Counter) follow(ctx context.Context, t *Task, allThreads bool) (settled bool, err error) {
	if err := c.opts.Algorithm.Check(&t.Puzzle); err != nil {
		return false, err
	}
	for _, s := range c.opts.route(&t.Puzzle) {
		if s.allThreads != allThreads || s.solutions != 0 && t.Count >= s.solutions {
			continue
		}
		if ctx.Err() != nil {
			return false, context.Cause(ctx)
		}
		if err := c.take(ctx, t, s); err != nil {
			return false, err
		}
		if t.isSettled(c.opts.Limit) {
			return true, nil
		}
	}
	return false, nil
}

// take runs a step within its bounds. To run out of them is no error.
func (c *Counter) take(ctx context.Context, t *Task, s step) (err error) {
	bounded, allowed := ctx, c.opts.timeFor(s)
	if allowed != 0 {
		bounded = c.alarm.Set(ctx, allowed)
		defer c.alarm.Stop()
	}
	t.Effort = parallel.Effort{}
	t.Algorithm = c.opts.named(s.engine)
	t.Kernel = kernel.Portable
	t.Threads = 1
	if s.allThreads {
		err = c.runOnAllThreads(bounded, t, s.engine)
	} else {
		err = c.run(bounded, t, s, c.opts.stopAt(s))
	}
	if err != nil && (bounded.Err() != nil || errors.Is(err, band.ErrNodes) || errors.Is(err, bulk.ErrLong)) {
		return context.Cause(ctx) // nil unless the caller's time is up too
	}
	return err
}

// keep copies the first solution that a task is given, if one is wanted.
func (c *Counter) keep(t *Task, solution []uint8) {
	if c.opts.Solve && len(t.Solution) == 0 {
		t.Solution = append(t.Solution, solution...)
	}
}
