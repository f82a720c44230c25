// Queens generates the assembly of the color split's kernels.
// Their contracts are in bitboard/queens/internal/color/kernel.go.
package main

import "github.com/mmcloughlin/avo/build"

//go:generate go run . -out ../../queens/internal/color/kernel_amd64.s

// The sizes of the engine's types; kernel.go has them too.
const (
	vectorBytes    = 32
	slabLayers     = 4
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
	build.ConstraintExpr("!purego")
	sieve()
	combine()
	for lookups := minLookups; lookups <= maxLookups; lookups++ {
		add(lookups)
	}
	join()
	dotPopcnt()
	build.Generate()
}
