package color

import (
	"iter"
	"math/bits"
)

// A plan splits the terms of a problem into units, and units into parts.
// What each one sums depends on the board alone; docs/queens.md defines it.
//
// The row sets of a class form a grid, Re down and Ro across, and a unit is
// the chains that the row sets of one tile lead. Tiles go in Z order, in which
// any run of them needs few masks: so the cache does well whatever its size.
type plan struct {
	symmetry
	classes []class
	units   []tile
}

// A span is the places from first up to end in a list of masks.
type span struct{ first, end uint16 }

func (s span) of(masks []mask) []mask { return masks[s.first:s.end] }

// A tile is a rectangle of a class's grid.
type tile struct {
	class  uint8
	re, ro span
}

// Up to this size all lists fit in the default budget, so tiles can be small
// enough to keep hundreds of threads busy. Beyond it a tile must be large
// enough to repay the making of its own lists.
const maxSmallSize = 20

func newPlan(s symmetry) *plan {
	p := &plan{symmetry: s, classes: s.classes()}
	for i, c := range p.classes {
		down, across := p.bands(even, c.evenRows), p.bands(odd, c.oddLines)
		for row, column := range zOrder(len(down), len(across)) {
			t := tile{uint8(i), down[row], across[column]}
			if s.keys[odd][c.oddLines[t.ro.first]] <= c.evenRows[t.re.end-1] {
				p.addUnits(t)
			}
		}
	}
	return p
}

// bands cuts one side of a grid into the sides of tiles.
func (p *plan) bands(parity int, masks []mask) (bands []span) {
	side := 16
	if p.n <= maxSmallSize {
		side = 4
	} else if p.n > 30 {
		side = 32
	}
	for first := 0; first < len(masks); {
		end := min(first+side, len(masks))
		if p.kind == cyclic { // a chain runs through the masks of one key
			end = first + len(p.admitted(parity, masks[first:], p.keys[parity][masks[first]]))
		}
		bands = append(bands, span{uint16(first), uint16(end)})
		first = end
	}
	return bands
}

func (p *plan) addUnits(t tile) {
	if p.kind != cyclic || p.n > maxSmallSize {
		p.units = append(p.units, t)
		return
	}
	for ro := t.ro.first; ro < t.ro.end; ro++ {
		single := tile{t.class, t.re, span{ro, ro + 1}}
		for range p.chains(single) {
			p.units = append(p.units, single)
		}
	}
}

// zOrder yields the places of a grid by quarters, and each quarter likewise.
func zOrder(rows, columns int) iter.Seq2[int, int] {
	return func(yield func(row, column int) bool) {
		var walk func(row, column, side int) bool
		walk = func(row, column, side int) bool {
			if row >= rows || column >= columns {
				return true
			}
			if side == 1 {
				return yield(row, column)
			}
			side /= 2
			return walk(row, column, side) && walk(row, column+side, side) &&
				walk(row+side, column, side) && walk(row+side, column+side, side)
		}
		walk(0, 0, 1<<bits.Len(uint(max(rows, columns))))
	}
}

// chains yields the chains of a tile, each valid until the next.
func (p *plan) chains(t tile) iter.Seq[*chain] {
	return func(yield func(*chain) bool) {
		var ch chain
		c := &p.classes[t.class]
		down, across := t.re.of(c.evenRows), t.ro.of(c.oddLines)
		for row, column := range zOrder(len(down), len(across)) {
			re, ro := down[row], across[column]
			if p.keys[odd][ro] <= re && p.chainOf(&ch, rowSet{re, ro}) && !yield(&ch) {
				return
			}
		}
	}
}

// A part is the terms of a unit for one block and one group.
type part struct {
	*class
	first [2]int // by parity: the first cell and the first lane
}

// columns returns the masks of a part's block or group, admitted or not.
func (p part) columns(parity int) []mask {
	all := [...][]mask{p.cells, p.oddLines}[parity][p.first[parity]:]
	return all[:min(partSide, len(all))]
}

// partSide is the size of a block and of a group.
const partSide = vectorLanes

// extent returns how many cells and lanes of its class a tile has terms for.
func (p *plan) extent(t tile) (cells, lanes int) {
	c := &p.classes[t.class]
	re := c.evenRows[t.re.end-1]
	return len(p.admitted(even, c.cells, re)), len(p.admitted(odd, c.oddLines, re))
}

func (p *plan) partCount(unit int) int {
	cells, lanes := p.extent(p.units[unit])
	return ceilDiv(cells, partSide) * ceilDiv(lanes, partSide)
}

// part numbers a unit's parts by group, and within that by block.
func (p *plan) part(unit, number int) part {
	t := p.units[unit]
	cells, _ := p.extent(t)
	blocks := ceilDiv(cells, partSide)
	return part{&p.classes[t.class], [2]int{number % blocks * partSide, number / blocks * partSide}}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
