package sudoku

import (
	"context"
	"slices"
	"sync/atomic"
	"time"
)

// A crew counts the stragglers of the oldest chunk, one to a worker and in
// order, so that no later puzzle can keep a thread from the one that is due.
type crew struct {
	*batch
	start chan struct{} // one signal a worker for each chunk
	news  chan struct{} // a worker has run out, or has met a large count
	idle  chan struct{} // one signal from each, when it has run out
	timer *time.Timer

	chunk     *chunk
	next      atomic.Int32    // the first straggler that no worker has taken
	states    []atomic.Uint32 // by straggler
	solutions []uint8
}

// The states of a straggler.
const (
	pending = iota
	answered
	large // it waits for its turn on all threads
)

func newCrew(b *batch) *crew {
	return &crew{
		batch: b, timer: time.NewTimer(linger),
		start: make(chan struct{}, b.workers), idle: make(chan struct{}, b.workers), news: make(chan struct{}, 1),
	}
}

// answer delivers all the answers of a swept chunk.
func (w *crew) answer(ctx context.Context, c *chunk) error {
	if len(c.stragglers) == 0 {
		return w.deliver(c.answers)
	}
	w.begin(c)
	var delivered int32
	for i, at := range c.stragglers {
		for w.states[i].Load() != answered {
			if err := w.deliver(c.answers[delivered:at]); err != nil {
				return err
			}
			delivered = at
			if w.states[i].Load() == large {
				w.finish(ctx, &c.answers[at])
				w.states[i].Store(answered)
			} else {
				w.pause(ctx)
			}
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
		}
	}
	for range w.workers {
		if _, ok := receive(ctx, w.idle); !ok {
			return context.Cause(ctx)
		}
	}
	return w.deliver(c.answers[delivered:])
}

// begin sets the workers going on a chunk.
func (w *crew) begin(c *chunk) {
	w.chunk, w.states = c, slices.Grow(w.states[:0], len(c.stragglers))[:len(c.stragglers)]
	clear(w.states)
	w.next.Store(0)
	if w.opts.Solve {
		w.solutions = w.solutions[:0]
		for _, at := range c.stragglers {
			a := &c.answers[at]
			from, cells := len(w.solutions), a.Puzzle.Box.Size()*a.Puzzle.Box.Size()
			w.solutions = slices.Grow(w.solutions, cells)[:from+cells]
			a.Solution = w.solutions[from:from:len(w.solutions)]
		}
	}
	for range w.workers {
		w.start <- struct{}{}
	}
}

// pause lets answers gather: a signal for each would cost more than most take.
func (w *crew) pause(ctx context.Context) {
	w.timer.Reset(2 * linger)
	select {
	case <-w.timer.C:
	case <-w.news:
	case <-ctx.Done():
	}
}

func (w *crew) notify() {
	select {
	case w.news <- struct{}{}:
	default:
	}
}

// work is the life of one worker.
func (w *crew) work(ctx context.Context) {
	s := searcher{opts: w.opts.Options}
	var deadline alarm
	for {
		if _, ok := receive(ctx, w.start); !ok {
			return
		}
		for i := int(w.next.Add(1) - 1); i < len(w.states); i = int(w.next.Add(1) - 1) {
			if w.turns.Acquire(ctx, 1) != nil {
				return
			}
			settled := w.timed(ctx, &deadline, &w.chunk.answers[w.chunk.stragglers[i]], s.attempt)
			w.turns.Release(1)
			switch {
			case ctx.Err() != nil:
				return
			case settled:
				w.states[i].Store(answered)
			default:
				w.states[i].Store(large)
				w.notify()
			}
		}
		w.idle <- struct{}{}
		w.notify()
	}
}

// finish runs a large count on all threads, while the workers rest. It does not
// wait for one that is deep in a hard puzzle, since that might never end.
func (w *crew) finish(ctx context.Context, a *Answer) {
	soon, cancel := context.WithTimeout(ctx, 2*sweepTime)
	defer cancel()
	if w.turns.Acquire(soon, int64(w.workers)) == nil {
		defer w.turns.Release(int64(w.workers))
	}
	s := searcher{opts: w.opts.Options}
	defer s.alarm.close()
	w.timed(ctx, &s.alarm, a, func(ctx context.Context, a *Answer) (bool, error) { return true, s.finish(ctx, a) })
}

// timed runs a stage in the time that the puzzle has left, and reports whether
// that settled the answer, if only with an error.
func (w *crew) timed(ctx context.Context, deadline *alarm, a *Answer, stage func(context.Context, *Answer) (bool, error)) bool {
	if w.opts.TimeoutEach != 0 {
		ctx = deadline.set(ctx, w.opts.TimeoutEach-a.Elapsed)
		defer deadline.stop()
	}
	start := time.Now()
	settled, err := stage(ctx, a)
	a.Elapsed += time.Since(start)
	if err != nil {
		if ctx.Err() != nil {
			err = ErrTimeout // or else the batch is over, and delivers nothing more
		}
		*a = Answer{Record: a.Record, Index: a.Index, Elapsed: a.Elapsed}
		a.Err = err
		return true
	}
	if settled && len(a.Solution) == 0 {
		a.Solution = nil
	}
	return settled
}
