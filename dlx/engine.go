package dlx

import (
	"context"
	"math"
	"math/big"
	"math/bits"
)

// A step is one branch of the tree. It keeps the solutions in which option is
// the lowest-numbered option of item, leaving aside those of earlier steps; or,
// for noOption, in which the item has no further option.
type step struct{ item, option int32 }

const noOption = -1

// An engine stands at a node of the tree, at first the root.
// It belongs to one goroutine.
type engine interface {
	// retreat goes back to the given depth on the path from the root.
	retreat(depth int)

	// move retreats to depth and takes a step from there. It reports false,
	// and stays at depth, if the step is not possible.
	move(depth int, s step) bool

	// branches appends the steps that lead on from the node, in order.
	// There are none at a dead end or a solution.
	branches(steps []step) (_ []step, solved bool)

	// count returns the number of solutions at or below the node, and stays
	// there. The result means nothing if the meter has stopped.
	count() tally

	// list calls visit with each solution, as a new slice in any order.
	// The engine must be at the root and have no cache.
	list(visit func([]int))

	meter() *meter
}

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

// A tally is a count of any size that costs little while it fits in a word.
type tally struct {
	small uint64
	large *big.Int // if not nil, the count; shared, so never changed
}

func (t tally) plus(u tally) tally {
	sum, carry := bits.Add64(t.small, u.small, 0)
	if carry == 0 && t.large == nil && u.large == nil {
		return tally{small: sum}
	}
	return tally{large: new(big.Int).Add(t.big(), u.big())}
}

func (t tally) big() *big.Int {
	if t.large != nil {
		return t.large
	}
	return new(big.Int).SetUint64(t.small)
}

func (t tally) saturated() uint64 {
	if t.large != nil {
		return math.MaxUint64
	}
	return t.small
}

// A matrix is a problem without the options that preprocessing removed.
type matrix struct {
	*Problem
	kept []int32 // option numbers, in order
}

func wholeMatrix(p *Problem) matrix {
	return matrix{p, upTo(make([]int32, p.NumOptions()), 1)}
}

// upTo fills list with the multiples of stride, from 0.
func upTo(list []int32, stride int) []int32 {
	for i := range list {
		list[i] = int32(i * stride)
	}
	return list
}

// interrupted returns the cause of a done ctx, but looks only in some rounds
// of a loop.
func interrupted(ctx context.Context, round int) error {
	if round%256 != 0 || ctx.Err() == nil {
		return nil
	}
	return context.Cause(ctx)
}
