package parallel

import (
	"context"
	"slices"
)

// pollEvery is the number of nodes between looks at the context.
const pollEvery = 1 << 6

// A walker is the depth-first search of one goroutine.
type walker[S, C any] struct {
	*Tree[S, C]
	state   S
	path    []C
	choices [][]C // a buffer for each depth

	// yield, if not nil, is given a copy of each solution, and says whether to go on.
	yield func([]C) bool

	// cut, if not nil, takes the place of the search at a goal and at cutDepth.
	cut      func() bool
	cutDepth int

	ctx     context.Context
	err     error
	limit   uint64
	outcome Outcome[C]
}

func (t *Tree[S, C]) newWalker() *walker[S, C] {
	return &walker[S, C]{Tree: t, state: t.Start()}
}

// below searches from the end of a path, for up to limit solutions unless that is 0.
func (w *walker[S, C]) below(ctx context.Context, path []C, limit uint64) (Outcome[C], error) {
	w.moveTo(path)
	w.ctx, w.limit = ctx, limit
	w.outcome, w.err = Outcome[C]{Threads: 1}, nil
	w.outcome.Exact = w.walk()
	if w.err != nil {
		return Outcome[C]{}, w.err
	}
	return w.outcome, nil
}

func (w *walker[S, C]) moveTo(path []C) {
	for _, choice := range slices.Backward(w.path) {
		w.Undo(w.state, choice)
	}
	for _, choice := range path {
		w.Apply(w.state, choice)
	}
	w.path = append(w.path[:0], path...)
}

// walk reports whether it got to the end. If not, the state stays where it stopped.
func (w *walker[S, C]) walk() bool {
	depth, goal := len(w.path), w.Goal(w.state)
	if w.cut != nil && (goal || depth == w.cutDepth) {
		return w.cut()
	}
	w.outcome.Nodes++
	if w.outcome.Nodes%pollEvery == 0 && w.ctx.Err() != nil {
		w.err = context.Cause(w.ctx)
		return false
	}
	if goal {
		return w.record()
	}
	for _, choice := range w.nextChoices() {
		w.outcome.Tries++
		w.trace(Try, choice)
		if !w.Valid(w.state, choice) {
			continue
		}
		w.trace(Place, choice)
		w.Apply(w.state, choice)
		w.path = append(w.path, choice)
		if !w.walk() {
			return false
		}
		w.outcome.Backtracks++
		w.trace(Backtrack, choice)
		w.Undo(w.state, choice)
		w.path = w.path[:depth]
	}
	return true
}

func (w *walker[S, C]) nextChoices() []C {
	depth := len(w.path)
	for len(w.choices) <= depth {
		w.choices = append(w.choices, nil)
	}
	w.choices[depth] = w.Choices(w.state, w.choices[depth][:0])
	return w.choices[depth]
}

// record takes the path as a solution, and reports whether to go on.
func (w *walker[S, C]) record() bool {
	var none C
	w.trace(Solve, none)
	w.outcome.Count++
	if w.outcome.Count == 1 {
		w.outcome.First = slices.Clone(w.path)
	}
	return (w.yield == nil || w.yield(slices.Clone(w.path))) && w.outcome.Count != w.limit
}

func (w *walker[S, C]) trace(event Event, choice C) {
	if w.Trace != nil {
		w.Trace(w.state, event, choice)
	}
}
