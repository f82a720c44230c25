package cluster

import (
	"context"
	"math/big"
	"slices"
	"sync"

	"github.com/nats-io/nats.go/jetstream"
)

// A lease is a task that JetStream has given to this worker.
type lease struct {
	task    string
	message jetstream.Msg
	claimed bool
	left    span // to be started
}

// A hand is a worker's leases and unreported subtotals. Its threads take from
// it, one goroutine refills it, and another reports on it.
type hand struct {
	hungry, urgent bell // for the refiller and the reporter

	mu        sync.Mutex
	dealt     sync.Cond
	leases    []*lease
	idle      int // threads
	subtotals []subtotal
}

func newHand() *hand {
	h := &hand{hungry: newBell(), urgent: newBell()}
	h.dealt.L = &h.mu
	return h
}

func (h *hand) wakeThreads() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.dealt.Broadcast()
}

// take waits for a place to count.
func (h *hand) take(ctx context.Context) (place int, _ error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for ctx.Err() == nil {
		if l := h.open(); l != nil {
			l.left.First++
			return l.left.First - 1, nil
		}
		h.idle++
		h.hungry.ring()
		h.urgent.ring()
		unwatch := context.AfterFunc(ctx, h.wakeThreads)
		h.dealt.Wait()
		unwatch()
		h.idle--
	}
	return 0, ctx.Err()
}

// open returns a lease that has a place to start, or nil.
func (h *hand) open() *lease {
	for _, l := range h.leases {
		if l.left.First < l.left.End {
			return l
		}
	}
	return nil
}

func (h *hand) put(place int, count *big.Int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.subtotals = append(h.subtotals, subtotal{place, new(big.Int).Set(count)})
}

// wantsTask reports whether a new task could start at once.
func (h *hand) wantsTask() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.idle > 0 && h.open() == nil && !slices.ContainsFunc(h.leases, func(l *lease) bool { return !l.claimed })
}

func (h *hand) add(t ticket, message jetstream.Msg) {
	h.mu.Lock()
	defer h.mu.Unlock()
	// Our own task comes back if its lease ran out, and we go on where we were.
	if i := slices.IndexFunc(h.leases, func(l *lease) bool { return l.task == t.Task }); i >= 0 {
		h.leases[i].message = message
		return
	}
	h.leases = append(h.leases, &lease{task: t.Task, message: message})
	h.urgent.ring()
}

// messages returns those of all leases.
func (h *hand) messages() (all []jetstream.Msg) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, l := range h.leases {
		all = append(all, l.message)
	}
	return all
}

// fill completes a report, with about as many subtotals as fit in room bytes.
func (h *hand) fill(r report, room int) report {
	h.mu.Lock()
	defer h.mu.Unlock()
	r.Held = map[string]int{}
	for _, l := range h.leases {
		if l.claimed {
			r.Held[l.task] = l.left.First
		} else {
			r.Claim = l.task
		}
	}
	if h.open() == nil {
		r.Idle = h.idle
	}
	const framing, bitsPerDigit = 40, 3
	n := 0
	for ; n < len(h.subtotals) && room > 0; n++ {
		room -= framing + h.subtotals[n].Count.BitLen()/bitsPerDigit
	}
	if r.Subtotals = h.subtotals[:n]; n < len(h.subtotals) {
		h.urgent.ring()
	}
	return r
}

// obey applies the orders that answer a report, and returns the messages of
// the leases that they end.
func (h *hand) obey(r report, o orders) (ended []jetstream.Msg) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.subtotals = h.subtotals[len(r.Subtotals):]
	h.leases = slices.DeleteFunc(h.leases, func(l *lease) bool {
		granted, ok := o.Spans[l.task]
		switch {
		case !l.claimed && l.task != r.Claim: // it came after the report
		case !ok:
			ended = append(ended, l.message)
			return true
		case l.claimed:
			l.left.End = granted.End
		default:
			l.claimed, l.left = true, granted
			h.dealt.Broadcast()
		}
		return false
	})
	if r.Claim != "" {
		h.hungry.ring()
	}
	return ended
}
