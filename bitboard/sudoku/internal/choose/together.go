package choose

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku/internal/lanes"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
	"github.com/qtally/qtally/parallel/clock"
)

// A Group is 9x9 puzzles for the lanes to search together, and what they found.
// Its members are numbered through Grids, and then on through Marked.
type Group struct {
	Grids  []nine.Cells
	Marked []nine.Candidates

	opts      *Options
	most      uint64   // where the search stopped
	counts    []uint64 // by member, as are the next two
	nodes     []uint64
	solutions []nine.Cells
	nodeTime  float64 // in nanoseconds
}

// Together takes the first step for a group's puzzles, in at most the given
// time unless that is 0. It may leave any of them unsettled.
func (c *Counter) Together(ctx context.Context, g *Group, allowed time.Duration) {
	plain, members := len(g.Grids), len(g.Grids)+len(g.Marked)
	most, ok := c.opts.together()
	g.opts = &c.opts
	g.most = most
	g.counts = slices.Grow(g.counts[:0], members)[:members]
	g.nodes = g.nodes[:0]
	if !ok || members == 0 {
		for i := range g.counts {
			g.counts[i] = lanes.Unfinished
			g.nodes = append(g.nodes, 0)
		}
		return
	}
	g.nodes = slices.Grow(g.nodes, members)
	if c.opts.Solve {
		g.solutions = slices.Grow(g.solutions[:0], members)[:members]
	}
	start := clock.Now()
	solver := c.laneSolver()
	ctx = c.alarm.Set(ctx, min(cmp.Or(allowed, TogetherTime), TogetherTime))
	defer c.alarm.Stop()

	// The only error is the end of ctx, and the counts show what that cut short.
	_ = solver.CountCells(ctx, g.Grids, g.batch(0, togetherNodes))
	nodes := g.noteNodes(solver, plain)
	_ = solver.CountCandidates(ctx, g.Marked, g.batch(plain, togetherMarkedNodes))
	nodes += g.noteNodes(solver, len(g.Marked))
	g.nodeTime = float64(clock.Since(start)) / float64(nodes)
}

func (g *Group) batch(first int, maxNodes uint64) lanes.Batch {
	b := lanes.Batch{Limit: g.most, MaxNodes: maxNodes, Counts: g.counts[first:]}
	if g.opts.Solve {
		b.Solutions = g.solutions[first:]
	}
	return b
}

// noteNodes appends the nodes of the puzzles of the solver's last batch, and
// returns their sum.
func (g *Group) noteNodes(solver *lanes.Solver, puzzles int) (sum uint64) {
	for i := range puzzles {
		nodes := solver.Nodes(i)
		g.nodes = append(g.nodes, nodes)
		sum += nodes
	}
	return sum
}

// IsSettled reports whether a member needs no further step.
func (g *Group) IsSettled(member int) bool {
	found := g.counts[member]
	return found != lanes.Unfinished && (found != g.most || found == g.opts.Limit)
}

// Result writes what is known of a member, and returns its share of the group's
// time, by nodes. The solution points into the group.
func (g *Group) Result(member int, r *Result) time.Duration {
	*r = Result{}
	r.Nodes = g.nodes[member]
	r.Algorithm = Lanes
	r.Kernel = g.opts.Kernel
	r.Threads = 1
	if found := g.counts[member]; found != lanes.Unfinished {
		r.setCount(found, g.most)
		if g.opts.Solve && found != 0 {
			r.Solution = g.solutions[member][:]
		}
	}
	return time.Duration(g.nodeTime * float64(r.Nodes))
}
