package cache

import "slices"

// findRoom is for a thread that has overdrawn the budget by taking so many bytes.
// It returns nil if the thread may keep them. Otherwise it takes them back, and
// returns what to wait for.
func (c *Cache[K, V]) findRoom(taken int64, overdraw bool) <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.makeRoom()
	spare := c.spare.Load()
	isAlone := spare+taken == c.budget // so no wait would help
	if spare >= 0 || overdraw || isAlone {
		c.short.Store(spare < 0 || c.released != nil)
		return nil
	}
	c.spare.Add(taken)
	if c.released == nil {
		c.released = make(chan struct{})
	}
	return c.released
}

// settle returns to the budget, and wakes the threads that wait for room.
func (c *Cache[K, V]) settle() {
	if !c.short.Load() && c.spare.Load() >= 0 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.makeRoom()
	if c.released != nil {
		close(c.released)
		c.released = nil
	}
	c.short.Store(c.spare.Load() < 0)
}

// makeRoom drops entries that nobody holds, if the budget is overdrawn. They take
// turns, and one that has a chance left uses it up instead.
func (c *Cache[K, V]) makeRoom() {
	// Set before looking, so that an entry is either seen idle or its holder sees the flag.
	c.short.Store(true)
	if c.spare.Load() >= 0 {
		return
	}
	c.enqueueNewest()
	// Freeing a little more keeps the next requests for small items from the lock.
	wanted := min(c.budget/8, 16<<20)
	// A whole round of entries that are held ends the search.
	for held := 0; held < len(c.queue) && c.spare.Load() < wanted; {
		e := c.queue[0]
		c.queue[0] = nil
		c.queue = c.queue[1:]
		switch {
		case e.holders.Load() == 0 && e.chances.Load() > 0:
			e.chances.Add(-1)
			held = 0
		case e.holders.CompareAndSwap(0, dropped):
			c.drop(e)
			held = 0
			continue
		default:
			held++
		}
		c.queue = append(c.queue, e)
	}
}

func (c *Cache[K, V]) enqueueNewest() {
	queued := len(c.queue)
	for e := c.newest.Swap(nil); e != nil; e, e.older = e.older, nil {
		c.queue = append(c.queue, e)
	}
	slices.Reverse(c.queue[queued:])
}
