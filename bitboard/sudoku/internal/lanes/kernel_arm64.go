//go:build !purego

package lanes

import "github.com/qtally/qtally/bitboard/kernel"

func kernelsFor(level kernel.Level) kernels {
	if level == kernel.NEON {
		return kernels{128, transposeNEON, surveyNEON, sweepNEON, chooseNEON}
	}
	return portableKernels()
}

//go:noescape
func transposeNEON(planes []piece)

//go:noescape
func surveyNEON(planes []piece)

//go:noescape
func sweepNEON(planes []piece)

//go:noescape
func chooseNEON(planes []piece)
