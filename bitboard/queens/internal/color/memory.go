package color

import (
	"fmt"
	"math"
	"unsafe"
)

const (
	mebibyte = 1 << 20

	// A list that is expected to be longer than this is made in shares.
	maxListLength = 1 << 19
)

// shares returns in how many shares to make a list of placements of k queens.
func (b *board) shares(k int) uint16 {
	return uint16(min(math.MaxUint16, math.Ceil(partSide*b.placements(k)/maxListLength)))
}

// A budget is how a job spends its memory.
type budget struct {
	threads int
	cache   int64
}

// newBudget serves as many of the threads as it can, and gives the rest to the cache.
func (p *plan) newBudget(memory int64, threads int) (budget, error) {
	// The collector lets the heap grow to twice what is live.
	const reserve, slack = 10 * mebibyte, 2
	fixed := reserve + slack*sliceBytes(p.units)
	live, each := (memory-fixed)/slack, p.threadBytes()
	if live < each {
		needed := fixed + slack*each
		return budget{}, fmt.Errorf("the color split needs %d MiB of memory for n = %d", (needed+mebibyte-1)/mebibyte, p.n)
	}
	threads = max(1, min(threads, int(live*3/4/each)))
	return budget{threads, live - int64(threads)*each}, nil
}

// threadBytes returns what one thread needs: its counters and table, its
// buffers for making lists, and lists that it reads but the cache has dropped.
func (p *plan) threadBytes() int64 {
	longest := 0.0
	for _, c := range p.classes {
		if p.termCost(c.k) > 0 {
			k := max(c.k, p.half[even]-c.k)
			columns := min(partSide, max(len(c.cells), len(c.oddLines)))
			longest = max(longest, float64(columns)*p.placements(k)/float64(p.shares(k)))
		}
	}
	const workerBytes, placementBytes = 3 * mebibyte / 4, 100
	return workerBytes + int64(longest*placementBytes)
}

func sliceBytes[T tile | slab | entry | stripe | recipe | record | int](s []T) int64 {
	var element T
	return int64(cap(s)) * int64(unsafe.Sizeof(element))
}

// alignedSlice returns n zeros that start on a cache line. The allocator
// aligns anything of this size to a page.
func alignedSlice[T entry | counter](n int) []T {
	const largeObject = 32 << 10
	var element T
	return make([]T, max(n, largeObject/int(unsafe.Sizeof(element))+1))[:n]
}
