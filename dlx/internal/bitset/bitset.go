// Package bitset is the exact-cover engine that keeps the live options as a set
// of bits. Taking an option is an AND-NOT, and an item's degree is a popcount.
// Each depth has its own copy of the set, so nothing is undone. As the set thins
// out, the live options are renumbered into a narrower frame, and the last 64
// are searched in one word.
//
// Threads share a [Table], and each makes an engine from it. The engine walks
// the same tree as Dancing Links. Multiplicities have a plainer engine of their
// own, with one frame and no kernels.
//
// # Call tree
//
//	engine.Count
//		explore                  one node, unless the cache has it; see makeKey
//			narrow               renumber the live options, if that will pay
//			finish               all the rest in one kernel, if a row is one word
//			exploreBranches      or else, for each live option of the best item
//				take             rule out its conflicts, and scan for the next item
//				explore
package bitset

import (
	"math/bits"
	"slices"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/dlx/internal/search"
)

// A walker is what the two engines have in common.
type walker struct {
	table *Table
	rule  search.Rule
	depth int         // where the engine stands
	found func([]int) // nil unless it is listing
	memo  search.Memo
	meter search.Meter
}

func (w *walker) Meter() *search.Meter { return &w.meter }
func (w *walker) Retreat(depth int)    { w.depth = depth }

type engine struct {
	walker
	kernels *kernels

	path  []*position // by depth
	keyed int         // the depth to which the positions' traits are right

	narrowed []*narrowing // by nesting, of which inUse are
	inUse    int
	subtrees [][subtreeDegrees]subtreeSize // by open items
	offsets  []int32
	stack    []uint64 // for the finish kernel
}

// A position is a node of the tree.
type position struct {
	frame  *frame
	live   []uint64
	open   []int32 // where the row of each open item starts
	item   int32   // the row to branch on
	degree int

	option int32    // the last taken, by its number in the table
	traits []uint64 // of all options taken
	key    []uint64
}

// NewEngine returns an engine at the root. The cache may be nil.
func (t *Table) NewEngine(level kernel.Level, rule search.Rule, c *search.Cache) search.Engine {
	if t.bounds == nil && t.keyWords == 0 {
		c = nil // the keys would be too long
	}
	w := walker{table: t, rule: rule, memo: search.NewMemo(c, len(t.items))}
	if t.bounds != nil {
		return newBoundedEngine(w)
	}
	b := &engine{walker: w, kernels: kernelsFor(level), subtrees: make([][subtreeDegrees]subtreeSize, len(t.items)+1)}
	root := b.at(0)
	fill(root.live, len(t.options))
	upTo(root.open, t.width)
	for i, row := range root.open {
		degree := countCommon(t.rows[row:], root.live)
		if i == 0 || rule == search.Fewest && degree < root.degree {
			root.item, root.degree = row, degree
		}
	}
	return b
}

// at returns the position of a depth, which is at most one past those so far.
func (b *engine) at(depth int) *position {
	if depth == len(b.path) {
		b.extendPath()
	}
	return b.path[depth]
}

func (b *engine) extendPath() {
	t := b.table
	words := make([]uint64, t.width+2*t.keyWords)
	b.path = append(b.path, &position{
		frame: &t.frame, live: words[:t.width], traits: words[t.width:][:t.keyWords], key: words[t.width+t.keyWords:],
		open: make([]int32, len(t.items)-len(b.path)+1)[:len(t.items)-len(b.path)],
	})
}

// take makes next, at the given depth, the position after an option of from.
// It reports false for a dead end.
func (b *engine) take(from, next *position, depth int, option int32) bool {
	const nodeWork = 20
	f := from.frame
	b.meter.Work += int64(nodeWork + len(from.open)*(f.width+2)/3)
	live := next.live[:f.width]
	conflicts, before := f.conflictsOf(option)[:len(live)], from.live[:len(live)]
	for i := range live {
		live[i] = before[i] &^ conflicts[i]
	}
	open := next.open[:len(from.open)]
	var left int
	var best uint64
	if b.rule == search.Fewest {
		left, best = b.kernels.scan(f.rows, live, from.open, open, int(option))
	} else {
		left, best = scanFirst(f.rows, live, from.open, open, int(option))
	}
	if left == deadEnd {
		return false
	}
	row, degree := search.Unrank(best)
	next.frame, next.live, next.open = f, live, open[:left]
	next.item, next.degree = row, int(degree)+1
	next.option = f.origin[option]
	b.keyed = min(b.keyed, depth-1)
	return true
}

// Move needs no look at the step's item: an option that is live is the only
// one of each of its items.
func (b *engine) Move(depth int, s search.Step) bool {
	b.depth = depth
	option, kept := slices.BinarySearch(b.table.options, s.Option)
	from := b.path[depth]
	if !kept || from.degree == 0 || !hasBit(from.live, int32(option)) {
		return false
	}
	b.depth++
	next := b.at(b.depth)
	if !b.take(from, next, b.depth, int32(option)) {
		next.open, next.degree = next.open[:1], 0
	}
	return true
}

