package cluster

import (
	"crypto/rand"
	"time"
)

// A task is a span that is not yet all in the ledger.
type task struct {
	span
	next   int       // the first place that its holder is not known to have started
	holder string    // a worker, or ""
	heard  time.Time // from the holder
	issued time.Time // its last ticket; zero if one is due
}

func (t *task) unstarted() span { return span{t.next, t.End} }

// A schedule covers every missing place with exactly one task. It does no I/O.
type schedule struct {
	scale
	lease time.Duration
	done  []bool // by place
	tasks map[string]*task
}

// gaps returns the runs of missing places in a span.
func (s *schedule) gaps(in span) (gaps []span) {
	for place := in.First; place < in.End; place++ {
		switch {
		case s.done[place]:
		case len(gaps) > 0 && gaps[len(gaps)-1].End == place:
			gaps[len(gaps)-1].End++
		default:
			gaps = append(gaps, span{place, place + 1})
		}
	}
	return gaps
}

// add makes tasks. Their ids are random, so that those of an earlier
// coordinator mean nothing to this one.
func (s *schedule) add(spans ...span) {
	for _, of := range spans {
		s.tasks[rand.Text()] = &task{span: of, next: of.First}
	}
}

// isVacant reports whether the queue should be offering a task.
func (s *schedule) isVacant(t *task, now time.Time) bool {
	return t.holder == "" || now.Sub(t.heard) > s.lease
}

// claim gives a worker the first gap of a task, and makes tasks of the others.
func (s *schedule) claim(id, worker string, threads int, now time.Time) (_ span, ok bool) {
	t := s.tasks[id]
	if t == nil || t.holder != "" && t.holder != worker && now.Sub(t.heard) < s.lease/2 {
		return span{}, false // a spare ticket
	}
	gaps := s.gaps(t.span)
	if len(gaps) == 0 {
		delete(s.tasks, id)
		return span{}, false
	}
	s.add(gaps[1:]...)
	t.span = gaps[0]
	t.holder = worker
	t.heard = now
	t.next = t.First + min(max(1, threads), t.End-t.First)
	return t.span, true
}

// renew notes how far a holder has got, and returns what it has yet to start.
func (s *schedule) renew(id, worker string, next int, now time.Time) (_ span, ok bool) {
	t := s.tasks[id]
	if t == nil || t.holder != worker || s.retire(id, t) {
		return span{}, false
	}
	t.next = min(max(t.next, next), t.End)
	t.heard = now
	return span{next, t.End}, true
}

// retire drops the finished start of a task, and the task if that is all of it.
func (s *schedule) retire(id string, t *task) bool {
	for t.First < t.End && s.done[t.First] {
		t.First++
	}
	t.next = max(t.next, t.First)
	if t.First < t.End {
		return false
	}
	delete(s.tasks, id)
	return true
}

// release takes back the tasks of a worker that leaves.
func (s *schedule) release(worker string) {
	for _, t := range s.tasks {
		if t.holder == worker {
			t.holder = ""
			t.next = t.First
			t.issued = time.Time{}
		}
	}
}

// split halves tasks until there is one for each waiting worker, or none can
// be halved. It returns the holders that have lost a half.
func (s *schedule) split(waiting int, now time.Time) (shortened []string) {
	for id, t := range s.tasks {
		if !s.retire(id, t) && s.isVacant(t, now) {
			waiting--
		}
	}
	for range waiting {
		t := s.heaviest()
		if t == nil {
			break
		}
		middle := s.middle(t.unstarted())
		s.add(span{middle, t.End})
		t.End = middle
		if t.holder != "" {
			shortened = append(shortened, t.holder)
		}
	}
	return shortened
}

// heaviest returns the task that has most to give away, or nil.
func (s *schedule) heaviest() (best *task) {
	most := -1.0
	for _, t := range s.tasks {
		if t.next == t.End || t.End-t.First < 2 {
			continue
		}
		if weight := s.weight(t.unstarted()); weight > most {
			best, most = t, weight
		}
	}
	return best
}

// reissue calls for new tickets for the vacant tasks that the queue should have
// delivered by now. With no patience, that is all of them.
func (s *schedule) reissue(patience time.Duration, now time.Time) {
	for _, t := range s.tasks {
		if s.isVacant(t, now.Add(-patience)) && now.Sub(t.issued) >= patience {
			t.issued = time.Time{}
		}
	}
}

// issue returns the tickets that are due.
func (s *schedule) issue(now time.Time) (tickets []ticket) {
	for id, t := range s.tasks {
		if t.issued.IsZero() {
			t.issued = now
			tickets = append(tickets, ticket{id})
		}
	}
	return tickets
}
