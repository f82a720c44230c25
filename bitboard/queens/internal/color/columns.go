package color

import (
	"cmp"
	"iter"
	"math/bits"
)

// On an open board, a color's count does not change when its columns alone move
// by an even distance, or are reflected about a column: c to s - c, for even s.
// So of all the images of some columns that lie on the board, one is enough.
// For even n and m queens that leaves m/n of the counts, and for odd n about four
// fifths of those that the mirror leaves.
//
// To be of use, those that are counted must form rectangles of Ce and Co.
// So each Ce is counted with all the Co, with those at the edge, or with none.

// oddsNeeded says with which Co a Ce must be counted.
type oddsNeeded int

const (
	noOdds   oddsNeeded = iota
	edgeOdds            // those that have the edge column: see atEdge
	allOdds
)

// A columnUse is how much of the column symmetry a patch uses. The more it
// uses, the fewer terms it counts, but in smaller rectangles.
type columnUse int

const (
	noColumnSymmetry columnUse = iota
	oneRectangle               // a Ce that needs the Co at the edge gets all
	twoRectangles
)

// oddsFor takes a color's own even columns, of which there must be at least one.
//
// For odd n, reflect the columns until Ce faces forward, and move them left
// until column 0 or column 1 is in use.
//
// For even n, columns that reach from edge to edge have no other image. The
// rest have just two images that touch an edge, each with column 0 or with
// column n-1. If those are at the same edge they face opposite ways, and if they
// are at opposite edges they face the same way. Either way it is enough to count
// at the left edge the Ce that face backward, and at the right edge those that
// face forward.
func (p plan) oddsFor(ce mask) oddsNeeded {
	reversed := p.Reverse(even, ce)
	facing := cmp.Compare(reversed>>trailingZeros(reversed), ce>>trailingZeros(ce))
	atLeft := ce&1 != 0
	if p.N%2 == 1 {
		if cmp.Or(facing, cmp.Compare(reversed, ce)) < 0 {
			return noOdds
		}
		if atLeft {
			return allOdds
		}
		return edgeOdds
	}
	switch {
	case atLeft && facing <= 0:
		return allOdds
	case atLeft || facing >= 0:
		return edgeOdds
	}
	return noOdds
}

// atEdge reports whether a color's odd columns have column 1, for odd n, or
// column n-1, for even n.
func (p plan) atEdge(co mask) bool {
	if p.N%2 == 1 {
		return co&1 != 0
	}
	return co>>(p.Half[odd]-1) != 0
}

// images yields a color's columns, and then those of their images that lie on
// the board as far left or as far right as they can.
func (p plan) images(ce, co mask) iter.Seq2[mask, mask] {
	return func(yield func(ce, co mask) bool) {
		if !yield(ce, co) {
			return
		}
		// In 17 bits, this takes column c to 32 - c.
		reflected := [2]uint32{uint32(bits.Reverse16(uint16(ce))) << 1, uint32(bits.Reverse16(uint16(co)))}
		for _, c := range [...][2]uint32{reflected, {uint32(ce), uint32(co)}} {
			left := bits.TrailingZeros32(c[even] | c[odd])
			evens, odds := c[even]>>left, c[odd]>>left
			room := min(p.Half[even]-bits.Len32(evens), p.Half[odd]-bits.Len32(odds))
			if room >= 0 && (!yield(mask(evens), mask(odds)) || !yield(mask(evens<<room), mask(odds<<room))) {
				return
			}
		}
	}
}

func trailingZeros(m mask) int { return bits.TrailingZeros16(uint16(m)) }
