package learn

import "math/bits"

// A reason is a clause that forced a literal, or that has none left to hold.
type reason struct {
	kind  reasonKind
	index int32
}

type reasonKind uint8

const (
	none     reasonKind = iota // a decision, or no conflict
	byRival                    // index is a placed candidate that rules it out
	byGroup                    // index is a group with no other member left
	byClause                   // index is a clause
	byClash                    // two rivals are placed; see Solver.clash
)

// An origin says when and why a candidate was placed or removed.
type origin struct {
	reason reason
	level  int32
}

type level struct {
	start   int  // the position of its decision in the trail
	flipped bool // the decision's opposite has been searched in full
}

func (s *Solver) isOpen(candidate int32) bool {
	return !s.holds[placed(candidate)] && !s.holds[removed(candidate)]
}

func (s *Solver) decide(l literal, flipped bool) {
	s.nodes++
	s.levels = append(s.levels, level{len(s.trail), flipped})
	s.assign(l, reason{})
}

// assign puts a literal of an open candidate on the trail.
func (s *Solver) assign(l literal, why reason) {
	s.holds[l] = true
	s.origins[l.candidate()] = origin{why, int32(len(s.levels))}
	s.trail = append(s.trail, l)
	if l.isRemoval() {
		s.toggle(l.candidate())
	}
}

// toggle takes a candidate out of its groups, or puts it back.
func (s *Solver) toggle(candidate int32) {
	c, live := &s.candidates[candidate], s.live
	live[c.group[0]] ^= 1 << (c.slot[0] & 63)
	live[c.group[1]] ^= 1 << (c.slot[1] & 63)
	live[c.group[2]] ^= 1 << (c.slot[2] & 63)
	live[c.group[3]] ^= 1 << (c.slot[3] & 63)
}

// backtrack undoes all but the first keep levels.
func (s *Solver) backtrack(keep int) {
	if keep >= len(s.levels) {
		return
	}
	start := s.levels[keep].start
	for _, l := range s.trail[start:] {
		s.holds[l] = false
		if l.isRemoval() {
			s.toggle(l.candidate())
		}
	}
	s.trail = s.trail[:start]
	s.propagated = start
	s.levels = s.levels[:keep]
}

// propagate draws all consequences of the trail, and returns the first conflict.
// The groups go first, since they are cheaper than the clauses.
func (s *Solver) propagate() reason {
	for grouped := s.propagated; s.propagated < len(s.trail); s.propagated++ {
		for ; grouped < len(s.trail); grouped++ {
			var conflict reason
			l := s.trail[grouped]
			if l.isRemoval() {
				conflict = s.placeSingles(l.candidate())
			} else {
				conflict = s.removeRivals(l.candidate())
			}
			if conflict.kind != none {
				return conflict
			}
		}
		if conflict := s.updateWatchers(s.trail[s.propagated].not()); conflict.kind != none {
			return conflict
		}
	}
	return reason{}
}

// removeRivals removes the other members of a placed candidate's groups.
func (s *Solver) removeRivals(candidate int32) (conflict reason) {
	c := &s.candidates[candidate]
	for kind, group := range &c.group {
		members := s.members[s.firstOf[group]:]
		for rivals := s.live[group] &^ (1 << (c.slot[kind] & 63)); rivals != 0; rivals &= rivals - 1 {
			rival := members[bits.TrailingZeros64(rivals)]
			if s.holds[rival] {
				s.clash = [2]literal{removed(candidate), rival.not()}
				return reason{kind: byClash}
			}
			s.assign(rival.not(), reason{byRival, candidate})
		}
	}
	if s.hasRules {
		return s.removeRivalsByRules(candidate)
	}
	return reason{}
}

// placeSingles places the last member of any of a removed candidate's groups.
func (s *Solver) placeSingles(candidate int32) (conflict reason) {
	for _, group := range &s.candidates[candidate].group {
		live := s.live[group]
		if !isSingle(live) {
			continue
		}
		why := reason{byGroup, int32(group)}
		if live == 0 {
			return why
		}
		last := s.members[int(s.firstOf[group])+bits.TrailingZeros64(live)]
		if !s.holds[last] {
			s.assign(last, why)
		}
	}
	return reason{}
}

// literalsOf spells out a reason, perhaps without the literal that it forced.
func (s *Solver) literalsOf(why reason) []literal {
	switch why.kind {
	case byRival:
		return s.removals[why.index:][:1]
	case byGroup:
		return s.membersOf(uint16(why.index))
	case byClause:
		return s.clauses.literals(why.index)
	}
	return s.clash[:]
}
