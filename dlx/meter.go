package dlx

import (
	"context"
	"math"
)

// A meter measures a search and tells it when to stop.
type meter struct {
	nodes, hits uint64
	found       uint64 // solutions since start; saturates
	work        int64  // a model of the time spent, in about nanoseconds
	stopped     bool

	ctx                context.Context
	limit              uint64
	nextPoll, deadline int64
	onPoll             func() // may be nil
}

const (
	pollWork  = 1 << 20
	unlimited = math.MaxInt64 / 2
)

// start lets a search run until ctx is done, it has done so much more work, or
// it has found limit solutions, if that is not zero.
func (m *meter) start(ctx context.Context, work int64, limit uint64) {
	m.ctx, m.limit, m.deadline = ctx, limit, m.work+work
	m.found, m.stopped, m.nextPoll = 0, false, m.work+min(work, pollWork)
}

// halted reports whether the search must stop.
func (m *meter) halted() bool { return m.work >= m.nextPoll && m.poll() }

func (m *meter) poll() bool {
	if m.onPoll != nil {
		m.onPoll()
	}
	if m.stopped || m.work >= m.deadline || m.ctx.Err() != nil {
		m.stop()
		return true
	}
	m.nextPoll = min(m.deadline, m.work+pollWork)
	return false
}

func (m *meter) stop() { m.stopped, m.nextPoll = true, 0 }

// find records solutions.
func (m *meter) find(t tally) {
	if m.limit == 0 {
		return
	}
	if m.found = saturatingAdd(m.found, t.saturated()); m.atLimit() {
		m.stop()
	}
}

func (m *meter) atLimit() bool { return m.limit != 0 && m.found >= m.limit }

func saturatingAdd(a, b uint64) uint64 { return a + min(b, math.MaxUint64-a) }

// interrupted returns the cause of a done ctx, but looks only in some rounds
// of a loop.
func interrupted(ctx context.Context, round int) error {
	if round%256 != 0 || ctx.Err() == nil {
		return nil
	}
	return context.Cause(ctx)
}
