package color

import (
	"errors"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

func TestKernels(t *testing.T) {
	forEachLevel(t, func(t *testing.T, k *kernels) {
		t.Run("sieve", func(t *testing.T) { testSieve(t, k) })
		t.Run("combine", func(t *testing.T) { testCombine(t, k) })
		t.Run("add", func(t *testing.T) { testAdd(t, k.add) })
		t.Run("addRare", func(t *testing.T) { testAdd(t, k.addRare) })
		t.Run("join", func(t *testing.T) { testJoin(t, k) })
		t.Run("overflow", func(t *testing.T) { testOverflow(t, k) })
	})
}

// guarded returns a copy of s that a kernel cannot overrun unnoticed.
func guarded[T uint16 | uint64 | stripe | entry | counter | recipe | record](t *testing.T, s []T) []T {
	var element T
	g := unsafe.Slice((*T)(guardedBytes(t, len(s)*int(unsafe.Sizeof(element)))), len(s))
	copy(g, s)
	return g
}

// randomPicks returns some indexes below n, in order, with the lookahead after them.
func randomPicks(t *testing.T, random *rand.Rand, n int) []uint16 {
	var picked []uint16
	share := random.Float64()*1.4 - 0.2 // sometimes none, sometimes all
	for i := range n {
		if random.Float64() < share {
			picked = append(picked, uint16(i))
		}
	}
	return guarded(t, append(picked, make([]uint16, lookahead)...))[:len(picked)]
}

// randomEntries are dense, so that the AND of seven still has many bits.
func randomEntries(random *rand.Rand, n int) []entry {
	entries := make([]entry, n)
	for i := range entries {
		for layer := range slabLayers {
			for word := range vectorWords {
				entries[i][layer][word] = random.Uint64() | random.Uint64() | random.Uint64()
			}
		}
	}
	return entries
}

// randomNumbers are below 2^height, and often just below a long carry.
func randomNumbers(random *rand.Rand, height int) (n numbers) {
	for lane := range n {
		n[lane] = (random.Uint64() | (1<<random.IntN(height+1)-1)&^7) & (1<<height - 1)
	}
	return n
}

func testSieve(t *testing.T, k *kernels) {
	random := seeded(1)
	for _, n := range []int{0, 1, 63, 64, 65, 240, pageSize - 1, pageSize, pageSize + 1, 3*pageSize + 70, batchSize} {
		for _, width := range []int{1, 17, 63, 64} {
			items := make([]uint64, n)
			for i := range items {
				items[i] = present | random.Uint64()&random.Uint64()&(1<<width-1)
			}
			pages, picked := guarded(t, newIndex(items, width)), guarded(t, make([]uint16, 64*ceilDiv(n, 64)))
			for avoid, round := uint64(0), 0; round < 6; round++ {
				var want []uint16
				for i, item := range items {
					if item&avoid == 0 {
						want = append(want, uint16(i))
					}
				}
				if got := picked[:k.sieve(picked, pages, width, n, avoid)]; !slices.Equal(got, want) {
					t.Fatalf("%d items of width %d, avoiding %#x: got %v, want %v", n, width, avoid, got, want)
				}
				avoid |= 1 << random.IntN(width) &^ present
			}
		}
	}
}

func testCombine(t *testing.T, k *kernels) {
	random := seeded(2)
	in := guarded(t, randomEntries(random, 1+maxHalf*maxHalf))
	for range sized(50, 10) {
		recipes := guarded(t, make([]recipe, 1+random.IntN(len(in))))
		want := randomEntries(random, len(recipes))
		got, picked := guarded(t, want), randomPicks(t, random, len(recipes))
		for _, i := range picked {
			a, b := random.IntN(len(in)), random.IntN(len(in))
			recipes[i] = recipe{uint16(a * entryWords), uint16(b * entryWords)}
			for layer := range slabLayers {
				for word := range vectorWords {
					want[i][layer][word] = in[a][layer][word] & in[b][layer][word]
				}
			}
		}
		if k.combine(got, in, recipes, picked); !slices.Equal(got, want) {
			t.Fatalf("wrong entries for %v of the recipes %v", picked, recipes)
		}
	}
}

func testAdd(t *testing.T, add adders) {
	random := seeded(3)
	for lookups := minLookups; lookups <= maxLookups; lookups++ {
		table := guarded(t, randomEntries(random, (lookups-1)*sectionEntries+256))
		for round := range sized(20, 3) {
			// The last cells have the highest numbers that a record can hold.
			const cells = 8
			counters, want := guarded(t, make([]counter, partSide)), make([]numbers, partSide)
			height := lowPlanes + round%2*random.IntN(maxHeight-lowPlanes)
			var records []record
			for cell := partSide - cells; cell < partSide; cell++ {
				want[cell] = randomNumbers(random, height)
				counters[cell] = want[cell].counter()
				for range 1 + random.IntN(1<<random.IntN(8)) {
					records = append(records, record(random.Uint64()<<8|uint64(cell)))
				}
			}
			picked := randomPicks(t, random, len(records))
			gotHeight := add[lookups](counters, table, guarded(t, records), picked, height, &table[len(table)-1])

			for _, query := range picked {
				naiveAdd(&want[records[query].cell()], table, records[query], lookups)
			}
			for cell := partSide - cells - 1; cell < partSide; cell++ {
				if got := counters[cell].numbers(); got != want[cell] {
					t.Fatalf("%d lookups, cell %d: got %v, want %v", lookups, cell, got, want[cell])
				}
				height = max(height, bits.Len64(slices.Max(want[cell][:])))
			}
			if gotHeight != height {
				t.Fatalf("%d lookups: got height %d, want %d", lookups, gotHeight, height)
			}
		}
	}
}

func naiveAdd(n *numbers, table []entry, r record, lookups int) {
	for lane := range n {
		for layer := range slabLayers {
			fits := uint64(1)
			for lookup := range lookups {
				fits &= table[r.entry(lookup)][layer].bit(lane)
			}
			n[lane] += fits
		}
	}
}

func testJoin(t *testing.T, k *kernels) {
	random := seeded(4)
	for height := lowPlanes; height <= maxHeight; height++ {
		for _, fold := range []bool{false, true} {
			cells := 1 + random.IntN(5)
			whites, blacks := guarded(t, make([]counter, cells)), guarded(t, make([]counter, cells))
			lanes := &vector{random.Uint64(), 0, 1<<64 - 1, random.Uint64()}
			random.Shuffle(vectorWords, func(i, j int) { lanes[i], lanes[j] = lanes[j], lanes[i] })
			want := make([]uint64, cells)
			for cell := range cells {
				heights := [...]int{height, height, 0, 1, random.IntN(height)}
				w, b := randomNumbers(random, heights[random.IntN(5)]), randomNumbers(random, heights[random.IntN(5)])
				whites[cell], blacks[cell] = w.counter(), b.counter()
				for lane := range vectorLanes {
					twin := w[lane^vectorLanes/2] * uint64(oneIf(fold))
					want[cell] += (w[lane] + twin) * b[lane] * lanes.bit(lane)
				}
			}
			// The second join finds the counters folded by the first.
			for _, folding := range []bool{fold, false} {
				got := guarded(t, slices.Repeat([]uint64{12345}, cells))
				if k.join(got, whites, blacks, height, lanes, folding); !slices.Equal(got, want) {
					t.Fatalf("height %d, fold %t then %t: got %v, want %v", height, fold, folding, got, want)
				}
			}
		}
	}
}

// testOverflow tallies on top of counts that leave just enough room, and then
// with one too little in one lane.
func testOverflow(t *testing.T, k *kernels) {
	e := testEngine(openBoard(18), ampleCache)
	e.kernels = k
	w, rows := e.newWorker(), rowSet{0b100101001, 0b101000101}
	p := e.patch(part{class: &e.classes[4]}, 1<<9-1)
	queries, err := w.fetch(t.Context(), e.source(p, rows, white, even))
	must(t, err)
	patterns, err := w.fetch(t.Context(), e.source(p, rows, white, odd))
	must(t, err)
	tallyOnto := func(start numbers, height int) (numbers, error) {
		c := &w.counts[white]
		c.reset(1)
		c.counters[0], c.height = start.counter(), height
		err := w.tallier.tally(t.Context(), c, queries.queries, patterns.slabs)
		return c.counters[0].numbers(), err
	}
	added, err := tallyOnto(numbers{}, lowPlanes)
	must(t, err)

	var start, full numbers
	for lane := range start {
		full[lane] = 1<<maxHeight - 1
		start[lane] = full[lane] - added[lane]
	}
	if got, err := tallyOnto(start, maxHeight); got != full || err != nil {
		t.Fatalf("just below the limit: got %v, %v", got, err)
	}
	if start == full {
		t.Fatal("the tally adds nothing")
	}
	for lane := range start {
		if over := start; added[lane] > 0 {
			over[lane]++
			if _, err := tallyOnto(over, maxHeight); !errors.Is(err, errOverflow) {
				t.Fatalf("one too many in lane %d: got error %v", lane, err)
			}
		}
	}
}
