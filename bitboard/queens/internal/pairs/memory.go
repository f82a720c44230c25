package pairs

import "unsafe"

// MaxEvenRun is the most Ce whose queries are one list.
const MaxEvenRun = planeBits

// What a budget must allow, in bytes.
const (
	// QueryBytes is for each query of a list: its record and its bits of the index.
	QueryBytes = 16
	// PatternBytes is for each pattern of a list, whose slabs are not full.
	PatternBytes = 13
	// PackingBytes is for each pattern of a list while it is made.
	PackingBytes = PatternBytes + 32
	// CoBytes is for each Co of a searcher's longest run of them.
	CoBytes = int64(unsafe.Sizeof(counter{}) + unsafe.Sizeof(buffer{}))
	// SearcherBytes is for the buffers that every searcher has.
	SearcherBytes = int64(unsafe.Sizeof(scratch{})) + planeBits*CoBytes +
		maxSparePages*int64(unsafe.Sizeof(patternPage{})) + 2*maxPlacements*int64(unsafe.Sizeof(placement{}))
)

const vectorBytes = 8 * vectorWords

// A scratch is the buffers of one thread. The allocator aligns anything of this
// size to a page, and the fields that kernels read as vectors fill whole cache lines.
type scratch struct {
	entries  [maxLookups * sectionEntries * tiedWidth]vector
	squares  [maxLines * tiedWidth]vector
	matrices [tiedWidth]matrix // zero between uses
	bySlot   slotCounts        // likewise
	byCe     ceCounts
	queue    spillQueue
	avoided  diagonalTable
	kept     bitmap
	marks    [batchPages*pageVectors + 1]uint64
	marked   [batchPages*pageSize/8 + 2]uint16
	picked   [batchPages*pageSize + lookahead]uint16
	located  [maxSpills * vectorWords]uint32
	spilled  [maxSpills * vectorWords]uint16
}

// A bitmap is a stripe for each page of a batch, and the word that list reads past them.
type bitmap [batchPages*pageWords + 1]uint64

func (b *bitmap) stripes() *stripe { return (*stripe)(unsafe.Pointer(b)) }

func sliceBytes[T slab | vector | page | record | uint16 | int](s []T) int64 {
	var element T
	return int64(cap(s)) * int64(unsafe.Sizeof(element))
}
