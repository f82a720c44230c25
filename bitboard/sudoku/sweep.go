package sudoku

import (
	"context"
	"slices"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku/internal/lanes"
)

// The lanes give up on a puzzle after sweepNodes, and on a chunk after
// sweepTime, so that slow puzzles do not hold back the answers before them.
const (
	sweepNodes = 1 << 17
	sweepTime  = 250 * time.Millisecond

	// Pencilmarks that take more nodes than this fill the lanes by themselves.
	sweepMarkedNodes = 1 << 13
)

// sweep answers most of a chunk's 9x9 puzzles together, in the lanes, and lists
// the other puzzles as stragglers.
func (s *searcher) sweep(ctx context.Context, c *chunk, solve bool, allowance time.Duration) {
	defer func() { slices.Sort(c.stragglers) }()
	plain, total := len(c.plain), len(c.plain)+len(c.marked)
	if total == 0 || s.opts.Algorithm != Auto && s.opts.Algorithm != Lanes {
		for i := range plain {
			_, at := c.blankAnswer(i)
			c.stragglers = append(c.stragglers, at)
		}
		c.stragglers = append(c.stragglers, c.marked...)
		return
	}
	start, before := time.Now(), s.laneSolver().Nodes()
	s.runLanes(s.alarm.set(ctx, allowance), c, solve)
	s.alarm.stop()
	elapsed, nodes := time.Since(start)/time.Duration(total), s.lanes.Nodes()-before
	share, spare := nodes/uint64(total), int(nodes%uint64(total))
	most := s.opts.visitLimit()
	for i, found := range c.counts {
		var a *Answer
		var at int32
		if i < plain {
			a, at = c.blankAnswer(i)
		} else {
			at = c.marked[i-plain]
			a = &c.answers[at]
		}
		if found == lanes.Unfinished || found == most && found != s.opts.Limit {
			c.stragglers = append(c.stragglers, at)
			continue
		}
		a.setCount(found, s.opts.Limit)
		a.Elapsed, a.Nodes, a.Algorithm, a.Kernel, a.Threads = elapsed, share, Lanes, s.opts.Kernel, 1
		if i < spare {
			a.Nodes++
		}
		if solve && found != 0 {
			a.Solution = c.solved[i][:]
		}
	}
}

// runLanes fills in a chunk's counts, and perhaps its solutions: those of the
// plain puzzles, and then of those with pencilmarks.
func (s *searcher) runLanes(ctx context.Context, c *chunk, solve bool) {
	plain, total := len(c.plain), len(c.plain)+len(c.marked)
	c.counts, c.candidates = slices.Grow(c.counts[:0], total)[:total], c.candidates[:0]
	for _, at := range c.marked {
		c.candidates = append(c.candidates, c.answers[at].Puzzle.nineCandidates())
	}
	if solve {
		c.solved = slices.Grow(c.solved[:0], total)[:total]
	}
	part := func(from, to int, maxNodes uint64) lanes.Batch {
		batch := lanes.Batch{Limit: s.opts.visitLimit(), MaxNodes: maxNodes, Counts: c.counts[from:to]}
		if solve {
			batch.Solutions = c.solved[from:to]
		}
		return batch
	}
	// The only error is the end of ctx, and the counts show what that cut short.
	_ = s.lanes.CountCells(ctx, c.grids, part(0, plain, sweepNodes))
	_ = s.lanes.CountCandidates(ctx, c.candidates, part(plain, total, sweepMarkedNodes))
}
