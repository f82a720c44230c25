package color

import (
	"container/list"
	"context"
	"sync"
)

// A prepared is a query list or a slab list. Threads share it and only read it.
type prepared struct {
	queries *queryList
	slabs   slabList
}

func (p prepared) bytes() int64 {
	const overhead = 512 // the entry itself and its place in the map
	if p.queries != nil {
		return overhead + p.queries.bytes()
	}
	return overhead + p.slabs.bytes()
}

// A cache keeps the lists that were used last, within a budget. A list that
// is dropped while a thread still reads it lives on until that thread is done.
type cache struct {
	mu      sync.Mutex
	spare   int64 // what is left of the budget, in bytes
	entries map[listKey]*cacheEntry
	recent  list.List // the keys of the finished entries, the last used first
}

type cacheEntry struct {
	prepared
	ready chan struct{} // closed when its builder has finished or given up
	place *list.Element // nil until it is finished
}

func newCache(budget int64) *cache {
	return &cache{spare: budget, entries: make(map[listKey]*cacheEntry)}
}

// get returns the list for key, calling build unless another thread has or is.
func (c *cache) get(ctx context.Context, key listKey, build func() (prepared, error)) (prepared, error) {
	for {
		e, mine := c.claim(key)
		if mine {
			return c.fill(key, e, build)
		}
		select {
		case <-e.ready:
			if e.place != nil {
				return e.prepared, nil
			}
		case <-ctx.Done():
			return prepared{}, ctx.Err()
		}
	}
}

// prefetch builds the list for key unless another thread has or is.
func (c *cache) prefetch(key listKey, build func() (prepared, error)) (err error) {
	if e, mine := c.claim(key); mine {
		_, err = c.fill(key, e, build)
	}
	return err
}

// claim returns the entry for key, and whether the caller must fill it.
func (c *cache) claim(key listKey) (e *cacheEntry, mine bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e, found := c.entries[key]
	if !found {
		e = &cacheEntry{ready: make(chan struct{})}
		c.entries[key] = e
	} else if e.place != nil {
		c.recent.MoveToFront(e.place)
	}
	return e, !found
}

func (c *cache) fill(key listKey, e *cacheEntry, build func() (prepared, error)) (prepared, error) {
	p, err := build()
	c.mu.Lock()
	defer c.mu.Unlock()
	defer close(e.ready)
	if err != nil {
		delete(c.entries, key)
		return prepared{}, err
	}
	e.prepared, e.place = p, c.recent.PushFront(key)
	for c.spare -= p.bytes(); c.spare < 0; {
		oldest := c.recent.Remove(c.recent.Back()).(listKey)
		c.spare += c.entries[oldest].bytes()
		delete(c.entries, oldest)
	}
	return p, nil
}
