// Package cache shares between threads what is slow to make and only read
// afterwards, within a budget of memory.
//
// Its lock is taken only to make room. A thread that wants an item that another
// is making can make others meanwhile.
package cache

import (
	"context"
	"sync"
	"sync/atomic"
)

// An Item knows the memory that it takes.
type Item interface{ Bytes() int64 }

// A Request asks for an item.
type Request[K comparable, V Item] struct {
	Key  K
	Make func(context.Context) (V, error)
	Room int64 // a guess at the bytes that it takes to make
	// Waits has the request wait until there is room, so its thread must hold
	// nothing else. Other requests overdraw the budget.
	Waits bool
	// Priority is how many more of its turns to be dropped the item may miss after
	// each use. It is for those that are dear to make again.
	Priority int32
}

// A Task makes at most one item that will be wanted, and reports whether it did.
type Task func(context.Context) (made bool, err error)

// A Cache keeps the items that were used lately. Its budget also covers those
// that are being made or held.
type Cache[K comparable, V Item] struct {
	budget  int64
	spare   atomic.Int64 // what is left of it
	entries sync.Map     // from K to *Entry[K, V]
	// The entries that are made but not yet in the queue, as a stack.
	newest atomic.Pointer[Entry[K, V]]
	// short is set while a release may matter to others: when the budget is
	// overdrawn, or a thread waits for room.
	short atomic.Bool

	mu       sync.Mutex
	queue    []*Entry[K, V] // the next to consider dropping is first
	released chan struct{}  // if not nil, closed when there may be more room
}

// An Entry is an item that is held.
type Entry[K comparable, V Item] struct {
	Item V

	key     K
	holders atomic.Int32  // or dropped
	chances atomic.Int32  // how many turns to be dropped it may still miss
	ready   chan struct{} // closed when its maker has finished or given up
	failed  bool          // valid once it is ready
	size    int64
	older   *Entry[K, V] // in the stack of the newest
}

const dropped = -1

// New returns an empty cache of so many bytes.
func New[K comparable, V Item](budget int64) *Cache[K, V] {
	c := &Cache[K, V]{budget: budget}
	c.spare.Store(budget)
	return c
}

// Acquire returns the entry for a request, and makes it unless another thread has or
// is. The caller must release it. Rather than wait for another thread, it calls
// meanwhile, if that is not nil, for as long as that makes something.
func (c *Cache[K, V]) Acquire(ctx context.Context, r Request[K, V], meanwhile Task) (*Entry[K, V], error) {
	for {
		e := c.find(r)
		if e == nil {
			mine, room := c.claim(r, !r.Waits)
			if mine != nil {
				return mine, c.fill(ctx, mine, r)
			}
			if err := await(ctx, room, nil); err != nil {
				return nil, err
			}
			continue
		}
		if err := await(ctx, e.ready, meanwhile); err != nil {
			c.Release(e)
			return nil, err
		}
		if !e.failed {
			return e, nil
		}
	}
}

// await returns once a channel is nil or closed.
func await(ctx context.Context, done <-chan struct{}, meanwhile Task) (err error) {
	if done == nil {
		return nil
	}
	for busy := meanwhile != nil; ; {
		select {
		case <-done: // on a closed channel, this form takes no lock
			return nil
		default:
		}
		if !busy {
			break
		}
		busy, err = meanwhile(ctx)
		if err != nil {
			return err
		}
	}
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Ahead returns the task that makes a request's item, if there is room and no
// thread has or is. It never waits.
func (c *Cache[K, V]) Ahead(r Request[K, V]) Task {
	return func(ctx context.Context) (bool, error) {
		if c.load(r.Key) != nil {
			return false, nil
		}
		e, _ := c.claim(r, false)
		if e == nil {
			return false, nil
		}
		if err := c.fill(ctx, e, r); err != nil {
			return false, err
		}
		c.Release(e)
		return true, nil
	}
}

// Release lets the cache drop an entry, once no other thread holds it.
func (c *Cache[K, V]) Release(e *Entry[K, V]) {
	if e.holders.Add(-1) == 0 {
		c.settle()
	}
}

func (c *Cache[K, V]) load(key K) *Entry[K, V] {
	found, _ := c.entries.Load(key)
	e, _ := found.(*Entry[K, V])
	return e
}

// find holds the entry of a request, if there is one.
func (c *Cache[K, V]) find(r Request[K, V]) *Entry[K, V] {
	e := c.load(r.Key)
	for e != nil {
		holders := e.holders.Load()
		if holders == dropped {
			break
		}
		if e.holders.CompareAndSwap(holders, holders+1) {
			e.chances.Store(1 + r.Priority)
			return e
		}
	}
	return nil
}

// claim returns a held entry that the caller must fill. It returns nil if the key
// has one already, or if there is no room: then also what to wait for.
func (c *Cache[K, V]) claim(r Request[K, V], overdraw bool) (_ *Entry[K, V], room <-chan struct{}) {
	if c.spare.Add(-r.Room) < 0 {
		if room := c.findRoom(r.Room, overdraw); room != nil {
			return nil, room
		}
	}
	e := &Entry[K, V]{key: r.Key, ready: make(chan struct{}), size: r.Room}
	e.holders.Store(1)
	e.chances.Store(r.Priority)
	if _, taken := c.entries.LoadOrStore(r.Key, e); taken {
		c.spare.Add(r.Room)
		c.settle()
		return nil, nil
	}
	return e, nil
}

// fill makes the item of a claimed entry. If that fails, the entry is gone and need not be released.
func (c *Cache[K, V]) fill(ctx context.Context, e *Entry[K, V], r Request[K, V]) (err error) {
	defer c.settle()
	defer close(e.ready)
	e.Item, err = r.Make(ctx)
	if err != nil {
		e.failed = true
		c.drop(e)
		return err
	}
	e.size = e.Item.Bytes()
	c.spare.Add(r.Room - e.size)
	for {
		e.older = c.newest.Load()
		if c.newest.CompareAndSwap(e.older, e) {
			return nil
		}
	}
}

func (c *Cache[K, V]) drop(e *Entry[K, V]) {
	c.entries.Delete(e.key)
	c.spare.Add(e.size)
}
