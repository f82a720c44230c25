// Queens generates the assembly of the color split's kernels.
// Their contracts are in bitboard/queens/internal/pairs/kernel.go.
package main

import "github.com/qtally/qtally/bitboard/asmgen/internal/machine"

//go:generate go run .

// The sizes of the engine's types; kernel.go has them too.
const (
	planeBytes     = 32
	vectorShift    = 6
	vectorBytes    = 1 << vectorShift
	matrixBytes    = 64 * vectorBytes
	stripeBytes    = 4 * vectorBytes
	pageBytes      = 64 * stripeBytes
	sectionEntries = 267
	minLookups     = 2
	maxLookups     = 6
	firstLookup    = 2 // the byte of a record that has the first two columns

	tiedPlanes     = 6
	maxDensePlanes = 5
	sparePlanes    = 3
	bufferPlanes   = maxDensePlanes + sparePlanes
	bufferBytes    = (bufferPlanes + 2) * planeBytes
	maxHeight      = 24
	counterBytes   = (maxHeight + 2) * planeBytes
	quarterBytes   = matrixBytes + vectorBytes
	lookahead      = 11
	maxSpills      = 1024
)

func main() {
	machine.Generate("../../queens/internal/pairs", func(m *machine.Machine) {
		transpose(m)
		overlap(m)
		diagonals(m)
		sieve(m)
		list(m)
		markBytes(m)
		listBytes(m)
		prefetch(m)
		fill(m)
		visitTied(m)
		visitDense(m)
		visitSparse(m)
		locate(m)
		addSlots(m)
		emptyBuffers(m)
		unslice(m)
	})
}

// eachBit writes a loop over the set bits of a word, which must have one, and leaves it zero.
func eachBit(m *machine.Machine, label string, bits machine.Word, body func(position machine.Word)) {
	m.Label(label)
	body(m.TakeLowestBit(bits))
	m.CompareTo(bits, 0)
	m.JumpIf(machine.NotEqual, label)
}
