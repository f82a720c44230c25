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
	maxLookups = maxHalf / 2

	// Records and recipes hold offsets in words, which an address can scale.
	entryWords   = slabLayers * vectorWords
	counterWords = counterPlanes * vectorWords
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
)

// kernels are the inner loops, for one level of CPU support.
// No call takes more than a fraction of a millisecond.
type kernels struct {
	// sieve stores in picked the indexes of the items that use none of the
	// diagonals in avoid, and returns their number. Each page of items has
	// width stripes. Picked must have room for every item of every page.
	sieve func(picked []uint16, pages []stripe, width int, avoid uint64) int

	// combine makes out[i] by recipes[i], for each i in picked.
	combine func(out, in []entry, recipes []recipe, picked []uint16)

	// add[lookups] counts the patterns that each picked query avoids. A query's
	// record is the offsets of lookups entries of table, to be ANDed, and then
	// that of its counter. Height is how many planes may be in use, at least
	// lowPlanes; add returns the new height, or more than maxHeight if a count
	// was lost.
	add [maxLookups + 1]func(counters []counter, table []entry, records, picked []uint16, height int) int

	// join sets sums[i] to the sum of whites[i] * blacks[i] over the given
	// lanes, and clears both counters, which have at most height planes in use.
	// If doubled, a number is the sum of two lanes, half a vector apart.
	join func(sums []uint64, whites, blacks []counter, height int, lanes *vector, doubled bool)
}

// lane returns the number in one lane of a counter.
func (c *counter) lane(lane, height int) (n uint64) {
	word, bit := uint(lane)/64%vectorWords, uint(lane)%64
	for plane := height - 1; plane >= 0; plane-- {
		n = 2*n + c[plane][word]>>bit&1
	}
	return n
}
