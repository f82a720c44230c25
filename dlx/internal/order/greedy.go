package order

import (
	"math/rand/v2"

	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/search"
)

// A style is a way to pick the next item of a walk. None is best for all problems.
type style int

const (
	anyItem      style = iota // whichever widens the boundary least, the oldest in a tie
	boundaryItem              // the same, but an item on the boundary comes before one beside it
	newestItem                // as anyItem, but the newest in a tie, which finishes one branch of a tree before the next
	oldestItem                // breadth first, as in the Cuthill-McKee order
	styles
)

// A greedy builds orders an item at a time. An item is touched once a neighbor is
// done, and leaves the boundary when it is done itself or, if it is secondary,
// when all its primary neighbors are.
type greedy struct {
	graph
	items   []model.Bounds
	weights []float32
	starts  []int32
	states  []itemState
	queue   *queue
	order   []int32
}

type itemState struct {
	growth        float32 // of the boundary, in bits, if the item were next
	age           int32   // when it was touched, or first had a touched neighbor
	waiting       int32   // its primary neighbors that are not done
	touched, done bool
}

func newGreedy(g graph, items []model.Bounds, weights []float32, starts []int32) *greedy {
	return &greedy{graph: g, items: items, weights: weights, starts: starts, states: make([]itemState, len(items)), queue: newQueue(len(items))}
}

// walk returns an order that starts at first, or nil if the meter stops.
// The order is valid until the next walk.
func (g *greedy) walk(first int32, s style, random *rand.Rand, meter *search.Meter) []int32 {
	g.reset()
	offer := func(item int32) {
		state := &g.states[item]
		if g.items[item].IsPrimary() && !state.done {
			if state.age == 0 {
				state.age = int32(len(g.order)) + 1
			}
			g.queue.set(item, s.key(state, random))
			meter.Work += 20
		}
	}
	touch := func(item int32) {
		state := &g.states[item]
		if !state.touched {
			state.touched, state.age = true, 0
			state.growth -= g.weights[item]
			offer(item)
			for _, other := range g.of(item) {
				g.states[other].growth -= g.weights[item]
				offer(other)
			}
		}
	}
	offer(first)
	for unreached := g.starts; len(g.order) < len(g.starts); {
		for ; len(g.queue.heap) == 0; unreached = unreached[1:] {
			offer(unreached[0])
		}
		if meter.Halted() {
			return nil
		}
		item := g.queue.pop()
		g.states[item].done = true
		g.order = append(g.order, item)
		touch(item)
		for _, other := range g.of(item) {
			touch(other)
			g.states[other].waiting--
			if g.states[other].waiting == 1 && !g.items[other].IsPrimary() {
				g.creditLast(other, offer)
			}
		}
		meter.Work += slowdown(len(g.items)) * (80 + 15*int64(len(g.of(item))))
	}
	return g.order
}

func (g *greedy) reset() {
	g.order, g.queue.heap = g.order[:0], g.queue.heap[:0]
	clear(g.queue.where)
	for item := range g.states {
		var state itemState
		for _, other := range g.of(int32(item)) {
			state.growth += g.weights[other]
			if g.items[other].IsPrimary() {
				state.waiting++
			}
		}
		g.states[item] = state
	}
}

// creditLast notes that the last primary neighbor of a secondary item would take
// it off the boundary.
func (g *greedy) creditLast(secondary int32, offer func(int32)) {
	for _, item := range g.of(secondary) {
		if g.items[item].IsPrimary() && !g.states[item].done {
			g.states[item].growth -= g.weights[secondary]
			offer(item)
		}
	}
}

// key orders the candidates: by growth, then by age, then at random.
func (s style) key(state *itemState, random *rand.Rand) int64 {
	const ageBits, noiseBits, far = 24, 8, 1 << 28
	growth, age := int64(min(4*state.growth, far)), int64(state.age)
	switch s {
	case newestItem:
		age = 1<<ageBits - age
	case oldestItem:
		growth = 0
	}
	if !state.touched && (s == boundaryItem || s == oldestItem) {
		growth += far
	}
	return (growth<<ageBits+age)<<noiseBits + int64(random.Uint32()>>(32-noiseBits))
}
