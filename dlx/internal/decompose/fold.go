package decompose

import (
	"math/bits"
	"slices"

	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/order"
	"github.com/qtally/qtally/dlx/internal/search"
)

// A Fold counts a matrix whose cuts are all narrow, from the smallest components up.
// A search from the top passes over a component once for each branch and each
// level, which is slow for a hub or a deep tree. A fold visits each vertex once.
//
// This is bucket elimination (Dechter, Artificial Intelligence 113, 1999). The
// vertices are the items and options, in the order of their ranks. A component is
// summed up in a table, and waits at the first vertex of its cut. There the waiting
// tables are joined, and the vertex is left out of the result.
type Fold struct {
	Work  float64 // predicted
	Bytes int64   // of the tables that wait at one time, at most

	matrix   *model.Indexed
	ranks    order.Dissection
	slots    []uint8 // for each vertex; those of one cut differ
	mostRows int64   // that wait at one time
	visits   []visit

	meter           *search.Meter
	limit           uint64
	capacities      [slots]capacity // of the vertex under way and of its cut
	waiting, joined stack
}

// A visit is a vertex, and the number of tables that wait at it. Their vertices come
// just before it, so they are on top of the stack.
type visit struct{ vertex, tables int32 }

// NewFold returns nil if a cut is too wide for a table.
func NewFold(m *model.Indexed, ranks order.Dissection) *Fold {
	if ranks.Cuts == nil {
		return nil
	}
	const vertexWork, rowWork, rowBytes = 150, 30, 2 * 40 // in two stacks
	n := len(ranks.Order)
	f := &Fold{matrix: m, ranks: ranks, slots: make([]uint8, n)}
	loads, rows := make([]int32, n), make([]uint8, n) // of each vertex, and of its cut
	for _, v := range slices.Backward(ranks.Order) {
		product, used := 1.0, 0
		for _, u := range ranks.Cuts[v] {
			product *= float64(loads[u])
			used |= 1 << f.slots[u]
		}
		loads[v] = f.loadsOf(v)
		rows[v] = uint8(min(product, maxRows))
		f.slots[v] = uint8(bits.TrailingZeros(^uint(used)))
		if product*float64(loads[v]) > maxRows {
			return nil
		}
		f.Work += vertexWork + rowWork*product*float64(loads[v])
	}

	f.planVisits(rows)
	held := []int64{0} // the rows up to each table of the stack
	for _, v := range f.visits {
		held = held[:len(held)-int(v.tables)]
		held = append(held, held[len(held)-1]+int64(rows[v.vertex]))
		f.mostRows = max(f.mostRows, held[len(held)-1])
	}
	f.Bytes = rowBytes * f.mostRows
	return f
}

// planVisits puts each vertex just after all that lie below it. The table of a vertex
// waits at the first of its cut, or if that is empty at the root, which is number n.
// It adds the work on long counts, which is notable where the order is one long chain.
func (f *Fold) planVisits(rows []uint8) {
	const verticesPerWork = 32 // below a row, whose count has about a bit for every four
	ranks, n := f.ranks.Ranks, len(f.ranks.Order)
	parents, sizes, tables := make([]int32, n), make([]int32, n+1), make([]int32, n+1)
	for _, v := range f.ranks.Order {
		parent := int32(n)
		for _, u := range f.ranks.Cuts[v] {
			if int(parent) == n || ranks[u] < ranks[parent] {
				parent = u
			}
		}
		parents[v] = parent
		sizes[v]++
		f.Work += float64(rows[v]) * float64(sizes[v]) / verticesPerWork
		sizes[parent] += sizes[v]
		tables[parent]++
	}
	f.visits = make([]visit, n)
	ends := sizes // once a vertex has its place: where the next one below it ends
	for _, v := range slices.Backward(f.ranks.Order) {
		at := ends[parents[v]] - 1
		f.visits[at] = visit{v, tables[v]}
		ends[parents[v]] -= sizes[v]
		ends[v] = at
	}
}

// loadsOf returns how many different loads a vertex can have.
func (f *Fold) loadsOf(v int32) int32 {
	switch {
	case f.isOption(v):
		return 2
	case f.matrix.Items()[v].IsPrimary():
		return 1 + f.capacityOf(v).most
	}
	return 2 + int32(len(f.matrix.Colors(v)))
}

