package templates

import (
	"context"
	"math/bits"
)

// A search is one thread's walk through a problem.
type search struct {
	*problem
	kernels   *kernels
	nodes     [MaxSize + 1]node // by depth
	placed    [MaxSize]option   // by depth
	partition partition         // of the next sweep
	sweeper   *sweeper

	ctx context.Context
	// visitor, unless it is nil, is called with each solution in placed.
	visitor func()

	// Solutions that differ only in the order of the twins count as one here.
	found   uint64
	wraps   uint64 // how often found has passed 64 bits
	limit   uint64 // or 0
	copies  uint64 // of the node that is being counted
	visited uint64 // nodes and steps
	effort  int    // since the last look at ctx
	stopped bool   // by the limit, the visitor or ctx
}

// start puts a search at the root of its problem.
func (s *search) start() {
	p, root := s.problem, &s.nodes[0]
	root.table = &p.root
	root.live = p.root.all
	root.copies = 1
	root.open = p.appendItems(root.open[:0])
	root.symmetries = append(root.symmetries[:0], p.symmetries...)
}

// reset begins a count that stops at a limit, unless that is 0.
func (s *search) reset(ctx context.Context, limit uint64) {
	s.ctx, s.visitor = ctx, nil
	s.found, s.wraps, s.visited = 0, 0, 0
	s.limit, s.stopped = 0, false
	if limit != 0 {
		s.limit = (limit-1)/s.orders() + 1
	}
}

// visit counts the solutions below the node at a depth.
func (s *search) visit(depth int) {
	for _, c := range s.branch(depth) {
		if s.stopped {
			return
		}
		s.place(depth, c)
		s.visit(depth + 1)
	}
}

// branch returns the choices at a node. If it returns none, it has counted the node's solutions.
func (s *search) branch(depth int) []choice {
	s.copies = s.nodes[depth].copies
	switch s.examine(depth) {
	case solved:
		s.report()
	case toSweep:
		s.sweep(depth)
	case toBranch:
		return s.choose(depth)
	}
	return nil
}

// A verdict says what becomes of a node.
type verdict int

const (
	dead verdict = iota
	solved
	toSweep
	toBranch
)

// examine surveys the node at a depth, and drops what options it can if it must branch.
func (s *search) examine(depth int) verdict {
	n := &s.nodes[depth]
	s.visited++
	if depth == s.size {
		return solved
	}
	for {
		s.spend(blockEffort * (1 + len(n.live)))
		switch {
		case !n.survey(s.kernels):
			return dead
		case s.planSweep(depth):
			return toSweep
		case n.counts[n.rarest] < manyChoices || !s.dropRivals(n):
			return toBranch
		}
	}
}

// choose returns the choices of the item on which to branch at a surveyed node.
func (s *search) choose(depth int) []choice {
	n := &s.nodes[depth]
	chosen := n.rarest
	if n.counts[chosen] >= manyChoices {
		n.squeeze(s.kernels, sparseAtBranch)
		chosen = s.preferred(depth)
	}
	n.covering = n.table.appendCovering(s.kernels, n.covering[:0], n.live, chosen)
	n.choices = n.choices[:0]
	for _, o := range n.covering {
		n.choices = append(n.choices, choice{o, 1})
	}
	if len(n.symmetries) > 1 {
		n.mergeChoices(s.size)
	}
	return n.choices
}

// preferred returns the item on which to branch where even the rarest has many options.
func (s *search) preferred(depth int) item {
	n := &s.nodes[depth]
	// Loose digits make sweeps doubtful, and so it pays to be rid of them.
	for loose := s.looseAt(depth); loose != 0; loose &= loose - 1 {
		digit := digitItems[loose.first()]
		if n.counts[digit] <= looseFactor*n.counts[n.rarest] {
			return digit
		}
	}
	if len(n.symmetries) > 1 {
		return n.mostSymmetric()
	}
	return n.rarest
}

// place makes the next node from the one at a depth.
func (s *search) place(depth int, c choice) {
	s.placed[depth] = c.option
	next := &s.nodes[depth+1]
	next.follow(s.kernels, &s.nodes[depth], c, s.size)
	if c.field(digitField) != none {
		return
	}
	if _, twins := s.digitsAt(depth + 1); twins == 0 {
		next.dropTwins()
	}
}

// digitsAt returns the digits, twins apart, that are still to be placed at a depth, and how many twins are.
func (s *search) digitsAt(depth int) (digits digitSet, twins int) {
	digits = (1<<s.size - 1) &^ s.twins
	for _, o := range s.placed[:depth] {
		digits &^= 1 << o.field(digitField)
	}
	return digits, s.size - depth - digits.count()
}

// looseAt returns the digits whose place a twin could still take.
func (s *search) looseAt(depth int) digitSet {
	digits, twins := s.digitsAt(depth)
	if twins == 0 {
		return 0
	}
	return digits & s.loose
}

// report counts the solution in placed.
func (s *search) report() {
	if s.visitor != nil {
		s.visitor()
	}
	s.add(1)
}

// add counts some solutions of the present node, and those of its copies.
func (s *search) add(solutions int) {
	high, low := bits.Mul64(uint64(solutions), s.copies)
	found, carry := bits.Add64(s.found, low, 0)
	s.found, s.wraps = found, s.wraps+high+carry
	s.stopped = s.stopped || s.reachedLimit()
}

func (s *search) reachedLimit() bool { return s.limit != 0 && (s.found >= s.limit || s.wraps != 0) }

// spend notes work, in units of about one step, and now and then looks whether to go on.
func (s *search) spend(effort int) {
	s.effort += effort
	if s.effort >= effortPerLook {
		s.effort = 0
		s.stopped = s.stopped || s.ctx.Err() != nil
	}
}
