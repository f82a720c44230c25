package learn

import (
	"context"
	"math/bits"
)

// maxBlocked is how many solutions are ruled out by a clause each, which leaves
// the search free to restart. Later ones are ruled out by flipping a decision,
// which takes no memory.
const maxBlocked = 16

// These count conflicts.
const (
	restartUnit    = 50
	forgetInterval = 2000
)

func (s *Solver) search(ctx context.Context, yield func([]uint8) bool) error {
	var solutions, restarts, restartAt int
	forgetAt := forgetInterval
	for step := 0; ; step++ {
		if step%16 == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if conflict := s.propagate(); conflict.kind != none {
			s.conflicts++
			if len(s.levels) > s.floor {
				s.learn(s.analyze(conflict))
				s.order.age()
			} else if !s.flip() {
				return nil
			}
			continue
		}
		if s.conflicts >= restartAt {
			restarts++
			restartAt = s.conflicts + restartUnit*luby(restarts)
			s.backtrack(s.floor)
		}
		if s.conflicts >= forgetAt || s.clauses.isFull() {
			forgetAt = s.conflicts + forgetInterval
			s.forget()
		}
		if l, ok := s.choose(); ok {
			s.decide(l, false)
			continue
		}
		if !yield(s.fill()) || len(s.levels) == 0 {
			return nil
		}
		solutions++
		if solutions <= maxBlocked {
			s.block()
		} else if !s.flip() {
			return nil
		}
	}
}

// fill returns the solution that a complete trail stands for.
func (s *Solver) fill() []uint8 {
	for _, l := range s.trail {
		if !l.isRemoval() {
			c := &s.candidates[l.candidate()]
			s.solution[c.cell] = c.digit
		}
	}
	return s.solution
}

// block rules out the current decisions, for good.
func (s *Solver) block() {
	a := &s.analysis
	a.clause = a.clause[:0]
	for i := len(s.levels) - 1; i >= 0; i-- {
		a.clause = append(a.clause, s.trail[s.levels[i].start].not())
	}
	s.learn(a.clause, 0)
}

// flip leaves a subtree that is searched in full, for the opposite of the latest
// decision not yet flipped. It returns false if there is none. The levels up to
// there record what is done, so they become the floor.
func (s *Solver) flip() bool {
	for i := len(s.levels) - 1; i >= 0; i-- {
		if !s.levels[i].flipped {
			decision := s.trail[s.levels[i].start]
			s.backtrack(i)
			s.decide(decision.not(), true)
			s.floor = i + 1
			return true
		}
	}
	return false
}

// luby returns term i of 1 1 2 1 1 2 4 1 1 2 ..., from i = 1.
func luby(i int) int {
	for i&(i+1) != 0 {
		i -= 1<<(bits.Len(uint(i))-1) - 1
	}
	return (i + 1) / 2
}