func (f *Fold) isOption(v int32) bool { return int(v) >= f.matrix.NumItems() }

func (f *Fold) capacityOf(v int32) capacity {
	if f.isOption(v) {
		return capacity{}
	}
	b := f.matrix.Items()[v]
	if b.IsPrimary() && int(b.High) >= len(f.matrix.Uses(v)) {
		return capacity{most: b.Low, isOpen: true}
	}
	return capacity{most: b.High}
}

// Count returns the number of solutions, or the limit if that is less and not zero.
// The result means nothing if the meter has stopped.
func (f *Fold) Count(limit uint64, meter *search.Meter) search.Count {
	f.limit, f.meter = limit, meter
	f.waiting.rows = make([]row, 0, f.mostRows+2*slots+maxRows)
	for _, visit := range f.visits {
		v, first := visit.vertex, len(f.waiting.starts)-int(visit.tables)
		f.capacities[f.slots[v]] = f.capacityOf(v)
		for _, u := range f.ranks.Cuts[v] {
			f.capacities[f.slots[u]] = f.capacityOf(u)
		}
		f.pushEdges(v)
		f.leaveOut(v, f.joinFrom(first))
		if len(f.waiting.table(first)) == 0 || meter.Halted() {
			return search.Count{}
		}
	}
	total := f.joinFrom(0)
	if len(total) == 0 {
		return search.Count{}
	}
	return total[0].ways
}

// pushEdges pushes the tables that tie a vertex to its own items or options in its
// cut. It is tied to the others by the tables that wait at it.
func (f *Fold) pushEdges(v int32) {
	items, cut := int32(f.matrix.NumItems()), f.ranks.Cuts[v]
	if f.isOption(v) {
		taken := f.pushChoice(v)
		for _, entry := range f.matrix.At(v - items) {
			if slices.Contains(cut, entry.Item) {
				taken[f.slots[entry.Item]] = f.matrix.Load(entry)
			}
		}
		return
	}
	for _, u := range f.matrix.Uses(v) {
		if slices.Contains(cut, items+u.Place) {
			taken := f.pushChoice(items + u.Place)
			taken[f.slots[v]] = f.matrix.Load(model.Entry{Item: v, Color: u.Color})
		}
	}
}

// pushChoice pushes the table in which an option is passed over or chosen, and returns
// the load of the latter.
func (f *Fold) pushChoice(option int32) *load {
	s := &f.waiting
	s.push()
	s.rows = append(s.rows, row{ways: search.CountOf(1)}, row{ways: search.CountOf(1)})
	t := s.rows[len(s.rows)-2:]
	t[0].load[f.slots[option]], t[1].load[f.slots[option]] = passed, chosen
	return &t[1].load
}

// joinFrom takes the tables from a number on off the stack, and returns their join. It
// joins them in pairs, and then the results. One by one, those of a hub would take
// quadratic time in the digits of their counts.
func (f *Fold) joinFrom(first int) table {
	const tableWork, pairWork, wordWork = 100, 30, 3
	from, to := &f.waiting, &f.joined
	for {
		to.cut(0)
		for i := first; i == first || i < len(from.starts); i += 2 {
			a, b := from.table(i), from.table(i+1)
			f.meter.Work += tableWork + int64(len(a)*len(b)*(pairWork+wordWork*(a.words()+b.words())))
			if f.meter.Halted() {
				a = nil
			}
			to.join(a, b, &f.capacities, f.limit)
		}
		from.cut(first)
		if len(to.starts) == 1 {
			return to.rows
		}
		for _, start := range to.starts {
			from.starts = append(from.starts, len(from.rows)+start)
		}
		from.rows = append(from.rows, to.rows...)
	}
}

// leaveOut pushes a table without a vertex, and without the rows that cover it too seldom.
func (f *Fold) leaveOut(v int32, t table) {
	slot, low := f.slots[v], int32(0)
	if !f.isOption(v) {
		low = f.matrix.Items()[v].Low
	}
	f.waiting.push()
	for i := range t {
		r := &t[i]
		if low == 0 || r.load[slot] >= low {
			r.load[slot] = 0
			f.waiting.add(&r.load, r.ways, f.limit)
		}
	}
}
