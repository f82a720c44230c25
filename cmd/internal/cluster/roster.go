package cluster

import (
	"maps"
	"slices"
	"time"
)

// A roster is the workers that have reported lately.
type roster struct {
	members map[string]member

	mostWorkers, mostThreads int
	algorithms, kernels      map[string]bool
}

type member struct {
	heard   time.Time
	threads int
	waiting bool
}

func newRoster() roster {
	return roster{members: map[string]member{}, algorithms: map[string]bool{}, kernels: map[string]bool{}}
}

func (r *roster) note(from report, waiting bool, now time.Time) {
	_, known := r.members[from.Worker]
	r.members[from.Worker] = member{now, from.Threads, waiting}
	if known {
		return
	}
	threads := 0
	for _, m := range r.members {
		threads += m.threads
	}
	r.mostWorkers = max(r.mostWorkers, len(r.members))
	r.mostThreads = max(r.mostThreads, threads)
	r.algorithms[from.Algorithm] = true
	r.kernels[from.Kernel] = true
}

// expire removes the workers that were last heard before a time, and returns
// how many of the rest wait for a task.
func (r *roster) expire(since time.Time) (waiting int) {
	for id, m := range r.members {
		if m.heard.Before(since) {
			delete(r.members, id)
		} else if m.waiting {
			waiting++
		}
	}
	return waiting
}

// A Workforce describes the workers of a run.
type Workforce struct {
	Workers, Threads    int // the most at once
	Algorithms, Kernels []string
}

func (r *roster) workforce() Workforce {
	return Workforce{r.mostWorkers, r.mostThreads, slices.Sorted(maps.Keys(r.algorithms)), slices.Sorted(maps.Keys(r.kernels))}
}
