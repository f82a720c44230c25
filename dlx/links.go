package dlx

import (
	"context"
	"math"
)

// links is the Dancing Links engine. Each item has a circular list of the
// nodes of its live options. A node that leaves a list keeps its own links, so
// it can put itself back.
type links struct {
	nodes    []node  // the heads of the lists, by item, and then the options
	colors   []int32 // of each node
	optionOf []int32 // of each node
	items    []linkedItem
	root     int32 // an extra item that heads the list of open primary items
	open     int   // the length of that list
	hideWork int64 // to hide an option and to restore it

	branch  Branch
	ranking *ranking // nil if a scan of the open items is cheaper
	levels  []level

	options int // in the problem as given
	keys    []uint64
	memo    memo
	gauge   meter
}

type node struct {
	up, down int32
	item     int32 // in a head, the length of the list instead
	right    int32 // the next node of the option, in a circle
}

type linkedItem struct {
	prev, next int32

	// room is how many more options may take a primary item. For a secondary
	// item it is 1, less the number that have taken it.
	room  int32
	slack int32 // high - low; secondary for such an item
}

const secondary = -1

func linksBytes(p *Problem) int64 {
	const nodeBytes, itemBytes, levelBytes = 24, 24 + 16 + 24, 2 * 72
	return int64(len(p.entries))*nodeBytes + int64(len(p.items))*itemBytes + int64(min(len(p.items), len(p.ends)))*levelBytes
}

func newLinks(ctx context.Context, m matrix, branch Branch, c *cache) (*links, error) {
	heads, size := len(m.items), len(m.items)+len(m.entries)
	d := &links{
		nodes: make([]node, heads, size), colors: make([]int32, heads, size), optionOf: make([]int32, heads, size),
		items: make([]linkedItem, heads+1), root: int32(heads), branch: branch, options: m.NumOptions(),
		hideWork: int64(3 * len(m.entries) / max(1, len(m.ends))),
	}
	d.items[d.root] = linkedItem{prev: d.root, next: d.root}
	for i, b := range m.items {
		d.nodes[i] = node{up: int32(i), down: int32(i)}
		d.optionOf[i] = noOption
		d.items[i] = linkedItem{room: 1, slack: secondary}
		if b.isPrimary() {
			d.items[i] = linkedItem{prev: d.items[d.root].prev, next: d.root, room: b.high, slack: b.high - b.low}
			d.reopen(int32(i))
		}
	}
	for round, option := range m.kept {
		if err := interrupted(ctx, round); err != nil {
			return nil, err
		}
		d.addOption(option, m.option(int(option)))
	}
	if branch == MRV && d.open > maxScannedItems {
		d.ranking = newRanking(d)
	}
	d.memo = newMemo(c, d.open)
	return d, nil
}

func (d *links) addOption(option int32, items []Item) {
	first := int32(len(d.nodes))
	for _, item := range items {
		x, head := int32(len(d.nodes)), int32(item.index())
		d.nodes = append(d.nodes, node{up: d.nodes[head].up, down: head, item: head, right: x + 1})
		d.colors, d.optionOf = append(d.colors, item.color.number), append(d.optionOf, option)
		relink(d.nodes, x)
	}
	d.nodes[len(d.nodes)-1].right = first
}

func (d *links) meter() *meter { return &d.gauge }

// unlink takes x from its list, and returns the next node of its option.
func unlink(nodes []node, x int32) int32 {
	n := &nodes[x]
	up, down, item, right := n.up, n.down, n.item, n.right
	nodes[up].down, nodes[down].up = down, up
	nodes[item].item--
	return right
}

// relink undoes unlink. Neighbors may return in the order in which they left:
// the first to return mends the link of the next.
func relink(nodes []node, x int32) int32 {
	n := &nodes[x]
	up, down, item, right := n.up, n.down, n.item, n.right
	nodes[up].down, nodes[down].up = x, x
	nodes[item].item++
	return right
}

// hide takes the option of x from every list but that of x.
func hide(nodes []node, x int32) {
	for y := nodes[x].right; y != x; {
		y = unlink(nodes, y)
	}
}

func unhide(nodes []node, x int32) {
	for y := nodes[x].right; y != x; {
		y = relink(nodes, y)
	}
}

// cover hides the options of an item.
func (d *links) cover(item int32) {
	nodes := d.nodes
	d.gauge.work += int64(nodes[item].item) * d.hideWork
	for x := nodes[item].down; x != item; x = nodes[x].down {
		hide(nodes, x)
	}
	d.touchList(item)
}

func (d *links) uncover(item int32) {
	nodes := d.nodes
	for x := nodes[item].down; x != item; x = nodes[x].down {
		unhide(nodes, x)
	}
	d.touchList(item)
}

// purify applies change, which is hide or unhide, to the options that do not
// give an item this color.
func (d *links) purify(item, color int32, change func([]node, int32)) {
	d.gauge.work += int64(d.nodes[item].item) * d.hideWork / 2
	for x := d.nodes[item].down; x != item; x = d.nodes[x].down {
		if d.colors[x] != color {
			change(d.nodes, x)
		}
	}
	d.touchList(item)
}

// shut takes a primary item from the list of open ones.
func (d *links) shut(item int32) {
	it := &d.items[item]
	d.items[it.prev].next, d.items[it.next].prev = it.next, it.prev
	d.open--
}

func (d *links) reopen(item int32) {
	it := &d.items[item]
	d.items[it.prev].next, d.items[it.next].prev = item, item
	d.open++
}

// commit gives the other items of x to its option, which is hidden.
func (d *links) commit(x int32) {
	for y := d.nodes[x].right; y != x; y = d.nodes[y].right {
		item := d.nodes[y].item
		it := &d.items[item]
		it.room--
		switch {
		case it.room != 0:
		case it.slack != secondary:
			d.shut(item)
			d.cover(item)
		case d.colors[y] == 0:
			d.cover(item)
		default:
			d.purify(item, d.colors[y], hide)
		}
	}
	d.touchOption(x)
}

// uncommit undoes commit, in reverse order.
func (d *links) uncommit(x int32) {
	last := x
	for d.nodes[last].right > last {
		last++
	}
	first := d.nodes[last].right
	for y := x; ; {
		if y--; y < first {
			y = last
		}
		if y == x {
			break
		}
		item := d.nodes[y].item
		it := &d.items[item]
		it.room++
		switch {
		case it.room != 1:
		case it.slack != secondary:
			d.uncover(item)
			d.reopen(item)
		case d.colors[y] == 0:
			d.uncover(item)
		default:
			d.purify(item, d.colors[y], unhide)
		}
	}
	d.touchOption(x)
}

// degree returns the number of branches on an open item. An item that needs k
// more options cannot start with one of its last k-1, and one that needs none
// has a branch for taking none.
func (d *links) degree(item int32) int32 {
	it := &d.items[item]
	return max(0, d.nodes[item].item+1-max(0, it.room-it.slack))
}

// choose returns the item to branch on, and its degree. Some item must be open.
func (d *links) choose() (best, degree int32) {
	best = d.items[d.root].next
	switch {
	case d.branch == First:
		return best, d.degree(best)
	case d.ranking != nil:
		return d.ranking.best(d)
	}
	d.gauge.work += int64(d.open)
	least := uint64(math.MaxUint64)
	for item := best; item != d.root && least>>32 != 0; item = d.items[item].next {
		least = min(least, rank(item, d.degree(item)))
	}
	return unrank(least)
}
