// Queens generates the assembly of the color split's kernels.
// Their contracts are in bitboard/queens/internal/color/kernel.go.
package main

import "github.com/qtally/qtally/bitboard/asmgen/internal/machine"

//go:generate go run .

// The sizes of the engine's types; kernel.go has them too.
const (
	vectorBytes    = 32
	entryShift     = 7
	entryBytes     = 1 << entryShift
	sectionEntries = 267
	lowPlanes      = 6
	maxHeight      = 25
	counterBytes   = (maxHeight + 1) * vectorBytes
	stripeBytes    = 64
	minLookups     = 2
	maxLookups     = 7
)

func main() {
	machine.Generate("../../queens/internal/color", func(m *machine.Machine) {
		sieve(m)
		combine(m)
		for lookups := minLookups; lookups <= maxLookups; lookups++ {
			add(m, lookups)
			addRare(m, lookups)
		}
		join(m)
	}, dotPopcnt)
}
