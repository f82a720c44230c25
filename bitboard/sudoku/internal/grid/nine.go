package grid

import (
	"encoding/binary"
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// NineBox is the box of the usual 9x9 grid.
var NineBox = Box{3, 3}

// IsNine reports whether a puzzle has the usual 9x9 layout, which is the only one
// that the engines of package nine's forms know.
func (p *Puzzle) IsNine() bool { return p.Box == NineBox && !p.IsVariant() }

// IsPlain reports whether a puzzle is well formed, has that layout and has no
// pencilmarks. It need not be resolved. The test takes eight cells at once, because a batch
// has nanoseconds for it.
func (p *Puzzle) IsPlain() bool {
	if len(p.Cells) != len(nine.Cells{}) || len(p.Candidates) != 0 || p.IsVariant() || p.Box != NineBox && p.Box != (Box{}) {
		return false
	}
	const ones = 0x0101010101010101
	cells := (*nine.Cells)(p.Cells)
	// The top bit of each byte is set if that of eight cells is above 9.
	above := func(from int) uint64 {
		word := binary.LittleEndian.Uint64(cells[from:])
		return word | (word + (127-9)*ones)
	}
	all := above(0) | above(8) | above(16) | above(24) | above(32) | above(40) | above(48) | above(56) | above(64) | above(72) | above(73)
	return all&(128*ones) == 0
}

// Nine converts a 9x9 puzzle for the engines of that size.
func (p *Puzzle) Nine() (c nine.Candidates) {
	if len(p.Candidates) == 0 {
		return nine.CandidatesOf((*nine.Cells)(p.Cells))
	}
	for cell := range p.Candidates {
		for digits := p.Allowed(cell); digits != 0; digits &= digits - 1 {
			c.Add(cell, bits.TrailingZeros64(digits))
		}
	}
	return c
}
