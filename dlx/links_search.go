package dlx

// A level is a node on the path from the root. The path is a slice, not the
// call stack, because a solution can have millions of options.
type level struct {
	item  int32
	room  int32 // of the item, before this level
	first int32 // the first node of the item's list, before this level
	next  int32 // the node of the next branch; the item's head for noOption
	taken int32 // the node of the branch in force, or none
	left  int32 // how many branches are still to come

	total tally
	visit visit
}

const none = -1

// enter starts a level. If the item has room for one more option, all its
// options are hidden at once. Otherwise each leaves as its turn comes, so that
// no set of options is tried in two orders.
func (d *links) enter(item, degree int32) *level {
	it, first := &d.items[item], d.nodes[item].down
	d.levels = append(d.levels, level{})
	l := &d.levels[len(d.levels)-1]
	l.item, l.room, l.first, l.next, l.taken, l.left = item, it.room, first, first, none, degree
	if it.room--; it.room == 0 {
		d.shut(item)
		d.gauge.work += int64(degree) * d.hideWork
		d.hide(first, item, 0)
		d.touchList(item)
	}
	return l
}

// skip passes the next branch of a level, and returns its node.
func (d *links) skip(l *level) int32 {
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
func (d *links) take(l *level) {
	const nodeWork = 20
	d.gauge.work += nodeWork + d.hideWork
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
func (d *links) untake(l *level) {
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
func (d *links) leave() {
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

func (d *links) retreat(depth int) {
	for len(d.levels) > depth {
		d.leave()
	}
}

func (d *links) move(depth int, s step) bool {
	// Going on to a later branch of the same level saves hiding its options anew.
	d.retreat(depth + 1)
	if len(d.levels) > depth {
		l := &d.levels[depth]
		if d.untake(l); l.item != s.item || l.left == 0 || d.isPast(l, s.option) {
			d.leave()
		}
	}
	if len(d.levels) == depth {
		if it := d.items[s.item]; it.room <= 0 || it.slack == secondary {
			return false
		}
		d.enter(s.item, d.degree(s.item))
	}
	l := &d.levels[depth]
	for l.left > 0 && d.optionOf[l.next] != s.option && !d.isPast(l, s.option) {
		d.skip(l)
	}
	if l.left == 0 || d.optionOf[l.next] != s.option {
		d.leave()
		return false
	}
	d.take(l)
	return true
}

// isPast reports whether a level's next branch comes after that of option.
// Unsigned, noOption sorts last.
func (d *links) isPast(l *level, option int32) bool {
	return uint32(d.optionOf[l.next]) > uint32(option)
}

func (d *links) branches(steps []step) ([]step, bool) {
	if d.open == 0 {
		return steps, true
	}
	item, degree := d.choose()
	for x := d.nodes[item].down; degree > 0; x, degree = d.nodes[x].down, degree-1 {
		steps = append(steps, step{item, d.optionOf[x]})
	}
	return steps, false
}

func (d *links) count() tally { return d.search(nil) }

func (d *links) list(visit func([]int)) { d.search(func() { visit(d.solution()) }) }

// search counts the solutions below the node. It calls onSolution, if that is
// not nil, at each one that it reaches.
func (d *links) search(onSolution func()) tally {
	base := len(d.levels)
	total := d.arrive(onSolution)
	for len(d.levels) > base {
		if d.gauge.halted() {
			d.retreat(base)
			break
		}
		l := &d.levels[len(d.levels)-1]
		if total != (tally{}) {
			l.total = l.total.plus(total)
		}
		if l.left > 0 {
			d.untake(l)
			if d.take(l); l.taken != l.item {
				d.gauge.nodes++
			}
			total = d.arrive(onSolution)
			continue
		}
		v := l.visit
		total = l.total
		d.leave()
		// The key is made again: keeping one for each level would take quadratic space.
		if v.cached {
			d.gauge.work += d.makeKey()
		}
		if v.account != nil {
			d.memo.end(v, d.key, total, &d.gauge)
		}
	}
	return total
}

// arrive returns the count of a new node if it is known at once. Otherwise it
// enters a level, and returns zero.
func (d *links) arrive(onSolution func()) tally {
	if d.open == 0 {
		d.gauge.find(tally{small: 1})
		if onSolution != nil {
			onSolution()
		}
		return tally{small: 1}
	}
	item, degree := d.choose()
	if degree == 0 {
		return tally{}
	}
	v := d.memo.begin(d.open, int(degree), &d.gauge)
	if v.cached {
		work := d.makeKey()
		if count, hit := d.memo.lookUp(&v, d.key, work, &d.gauge); hit {
			return count
		}
	}
	d.enter(item, degree).visit = v
	return tally{}
}

// makeKey describes the remaining problem: the live options, the open items,
// and the room of each that has more than 1. It returns the work done.
func (d *links) makeKey() (work int64) {
	optionWords := wordsFor(d.options)
	d.key = append(d.key[:0], make([]uint64, optionWords+wordsFor(len(d.items)))...)
	for item := d.items[d.root].next; item != d.root; item = d.items[item].next {
		setBit(d.key[optionWords:], item)
		for x := d.nodes[item].down; x != item; x = d.nodes[x].down {
			setBit(d.key, d.optionOf[x])
		}
		if room := d.items[item].room; room > 1 {
			d.key = append(d.key, rank(item, room))
		}
		work += 2 * int64(1+d.nodes[item].item)
	}
	return work
}

// solution returns the options on the path.
func (d *links) solution() []int {
	options := make([]int, 0, len(d.levels))
	for i := range d.levels {
		if option := d.optionOf[d.levels[i].taken]; option != noOption {
			options = append(options, int(option))
		}
	}
	return options
}
