package terms

import (
	"cmp"
	"slices"
)

// Plan 2 gives most parts every Co, so that the engine may pack together as many
// patterns as its memory holds.

func (p *Plan) addUnits2(class int) {
	c := &p.Classes[class]
	if p.AlwaysCrowded(c.K) {
		return
	}
	for parity, masks := range c.Rows {
		c.Rows[parity] = Keep(masks, func(m Mask) bool { return p.AllowsRows(parity, m) })
	}
	if p.Kind == Asymmetric && len(c.Rows[Even]) == 1 && len(c.Rows[Odd]) == 1 && p.Hopeless(RowSet{c.Rows[Even][0], c.Rows[Odd][0]}) {
		return // a board of one row set is thus known to be empty, and needs no memory
	}
	if !p.IsOpen() {
		for t := range p.tiles(class) {
			p.Units = append(p.Units, Unit{t, 0, 1})
		}
		return
	}
	// Shards take units in turn, and so come out even if the cost changes
	// smoothly. It goes with Re, which decides how many columns are admitted:
	// that rises through one class and falls through the next.
	direction := 1 - 2*(c.K%2)
	tiles := slices.SortedFunc(p.tiles(class), func(a, b Tile) int {
		return cmp.Or(direction*cmp.Compare(a.Re.First, b.Re.First), cmp.Compare(a.Ro.First, b.Ro.First))
	})
	for _, t := range tiles {
		units := ceilDiv(p.RowSetsOf(t), p.rowSetsPerUnit())
		for index := range units {
			p.Units = append(p.Units, Unit{t, uint8(index), uint8(units)})
		}
	}
}

// RowSetsOf returns nearly how many row sets the chains of an open board's tile
// have. Finding the chains themselves would make planning n = 30 take seconds.
func (p *Plan) RowSetsOf(t Tile) int {
	c := &p.Classes[t.Class]
	re := c.Rows[Even][t.Re.First]
	both := len(p.orbitOf(c, re)) * t.Ro.Len()
	images := 1
	if p.Kind == OddOpen || 2*c.K == p.Half[Even] {
		images = 2 // the mirror, or the exchange of colors, leads back into the tile
	}
	if p.Kind == EvenOpen && p.Keys[Odd][c.Rows[Odd][t.Ro.First]] == re {
		images *= 2
	}
	return ceilDiv(both, images)
}

// rowSetsPerUnit is one chain of an even board, and about the same work on an
// odd one. That gives each of a thousand shards of n = 28 hundreds of units, and
// keeps the parts of n = 30 within minutes. Beyond that there would be too many.
func (p *Plan) rowSetsPerUnit() int {
	if p.N > 30 {
		return 8 * p.N
	}
	return p.N << (p.N % 2)
}

// partSize2 returns about the most Ce and Co that a part of a class has.
//
// The Ce are to fill lists for 256 of them well. The engine counts an open board
// in two rectangles, which have about a quarter and a half of them. The mirror of
// an odd board leaves half the Ce, so it takes twice as many.
//
// Where a color has nine queens or more on a lattice, a part with every Co
// would take most of an hour at n = 30. These limits keep it to a few minutes,
// and still leave lists of over 20 million patterns, which fit 8 GiB.
func (p *Plan) partSize2(k int) (size [2]int) {
	queens := max(k, p.Half[Even]-k)
	size = [2]int{256, 1 << MaxLines}
	if p.IsOpen() {
		size[Even] = 900 << (p.N % 2) >> oneIf(queens >= 10)
	}
	if queens >= 9 {
		size[Odd] = [...]int{2600, 800, 256}[min(queens, 11)-9]
	}
	return size
}
