package recount

import (
	"context"
	"encoding/binary"
	"math/big"
	"slices"
)

// A cover is an exact-cover problem in its plainest form. The search copies and
// filters lists, which is slow but leaves little room for a mistake.
type cover struct {
	items   []quota
	options [][]use
}

// A quota says how many more options an item needs, and has room for.
// A secondary item has neither, from the start.
type quota struct{ need, room int32 }

// A use is an item of an option, and its color or 0.
type use struct{ item, color int }

// A step keeps the solutions in which option is the item's lowest-numbered one
// that is not yet taken; or, for noOption, in which the item has no more.
type step struct{ item, option int }

const noOption = -1

// exactlyOnce returns a cover with so many primary items and no options.
func exactlyOnce(items int) *cover {
	return &cover{items: slices.Repeat([]quota{{1, 1}}, items)}
}

// add appends an option without colors, and returns the step that takes it.
func (c *cover) add(items ...int) step {
	var option []use
	for _, item := range items {
		option = append(option, use{item: item})
	}
	c.options = append(c.options, option)
	return step{items[0], len(c.options) - 1}
}

// A position is what is left of a cover after some steps.
type position struct {
	*cover
	quotas []quota
	live   []int // the options that may still be taken, in order
}

func (c *cover) start() position {
	p := position{c, c.items, make([]int, len(c.options))}
	for option := range p.live {
		p.live[option] = option
	}
	return p
}

// after takes a step, or reports that it cannot be taken.
func (p position) after(s step) (_ position, ok bool) {
	next := position{p.cover, slices.Clone(p.quotas), make([]int, 0, len(p.live))}
	var taken []use
	if s.option != noOption {
		taken = p.options[s.option]
	}
	for _, u := range taken {
		q := &next.quotas[u.item]
		q.need, q.room = max(0, q.need-1), max(0, q.room-1)
	}
	clashes := func(u use) bool {
		return next.quotas[u.item].room == 0 &&
			slices.ContainsFunc(taken, func(t use) bool { return t.item == u.item && (t.color == 0 || t != u) })
	}
	for _, option := range p.live {
		passedOver := (s.option == noOption || option <= s.option) && p.has(option, s.item)
		if !passedOver && !slices.ContainsFunc(p.options[option], clashes) {
			next.live = append(next.live, option)
		}
	}
	return next, s.option == noOption || slices.Contains(p.live, s.option)
}

func (c *cover) has(option, item int) bool {
	return slices.ContainsFunc(c.options[option], func(u use) bool { return u.item == item })
}

// branches returns steps that split the solutions, or none at a leaf.
func (p position) branches() (steps []step, solved bool) {
	offers := make([]int32, len(p.quotas))
	for _, option := range p.live {
		for _, u := range p.options[option] {
			offers[u.item]++
		}
	}
	best := -1
	for item, q := range p.quotas {
		if offers[item] < q.need {
			return nil, false
		}
		if q.room > 0 && offers[item] > 0 && (best < 0 || offers[item] < offers[best]) {
			best = item
		}
	}
	if best < 0 {
		return nil, true
	}
	for _, option := range p.live {
		if p.has(option, best) {
			steps = append(steps, step{best, option})
		}
	}
	if p.quotas[best].need == 0 {
		steps = append(steps, step{best, noOption})
	}
	return steps, false
}

// A counter remembers the counts of positions, without which it could not
// follow a solver that does.
type counter struct {
	known map[string]*big.Int
	bytes int
}

const maxKnownBytes = 32 << 20

var zero, one = big.NewInt(0), big.NewInt(1)

// count returns the number of solutions, which the caller must not change, or
// nil if ctx is done.
func (c *counter) count(ctx context.Context, p position) *big.Int {
	steps, solved := p.branches()
	switch {
	case ctx.Err() != nil:
		return nil
	case solved:
		return one
	case len(steps) == 0:
		return zero
	case len(steps) == 1:
		next, _ := p.after(steps[0])
		return c.count(ctx, next)
	}
	key := p.key()
	if total, ok := c.known[key]; ok {
		return total
	}
	total := new(big.Int)
	for _, s := range steps {
		next, _ := p.after(s)
		count := c.count(ctx, next)
		if count == nil {
			return nil
		}
		total.Add(total, count)
	}
	const entryBytes = 100
	c.bytes += len(key) + entryBytes
	if c.known == nil || c.bytes > maxKnownBytes {
		*c = counter{known: map[string]*big.Int{}}
	}
	c.known[key] = total
	return total
}

func (p position) key() string {
	var key []byte
	for _, q := range p.quotas {
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(q.need)), uint64(q.room))
	}
	for _, option := range p.live {
		key = binary.AppendUvarint(key, uint64(option))
	}
	return string(key)
}
