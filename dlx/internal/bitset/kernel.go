package bitset

import (
	"math"
	"math/bits"

	"github.com/qtally/qtally/dlx/internal/search"
)

// kernels are the inner loops of the bitset engine, for one CPU level.
type kernels struct {
	// scan looks at the items that were open before option was taken, each
	// given by where its row starts. It copies those that are still open to
	// next, and returns how many they are and the least rank(row, degree-1)
	// among them; or deadEnd if one has no live option.
	scan scanner

	// squeeze packs the bits of from[offsets[i]] that mask selects, and adds
	// them to the row at to[i*width], from bit shift on. The bits above
	// shift must be zero.
	squeeze func(to []uint64, width int, from []uint64, offsets []int32, mask uint64, shift int)

	// finish goes on with a search in one word for at most limit nodes. Each
	// level of the stack has stride words: the options still to try, the
	// number of open items, and the live options of each. The deepest level
	// starts at top, which is negative once the search is over.
	finish func(stack []uint64, stride, top int, conflicts []uint64, limit int) (newTop, nodes int, found uint64)
}

type scanner func(rows, live []uint64, open, next []int32, option int) (left int, best uint64)

// The generator of the assembly has these too.
const (
	deadEnd          = -1
	levelHeader      = 2
	maxUnrolledWidth = 8
	widthStep        = 4 // wider frames are a multiple of this
)

func portableKernels() *kernels {
	return &kernels{scan: scanPortable, squeeze: squeezePortable, finish: finishPortable}
}

// countCommon returns how many bits of set are also in row.
func countCommon(row, set []uint64) (n int) {
	for i, word := range row[:len(set)] {
		n += bits.OnesCount64(word & set[i])
	}
	return n
}

func scanPortable(rows, live []uint64, open, next []int32, option int) (left int, best uint64) {
	best = math.MaxUint64
	for _, row := range open {
		if hasBit(rows[row:], int32(option)) {
			continue
		}
		degree := countCommon(rows[row:], live)
		if degree == 0 {
			return deadEnd, 0
		}
		next[left] = row
		left++
		best = min(best, search.Rank(row, int32(degree-1)))
	}
	return left, best
}

// scanFirst is scan for the rule First, which looks at one item only.
func scanFirst(rows, live []uint64, open, next []int32, option int) (left int, best uint64) {
	for _, row := range open {
		if !hasBit(rows[row:], int32(option)) {
			next[left] = row
			left++
		}
	}
	if left == 0 {
		return 0, 0
	}
	degree := countCommon(rows[next[0]:], live)
	if degree == 0 {
		return deadEnd, 0
	}
	return left, search.Rank(next[0], int32(degree-1))
}

// squeezePortable moves each bit right by the number of gaps below it, one
// binary digit of that number at a time (Warren, Hacker's Delight, 7-4).
func squeezePortable(to []uint64, width int, from []uint64, offsets []int32, mask uint64, shift int) {
	var moves [6]uint64
	n := 0
	for place := range members([]uint64{mask}) {
		gaps := int(place) - n
		for digit := range moves {
			moves[digit] |= uint64(gaps>>digit&1) << (int(place) - gaps&(1<<digit-1))
		}
		n++
	}
	for i, offset := range offsets {
		x := from[offset] & mask
		x = x&^moves[0] | x&moves[0]>>1
		x = x&^moves[1] | x&moves[1]>>2
		x = x&^moves[2] | x&moves[2]>>4
		x = x&^moves[3] | x&moves[3]>>8
		x = x&^moves[4] | x&moves[4]>>16
		x = x&^moves[5] | x&moves[5]>>32
		to[i*width] |= x << (shift & 63)
		if shift+n > 64 {
			to[i*width+1] = x >> (-shift & 63)
		}
	}
}

func finishPortable(stack []uint64, stride, top int, conflicts []uint64, limit int) (newTop, nodes int, found uint64) {
search:
	for top >= 0 && nodes < limit {
		untried := stack[top]
		if untried == 0 {
			top -= stride
			continue
		}
		nodes++
		taken, keep := untried&-untried, ^conflicts[bits.TrailingZeros64(untried)]
		stack[top] ^= taken
		next := stack[top+stride:]
		left, best, least := 0, uint64(0), math.MaxInt
		for _, options := range stack[top+levelHeader:][:stack[top+1]] {
			if options&taken != 0 {
				continue
			}
			options &= keep
			if options == 0 {
				continue search
			}
			next[levelHeader+left] = options
			left++
			degree := bits.OnesCount64(options)
			if degree < least {
				best, least = options, degree
			}
		}
		if left == 0 {
			found++
			continue
		}
		next[0], next[1] = best, uint64(left)
		top += stride
	}
	return top, nodes, found
}
