package pairs

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/qtally/qtally/bitboard/kernel"
)

// Each kernel is held to its Go twin here, and the twins to a naive count in search_test.go.
func TestKernels(t *testing.T) {
	forEachLevel(t, func(t *testing.T, level kernel.Level) {
		if level == kernel.Portable {
			t.Skip("these are the twins")
		}
		for name, run := range map[string]func(*testing.T, *rand.Rand, *kernels) []uint64{
			"transpose": runTranspose, "overlap": runOverlap, "diagonals": runDiagonals, "sieve": runSieve, "list": runList, "listBytes": runListBytes,
			"fill": runFill, "visitTied": runVisitTied, "visitFree": runVisitFree, "locate": runLocate, "addSlots": runAddSlots, "unslice": runUnslice,
		} {
			t.Run(name, func(t *testing.T) {
				for seed := range sized(150, 60) {
					if !slices.Equal(run(t, seeded(seed), kernelsFor(level)), run(t, seeded(seed), portableKernels())) {
						t.Fatalf("seed %d: the kernel differs from its twin", seed)
					}
				}
			})
		}
	})
}

type kernelData interface {
	uint16 | uint32 | uint64 | record | vector | matrix | stripe | page | diagonalCounts | counter | buffer | diagonalTable | slotCounts | ceCounts | spillQueue
}

// guarded returns zeros that a kernel cannot overrun unnoticed.
func guarded[T kernelData](t *testing.T, n int) []T {
	var element T
	return unsafe.Slice((*T)(guardedBytes(t, n*int(unsafe.Sizeof(element)))), n)
}

func wordsOf[T kernelData](s []T) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(&s[0])), len(s)*int(unsafe.Sizeof(s[0]))/8)
}

// noise returns guarded data in which each bit is the OR of so many random ones.
func noise[T kernelData](t *testing.T, random *rand.Rand, n, density int) []T {
	s := guarded[T](t, n)
	words := wordsOf(s)
	for i := range words {
		for range density {
			words[i] |= random.Uint64()
		}
	}
	return s
}

// numbers is a counter in plain form, by position.
type numbers [planeBits]uint32

func (n *numbers) counter() (c counter) {
	for position, number := range n {
		for plane := range ones(uint64(number)) {
			c[plane][bitOf(position)/64] |= 1 << (bitOf(position) % 64)
		}
	}
	return c
}

// randomCounter has numbers below 2^height, and often just below a long carry.
func randomCounter(random *rand.Rand, height int) counter {
	var n numbers
	for i := range n {
		n[i] = (random.Uint32() | (1<<random.IntN(height+1)-1)&^7) & (1<<height - 1)
	}
	return n.counter()
}

func runTranspose(t *testing.T, random *rand.Rand, k *kernels) []uint64 {
	stride := 1 + random.IntN(4)
	in, out := noise[matrix](t, random, 1, 1), noise[vector](t, random, 63*stride+1, 1)
	k.transpose(&out[0], stride, &in[0])
	return slices.Concat(wordsOf(in), wordsOf(out))
}

func runOverlap(t *testing.T, random *rand.Rand, k *kernels) []uint64 {
	counts, density := noise[diagonalCounts](t, random, 1, 1), 1+random.IntN(2)*20 // sometimes every bit
	k.overlap(&counts[0], &noise[stripe](t, random, 1, density)[0], &noise[page](t, random, 1, density)[0], random.Uint64()|present)
	return wordsOf(counts)
}

func randomLookups(random *rand.Rand) int { return minLookups + random.IntN(maxLookups-minLookups+1) }

func runDiagonals(t *testing.T, random *rand.Rand, k *kernels) []uint64 {
	out := guarded[matrix](t, 1)
	k.diagonals(&out[0], noise[record](t, random, 64*(1+random.IntN(8)), 1), &noise[diagonalTable](t, random, 1, 3)[0], randomLookups(random))
	return wordsOf(out)
}

func runSieve(t *testing.T, random *rand.Rand, k *kernels) []uint64 {
	kept := guarded[stripe](t, 1+random.IntN(batchPages))
	k.sieve(&kept[0], noise[page](t, random, len(kept), 3), random.Uint64()&random.Uint64()&random.Uint64()|present)
	return wordsOf(kept)
}

func runList(t *testing.T, random *rand.Rand, k *kernels) (positions []uint64) {
	words := 1 + random.IntN(batchPages*pageWords)
	picked, bitmap := guarded[uint16](t, 64*words), noise[uint64](t, random, words+1, random.IntN(8))
	for _, position := range picked[:k.list(picked, bitmap[:words])] {
		positions = append(positions, uint64(position))
	}
	return positions
}

// runListBytes lists a sparse bitmap as pick does.
func runListBytes(t *testing.T, random *rand.Rand, k *kernels) []uint64 {
	marks := guarded[uint64](t, 1+random.IntN(batchPages*pageVectors))
	words := vectorWords * len(marks)
	bitmap := guarded[uint64](t, words+1)
	for range 1 + random.IntN(16*words) {
		bitmap[random.IntN(words)] |= 1 << random.IntN(64)
	}
	k.markBytes(marks, &bitmap[0])
	marked, picked := guarded[uint16](t, 8*words+2), guarded[uint16](t, 64*words)
	result := slices.Clone(marks)
	for _, position := range picked[:k.listBytes(picked, &bitmap[0], marked[:listPortable(marked, marks)])] {
		result = append(result, uint64(position))
	}
	return result
}

