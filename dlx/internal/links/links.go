// Package links is the Dancing Links engine: Algorithms X, C and M of Knuth,
// The Art of Computer Programming, volume 4B, section 7.2.2.1, in flat arrays.
// It takes every problem.
//
// # Call tree
//
//	engine.Count                 a loop, with a stack of levels
//		arrive                   choose an item, ask the cache, and enter a level
//		take, untake             its next branch: commit hides the options that clash
//		leave                    undo the level, whose count then goes to the cache
package links

import (
	"context"
	"math"
	"unsafe"

	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/search"
)

// In an engine, each item has a circular list of the nodes of its live options.
// A node that leaves a list keeps its own links, so it can put itself back.
type engine struct {
	nodes    []node         // the heads of the lists, by item, and then the options
	base     unsafe.Pointer // of nodes, which never move
	colors   []int32        // of each node
	optionOf []int32        // of each node
	left     []int32        // the reverse of right
	items    []linkedItem
	root     int32 // an extra item that heads the list of open primary items
	open     int   // the length of that list
	hideWork int64 // to hide an option and to restore it

	exactPerOption float64 // the mean number of an option's items that have no slack

	plain   bool // without multiplicities, an item's degree is the length of its list
	rule    search.Rule
	ranking *ranking // nil if a scan of the open items is cheaper
	levels  []level

	options int // in the problem as given
	key     []uint64
	memo    search.Memo
	meter   search.Meter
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

// Bytes returns the memory of one engine.
func Bytes(p *model.Problem) int64 {
	const nodeBytes, itemBytes, levelBytes = 28, 28 + 16 + 24, 64
	return int64(p.NumEntries())*nodeBytes + int64(p.NumItems())*itemBytes + int64(min(p.NumItems(), p.NumOptions()))*levelBytes
}

// New returns an engine at the root of a matrix. The cache may be nil.
func New(ctx context.Context, m model.Matrix, rule search.Rule, c *search.Cache) (search.Engine, error) {
	heads, size := m.NumItems(), m.NumItems()+m.NumEntries()
	d := &engine{
		nodes: make([]node, heads, size), colors: make([]int32, heads, size), optionOf: make([]int32, heads, size),
		left:  make([]int32, heads, size),
		items: make([]linkedItem, heads+1), root: int32(heads), plain: true, rule: rule, options: m.NumOptions(),
		hideWork: int64(3 * m.NumEntries() / max(1, m.NumOptions())),
	}
	d.base = unsafe.Pointer(unsafe.SliceData(d.nodes))
	d.items[d.root] = linkedItem{prev: d.root, next: d.root}
	for i, b := range m.Items() {
		d.nodes[i] = node{up: int32(i), down: int32(i)}
		d.optionOf[i] = search.NoOption
		d.items[i] = linkedItem{room: 1, slack: secondary}
		if b.IsPrimary() {
			d.items[i] = linkedItem{prev: d.items[d.root].prev, next: d.root, room: b.High, slack: b.High - b.Low}
			d.reopen(int32(i))
			d.plain = d.plain && b == model.Once()
		}
	}
	for round, option := range m.Kept {
		if err := model.Interrupted(ctx, round); err != nil {
			return nil, err
		}
		d.addOption(option, m.Option(option))
	}
	for item, b := range m.Items() {
		if b.IsPrimary() && b.Low == b.High {
			d.exactPerOption += float64(d.nodes[item].item) / float64(max(1, len(m.Kept)))
		}
	}
	d.exactPerOption = max(1, d.exactPerOption)
	if rule == search.Fewest && paysToRank(m.Shape()) {
		d.ranking = newRanking(d)
	}
	d.levels = make([]level, 0, min(d.open, len(m.Kept)))
	d.memo = search.NewMemo(c, d.open)
	return d, nil
}

func (d *engine) addOption(option int32, entries []model.Entry) {
	first := int32(len(d.nodes))
	for _, entry := range entries {
		x, head := int32(len(d.nodes)), entry.Item
		d.nodes = append(d.nodes, node{up: d.nodes[head].up, down: head, item: head, right: x + 1})
		d.colors = append(d.colors, entry.Color)
		d.optionOf = append(d.optionOf, option)
		d.left = append(d.left, x-1)
		relink(d.base, d.nodes[x], x)
	}
	last := int32(len(d.nodes) - 1)
	d.nodes[last].right, d.left[first] = first, last
}

func (d *engine) Meter() *search.Meter { return &d.meter }

// at is &nodes[x] without the bounds check, for the two loops in which a search
// spends most of its time. A link only ever holds the number of a node.
func at(nodes unsafe.Pointer, x int32) *node {
	return (*node)(unsafe.Add(nodes, int(x)*int(unsafe.Sizeof(node{}))))
}

// unlink takes a node from its list.
func unlink(nodes unsafe.Pointer, n node) {
	at(nodes, n.up).down = n.down
	at(nodes, n.down).up = n.up
	at(nodes, n.item).item--
}

// relink undoes unlink for node x. Neighbors may return in the order in which
// they left: the first to return mends the link of the next.
func relink(nodes unsafe.Pointer, n node, x int32) {
	at(nodes, n.up).down = x
	at(nodes, n.down).up = x
	at(nodes, n.item).item++
}

// hide takes the options from x up to end from every list but the one that
// they are in. It spares those that give the list's item this color, if any.
func (d *engine) hide(x, end, spared int32) {
	for nodes := d.base; x != end; x = at(nodes, x).down {
		if spared != 0 && d.colors[x] == spared {
			continue
		}
		for y := at(nodes, x).right; y != x; {
			n := *at(nodes, y)
			unlink(nodes, n)
			y = n.right
		}
	}
}

func (d *engine) unhide(x, end, spared int32) {
	for nodes := d.base; x != end; x = at(nodes, x).down {
		if spared != 0 && d.colors[x] == spared {
			continue
		}
		for y := at(nodes, x).right; y != x; {
			n := *at(nodes, y)
			relink(nodes, n, y)
			y = n.right
		}
	}
}

func (d *engine) isOpen(item int32) bool {
	return d.items[item].room > 0 && d.items[item].slack != secondary
}

// shut takes a primary item from the list of open ones.
func (d *engine) shut(item int32) {
	it := &d.items[item]
	d.items[it.prev].next, d.items[it.next].prev = it.next, it.prev
	d.open--
}

func (d *engine) reopen(item int32) {
	it := &d.items[item]
	d.items[it.prev].next, d.items[it.next].prev = item, item
	d.open++
}

// commit gives the other items of x to its option, which is hidden.
func (d *engine) commit(x int32) {
	for y := d.nodes[x].right; y != x; y = d.nodes[y].right {
		item := d.nodes[y].item
		it := &d.items[item]
		it.room--
		if it.room != 0 {
			continue
		}
		if it.slack != secondary {
			d.shut(item)
		}
		head := &d.nodes[item]
		if head.down != item {
			d.meter.Work += int64(head.item) * d.hideWork
			d.hide(head.down, item, d.colors[y])
			d.touchList(item)
		}
	}
	d.touchOption(x)
}

// uncommit undoes commit, in reverse order.
func (d *engine) uncommit(x int32) {
	for y := d.left[x]; y != x; y = d.left[y] {
		item := d.nodes[y].item
		it := &d.items[item]
		it.room++
		if it.room != 1 {
			continue
		}
		if it.slack != secondary {
			d.reopen(item)
		}
		first := d.nodes[item].down
		if first != item {
			d.unhide(first, item, d.colors[y])
			d.touchList(item)
		}
	}
	d.touchOption(x)
}

// degree returns the number of branches on an open item.
func (d *engine) degree(item int32) int32 {
	it := &d.items[item]
	return search.Degree(d.nodes[item].item, it.room-it.slack)
}

// choose returns the item to branch on, and its degree. Some item must be open.
func (d *engine) choose() (best, degree int32) {
	best = d.items[d.root].next
	switch {
	case d.rule == search.First:
		return best, d.degree(best)
	case d.ranking != nil:
		best = d.ranking.best(d)
		return best, d.degree(best)
	}
	d.meter.Work += int64(d.open)
	least := uint64(math.MaxUint64)
	if d.plain {
		nodes, items, root := d.nodes, d.items, d.root
		for item := best; item != root; item = items[item].next {
			least = min(least, search.Rank(item, nodes[item].item))
		}
		return search.Unrank(least)
	}
	for item := best; item != d.root; item = d.items[item].next {
		least = min(least, d.rankOf(item))
	}
	best, _ = search.Unrank(least)
	return best, d.degree(best)
}
