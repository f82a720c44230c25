package color

import "unsafe"

func sliceBytes[T queryList | slab | entry | stripe | recipe | record | int](s []T) int64 {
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

func (b *board) blockCells(k int) int {
	if b.n >= 23 {
		return 128
	}
	return 256
}
