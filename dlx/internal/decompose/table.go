package decompose

import (
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/order"
	"github.com/qtally/qtally/dlx/internal/search"
)

const (
	slots   = order.NarrowWidth + 1
	maxRows = 128
)

// A table has the number of ways for a component to put each load on its cut.
type table []row

// words returns about how long the counts of a table are.
func (t table) words() int {
	if len(t) == 0 {
		return 0
	}
	return t[0].ways.Words()
}

type row struct {
	load load
	ways search.Count
}

// A load says what a component does to each vertex, or 0 for nothing: its
// [model.Problem.Load] on an item, or whether it assumes an option passed or chosen.
type load [slots]int32

const passed, chosen = 1, 2

// A capacity says how two loads of one vertex combine. If it is zero they must agree.
type capacity struct {
	most   int32 // for a primary item, whose loads add up
	isOpen bool  // whether it may be covered more often, which then changes nothing
}

// A stack holds tables end to end.
type stack struct {
	rows   []row
	starts []int
}

var nothing = table{{ways: search.CountOf(1)}}

// push starts an empty table.
func (s *stack) push() { s.starts = append(s.starts, len(s.rows)) }

// table returns table i, from the bottom. Past the top is the table of no component.
func (s *stack) table(i int) table {
	switch {
	case i >= len(s.starts):
		return nothing
	case i+1 == len(s.starts):
		return s.rows[s.starts[i]:]
	}
	return s.rows[s.starts[i]:s.starts[i+1]]
}

// cut drops the tables from number i on.
func (s *stack) cut(i int) {
	if i < len(s.starts) {
		s.rows, s.starts = s.rows[:s.starts[i]], s.starts[:i]
	}
}

// add adds some ways to the top table.
func (s *stack) add(l *load, ways search.Count, limit uint64) {
	for i := s.starts[len(s.starts)-1]; i < len(s.rows); i++ {
		r := &s.rows[i]
		if r.load == *l {
			r.ways = r.ways.Plus(ways).Capped(limit)
			return
		}
	}
	s.rows = append(s.rows, row{*l, ways.Capped(limit)})
}

// join pushes the table of two components together.
func (s *stack) join(a, b table, capacities *[slots]capacity, limit uint64) {
	s.push()
	for i := range a {
		for j := range b {
			sum := a[i].load
			if sum.add(&b[j].load, capacities) {
				s.add(&sum, a[i].ways.Times(b[j].ways), limit)
			}
		}
	}
}

// add adds another load to this one, and reports whether they fit together.
func (l *load) add(term *load, capacities *[slots]capacity) bool {
	for i, value := range term {
		if value == 0 {
			continue
		}
		sum, fits := model.AddLoads(l[i], value, capacities[i].most)
		if !fits && !capacities[i].isOpen {
			return false
		}
		l[i] = sum
	}
	return true
}
