package decompose

import (
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/search"
)

// A board is a matrix with some options taken and some ruled out, in a way that can
// be undone.
type board struct {
	matrix *model.Indexed
	meter  *search.Meter

	items []item
	live  []bool  // by place
	trail []int32 // the places that are no longer live; ^place for one that was taken
	seeds []int32
}

type item struct {
	// An item wants from need to room more options. A secondary item has room for
	// one, and once that is taken all its live options agree.
	need, room int32
	degree     int32 // its live options
	primary    bool
	plain      bool // whether need and room follow from its binding at all
	free       bool // whether it never binds
}

func (it *item) binds() bool { return !it.free && (it.need > 0 || it.room > 0 && it.degree > it.room) }

func newBoard(m *model.Indexed) board {
	b := board{matrix: m, items: make([]item, m.NumItems()), live: make([]bool, len(m.Kept))}
	for i, bounds := range m.Items() {
		b.items[i] = item{
			need: bounds.Low, room: max(1, bounds.High), degree: int32(len(m.Uses(int32(i)))),
			primary: bounds.IsPrimary(), plain: bounds.High <= 1, free: !m.Binds(int32(i)),
		}
	}
	for place := range b.live {
		b.live[place] = true
	}
	return b
}

// remove rules out a live option.
func (b *board) remove(place int32) { b.retire(place, place, 0) }

func (b *board) retire(place, record, taken int32) {
	b.live[place] = false
	b.trail = append(b.trail, record)
	entries := b.matrix.At(place)
	for _, entry := range entries {
		it := &b.items[entry.Item]
		if it.binds() {
			b.seeds = append(b.seeds, entry.Item)
		}
		it.degree--
		it.need, it.room = it.need-taken, it.room-taken
	}
	b.meter.Work += 10 * int64(1+len(entries))
}

// take takes a live option, and rules out those that clash with it.
func (b *board) take(place int32) {
	b.retire(place, ^place, 1)
	for _, entry := range b.matrix.At(place) {
		it := &b.items[entry.Item]
		if it.room != 0 || it.degree == 0 || it.free {
			continue
		}
		for _, u := range b.matrix.Uses(entry.Item) {
			if b.live[u.Place] && (entry.Color == 0 || u.Color != entry.Color) {
				b.remove(u.Place)
			}
		}
	}
}

// A mark is a moment to which a board can go back.
type mark struct{ trail, seeds int }

func (b *board) mark() mark { return mark{len(b.trail), len(b.seeds)} }

func (b *board) undo(to mark) {
	for _, place := range b.trail[to.trail:] {
		taken := int32(0)
		if place < 0 {
			place, taken = ^place, 1
		}
		b.live[place] = true
		for _, entry := range b.matrix.At(place) {
			it := &b.items[entry.Item]
			it.degree++
			it.need, it.room = it.need+taken, it.room+taken
		}
	}
	b.trail, b.seeds = b.trail[:to.trail], b.seeds[:to.seeds]
}

// propagate takes the options of each seed that needs all it has. It reports false
// if one has too few.
func (b *board) propagate(firstSeed int) bool {
	for i := firstSeed; i < len(b.seeds); i++ {
		it := &b.items[b.seeds[i]]
		for _, u := range b.matrix.Uses(b.seeds[i]) {
			if it.need != it.degree || it.need == 0 {
				break
			}
			if b.live[u.Place] {
				b.take(u.Place)
			}
		}
		if it.need > it.degree {
			return false
		}
	}
	return true
}
