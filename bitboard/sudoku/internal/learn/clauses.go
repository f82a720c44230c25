package learn

import (
	"cmp"
	"slices"
)

// clauses holds the learned clauses. The first two literals of each are
// watched: only when one of those fails can the clause force anything.
type clauses struct {
	arena    []literal // for each clause a header, then its literals
	watchers [][]watcher
	ranked   []int32 // scratch for forget

	// A quarter of the budget is for the watchers. Half is for the arena, which needs
	// the last quarter to grow in.
	budget int64 // in bytes
	full   int64 // the length of the arena at which it is time to forget
}

// The words of a header. A clause's index is the position of its header.
const (
	lengthWord = iota
	glueWord   // how many levels it spanned; 0 keeps it for good
	usedWord   // 1 if it was in a conflict since the last forgetting
	headerLength
)

type watcher struct {
	clause  int32
	blocker literal // another of its literals; if that holds, there is no need to look
}

func (c *clauses) reset(candidates int, budget int64) {
	c.arena, c.budget = c.arena[:0], budget
	c.setFull()
	c.watchers = slices.Grow(c.watchers[:0], 2*candidates)[:2*candidates]
	c.unwatchAll()
}

// setFull leaves some room even if the clauses that cannot be forgotten are over
// the budget, or else every conflict would start another forgetting.
func (c *clauses) setFull() {
	const literalBytes = 4
	c.full = max(c.budget/2/literalBytes, int64(len(c.arena)+len(c.arena)/4))
}

func (c *clauses) isFull() bool { return int64(len(c.arena)) > c.full }

// unwatchAll empties the lists of watchers. Each keeps the room that it once
// needed, unless that has come to too much.
func (c *clauses) unwatchAll() {
	const watcherBytes = 8
	var room int64
	for l := range c.watchers {
		c.watchers[l] = c.watchers[l][:0]
		room += watcherBytes * int64(cap(c.watchers[l]))
	}
	if room > c.budget/4 {
		clear(c.watchers)
	}
}

func (c *clauses) literals(clause int32) []literal {
	return c.arena[clause+headerLength:][:c.arena[clause+lengthWord]]
}

func (c *clauses) add(literals []literal, glue int) (clause int32) {
	clause = int32(len(c.arena))
	c.arena = append(append(c.arena, literal(len(literals)), literal(glue), 1), literals...)
	c.watch(clause)
	return clause
}

func (c *clauses) watch(clause int32) {
	if l := c.literals(clause); len(l) > 1 {
		c.watchers[l[0]] = append(c.watchers[l[0]], watcher{clause, l[1]})
		c.watchers[l[1]] = append(c.watchers[l[1]], watcher{clause, l[0]})
	}
}

// updateWatchers finds each clause that watches a failed literal another to
// watch, or else assigns its last.
func (s *Solver) updateWatchers(failed literal) (conflict reason) {
	watchers, holds, kept := s.clauses.watchers[failed], s.holds, 0
next:
	for i, w := range watchers {
		if !holds[w.blocker] {
			l := s.clauses.literals(w.clause)
			other := l[0] ^ l[1] ^ failed
			w.blocker = other
			if !holds[other] {
				for j := 2; j < len(l); j++ {
					if spare := l[j]; !holds[spare.not()] {
						l[0], l[1], l[j] = other, spare, failed
						s.clauses.watchers[spare] = append(s.clauses.watchers[spare], w)
						continue next
					}
				}
				if holds[other.not()] {
					kept += copy(watchers[kept:], watchers[i:])
					conflict = reason{byClause, w.clause}
					break
				}
				l[0], l[1] = other, failed
				s.assign(other, reason{byClause, w.clause})
			}
		}
		watchers[kept] = w
		kept++
	}
	s.clauses.watchers[failed] = watchers[:kept]
	return conflict
}

// forget drops the worse half of the clauses: unused before used, and then the
// most glue first. Those that are reasons on the trail stay.
func (s *Solver) forget() {
	const dropped = -1
	c := &s.clauses
	c.ranked = c.ranked[:0]
	for clause := int32(0); int(clause) < len(c.arena); clause += headerLength + int32(c.arena[clause+lengthWord]) {
		if c.arena[clause+glueWord] != 0 && !s.isReason(clause) {
			c.ranked = append(c.ranked, clause)
		}
	}
	slices.SortFunc(c.ranked, func(a, b int32) int {
		return cmp.Or(int(c.arena[a+usedWord]-c.arena[b+usedWord]), int(c.arena[b+glueWord]-c.arena[a+glueWord]), int(a-b))
	})
	for _, clause := range c.ranked[:len(c.ranked)/2] {
		c.arena[clause+glueWord] = dropped
	}
	c.unwatchAll()
	var to int32
	for from := int32(0); int(from) < len(c.arena); {
		length := headerLength + int32(c.arena[from+lengthWord])
		if c.arena[from+glueWord] != dropped {
			if s.isReason(from) {
				s.origins[c.literals(from)[0].candidate()].reason.index = to
			}
			copy(c.arena[to:], c.arena[from:from+length])
			c.arena[to+usedWord] = 0
			c.watch(to)
			to += length
		}
		from += length
	}
	c.arena = c.arena[:to]
	c.setFull()
}

func (s *Solver) isReason(clause int32) bool {
	first := s.clauses.literals(clause)[0]
	return s.holds[first] && s.origins[first.candidate()].reason == reason{byClause, clause}
}
