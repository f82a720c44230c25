package bitset

import (
	"math"
	"math/bits"
	"slices"

	"github.com/qtally/qtally/dlx/internal/search"
)

// A boundedEngine is the engine for a problem with multiplicities. An item there
// stays open until it is full, so a node also keeps the room that each has left.
type boundedEngine struct {
	walker
	path []*boundedPosition // by depth
}

type boundedPosition struct {
	live   []uint64
	open   []openItem
	tight  []int32 // the open items with room for one more option, of several
	branch int32   // the item to branch on
	degree int     // zero at a dead end
	option int32   // the last taken, by its number in the table, or NoOption
	key    []uint64
}

// An openItem wants from need to room more options.
type openItem struct {
	number     int32 // among the primary items
	need, room int32
}

func newBoundedEngine(w walker) *boundedEngine {
	b := &boundedEngine{walker: w}
	root := b.at(0)
	fill(root.live, len(w.table.options))
	b.settle(root, w.table.bounds, search.NoOption, -1)
	return b
}

// at returns the position of a depth, which is at most one past those so far.
func (b *boundedEngine) at(depth int) *boundedPosition {
	if depth == len(b.path) {
		t := b.table
		b.path = append(b.path, &boundedPosition{live: make([]uint64, t.width), open: make([]openItem, 0, len(t.items))})
	}
	return b.path[depth]
}

func (t *Table) rowOf(item int32) []uint64 { return t.rows[int(item)*t.width:][:t.width] }

// take makes next the position after a step from another.
func (b *boundedEngine) take(from, next *boundedPosition, item, option int32) {
	t, row := b.table, b.table.rowOf(item)
	b.meter.Work += int64(25 + 2*t.width + len(from.tight))
	next.option = option
	if option == search.NoOption {
		for i, word := range row {
			next.live[i] = from.live[i] &^ word
		}
		b.settle(next, from.open, option, item)
		return
	}

	for i, word := range t.conflictsOf(option) {
		next.live[i] = from.live[i] &^ word
	}
	// The item's earlier options go too, so that no set is tried in two orders.
	subtract(next.live[:option>>6], row)
	next.live[option>>6] &^= row[option>>6] & (1<<(option&63) - 1)
	for _, other := range from.tight {
		if hasBit(t.rowOf(other), option) {
			subtract(next.live, t.rowOf(other))
		}
	}
	b.settle(next, from.open, option, -1)
}

// settle gives a position the items that stay open after an option is taken or an item
// is closed, and finds the one to branch on. It stops at a dead end, as most nodes are.
func (b *boundedEngine) settle(p *boundedPosition, before []openItem, option, closed int32) {
	t, live := b.table, p.live
	var taken uint64 // as a bit of its word
	if option != search.NoOption {
		taken = 1 << (option & 63)
	}
	word := int(max(0, option) >> 6)
	open, tight := p.open[:0], p.tight[:0]
	least, seen := int32(math.MaxInt32), 0
	for _, o := range before {
		seen++
		row := t.rowOf(o.number)
		covered := int32(bits.OnesCount64(row[word] & taken))
		o.need, o.room = o.need-covered, o.room-covered
		if o.room == 0 || o.number == closed {
			continue
		}
		open = append(open, o)
		if o.room == 1 && t.bounds[o.number].room > 1 {
			tight = append(tight, o.number)
		}
		if b.rule == search.First && len(open) > 1 {
			continue
		}
		degree := search.Degree(int32(countCommon(row, live)), o.need)
		urgency := search.Urgency(degree, o.need)
		if urgency < least {
			p.branch, p.degree, least = o.number, int(degree), urgency
		}
		if least == 0 {
			break
		}
	}
	p.open, p.tight = open, tight
	b.meter.Work += int64(seen * (3 + t.width))
}

// branches yields the option of each branch of a position that is not solved.
func (b *boundedEngine) branches(p *boundedPosition, yield func(option int32) bool) {
	left := p.degree
	for i, word := range b.table.rowOf(p.branch) {
		for word &= p.live[i]; word != 0 && left > 0; word &= word - 1 {
			left--
			if !yield(int32(i*64 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
	if left > 0 {
		yield(search.NoOption)
	}
}

func (b *boundedEngine) Move(depth int, s search.Step) bool {
	b.depth = depth
	t, from := b.table, b.path[depth]
	i := slices.IndexFunc(from.open, func(o openItem) bool { return t.items[o.number] == s.Item })
	if i < 0 || from.degree == 0 {
		return false
	}
	option, possible := search.NoOption, from.open[i].need <= 0
	if s.Option != search.NoOption {
		option, possible = slices.BinarySearch(t.options, s.Option)
		possible = possible && hasBit(from.live, int32(option))
	}
	if possible {
		b.depth++
		b.take(from, b.at(b.depth), from.open[i].number, int32(option))
	}
	return possible
}

func (b *boundedEngine) Branches(steps []search.Step) ([]search.Step, bool) {
	t, p := b.table, b.path[b.depth]
	if len(p.open) == 0 {
		return steps, true
	}
	b.branches(p, func(option int32) bool {
		if option != search.NoOption {
			option = t.options[option]
		}
		steps = append(steps, search.Step{Item: t.items[p.branch], Option: option})
		return true
	})
	b.meter.Work += int64(p.degree)
	return steps, false
}

func (b *boundedEngine) Count(found func([]int)) search.Count {
	b.found = found
	return b.explore(b.depth)
}

// explore counts the solutions at or below the position of a depth.
func (b *boundedEngine) explore(depth int) (total search.Count) {
	p := b.path[depth]
	if len(p.open) == 0 {
		b.meter.Find(search.CountOf(1))
		if b.found != nil {
			b.found(b.solution(depth))
		}
		return search.CountOf(1)
	}
	if p.degree == 0 {
		return search.Count{}
	}
	pending := b.memo.Begin(len(p.open), p.degree, &b.meter)
	if pending.Cached() {
		b.makeKey(p)
		count, hit := b.memo.LookUp(&pending, p.key, int64(2*len(p.open)), &b.meter)
		if hit {
			return count
		}
	}
	next := b.at(depth + 1)
	b.branches(p, func(option int32) bool {
		if b.meter.Halted() {
			return false
		}
		if option != search.NoOption {
			b.meter.Nodes++
		}
		b.take(p, next, p.branch, option)
		total = total.Plus(b.explore(depth + 1))
		return true
	})
	if !b.meter.Stopped() {
		b.memo.End(&pending, p.key, total, &b.meter)
	}
	return total
}

// makeKey describes the remaining problem: the live options, and each item's room.
func (b *boundedEngine) makeKey(p *boundedPosition) {
	t := b.table
	p.key = append(append(p.key[:0], p.live...), make([]uint64, wordsFor(len(t.items)*t.roomBits))...)
	for _, o := range p.open {
		at := int(o.number) * t.roomBits
		p.key[t.width+at/64] |= uint64(o.room) << (at % 64)
	}
}

// solution returns the options on the path to a depth.
func (b *boundedEngine) solution(depth int) []int {
	options := make([]int, 0, depth)
	for _, p := range b.path[1 : depth+1] {
		if p.option != search.NoOption {
			options = append(options, int(b.table.options[p.option]))
		}
	}
	return options
}
