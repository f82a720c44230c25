package lanes

import "unsafe"

// A piece is 128 bits: of a plane while the lanes are swept, and of a node
// while they are transposed.
type piece [2]uint64

const pieceBits = 128

// kernels are the vector routines of one level. Each takes planeCount planes
// of width lanes; bitboard/asmgen/sudoku describes them.
type kernels struct {
	width int // a multiple of pieceBits

	// transpose turns nodes into planes, or planes into nodes.
	transpose func(planes []piece)
	// survey must come between transpose and the first sweep.
	survey func(planes []piece)
	// sweep removes candidates, and sets the dead, moved and open planes. A
	// lane that is in none of the three holds a solution.
	sweep func(planes []piece)
	// choose follows the last sweep, and puts an open cell of each open lane
	// in the choice planes.
	choose func(planes []piece)
}

func portableKernels() kernels {
	return kernels{pieceBits, transposePortable, surveyPortable, sweepPortable, choosePortable}
}

// newPlanes returns planes that start on a cache line, so that no vector straddles two.
func newPlanes(width int) []piece {
	const lineBytes, pieceBytes = 64, pieceBits / 8
	n := planeCount * width / pieceBits
	planes := make([]piece, n+lineBytes/pieceBytes)
	skip := -uintptr(unsafe.Pointer(&planes[0])) % lineBytes / pieceBytes
	return planes[skip:][:n]
}

// transposePortable swaps ever smaller blocks of each square of 128 planes.
func transposePortable(planes []piece) {
	for first := 0; first < nodePlanes; first += pieceBits {
		square := (*[pieceBits]piece)(planes[first:])
		for i := range 64 {
			square[i][1], square[i+64][0] = square[i+64][0], square[i][1]
		}
		mask := uint64(1<<32 - 1)
		for distance := uint(32); distance > 0; distance /= 2 {
			for i := uint(0); i < pieceBits; i = (i + distance + 1) &^ distance {
				a, b, shift := &square[i], &square[(i+distance)%pieceBits], distance%64
				low, high := (a[0]>>shift^b[0])&mask, (a[1]>>shift^b[1])&mask
				a[0], a[1] = a[0]^low<<shift, a[1]^high<<shift
				b[0], b[1] = b[0]^low, b[1]^high
			}
			mask ^= mask << (distance / 2)
		}
	}
}
