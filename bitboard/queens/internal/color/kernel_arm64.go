//go:build !purego

package color

import "github.com/qtally/qtally/bitboard/kernel"

func kernelsFor(level kernel.Level) *kernels {
	if level == kernel.NEON {
		return &kernels{
			sieve: sieveNEON, combine: combineNEON, join: joinNEON,
			add:     adders{minLookups: add2NEON, add3NEON, add4NEON, add5NEON, add6NEON, add7NEON},
			addRare: adders{minLookups: addRare2NEON, addRare3NEON, addRare4NEON, addRare5NEON, addRare6NEON, addRare7NEON},
		}
	}
	return portableKernels()
}
