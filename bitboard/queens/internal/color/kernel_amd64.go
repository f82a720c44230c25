//go:build !purego

package color

import "github.com/qtally/qtally/bitboard/kernel"

func kernelsFor(level kernel.Level) *kernels {
	switch level {
	case kernel.AVX512:
		return &kernels{
			sieve: sieveAVX512, combine: combineAVX512, join: joinAVX512,
			add:     adders{minLookups: add2AVX512, add3AVX512, add4AVX512, add5AVX512, add6AVX512, add7AVX512},
			addRare: adders{minLookups: addRare2AVX512, addRare3AVX512, addRare4AVX512, addRare5AVX512, addRare6AVX512, addRare7AVX512},
		}
	case kernel.AVX2:
		return &kernels{
			sieve: sieveAVX2, combine: combineAVX2, join: joinAVX2,
			add:     adders{minLookups: add2AVX2, add3AVX2, add4AVX2, add5AVX2, add6AVX2, add7AVX2},
			addRare: adders{minLookups: addRare2AVX2, addRare3AVX2, addRare4AVX2, addRare5AVX2, addRare6AVX2, addRare7AVX2},
		}
	case kernel.Popcnt:
		k := portableKernels()
		k.join = joinWith(dotPopcnt)
		return k
	}
	return portableKernels()
}

//go:noescape
func dotPopcnt(a, b []vector, lanes *vector) uint64
