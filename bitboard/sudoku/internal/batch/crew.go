package batch

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku/internal/alarm"
	"github.com/qtally/qtally/bitboard/sudoku/internal/choose"
	"github.com/qtally/qtally/parallel/clock"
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
	mu        sync.Mutex      // for next
	next      int             // the first straggler that no worker has taken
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

// answer delivers all the answers of a chunk that has been searched.
func (c *crew) answer(ctx context.Context, ch *chunk) error {
	if len(ch.stragglers) == 0 {
		return c.deliver(ch, len(ch.entries))
	}
	c.begin(ch)
	for i, at := range ch.stragglers {
		for c.states[i].Load() != answered {
			if err := c.deliver(ch, int(at)); err != nil {
				return err
			}
			if c.states[i].Load() == large {
				c.finish(ctx, ch.straggler(i))
				c.states[i].Store(answered)
			} else {
				c.pause(ctx)
			}
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
		}
	}
	for range c.workers {
		if _, ok := receive(ctx, c.idle); !ok {
			return context.Cause(ctx)
		}
	}
	return c.deliver(ch, len(ch.entries))
}

// begin sets the workers going on a chunk.
func (c *crew) begin(ch *chunk) {
	c.chunk = ch
	c.states = slices.Grow(c.states[:0], len(ch.stragglers))[:len(ch.stragglers)]
	clear(c.states)
	c.next = 0
	if c.opts.Solve {
		c.solutions = c.solutions[:0]
		for i := range ch.stragglers {
			a := ch.straggler(i)
			from, cells := len(c.solutions), a.Puzzle.Size()*a.Puzzle.Size()
			c.solutions = slices.Grow(c.solutions, cells)[:from+cells]
			a.Solution = append(c.solutions[from:from:len(c.solutions)], a.Solution...)
		}
	}
	for range c.workers {
		c.start <- struct{}{}
	}
}

// pause lets answers gather: a signal for each would cost more than most take.
func (c *crew) pause(ctx context.Context) {
	c.timer.Reset(2 * linger)
	select {
	case <-c.timer.C:
	case <-c.news:
	case <-ctx.Done():
	}
}

func (c *crew) notify() {
	select {
	case c.news <- struct{}{}:
	default:
	}
}

// work is the life of one worker.
func (c *crew) work(ctx context.Context) {
	counter := choose.NewCounter(c.opts.Options)
	defer counter.Close()
	var deadline alarm.Alarm
	defer deadline.Close()
	for {
		if _, ok := receive(ctx, c.start); !ok {
			return
		}
		for {
			i, turns := c.take(ctx)
			if turns == 0 {
				break
			}
			settled := c.timed(ctx, &deadline, c.chunk.straggler(i), counter.Try)
			c.turns.Release(turns)
			switch {
			case ctx.Err() != nil:
				return
			case settled:
				c.states[i].Store(answered)
			default:
				c.states[i].Store(large)
				c.notify()
			}
		}
		c.idle <- struct{}{}
		c.notify()
	}
}

// take returns the next straggler once there is room for it, and the turns that it
// holds: several for a grid so large that the memory has no room for one on each
// worker. It returns no turns if none is left or ctx is done.
func (c *crew) take(ctx context.Context) (straggler int, turns int64) {
	c.mu.Lock() // held while waiting, so that no later puzzle gets the turns first
	defer c.mu.Unlock()
	if c.next == len(c.states) {
		return 0, 0
	}
	room := c.opts.ThreadsFor(&c.chunk.straggler(c.next).Puzzle)
	turns = int64((c.workers + room - 1) / room)
	if c.turns.Acquire(ctx, turns) != nil {
		return 0, 0
	}
	c.next++
	return c.next - 1, turns
}

// finish runs a large count on all threads, while the workers rest. It does not
// wait for one that is deep in a hard puzzle, since that might never end.
func (c *crew) finish(ctx context.Context, a *Answer) {
	soon, cancel := context.WithTimeout(ctx, 2*choose.TogetherTime)
	defer cancel()
	if c.turns.Acquire(soon, int64(c.workers)) == nil {
		defer c.turns.Release(int64(c.workers))
	}
	counter := choose.NewCounter(c.opts.Options)
	defer counter.Close()
	var deadline alarm.Alarm
	defer deadline.Close()
	c.timed(ctx, &deadline, a, func(ctx context.Context, t *choose.Task) (bool, error) { return true, counter.Finish(ctx, t) })
}

// timed runs a stage in the time that the puzzle has left, and reports whether
// that settled the answer, if only with an error.
func (c *crew) timed(ctx context.Context, deadline *alarm.Alarm, a *Answer, stage func(context.Context, *choose.Task) (bool, error)) bool {
	if c.opts.TimeoutEach != 0 {
		ctx = deadline.Set(ctx, c.opts.TimeoutEach-a.Elapsed)
		defer deadline.Stop()
	}
	start := clock.Now()
	settled, err := stage(ctx, &a.Task)
	a.Elapsed += clock.Since(start)
	if err != nil {
		if ctx.Err() != nil {
			err = c.opts.ErrTimeout // or else the batch is over, and delivers nothing more
		}
		a.Result, a.Err = choose.Result{}, err
		return true
	}
	if settled && len(a.Solution) == 0 {
		a.Solution = nil
	}
	return settled
}
