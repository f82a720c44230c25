package pairs

import "unsafe"

// These sizes are built into the assembly; asmgen has them too.
const (
	vectorWords = 8
	vectorBits  = 64 * vectorWords
	planeWords  = 4
	planeBits   = 64 * planeWords

	// A page is long enough that the loop over a set of diagonals, whose end is
	// hard to predict, comes once for thousands of items.
	pageVectors = 4
	pageWords   = pageVectors * vectorWords
	pageSize    = 64 * pageWords

	minLookups = 2
	maxLookups = MaxQueens / 2

	// A slab's entries have a section for each lookup. A byte picks the entry; the few
	// more keep the sections, which are never full, off the same cache sets.
	sectionEntries = 267

	tiedLayers = 4 // the slots that a tied slab has for each position of a plane
	tiedWidth  = tiedLayers * planeBits / vectorBits
	tiedPlanes = 6 // the planes of a counter that visitTied keeps in registers

	maxDensePlanes = 5 // with more, AVX2 would run out of registers
	// addSlots carries through this many planes of a buffer above those that it
	// adds. With one more or one less it is slower.
	sparePlanes  = 3
	bufferPlanes = maxDensePlanes + sparePlanes

	// A count has two terms, that of its counter and that of its spills. Each
	// must stay below 2^maxHeight.
	maxHeight = 24
	// An odd number of cache lines, so that counters spread over all cache sets.
	counterPlanes = maxHeight + 2

	maxSpills = 1024

	// The visit kernels read this many indexes past the end of picked. They must
	// be valid, though they are only used to fetch records early.
	lookahead = 11
)

type (
	// A vector is one cache line of bits: one for each slot, query or pattern.
	vector [vectorWords]uint64

	// A matrix is 512 words to be transposed. Word i is in row i%64.
	matrix [64]vector

	// A stripe has a bit for each item of a page, and a page a stripe for each diagonal.
	stripe [pageVectors]vector
	page   [64]stripe

	// diagonalCounts count something for each diagonal.
	diagonalCounts [64]uint32

	// A plane is one binary digit of 256 numbers, and a counter is the numbers,
	// lowest plane first. The number at position i is in bit bitOf(i).
	plane   [planeWords]uint64
	counter [counterPlanes]plane

	// A buffer is a short counter that stands before that of a Co. It is emptied
	// when it overflows, so few of its planes are touched, and those of a whole
	// run of Co fit the second-level cache. It too has an odd number of cache lines.
	buffer [bufferPlanes + 2]plane

	// A record is a query, as bytes: the place of its Ce in their run, the
	// position of that Ce's counts, and for each lookup the columns of two queens.
	record uint64

	// A diagonalTable has, for each lookup and its byte of a record, the
	// diagonals that those two queens avoid.
	diagonalTable [maxLookups][256]uint64

	// A rowPair locates, by row, half and column, the entries that a slab has
	// for the diagonals of the squares of two rows. The offsets are in bytes.
	rowPair [2][2][maxLines]uint16

	// slotCounts are the low planes of the hits of one slab: a vector of slots
	// for each Ce, in quarters of 64 Ce.
	slotCounts [maxDensePlanes][planeWords]matrix

	// ceCounts are slotCounts with each matrix transposed. A spare row keeps
	// the quarters off the same cache sets.
	ceCounts [maxDensePlanes][planeWords][64 + 1]vector

	// A spillQueue has the vectors whose bits are to be counted one by one.
	spillQueue struct {
		records [maxSpills]uint32       // the low half of the query's
		nonzero [maxSpills/8 + 8]uint64 // a bit for each word of slots, and room for list
		slots   [maxSpills]vector
	}
)