func (b *engine) Branches(steps []search.Step) ([]search.Step, bool) {
	t, p := b.table, b.path[b.depth]
	if len(p.open) == 0 || p.degree == 0 {
		return steps, len(p.open) == 0
	}
	item := t.items[int(p.item)/t.width]
	for i, word := range p.live {
		for word &= t.rows[int(p.item)+i]; word != 0; word &= word - 1 {
			steps = append(steps, search.Step{Item: item, Option: t.options[i*64+bits.TrailingZeros64(word)]})
		}
	}
	return steps, false
}

func (b *engine) Count(found func([]int)) search.Count {
	b.found = found
	p := b.path[b.depth]
	if len(p.open) > 0 && p.degree == 0 {
		return search.Count{}
	}
	return b.explore(p, b.depth)
}

// solution returns the options on the path to a depth.
func (b *engine) solution(depth int) []int {
	options := make([]int, depth)
	for i, p := range b.path[1 : depth+1] {
		options[i] = int(b.table.options[p.option])
	}
	return options
}

// explore counts the solutions below a position that is no dead end.
func (b *engine) explore(p *position, depth int) (total search.Count) {
	if len(p.open) == 0 {
		b.meter.Find(search.CountOf(1))
		if b.found != nil {
			b.found(b.solution(depth))
		}
		return search.CountOf(1)
	}
	key := p.key
	pending := b.memo.Begin(len(p.open), p.degree, &b.meter)
	if pending.Cached() {
		count, hit := b.memo.LookUp(&pending, key, b.makeKey(depth), &b.meter)
		if hit {
			return count
		}
	}
	inUse, nodes := b.inUse, b.meter.Nodes
	var expected *subtreeSize
	if p.frame.width > 1 && p.degree > 1 {
		expected = b.subtreeOf(p)
		p = b.narrow(p, expected.nodes())
	}
	// The kernel knows neither the cache nor the path.
	needsCache := pending.Cached() || p.degree == 1 && b.memo.HasCache()
	if p.frame.width == 1 && b.rule == search.Fewest && !needsCache && b.found == nil {
		total = b.finish(p)
	} else {
		total = b.exploreBranches(p, depth)
	}
	b.inUse = inUse
	if expected != nil {
		expected.record(b.meter.Nodes - nodes)
	}
	if !b.meter.Stopped() {
		b.memo.End(&pending, key, total, &b.meter)
	}
	return total
}

func (b *engine) exploreBranches(p *position, depth int) (total search.Count) {
	next, row := b.at(depth+1), p.frame.rows[p.item:][:len(p.live)]
	for i, word := range p.live {
		for word &= row[i]; word != 0; word &= word - 1 {
			if b.meter.Halted() {
				return total
			}
			b.meter.Nodes++
			if b.take(p, next, depth+1, int32(i*64+bits.TrailingZeros64(word))) {
				total = total.Plus(b.explore(next, depth+1))
			}
		}
	}
	return total
}

// finish counts the solutions below a position in a frame of one word.
// With 64 options they are fewer than 2^64.
func (b *engine) finish(p *position) search.Count {
	const nodeWork, burst = 20, 2048
	rows, live := p.frame.rows, p.live[0]
	stride := levelHeader + len(p.open)
	size := (min(64, len(p.open)) + 1) * stride
	if size > len(b.stack) {
		b.stack = make([]uint64, size)
	}
	b.stack[0], b.stack[1] = rows[p.item]&live, uint64(len(p.open))
	for i, row := range p.open {
		b.stack[levelHeader+i] = rows[row] & live
	}
	var total uint64
	for top := 0; top >= 0 && !b.meter.Halted(); {
		var nodes int
		var found uint64
		top, nodes, found = b.kernels.finish(b.stack, stride, top, p.frame.conflicts, burst)
		total += found
		b.meter.Nodes += uint64(nodes)
		b.meter.Work += int64(nodes * (nodeWork + len(p.open)/4))
		b.meter.Find(search.CountOf(found))
	}
	return search.CountOf(total)
}

// makeKey describes the remaining problem at a depth, by the traits taken.
// It leaves out those that cannot block any live option, so that paths which
// differ only in them meet. It returns the work done.
func (b *engine) makeKey(depth int) (work int64) {
	t := b.table
	for ; b.keyed < depth; b.keyed++ {
		p := b.path[b.keyed+1]
		copy(p.traits, b.path[b.keyed].traits)
		for _, trait := range t.traits[t.traitStarts[p.option]:t.traitStarts[p.option+1]] {
			setBit(p.traits, trait)
		}
	}
	p := b.path[depth]
	if t.reach == nil {
		copy(p.key, p.traits)
		return 0
	}
	fill(p.key, len(t.items))
	for item := range int32(len(t.items)) {
		if !hasBit(p.traits, item) {
			unite(p.key, t.reach[int(item)*t.keyWords:])
		}
	}
	for i, word := range p.traits {
		p.key[i] &= word
	}
	return int64(len(t.items) + len(p.open)*t.keyWords)
}
