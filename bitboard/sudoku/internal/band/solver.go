package band

import (
	"context"
	"errors"
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

const (
	// pollEvery is the number of nodes between looks at the context.
	pollEvery = 1 << 10

	// stalledAfter is the size of a barren subtree that suggests a contradiction
	// in the node above it, and is large enough to pay for [Grid.Probe].
	stalledAfter = 1 << 9
)

// ErrNodes says that a search has used up its nodes.
var ErrNodes = errors.New("the search has used up its nodes")

// A Solver searches one puzzle at a time and allocates nothing. The zero value
// is ready to use.
type Solver struct {
	// Nodes is the number of guesses so far, over all calls.
	Nodes uint64

	// MaxNodes, if not zero, makes a search fail with [ErrNodes] soon after
	// Nodes has passed it.
	MaxNodes uint64

	ctx          context.Context
	err          error
	found, limit uint64
	wantFirst    bool
	yield        func(nine.Cells) bool
	first        nine.Cells
}

// Count returns the number of solutions, stopping at limit unless that is 0.
// If there is a solution and first is not nil, it stores one there. If it fails
// or ctx is done first, it returns the count so far and the cause.
func (s *Solver) Count(ctx context.Context, puzzle *nine.Candidates, limit uint64, first *nine.Cells) (uint64, error) {
	*s = Solver{Nodes: s.Nodes, MaxNodes: s.MaxNodes, ctx: ctx, limit: limit, wantFirst: first != nil}
	s.run(puzzle)
	if first != nil && s.found > 0 {
		*first = s.first
	}
	return s.found, s.err
}

// Each calls yield with every solution, until it returns false or ctx is done.
func (s *Solver) Each(ctx context.Context, puzzle *nine.Candidates, yield func(nine.Cells) bool) error {
	*s = Solver{Nodes: s.Nodes, MaxNodes: s.MaxNodes, ctx: ctx, yield: yield}
	s.run(puzzle)
	return s.err
}

func (s *Solver) run(puzzle *nine.Candidates) {
	var g Grid
	if g.Load(puzzle) {
		s.search(&g)
	}
}

// search uses up g, and reports whether to go on.
func (s *Solver) search(g *Grid) bool {
	var guess Grid // outside the loop, or it would move to the heap
	for !g.Solved() {
		s.Nodes++
		if s.Nodes%pollEvery == 0 && s.mustStop() {
			return false
		}
		cell := g.Choose()
		digit := bits.TrailingZeros(g.Digits(cell))
		nodes, found := s.Nodes, s.found
		guess = *g
		if guess.Place(cell, digit) && !s.search(&guess) {
			return false
		}
		if !g.Remove(cell, digit) {
			return true
		}
		if s.found == found && s.Nodes-nodes >= stalledAfter && !g.Probe() {
			return true
		}
	}
	return s.record(g)
}

func (s *Solver) mustStop() bool {
	if s.ctx.Err() != nil {
		s.err = context.Cause(s.ctx)
	} else if s.MaxNodes != 0 && s.Nodes > s.MaxNodes {
		s.err = ErrNodes
	}
	return s.err != nil
}

func (s *Solver) record(g *Grid) bool {
	s.found++
	if s.yield != nil {
		var cells nine.Cells
		g.write(&cells)
		return s.yield(cells)
	}
	if s.wantFirst && s.found == 1 {
		g.write(&s.first)
	}
	return s.found != s.limit
}