// kernels are the inner loops, for one level of CPU support. No slice that they
// are given may be empty, and no call takes more than a fraction of a millisecond.
type kernels struct {
	// transpose sets bit i of the vector that is d strides from out to bit d of
	// word i of a matrix, and leaves the matrix zero.
	transpose func(out *vector, stride int, in *matrix)

	// overlap adds to the count of each of some diagonals the chosen items that
	// are in its stripe.
	overlap func(counts *diagonalCounts, chosen *stripe, users *page, diagonals uint64)

	// diagonals sets word i of a matrix to the AND of the table's entries for
	// record i. The records must be a multiple of 64.
	diagonals func(out *matrix, records []record, table *diagonalTable, lookups int)

	// sieve stores, from kept on, the AND of the stripes of some diagonals for each page.
	sieve func(kept *stripe, pages []page, diagonals uint64)

	// list stores the positions of the set bits of a bitmap, and returns their
	// number. It reads one word past the bitmap, and picked must have room for every bit.
	list func(picked []uint16, bitmap []uint64) int

	// markBytes sets a bit of marks for each byte of a bitmap that is not zero.
	markBytes func(marks []uint64, bitmap *uint64)

	// listBytes is list for just the marked bytes of a bitmap. It reads two
	// places past marked, which must be valid.
	listBytes func(picked []uint16, bitmap *uint64, marked []uint16) int

	// prefetch may fetch vector i from first on into the cache, for each bit i of
	// which. There must be one.
	prefetch func(first *vector, which uint64)

	// fill makes entry a + 16*b of a section, for each column a in first and b in
	// second, as the AND of the slab's entries for the diagonals of both squares.
	// An entry is width vectors, and squares is scratch space for 16.
	fill func(section, squares, avoiders *vector, rows *rowPair, first, second uint64, width int)

	// visitTied adds the hits of each picked query to the counter of its Ce.
	// Height is how many planes may be in use, at least tiedPlanes; the result
	// is the new height, or more than maxHeight if a count was lost. Meanwhile
	// it may fetch the memory from soon onward into the cache.
	visitTied func(entries *vector, records []record, picked []uint16, lookups int, counters []counter, height int, soon *vector) int

	// visitDense adds the hits of at most maxSpills queries to so many planes of
	// their Ce. It queues the carries out of the last, and returns their number.
	visitDense func(entries *vector, records []record, picked []uint16, lookups int, queue *spillQueue, counts *slotCounts, planes int) int

	// visitSparse is visitDense with no planes: it queues the hits themselves.
	visitSparse func(entries *vector, records []record, picked []uint16, lookups int, queue *spillQueue) int

	// locate takes the lowest bit from some words of a queue's slots, and stores
	// from out on where in a table each is counted. It moves the places of the words
	// that have more bits to the front, and returns their number. It may fetch the
	// counts into the cache.
	locate func(out *uint32, places []uint16, queue *spillQueue, owners *uint16, table *uint32) int

	// addSlots adds the counts of each slot to the buffer of its owner, or else to
	// its counter, and spoils them. Owner i, of a multiple of 8, has slot slotOf(i),
	// and 8 more are read. Height is as for visitTied, and at least bufferPlanes.
	addSlots func(buffers []buffer, counters []counter, owners []uint16, counts *ceCounts, planes, height int) int

	// emptyBuffers moves the numbers of each buffer to its counter. Height is as for addSlots.
	emptyBuffers func(buffers []buffer, counters []counter, height int) int

	// unslice moves one base-256 digit of the numbers of each counter to its row
	// of a table, where it adds that at position i to column i%width. The width
	// is a multiple of 8.
	unslice func(table []uint32, width int, counters []counter, digit int)
}

// bitOf and positionOf are inverses. This is the order in which unslice finds
// the numbers of a counter without moving any between the words of a register.
func bitOf(position int) int { return position%8*32 + position/8 }
func positionOf(bit int) int { return bit%32*8 + bit/32 }

// slotOf returns the slot of the ith pattern of a free slab. Neighbors tend to
// hit together, and go to different words because a word's second hit costs a
// mispredicted branch.
func slotOf(i int) int { return i%vectorWords*64 + i/vectorWords }

func (m *matrix) word(i int) *uint64 { return &m[uint(i)%64][uint(i)/64%vectorWords] }

func (s *stripe) words() *[pageWords]uint64 { return (*[pageWords]uint64)(unsafe.Pointer(s)) }

func newRecord(place int, columns uint64) record {
	return record(uint64(place) | uint64(positionOf(place))<<8 | columns<<16)
}

func (r record) place() uint8             { return uint8(r) }
func (r record) position() uint8          { return uint8(r >> 8) }
func (r record) columns(lookup int) uint8 { return uint8(r >> (16 + 8*lookup)) }
