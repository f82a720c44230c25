package color

import (
	"slices"
	"testing"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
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

// ampleMemory holds all the lists of any test.
const ampleMemory = 2 << 30

func testEngine(open []uint32, version terms.Version, threads int) *engine {
	p := newPlan(open, version)
	b, err := NewBudget(p.Plan, ampleMemory, threads)
	if err != nil {
		panic(err)
	}
	return newEngine(p, b, kernel.Supported()[0])
}

// rowSetBoard closes the black squares in some rows, and the white ones in the others.
func rowSetBoard(board []uint32, whites uint32) []uint32 {
	open := slices.Clone(board)
	for row := range open {
		open[row] &= 0x55555555 << ((uint32(row) ^ whites>>row ^ 1) % 2)
	}
	return open
}
