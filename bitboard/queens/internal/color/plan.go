package color

import (
	"iter"
	"math/bits"
)

// A plan splits the row sets of a problem into units, and units into parts.
// What each one sums depends on the board alone; docs/queens.md defines it.
//
// The row sets of a class form a grid, Re down and Ro across. A unit is a
// square tile of it and a part is a smaller one. Both go in Z order, in which
// any run of row sets needs few masks: so the lists in the cache are reused
// well whatever its size.
type plan struct {
	symmetry
	classes            []class
	units              []tile
	unitSide, partSide int
}

// A tile is the row sets from evenRows[re] and oddLines[ro] on, in a class.
type tile struct {
	class  uint8
	re, ro uint16
}

func newPlan(s symmetry) *plan {
	p := &plan{symmetry: s, classes: s.classes()}
	switch {
	case s.n <= 20:
		p.unitSide, p.partSide = 4, 4
	case s.n <= 22:
		p.unitSide, p.partSide = 16, 4
	case s.n <= 30:
		p.unitSide, p.partSide = 16, 1
	default:
		p.unitSide, p.partSide = 32, 1
	}
	for i, c := range p.classes {
		side := 1 << bits.Len(uint(max(len(c.evenRows), len(c.oddLines), p.unitSide)-1))
		for t := range p.subtiles(tile{class: uint8(i)}, side, p.unitSide) {
			p.units = append(p.units, t)
		}
	}
	return p
}

// subtiles yields, in Z order, the tiles of side small in t that hold a row
// set. Both sides are powers of two.
func (p *plan) subtiles(t tile, side, small int) iter.Seq[tile] {
	return func(yield func(tile) bool) { p.walk(t, side, small, yield) }
}

func (p *plan) walk(t tile, side, small int, yield func(tile) bool) bool {
	c := &p.classes[t.class]
	if int(t.re) >= len(c.evenRows) || int(t.ro) >= len(c.oddLines) {
		return true
	}
	if last := min(int(t.re)+side, len(c.evenRows)) - 1; p.key(odd, c.oddLines[t.ro]) > c.evenRows[last] {
		return true
	}
	if side == small {
		return yield(t)
	}
	half := uint16(side / 2)
	for quarter := range uint16(4) {
		if !p.walk(tile{t.class, t.re + quarter/2*half, t.ro + quarter%2*half}, side/2, small, yield) {
			return false
		}
	}
	return true
}

// parts yields the parts of a unit.
func (p *plan) parts(unit int) iter.Seq[tile] {
	return p.subtiles(p.units[unit], p.unitSide, p.partSide)
}

func (p *plan) partCount(unit int) (n int) {
	for range p.parts(unit) {
		n++
	}
	return n
}

// rowSets yields the row sets of one part of a unit.
func (p *plan) rowSets(unit, part int) iter.Seq2[*class, rowSet] {
	return func(yield func(*class, rowSet) bool) {
		skip := part
		for t := range p.parts(unit) {
			if skip--; skip >= 0 {
				continue
			}
			for single := range p.subtiles(t, p.partSide, 1) {
				if !yield(p.rowSet(single)) {
					break
				}
			}
			return
		}
	}
}

// rowSet returns the first row set of a tile.
func (p *plan) rowSet(t tile) (*class, rowSet) {
	c := &p.classes[t.class]
	return c, rowSet{c.evenRows[t.re], c.oddLines[t.ro]}
}
