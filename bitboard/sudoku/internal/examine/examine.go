// Package examine answers the questions about a puzzle that take many searches:
// whether it is minimal, and which candidates are in some solution. Each search
// is of an altered copy of the puzzle, by an engine that package choose picks.
package examine

import (
	"context"

	"github.com/qtally/qtally/bitboard/sudoku/internal/choose"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/prune"
)

// An Examiner holds the working memory of one thread.
type Examiner struct {
	// The counters differ in where they stop, and in whether they keep a solution.
	solveOnce, solveToTwo, countToTwo *choose.Counter

	task   choose.Task
	pruner prune.Grid

	puzzles, copies choose.Group
	suspects        []suspect
	omissions       []omission // one for each of the copies
}

// New returns an examiner for one of the threads of opts. It must be closed.
func New(opts choose.Options) *Examiner {
	// The three counters divide the thread's memory.
	opts.Memory = max(1, opts.Memory/int64(opts.Threads)/3)
	opts.Threads = 1
	counter := func(limit uint64, solve bool) *choose.Counter {
		opts.Limit, opts.Solve = limit, solve
		return choose.NewCounter(opts)
	}
	return &Examiner{solveOnce: counter(1, true), solveToTwo: counter(2, true), countToTwo: counter(2, false)}
}

// Close releases the examiner's hold on the last context that it was given.
func (e *Examiner) Close() {
	e.solveOnce.Close()
	e.solveToTwo.Close()
	e.countToTwo.Close()
}

// count returns the solutions up to a counter's limit, and the one that it keeps,
// which the next call overwrites.
func (e *Examiner) count(ctx context.Context, counter *choose.Counter, p *grid.Puzzle) (count uint64, solution []uint8, err error) {
	e.task.Reset(p)
	err = counter.Settle(ctx, &e.task)
	return e.task.Count, e.task.Solution, err
}
