package backtrack

import (
	"context"
	"math/bits"
)

// A node is a placement of queens in the rows above some row, as seen from
// that row.
type node struct {
	cols, left, right uint32 // attacked along a column, and along each diagonal
	untried           uint32 // the free squares not yet branched on
}

// A step leads from one row to the next that has no queen yet.
type step struct {
	gap  uint8  // how many rows down
	open uint32 // the open squares there
}

// child places a queen in the node's row and takes a step.
func (p node) child(queen uint32, s step) node {
	gap := s.gap & (MaxN - 1) // spares the check for an oversized shift
	c := node{cols: p.cols | queen, left: (p.left | queen) << gap, right: (p.right | queen) >> gap}
	c.untried = s.open &^ (c.cols | c.left | c.right)
	return c
}

// A tree is the search that completes a grid from the top down.
type tree struct {
	root  node
	depth int // the number of steps; a node this deep is a solution
	steps [MaxN]step
}

// plant sets t to the tree that fills the given rows of g. Every other row
// must hold a placed queen.
func (t *tree) plant(g *Grid, rows uint32) {
	t.depth = 0
	if rows == 0 {
		t.root = node{untried: 1} // one way to do nothing
		return
	}
	above := bits.TrailingZeros32(rows)
	t.root = node{untried: g.open[above]}
	for row := range members(rows & (rows - 1)) {
		t.steps[t.depth] = step{gap: uint8(row - above), open: g.open[row]}
		t.depth++
		above = row
	}
}

// batch is how many nodes of one depth are advanced together.
const batch = 128

// A stack holds the nodes of one depth that have squares left to try.
type stack struct {
	nodes [2 * batch]node
	size  int
}

// A counter counts the solutions of a tree.
//
// A recursive search spends most of its time on mispredicted branches, as
// nothing foretells whether a node has another child. The counter keeps a
// stack of nodes for each depth instead, and advances a batch of them by one
// child each in a loop that never branches on the board.
type counter struct {
	tree
	stacks    [MaxN]stack
	solutions uint64 // found one at a time, so 64 bits last for centuries
	tries     uint64 // queens placed, over all trees
	nextPoll  uint64
}

// pollInterval is the number of tries between looks at the context.
const pollInterval = 1 << 18

// count returns the number of solutions of the counter's tree.
func (c *counter) count(ctx context.Context) (uint64, error) {
	c.solutions = 0
	for depth := range c.depth + 1 {
		c.stacks[depth].size = 0
	}
	if c.root.untried != 0 {
		c.stacks[0].nodes[0] = c.root
		c.stacks[0].size = 1
	}
	for depth := range c.depth + 1 {
		if err := c.drain(ctx, depth, 1); err != nil {
			return 0, err
		}
	}
	return c.solutions, nil
}

// drain works on a stack until it has fewer than low nodes. It leaves less
// than a batch in each deeper stack, so there is always room for one more.
func (c *counter) drain(ctx context.Context, depth, low int) error {
	here := &c.stacks[depth]
	if depth == c.depth {
		// One column is left for the last row, so each node is one solution.
		c.solutions += uint64(here.size)
		here.size = 0
		return nil
	}
	below := &c.stacks[depth+1]
	for here.size >= low {
		c.tries += uint64(min(here.size, batch))
		if c.tries >= c.nextPoll {
			c.nextPoll = c.tries + pollInterval
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		here.advance(below, c.steps[depth])
		if below.size >= batch {
			if err := c.drain(ctx, depth+1, batch); err != nil {
				return err
			}
		}
	}
	return nil
}

// advance tries one more square of each node in the top batch. Parents and
// children are always written, but kept only if they have a square to try.
func (above *stack) advance(below *stack, s step) {
	const mask = 2*batch - 1 // spares the bounds checks
	from, to := &above.nodes, &below.nodes
	_, _ = from[0], to[0] // and the nil checks
	end := uint(above.size)
	kept, born := uint(max(0, above.size-batch)), uint(below.size)
	for i := kept; i < end; i++ {
		parent := from[i&mask]
		queen := parent.untried & -parent.untried
		parent.untried ^= queen
		from[kept&mask] = parent
		kept += oneIfAny(parent.untried)
		child := parent.child(queen, s)
		to[born&mask] = child
		born += oneIfAny(child.untried)
	}
	above.size, below.size = int(kept), int(born)
}

// oneIfAny compiles to code without a branch.
func oneIfAny(set uint32) uint {
	if set != 0 {
		return 1
	}
	return 0
}