func runFill(t *testing.T, random *rand.Rand, k *kernels) []uint64 {
	width := 1 + random.IntN(tiedWidth)
	var rows rowPair
	for i := range 4 * maxLines {
		rows[i%2][i/2%2][i/4] = uint16(random.IntN(64) * width * vectorBytes)
	}
	section, columns := guarded[vector](t, 256*width), func() uint64 { return uint64(1 + random.IntN(1<<maxLines-1)) }
	k.fill(&section[0], &guarded[vector](t, maxLines*width)[0], &noise[vector](t, random, 64*width, 2)[0], &rows, columns(), columns(), width)
	return wordsOf(section)
}

// randomVisits returns entries, and runs of queries for the last Ce of a list.
func randomVisits(t *testing.T, random *rand.Rand, lookups, width int) (entries *vector, records []record, picked []uint16) {
	entries = &noise[vector](t, random, ((lookups-1)*sectionEntries+256)*width, 1+random.IntN(3))[0]
	for place := planeBits - 8; place < planeBits; place++ {
		for range 1 + random.IntN(1<<random.IntN(8)) {
			if random.IntN(4) > 0 || picked == nil {
				picked = append(picked, uint16(len(records)))
			}
			records = append(records, newRecord(place, random.Uint64()))
		}
	}
	return entries, append(guarded[record](t, len(records))[:0], records...), append(guarded[uint16](t, len(picked)+lookahead)[:0], picked...)
}

// afterAdding returns what is defined of some counters: nothing, once a count is lost.
func afterAdding(counters []counter, height int) []uint64 {
	if height > maxHeight {
		return nil
	}
	return append(slices.Clone(wordsOf(counters)), uint64(height))
}

func runVisitTied(t *testing.T, random *rand.Rand, k *kernels) []uint64 {
	lookups, height, counters := randomLookups(random), tiedPlanes+random.IntN(maxHeight-tiedPlanes+1), guarded[counter](t, planeBits)
	for i := range 8 {
		counters[planeBits-1-i] = randomCounter(random, height)
	}
	entries, records, picked := randomVisits(t, random, lookups, tiedWidth)
	return afterAdding(counters, k.visitTied(entries, records, picked, lookups, counters, height, entries))
}

// The kernels may carry out of the planes at different queries, so this compares the sums.
func runVisitFree(t *testing.T, random *rand.Rand, k *kernels) []uint64 {
	lookups, planes := randomLookups(random), random.IntN(maxDensePlanes+1)
	entries, records, picked := randomVisits(t, random, lookups, 1)
	queue, counts, spills := &noise[spillQueue](t, random, 1, 1)[0], noise[slotCounts](t, random, 1, 1), 0
	if planes == 0 {
		spills = k.visitSparse(entries, records, picked, lookups, queue)
	} else {
		spills = k.visitDense(entries, records, picked, lookups, queue, &counts[0], planes)
	}
	carries := make([]uint64, 8*vectorBits)
	for spill := range spills {
		for word, slots := range queue.slots[spill] {
			if flagged := queue.nonzero[spill/8]>>(spill%8*8+word)&1 != 0; flagged != (slots != 0) {
				t.Fatalf("word %d of spill %d is %#x, but its flag is %t", word, spill, slots, flagged)
			}
			for ; slots != 0; slots &= slots - 1 {
				carries[int(record(queue.records[spill]).place()%8)*vectorBits+64*word+bits.TrailingZeros64(slots)]++
			}
		}
	}
	return append(carries, wordsOf(counts)...)
}

func runLocate(t *testing.T, random *rand.Rand, k *kernels) (result []uint64) {
	queue, places := noise[spillQueue](t, random, 1, 1), guarded[uint16](t, 1+random.IntN(300))
	for i, place := range random.Perm(maxSpills * vectorWords)[:len(places)] {
		places[i] = uint16(place)
		queue[0].slots[place/vectorWords][place%vectorWords] = 1<<random.IntN(64) | uint64(random.IntN(2))<<random.IntN(64)
	}
	offsets := guarded[uint32](t, len(places))
	left := k.locate(&offsets[0], places, &queue[0], &noise[uint16](t, random, vectorBits, 1)[0], new(uint32))
	for _, offset := range offsets {
		result = append(result, uint64(offset))
	}
	for _, place := range places[:left] {
		result = append(result, uint64(place))
	}
	return append(result, wordsOf(queue)...)
}

// The kernels may empty the buffers at different times, so this compares what is left at the end.
func runAddSlots(t *testing.T, random *rand.Rand, k *kernels) []uint64 {
	planes, counters := 1+random.IntN(maxDensePlanes), guarded[counter](t, 1+random.IntN(20))
	height, buffers := bufferPlanes+random.IntN(maxHeight-bufferPlanes+1), guarded[buffer](t, len(counters))
	for i := range counters {
		counters[i] = randomCounter(random, height)
		waiting := randomCounter(random, random.IntN(bufferPlanes+1))
		buffers[i] = buffer(waiting[:])
	}
	owners := guarded[uint16](t, vectorWords*(2+random.IntN(64)))
	for i := range owners {
		owners[i] = uint16(random.IntN(len(counters)))
	}
	height = k.addSlots(buffers, counters, owners[:len(owners)-vectorWords], &noise[ceCounts](t, random, 1, 1)[0], planes, height)
	height = k.emptyBuffers(buffers, counters, height)
	return append(afterAdding(counters, height), wordsOf(buffers)...)
}

func runUnslice(t *testing.T, random *rand.Rand, k *kernels) []uint64 {
	counters, width := noise[counter](t, random, 1+random.IntN(3), 1), 8*(1+random.IntN(planeBits/8))
	table := noise[uint32](t, random, len(counters)*width, 1)
	k.unslice(table, width, counters, random.IntN(maxHeight/8))
	return slices.Concat(wordsOf(table), wordsOf(counters))
}
