package templates

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/units"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

// A plan is one count in units, which are nodes of its search. Threads share its options.
type plan struct {
	level   kernel.Level
	problem *problem
	units   []unit
	visited *atomic.Uint64
}

// A unit is the node that some choices lead to.
type unit struct {
	path   []choice
	weight float64 // its share, if the branches of each node were equal
}

// Divide splits a count into at least one unit, and into thousands if it is long. It adds
// to nodes the options that it tries, as do the sum's counters. The error is
// [context.Cause] of a done ctx.
func Divide(ctx context.Context, level kernel.Level, puzzle *grid.Puzzle, nodes *atomic.Uint64) (*units.Sum, error) {
	l := &loader{kernels: newKernels(level)}
	if err := l.load(ctx, puzzle); err != nil {
		return nil, err
	}
	l.useSymmetries(ctx)
	p := &plan{level: level, problem: &l.problem, visited: nodes}
	c, queue := p.newCursor(), []unit{{weight: 1}}
	for examined := 0; len(queue) > 0 && max(examined, len(queue)) < wantedUnits && len(p.units) < wantedSweeps; examined++ {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		u := queue[0]
		queue = queue[1:]
		c.moveTo(ctx, u, 0)
		switch c.examine(len(u.path)) {
		case dead:
			nodes.Add(1)
		case toBranch:
			nodes.Add(1)
			queue = u.appendChildren(queue, c.choose(len(u.path)))
		default:
			p.units = append(p.units, u)
		}
	}
	p.units = append(p.units, queue...)
	if len(p.units) == 0 {
		p.units = []unit{{weight: 1}} // there is no solution, but a job needs a unit
	}
	return &units.Sum{Units: len(p.units), Weight: p.weight, NewCounter: p.newCounter, NewSampler: p.newSampler}, nil
}

func (u unit) appendChildren(queue []unit, choices []choice) []unit {
	for _, c := range choices {
		queue = append(queue, unit{append(slices.Clip(u.path), c), u.weight / float64(len(choices))})
	}
	return queue
}

// A cursor is a search that goes from unit to unit.
type cursor struct {
	search
	path []choice // that of the last unit, whose ancestors it keeps
}

func (p *plan) newCursor() *cursor {
	c := &cursor{search: search{problem: p.problem, kernels: newKernels(p.level)}}
	c.start()
	return c
}

// moveTo makes the node of a unit just as one whole search would, and begins a count.
func (c *cursor) moveTo(ctx context.Context, u unit, limit uint64) {
	c.reset(ctx, limit)
	// Ready says that the node at this depth is examined already, for the last unit.
	ready := len(c.path) > 0
	for depth, next := range u.path {
		if !ready {
			c.examine(depth)
			c.nodes[depth].squeeze(c.kernels, sparseAtBranch)
		}
		ready = ready && depth+1 < min(len(c.path), len(u.path)) && c.path[depth] == next
		if !ready {
			c.place(depth, next)
		}
	}
	c.path = u.path
	c.reset(ctx, limit) // the plan has counted the ancestors
}

func (p *plan) weight(unit int) float64 { return p.units[unit].weight }

// newCounter returns one thread's function that counts a unit as [Solver.Count] does a puzzle.
func (p *plan) newCounter() units.Counter {
	s, c := p.newCursor(), new(bigCount)
	return func(ctx context.Context, unit int, limit uint64) (*big.Int, error) {
		s.moveTo(ctx, p.units[unit], limit)
		s.visit(len(p.units[unit].path))
		p.visited.Add(s.visited)
		return c.of(&s.search, limit)
	}
}

// newSampler returns one thread's sampler of the whole count. It draws a unit by weight
// and follows a random path down to a sweep. Each node on the way stands for as many as
// the product of the numbers of choices above it (Knuth, "Estimating the efficiency of
// backtrack programs", 1975).
func (p *plan) newSampler() parallel.Sampler {
	s := p.newCursor()
	weights := parallel.NewWeights(len(p.units), p.weight)
	return func(ctx context.Context, random *rand.Rand) (sample parallel.Sample, _ error) {
		drawn, chance := weights.Draw(random)
		if chance == 0 {
			return sample, nil
		}
		u := p.units[drawn]
		s.moveTo(ctx, u, 0)
		paths, began := 1/chance, clock.Now()
		for depth := len(u.path); ; depth++ {
			choices := s.branch(depth)
			ended := clock.Now()
			sample.Seconds += paths * ended.Sub(began).Seconds()
			if len(choices) == 0 {
				break
			}
			paths *= float64(len(choices))
			began = ended
			s.place(depth, choices[random.IntN(len(choices))])
		}
		sample.Count = paths * float64(s.found) * float64(s.orders())
		return sample, context.Cause(ctx)
	}
}
