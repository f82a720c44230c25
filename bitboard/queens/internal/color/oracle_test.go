package color

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/qtally/qtally/bitboard/kernel"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sized returns the size of a test: smaller under -short, as for the race detector.
func sized(full, short int) int {
	if testing.Short() {
		return short
	}
	return full
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

func forEachLevel(t *testing.T, test func(t *testing.T, k *kernels)) {
	for _, level := range kernel.Supported() {
		t.Run(level.String(), func(t *testing.T) { test(t, kernelsFor(level)) })
	}
}

func openBoard(n int) []uint32 { return slices.Repeat([]uint32{1<<n - 1}, n) }

// lopsidedBoard returns a board with some random squares blocked.
func lopsidedBoard(random *rand.Rand, n int) []uint32 {
	open := openBoard(n)
	for range n {
		open[random.IntN(n)] &^= 1 << random.IntN(n)
	}
	return open
}

// symmetricBoard returns a board with a random square and its images blocked.
func symmetricBoard(random *rand.Rand, n int) []uint32 {
	open := openBoard(n)
	row, column := random.IntN(n), random.IntN(n)
	for range 4 {
		open[row] &^= 1 << column
		open[column] &^= 1 << row
		row, column = column, n-1-row
	}
	return open
}

// boardsOf returns boards of every kind of symmetry that a size can have.
func boardsOf(n int) [][]uint32 {
	if n == 0 {
		return [][]uint32{nil}
	}
	random := seeded(n)
	return [][]uint32{openBoard(n), symmetricBoard(random, n), lopsidedBoard(random, n)}
}

// naiveCount counts the solutions row by row.
func naiveCount(open []uint32, columns, left, right uint32) (count int64) {
	if len(open) == 0 {
		return 1
	}
	for free := open[0] &^ (columns | left | right); free != 0; free &= free - 1 {
		queen := free & -free
		count += naiveCount(open[1:], columns|queen, (left|queen)<<1, (right|queen)>>1)
	}
	return count
}

// interleave returns a set of lines, bit i for line i, from its two masks.
func interleave(masks [2]mask) (lines uint32) {
	for parity, m := range masks {
		for i := range ones(m) {
			lines |= 1 << (2*i + parity)
		}
	}
	return lines
}

func randomMask(random *rand.Rand, width, size int) (m mask) {
	for _, i := range random.Perm(width)[:size] {
		m |= 1 << i
	}
	return m
}

func (v *vector) bit(lane int) uint64 { return v[lane/64] >> (lane % 64) & 1 }

// numbers is a counter in plain form.
type numbers [vectorLanes]uint64

func (c *counter) numbers() (n numbers) {
	for lane := range n {
		for plane := range c {
			n[lane] |= c[plane].bit(lane) << plane
		}
	}
	return n
}

func (n *numbers) counter() (c counter) {
	for lane, number := range n {
		for plane := range ones(number) {
			c[plane][lane/64] |= 1 << (lane % 64)
		}
	}
	return c
}

// ampleCache holds all the lists of any test.
const ampleCache = 1 << 30

func testEngine(open []uint32, cacheBytes int64) *engine {
	return &engine{plan: newPlan(newSymmetry(open)), kernels: kernelsFor(kernel.Supported()[0]), cache: newCache(cacheBytes)}
}
