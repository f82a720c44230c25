package links

import "github.com/qtally/qtally/dlx/internal/search"

// A level is a node on the path from the root. The path is a slice, not the
// call stack, because a solution can have millions of options.
type level struct {
	item  int32
	room  int32 // of the item, before this level
	first int32 // the first node of the item's list, before this level
	next  int32 // the node of the next branch; the item's head for NoOption
	taken int32 // the node of the branch in force, or none
	left  int32 // how many branches are still to come

	total   search.Count
	pending search.Pending
}

const none = -1

// enter starts a level. If the item has room for one more option, all its
// options are hidden at once. Otherwise each leaves as its turn comes, so that
// no set of options is tried in two orders.
func (d *engine) enter(item, degree int32) *level {
	it, first := &d.items[item], d.nodes[item].down
	d.levels = append(d.levels, level{})
	l := &d.levels[len(d.levels)-1]
	l.item, l.room = item, it.room
	l.first, l.next = first, first
	l.taken, l.left = none, degree
	it.room--
	if it.room == 0 {
		d.shut(item)
		d.meter.Work += int64(degree) * d.hideWork
		d.hide(first, item, 0)
		d.touchList(item)
	}
	return l
}

// skip passes the next branch of a level, and returns its node.
func (d *engine) skip(l *level) int32 {
	x := l.next
	l.next = d.nodes[x].down
	l.left--
	if l.room > 1 && x != l.item {
		d.hide(x, l.next, 0)
		unlink(d.base, d.nodes[x])
		d.touchOption(x)
	}
	return x
}

// take takes the next branch of a level.
func (d *engine) take(l *level) {
	const nodeWork = 20
	d.meter.Work += nodeWork + d.hideWork
	l.taken = d.skip(l)
	switch {
	case l.taken != l.item:
		d.commit(l.taken)
	case l.room > 1:
		d.items[l.item].room = 0
		d.shut(l.item)
	}
	d.ranking.touch(l.item)
}

// untake undoes take, if a branch is in force.
func (d *engine) untake(l *level) {
	switch {
	case l.taken == none:
	case l.taken != l.item:
		d.uncommit(l.taken)
	case l.room > 1:
		d.reopen(l.item)
	}
	l.taken = none
}

// leave undoes the last level.
func (d *engine) leave() {
	l := &d.levels[len(d.levels)-1]
	d.untake(l)
	if l.room == 1 {
		d.unhide(l.first, l.item, 0)
		d.touchList(l.item)
		d.reopen(l.item)
	} else {
		end := d.nodes[l.item].down
		d.unhide(l.first, end, 0)
		for x := l.first; x != end; x = d.nodes[x].down {
			relink(d.base, d.nodes[x], x)
			d.touchOption(x)
		}
	}
	d.items[l.item].room = l.room
	d.ranking.touch(l.item)
	d.levels = d.levels[:len(d.levels)-1]
}

func (d *engine) Retreat(depth int) {
	for len(d.levels) > depth {
		d.leave()
	}
}

func (d *engine) Move(depth int, s search.Step) bool {
	// Going on to a later branch of the same level saves hiding its options anew.
	d.Retreat(depth + 1)
	if len(d.levels) > depth {
		l := &d.levels[depth]
		d.untake(l)
		if l.item != s.Item || l.left == 0 || d.isPast(l, s.Option) {
			d.leave()
		}
	}
	if len(d.levels) == depth {
		if !d.isOpen(s.Item) {
			return false
		}
		d.enter(s.Item, d.degree(s.Item))
	}
	l := &d.levels[depth]
	for l.left > 0 && d.optionOf[l.next] != s.Option && !d.isPast(l, s.Option) {
		d.skip(l)
	}
	if l.left == 0 || d.optionOf[l.next] != s.Option {
		d.leave()
		return false
	}
	d.take(l)
	return true
}

// isPast reports whether a level's next branch comes after that of option.
// Unsigned, NoOption sorts last.
func (d *engine) isPast(l *level, option int32) bool {
	return uint32(d.optionOf[l.next]) > uint32(option)
}

func (d *engine) Branches(steps []search.Step) ([]search.Step, bool) {
	if d.open == 0 {
		return steps, true
	}
	item, degree := d.choose()
	for x := d.nodes[item].down; degree > 0; x, degree = d.nodes[x].down, degree-1 {
		steps = append(steps, search.Step{Item: item, Option: d.optionOf[x]})
		d.meter.Work += 4
	}
	return steps, false
}

func (d *engine) Count(found func([]int)) search.Count {
	base := len(d.levels)
	total := d.arrive(found)
	for len(d.levels) > base {
		if d.meter.Halted() {
			d.Retreat(base)
			break
		}
		l := &d.levels[len(d.levels)-1]
		if total != (search.Count{}) {
			l.total = l.total.Plus(total)
		}
		if l.left > 0 {
			d.untake(l)
			d.take(l)
			if l.taken != l.item {
				d.meter.Nodes++
			}
			total = d.arrive(found)
			continue
		}
		pending := l.pending
		total = l.total
		d.leave()
		// The key is made again: keeping one for each level would take quadratic space.
		if pending.Cached() {
			d.meter.Work += d.makeKey()
		}
		d.memo.End(&pending, d.key, total, &d.meter)
	}
	return total
}

// arrive returns the count of a new node if it is known at once. Otherwise it
// enters a level, and returns zero.
func (d *engine) arrive(found func([]int)) search.Count {
	if d.open == 0 {
		d.meter.Find(search.CountOf(1))
		if found != nil {
			found(d.solution())
		}
		return search.CountOf(1)
	}
	item, degree := d.choose()
	if degree == 0 {
		return search.Count{}
	}
	pending := d.memo.Begin(d.open, int(degree), &d.meter)
	if pending.Cached() {
		work := d.makeKey()
		count, hit := d.memo.LookUp(&pending, d.key, work, &d.meter)
		if hit {
			return count
		}
	}
	d.enter(item, degree).pending = pending
	return search.Count{}
}

// makeKey describes the remaining problem: the live options, the open items,
// and the room of each that has more than 1. It returns the work done.
func (d *engine) makeKey() (work int64) {
	optionWords := wordsFor(d.options)
	d.key = append(d.key[:0], make([]uint64, optionWords+wordsFor(len(d.items)))...)
	for item := d.items[d.root].next; item != d.root; item = d.items[item].next {
		setBit(d.key[optionWords:], item)
		for x := d.nodes[item].down; x != item; x = d.nodes[x].down {
			setBit(d.key, d.optionOf[x])
		}
		room := d.items[item].room
		if room > 1 {
			d.key = append(d.key, search.Rank(item, room))
		}
		work += 2 * int64(1+d.nodes[item].item)
	}
	return work
}

// solution returns the options on the path.
func (d *engine) solution() []int {
	options := make([]int, 0, len(d.levels))
	for i := range d.levels {
		option := d.optionOf[d.levels[i].taken]
		if option != search.NoOption {
			options = append(options, int(option))
		}
	}
	return options
}

func wordsFor(bits int) int        { return (bits + 63) / 64 }
func setBit(set []uint64, i int32) { set[i>>6] |= 1 << (i & 63) }
