package search

import (
	"context"
	"math"
)

// A Meter measures a search and tells it when to stop.
type Meter struct {
	Nodes, Hits uint64
	Work        int64  // a model of the time spent, in about nanoseconds
	OnPoll      func() // if not nil, called about every millisecond, and at the deadline

	ctx                context.Context
	found, limit       uint64 // solutions; found saturates
	nextPoll, deadline int64
	told               int64 // the work at the last call of NewWork
	stopped            bool
}

// Unlimited is more work than any search does.
const Unlimited = math.MaxInt64 / 2

const pollWork = 1 << 20

// Start lets a search run until ctx is done, it has done so much more work, or
// it has found limit solutions, if that is not zero.
func (m *Meter) Start(ctx context.Context, work int64, limit uint64) {
	m.ctx, m.stopped = ctx, false
	m.found, m.limit = 0, limit
	m.deadline = m.Work + work
	m.nextPoll = m.Work + min(work, pollWork)
}

// NewWork returns the work since its last call.
func (m *Meter) NewWork() int64 {
	work := m.Work - m.told
	m.told = m.Work
	return work
}

// StopAt moves the deadline to the given total of work. It serves OnPoll.
func (m *Meter) StopAt(work int64) { m.deadline = work }

// Halted reports whether the search must stop.
func (m *Meter) Halted() bool { return m.Work >= m.nextPoll && m.poll() }

func (m *Meter) poll() bool {
	if m.OnPoll != nil {
		m.OnPoll()
	}
	if m.stopped || m.Work >= m.deadline || m.ctx.Err() != nil {
		m.Stop()
		return true
	}
	m.nextPoll = min(m.deadline, m.Work+pollWork)
	return false
}

// Stop ends the search.
func (m *Meter) Stop() { m.stopped, m.nextPoll = true, 0 }

// Stopped reports whether the search was cut short.
func (m *Meter) Stopped() bool { return m.stopped }

// Find records solutions, if there is a limit to reach.
func (m *Meter) Find(c Count) {
	if m.limit == 0 {
		return
	}
	m.found += min(c.saturated(), math.MaxUint64-m.found)
	if m.AtLimit() {
		m.Stop()
	}
}

// AtLimit reports whether the search has found as many solutions as it may.
func (m *Meter) AtLimit() bool { return m.limit != 0 && m.found >= m.limit }

// Tally returns the figures of a search that ended with this count, or at its limit.
func (m *Meter) Tally(count Count) Tally {
	if m.AtLimit() {
		count = CountOf(m.limit)
	}
	return Tally{Count: count.Big(), Nodes: m.Nodes, CacheHits: m.Hits, Threads: 1}
}

// Drain returns the figures since its last call, and sets them to zero.
func (m *Meter) Drain() (nodes, hits, found uint64) {
	nodes, hits, found = m.Nodes, m.Hits, m.found
	m.Nodes, m.Hits, m.found = 0, 0, 0
	return nodes, hits, found
}
