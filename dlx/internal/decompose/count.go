package decompose

import (
	"slices"

	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/order"
	"github.com/qtally/qtally/dlx/internal/search"
)

// A Counter counts the solutions of one matrix. It belongs to one goroutine.
type Counter struct {
	board
	flooder
	ranks order.Dissection
	cache *search.Cache // may be nil
	limit uint64

	pending []component // of every node on the path
	keys    []uint64    // of those
	states  uint64
	done    float64
}

// maxKeyWords bounds the keys on the path. Deeper components go without the cache.
const maxKeyWords = 1 << 14

// Bytes returns the memory of one counter.
func Bytes(p *model.Problem) int64 {
	const entryBytes, itemBytes, optionBytes = 16, 64, 96
	return 2*8*maxKeyWords + entryBytes*int64(p.NumEntries()) + itemBytes*int64(p.NumItems()) + optionBytes*int64(p.NumOptions())
}

// New returns a counter that stops at limit solutions, unless that is zero. The
// cache may be nil. It serves one limit only, since its counts stop there too.
func New(m *model.Indexed, ranks order.Dissection, cache *search.Cache, limit uint64) *Counter {
	return &Counter{board: newBoard(m), flooder: newFlooder(m), ranks: ranks, cache: cache, limit: limit}
}

// States returns how many components the counter has searched.
func (c *Counter) States() uint64 { return c.states }

// Done returns the share of the count that is done, as if all branches were alike.
func (c *Counter) Done() float64 { return c.done }

// Count returns the number of solutions, or the limit if that is less. The result
// means nothing if the meter has stopped.
func (c *Counter) Count(meter *search.Meter) search.Count {
	c.meter = meter
	for item := range int32(len(c.items)) {
		c.seeds = append(c.seeds, item)
	}
	return c.product(0, 1)
}

// product counts the components that the seeds from firstSeed on reach. They are
// this share of the whole search.
func (c *Counter) product(firstSeed int, share float64) search.Count {
	firstPending, firstKey, done := len(c.pending), len(c.keys), c.done
	var total search.Count
	if c.propagate(firstSeed) {
		total = c.split(firstSeed)
	}
	size, end := 0, len(c.pending)
	for _, p := range c.pending[firstPending:] {
		size += p.size
	}
	// A small component without a solution spares the large ones.
	slices.SortFunc(c.pending[firstPending:], func(a, b component) int { return a.size - b.size })
	for i := firstPending; i < end && total != (search.Count{}); i++ {
		p, start := c.pending[i], c.meter.Work
		count := c.sum(p, share*float64(p.size)/float64(size))
		if p.keyEnd > p.keyStart && !c.meter.Stopped() {
			c.cache.Put(c.keys[p.keyStart:p.keyEnd], count, c.meter.Work-start)
		}
		total = total.Times(count).Capped(c.limit)
	}
	c.pending, c.keys = c.pending[:firstPending], c.keys[:firstKey]
	c.done = done + share
	return total
}

// split finds the components that some seeds reach. It returns the product of those
// whose counts are known, and leaves the others pending.
func (c *Counter) split(firstSeed int) search.Count {
	c.floods++ // a number of its own for the seeds, which are listed many times
	before := c.floods
	known := search.CountOf(1)
	for _, seed := range c.seeds[firstSeed:] {
		if c.items[seed].degree == 0 || c.seedStamps[seed] == before {
			continue
		}
		c.seedStamps[seed] = before
		for _, u := range c.matrix.Uses(seed) {
			if !c.live[u.Place] || c.optionStamps[u.Place] > before {
				continue
			}
			known = known.Times(c.find(u.Place)).Capped(c.limit)
			if known == (search.Count{}) || c.meter.Halted() {
				return search.Count{}
			}
		}
	}
	return known
}

// find returns the count of an option's component if that is known. Otherwise it
// leaves the component pending, and returns 1.
func (c *Counter) find(place int32) search.Count {
	const lookupWork = 150
	found := c.flood(place)
	if found.size == 1 {
		return search.CountOf(2) // nothing forces the option, and nothing clashes with it
	}
	if c.cache != nil && len(c.keys) < maxKeyWords {
		found.keyStart = len(c.keys)
		c.keys = c.appendKey(c.keys)
		found.keyEnd = len(c.keys)
		c.meter.Work += lookupWork + 20*int64(found.keyEnd-found.keyStart)
		count, hit := c.cache.Get(c.keys[found.keyStart:])
		if hit {
			c.meter.Hits++
			c.keys = c.keys[:found.keyStart]
			return count
		}
	}
	c.pending = append(c.pending, found)
	return search.CountOf(1)
}

// sum counts a component. Each branch takes one of some options and rules out those
// before it, and the last rules out them all.
func (c *Counter) sum(p component, share float64) (total search.Count) {
	c.states++
	choices, degree := []model.Use{{Place: p.place}}, int32(1)
	if p.item >= 0 {
		choices, degree = c.matrix.Uses(p.item), c.items[p.item].degree
	}
	start := c.mark()
	defer c.undo(start)
	share /= float64(degree + 1)
	for _, u := range choices {
		if !c.live[u.Place] {
			continue
		}
		before := c.mark()
		c.meter.Nodes++
		c.take(u.Place)
		total = total.Plus(c.product(start.seeds, share)).Capped(c.limit)
		c.undo(before)
		if total.Reaches(c.limit) || c.meter.Halted() {
			return total
		}
		c.remove(u.Place)
	}
	return total.Plus(c.product(start.seeds, share)).Capped(c.limit)
}
