package dlx

import (
	"context"
	"slices"
)

// preprocess removes options that are in no solution because they rule out
// every option of some item that needs one. Each removal can lead to more. It
// stops when none is left or its allowance is spent, which depends on the
// problem alone. The matrix must be whole.
func preprocess(ctx context.Context, m matrix) (matrix, error) {
	const workPerEntry, maxWork = 2000, 1 << 30
	p := m.Problem
	index, err := newItemIndex(ctx, m)
	if err != nil {
		return m, err
	}
	s := sieve{
		Problem: p, index: index, removed: make([]bool, len(m.kept)), seen: make([]int32, len(m.kept)),
		claims: make([]int32, len(p.items)), queued: make([]bool, len(p.items)),
	}
	s.gauge.start(ctx, min(workPerEntry*int64(len(p.entries)), maxWork), 0)
	for item := range p.items {
		s.enqueue(item)
	}
	for len(s.queue) > 0 && !s.gauge.halted() {
		item := s.queue[0]
		s.queue, s.queued[item] = s.queue[1:], false
		for _, option := range s.blockers(item) {
			s.removed[option] = true
			for _, other := range p.option(int(option)) {
				s.enqueue(other.index())
			}
		}
	}
	m.kept = slices.DeleteFunc(m.kept, func(option int32) bool { return s.removed[option] })
	return m, context.Cause(ctx)
}

// A sieve is preprocessing under way.
type sieve struct {
	*Problem
	index   itemIndex
	removed []bool
	queue   []int32 // the items to look at
	queued  []bool

	seen     []int32 // for each option, the last round that came across it
	round    int32
	claims   []int32 // for each item, what the option at hand does to it
	own      []int32
	suspects []int32
	gauge    meter
}

// A claim is 0 for an item that is left free, a color, or exclusive.
const exclusive = -1

func (s *sieve) claim(item Item) int32 {
	switch {
	case item.color.number != 0:
		return item.color.number
	case s.items[item.index()].high > 1:
		return 0
	}
	return exclusive
}

func clashes(claim, color int32) bool { return claim != 0 && claim != color }

func (s *sieve) enqueue(item int) {
	if !s.queued[item] && s.items[item].low > 0 {
		s.queued[item] = true
		s.queue = append(s.queue, int32(item))
	}
}

// blockers returns the options that lack an item and clash with all that have it.
func (s *sieve) blockers(item int32) []int32 {
	s.round++
	s.own = s.own[:0]
	for _, u := range s.index.of(item) {
		if !s.removed[u.option] {
			s.seen[u.option] = s.round
			s.own = append(s.own, u.option)
		}
	}
	s.gauge.work += int64(len(s.index.of(item)))
	if len(s.own) == 0 {
		s.gauge.stop() // there is no solution, as the search will see at once
		return nil
	}
	shortest := slices.MinFunc(s.own, func(a, b int32) int { return len(s.option(int(a))) - len(s.option(int(b))) })
	s.findSuspects(shortest)
	// Neighbors in the list tend to be alike, so its two ends take turns.
	for i := 0; i < len(s.own) && len(s.suspects) > 0; i++ {
		if s.gauge.halted() {
			return nil
		}
		if i%2 == 0 {
			s.keepClashing(s.own[len(s.own)-1-i/2])
		} else {
			s.keepClashing(s.own[i/2])
		}
	}
	return s.suspects
}

// findSuspects lists the unseen options that clash with the given one.
func (s *sieve) findSuspects(option int32) {
	s.suspects = s.suspects[:0]
	for _, item := range s.option(int(option)) {
		claim, uses := s.claim(item), s.index.of(int32(item.index()))
		if claim == 0 {
			continue
		}
		s.gauge.work += int64(len(uses))
		for _, u := range uses {
			if !s.removed[u.option] && s.seen[u.option] != s.round && clashes(claim, u.color) {
				s.seen[u.option] = s.round
				s.suspects = append(s.suspects, u.option)
			}
		}
	}
}

// keepClashing drops the suspects that can go with the given option.
func (s *sieve) keepClashing(option int32) {
	items := s.option(int(option))
	for _, item := range items {
		s.claims[item.index()] = s.claim(item)
	}
	s.suspects = slices.DeleteFunc(s.suspects, func(suspect int32) bool {
		for _, item := range s.option(int(suspect)) {
			s.gauge.work++
			if clashes(s.claims[item.index()], item.color.number) {
				return false
			}
		}
		return true
	})
	for _, item := range items {
		s.claims[item.index()] = 0
	}
	s.gauge.work += int64(len(items))
}
