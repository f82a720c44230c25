package learn

// analysis is the scratch space for learning from a conflict.
type analysis struct {
	clause  []literal
	marks   []mark  // by candidate
	marked  []int32 // the candidates to unmark afterwards
	inLevel []bool  // whether the clause has a literal of each level
}

type mark uint8

const (
	unmarked mark = iota
	implied       // in the clause, or a consequence of what is
	needed        // known not to be implied
)

func (a *analysis) reset(candidates int) {
	a.marks = zeroed(a.marks, candidates)
	a.inLevel = zeroed(a.inLevel, candidates+1)
}

func (a *analysis) mark(candidate int32, m mark) {
	a.marks[candidate] = m
	a.marked = append(a.marked, candidate)
}

// analyze returns a clause whose literals have all failed, only the first of
// them at the current level, and the number of levels that it spans.
func (s *Solver) analyze(conflict reason) (clause []literal, glue int) {
	a := &s.analysis
	a.clause = append(a.clause[:0], 0)
	// Replace the latest literal by its reason until one of this level is left.
	pending, at := 0, len(s.trail)
	for why := conflict; ; {
		if why.kind == byClause {
			s.clauses.arena[why.index+usedWord] = 1
		}
		for _, l := range s.literalsOf(why) {
			c := l.candidate()
			level := int(s.origins[c].level)
			if a.marks[c] != unmarked || level == 0 {
				continue
			}
			a.mark(c, implied)
			s.order.bump(c)
			if level == len(s.levels) {
				pending++
				continue
			}
			a.clause = append(a.clause, l)
			if !a.inLevel[level] {
				a.inLevel[level] = true
				glue++
			}
		}
		at--
		for a.marks[s.trail[at].candidate()] == unmarked {
			at--
		}
		pending--
		if pending == 0 {
			break
		}
		why = s.origins[s.trail[at].candidate()].reason
	}
	clause = append(a.clause[:0], s.trail[at].not())
	for _, l := range a.clause[1:] {
		if !s.isRedundant(l.candidate()) {
			clause = append(clause, l)
		}
	}
	for _, c := range a.marked {
		a.marks[c] = unmarked
	}
	a.marked = a.marked[:0]
	clear(a.inLevel[:len(s.levels)])
	return clause, glue + 1
}

// isRedundant reports whether the clause's other literals force a candidate's.
func (s *Solver) isRedundant(candidate int32) bool {
	a, why := &s.analysis, s.origins[candidate].reason
	if why.kind == none {
		return false
	}
	for _, l := range s.literalsOf(why) {
		c := l.candidate()
		level := s.origins[c].level
		switch {
		case c == candidate || level == 0 || a.marks[c] == implied:
		case a.marks[c] == needed || !a.inLevel[level]:
			return false
		case s.isRedundant(c):
			a.mark(c, implied)
		default:
			a.mark(c, needed)
			return false
		}
	}
	return true
}

// learn adds a clause of failed literals, of which the first failed at a later
// level than the rest. It jumps back to where the clause forces that literal.
func (s *Solver) learn(clause []literal, glue int) {
	var latest int32
	for i := 1; i < len(clause); i++ {
		if level := s.origins[clause[i].candidate()].level; level > latest {
			latest = level
			clause[1], clause[i] = clause[i], clause[1]
		}
	}
	s.backtrack(max(int(latest), s.floor))
	s.assign(clause[0], reason{byClause, s.clauses.add(clause, glue)})
}
