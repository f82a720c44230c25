package terms

import (
	"iter"
	"math/bits"
	"slices"
)

// A Version is one way to split a count into units and parts.
// docs/queens.md defines each, and ledgers rely on that never changing.
type Version int

// The plans.
const (
	Plan1 Version = 1 + iota
	Plan2
	Plan3 // only for a board of one row set
)

// A Plan splits the terms of a board into units, and units into parts.
// What each one sums depends on the board and the version alone.
//
// The row sets of a class form a grid, Re down and Ro across. A unit is some of
// the chains that the row sets of one tile lead, and a part is some of its columns.
type Plan struct {
	Symmetry
	Version Version
	Classes []Class
	Units   []Unit
}

// A Span is the places from first up to end in a list of masks.
type Span struct{ First, End uint16 }

// SpanOf returns the span of the places from first up to end.
func SpanOf(first, end int) Span { return Span{uint16(first), uint16(end)} }

// Of returns the masks of a list that lie in the span.
func (s Span) Of(masks []Mask) []Mask { return masks[s.First:s.End] }

// Len returns the number of places.
func (s Span) Len() int { return int(s.End - s.First) }

// A Tile is a rectangle of a class's grid.
type Tile struct {
	Class  uint8
	Re, Ro Span
}

// A Unit is one of several nearly equal runs of a tile's chains.
type Unit struct {
	Tile
	index, Of uint8
}

// Up to this size a row set takes a millisecond or less, so tiles are small, to
// keep hundreds of threads busy. Beyond it a tile must be large enough to repay
// the making of its own lists.
const maxSmallSize = 20

// NewPlan takes a word for each row, with bit c set if a queen may stand in column c.
func NewPlan(open []uint32, version Version) *Plan {
	p := &Plan{Symmetry: newSymmetry(open, version), Version: version}
	p.Classes = p.Symmetry.classes()
	for i := range p.Classes {
		if version == Plan1 {
			p.addUnits1(i)
		} else {
			p.addUnits2(i)
		}
	}
	if version == Plan3 {
		p.splitUnit3()
	}
	return p
}

// tiles yields those of a class that may have leaders. They go in Z order, in
// which any run of them needs few masks: so the cache does well whatever its size.
func (p *Plan) tiles(class int) iter.Seq[Tile] {
	return func(yield func(Tile) bool) {
		rows := p.Classes[class].Rows
		down, across := p.Bands(Even, rows[Even]), p.Bands(Odd, rows[Odd])
		for row, column := range zOrder(len(down), len(across)) {
			t := Tile{uint8(class), down[row], across[column]}
			if p.Keys[Odd][rows[Odd][t.Ro.First]] <= rows[Even][t.Re.End-1] && !yield(t) {
				return
			}
		}
	}
}

// Bands cuts one side of a grid into the sides of tiles.
func (p *Plan) Bands(parity int, masks []Mask) (bands []Span) {
	side := 16
	if p.N <= maxSmallSize {
		side = 4
	} else if p.N > 30 {
		side = 32
	}
	for first := 0; first < len(masks); {
		end := min(first+side, len(masks))
		if p.IsOpen() { // a chain runs through the masks of one orbit
			end = p.OrbitEnd(parity, masks, first+1)
		}
		bands = append(bands, SpanOf(first, end))
		first = end
	}
	return bands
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

// Chains returns the chains whose leaders lie in a tile.
func (p *Plan) Chains(t Tile) (chains []Chain) {
	c := &p.Classes[t.Class]
	down, across := t.Re.Of(c.Rows[Even]), t.Ro.Of(c.Rows[Odd])
	if p.Kind == OddOpen {
		down = p.orbitOf(c, down[0])
	}
	var found Chain
	for row, column := range zOrder(len(down), len(across)) {
		re, ro := down[row], across[column]
		if p.Keys[Odd][ro] <= re && p.chainOf(&found, RowSet{re, ro}) {
			chains = append(chains, Chain{slices.Clone(found.Links), found.Weight})
		}
	}
	return chains
}

// orbitOf returns the masks of a class that have a key of an open board.
func (p *Plan) orbitOf(c *Class, key Mask) []Mask {
	upTo := p.Admitted(Even, c.Columns[Even], key)
	first := len(upTo) - 1
	for upTo[first] != key {
		first--
	}
	return upTo[first:]
}

// Choose returns the unit's run of the chains of its tile.
func (u Unit) Choose(chains []Chain) []Chain {
	return chains[len(chains)*int(u.index)/int(u.Of) : len(chains)*int(u.index+1)/int(u.Of)]
}

// A Window is a run of a class's Ce and a run of its Co.
type Window [2]Span

// Extent returns the columns that a tile has terms for.
func (p *Plan) Extent(t Tile) (w Window) {
	c := &p.Classes[t.Class]
	for parity, columns := range c.Columns {
		w[parity] = SpanOf(0, len(p.Admitted(parity, columns, c.Rows[Even][t.Re.End-1])))
	}
	return w
}

// PartSize returns about the most Ce and Co that a part of a class has.
func (p *Plan) PartSize(c *Class) [2]int {
	switch p.Version {
	case Plan1:
		return [2]int{partSide1, partSide1}
	case Plan3:
		return p.partSize3(c)
	}
	return p.partSize2(c.K)
}

// Runs returns into how many runs a tile's Ce and Co are cut. A part is one run of each.
func (p *Plan) Runs(t Tile) [2]int {
	extent, size := p.Extent(t), p.PartSize(&p.Classes[t.Class])
	return [2]int{ceilDiv(extent[Even].Len(), size[Even]), ceilDiv(extent[Odd].Len(), size[Odd])}
}

// PartCount returns the number of parts of a unit.
func (p *Plan) PartCount(unit int) int {
	if p.Version == Plan3 {
		return 1
	}
	runs := p.Runs(p.Units[unit].Tile)
	return runs[Even] * runs[Odd]
}

// Part returns the columns of one part of a unit. Parts go by their Co, and
// within that by their Ce, so that neighbors share their slabs.
func (p *Plan) Part(unit, number int) Window {
	if p.Version == Plan3 {
		number = unit
	}
	t := p.Units[unit].Tile
	w, runs := p.Extent(t), p.Runs(t)
	for parity, index := range [...]int{Even: number % runs[Even], Odd: number / runs[Even]} {
		if p.Version == Plan1 {
			w[parity] = run1(w[parity], index)
		} else {
			w = p.Cut(&p.Classes[t.Class], w, parity, index, runs[parity])
		}
	}
	return w
}

// Cut returns one of several nearly equal pieces of a window, across its columns
// of one parity. On an open board no orbit is cut, so a piece may be empty.
func (p *Plan) Cut(c *Class, w Window, parity, index, of int) Window {
	whole := w[parity]
	boundary := func(i int) int {
		place := int(whole.First) + whole.Len()*i/of
		if p.IsOpen() && i > 0 {
			return p.OrbitEnd(parity, c.Columns[parity][:whole.End], place)
		}
		return place
	}
	w[parity] = SpanOf(boundary(index), boundary(index+1))
	return w
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
