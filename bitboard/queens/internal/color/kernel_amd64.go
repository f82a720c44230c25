//go:build !purego

package color

import "github.com/qtally/qtally/bitboard/kernel"

func kernelsFor(level kernel.Level) *kernels {
	k := portableKernels()
	switch level {
	case kernel.Popcnt:
		k.join = joinWith(dotPopcnt)
	case kernel.AVX2:
		k.sieve, k.combine, k.join = sieveAVX2, combineAVX2, joinAVX2
		k.add[2], k.add[3], k.add[4], k.add[5] = add2AVX2, add3AVX2, add4AVX2, add5AVX2
		k.add[6], k.add[7] = add6AVX2, add7AVX2
	}
	return k
}

// bitPositions lists the set bits of each byte, for the sieve.
var bitPositions [256][8]uint16

func init() {
	for value := range bitPositions {
		n := 0
		for bit := range ones(uint16(value)) {
			bitPositions[value][n] = uint16(bit)
			n++
		}
	}
}

//go:noescape
func sieveAVX2(picked []uint16, pages []stripe, width, items int, avoid uint64) int

//go:noescape
func combineAVX2(out, in []entry, recipes []recipe, picked []uint16)

//go:noescape
func add2AVX2(counters []counter, table []entry, records []record, picked []uint16, height int, soon *entry) int

//go:noescape
func add3AVX2(counters []counter, table []entry, records []record, picked []uint16, height int, soon *entry) int

//go:noescape
func add4AVX2(counters []counter, table []entry, records []record, picked []uint16, height int, soon *entry) int

//go:noescape
func add5AVX2(counters []counter, table []entry, records []record, picked []uint16, height int, soon *entry) int

//go:noescape
func add6AVX2(counters []counter, table []entry, records []record, picked []uint16, height int, soon *entry) int

//go:noescape
func add7AVX2(counters []counter, table []entry, records []record, picked []uint16, height int, soon *entry) int

//go:noescape
func joinAVX2(sums []uint64, whites, blacks []counter, height int, lanes *vector, fold bool)

//go:noescape
func dotPopcnt(a, b []vector, lanes *vector) uint64
