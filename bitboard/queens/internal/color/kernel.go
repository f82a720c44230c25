package color

// These sizes are built into the assembly; asmgen has them too.
const (
	vectorWords = 4
	vectorLanes = 64 * vectorWords
	slabLayers  = 4

	lowPlanes = 6 // the planes of a counter that stay in registers
	// An odd number of cache lines, so that counters spread over all cache
	// sets. A sum of 256 products of two such counts fits in a word.
	counterPlanes = 26
	// The last plane is kept for the carry when a join folds a counter.
	maxHeight = counterPlanes - 1

	stripeWords = 8
	pageSize    = 64 * stripeWords

	minLookups = 2
	maxLookups = 7 // 15 queens on a lattice are always crowded

	// A table has a section for each lookup. A byte picks the entry; the few
	// more keep the sections, which are never full, off the same cache sets.
	sectionEntries = 267

	// A recipe holds offsets in words, which an address can scale.
	entryWords = slabLayers * vectorWords

	// The kernels read this many indexes past the end of picked. They must be
	// valid, though they are not used.
	lookahead = 2
)

type (
	// A vector has one bit for each lane.
	vector [vectorWords]uint64

	// An entry has one bit for each slot of a slab. It says whether the slot
	// holds a pattern that avoids a certain diagonal, square or pair of squares.
	entry [slabLayers]vector

	// A counter is a number for each lane, lowest plane first.
	counter [counterPlanes]vector

	// A stripe says which items of a page use one diagonal.
	stripe [stripeWords]uint64

	// A recipe makes an entry as the AND of two others, given by their offsets.
	recipe [2]uint16

	// A record is a query, as bytes: first the number of its cell in the block,
	// then an entry for each lookup, which is to be ANDed with the others.
	record uint64
)

// kernels are the inner loops, for one level of CPU support.
// No call takes more than a fraction of a millisecond.
type kernels struct {
	// sieve stores in picked the indexes of the items that use none of the
	// diagonals in avoid, and returns their number. Each page has width
	// stripes. It may round items up to a multiple of 64, and picked must have
	// room for that many.
	sieve func(picked []uint16, pages []stripe, width, items int, avoid uint64) int

	// combine makes out[i] by recipes[i], for each i in picked.
	combine func(out, in []entry, recipes []recipe, picked []uint16)

	// add[lookups] counts the patterns that each picked query avoids.
	// Height is how many planes may be in use, at least lowPlanes; add returns
	// the new height, or more than maxHeight if a count was lost. Meanwhile
	// it may fetch the memory from soon onward into the cache.
	add adders

	// addRare does the same, and is faster when few queries avoid any pattern.
	addRare adders

	// join sets sums[i] to the sum of whites[i] * blacks[i] over the given
	// lanes. Both counters have at most height planes in use, or one more once
	// folded. To fold is to put the sum of the two halves of each white counter
	// in both halves first: that serves when each Co has two lanes.
	join func(sums []uint64, whites, blacks []counter, height int, lanes *vector, fold bool)
}

type adders [maxLookups + 1]func(counters []counter, table []entry, records []record, picked []uint16, height int, soon *entry) int

func (r record) cell() uint8 { return uint8(r) }

// entry returns the place in the table of one of a query's entries.
func (r record) entry(lookup int) int {
	return lookup*sectionEntries + int(uint8(r>>(8*(lookup+1)&63)))
}
