package scalar

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

func openBoard(n int) []uint32 { return slices.Repeat([]uint32{1<<n - 1}, n) }

// naiveTerms finds every solution, and files it under the lines of its white queens.
func naiveTerms(open []uint32) map[lines]uint64 {
	terms := make(map[lines]uint64)
	var extend func(above []int, whites lines)
	extend = func(above []int, whites lines) {
		row := len(above)
		if row == len(open) {
			terms[whites]++
			return
		}
		for column := range open {
			safe := open[row]>>column&1 != 0
			for r, c := range above {
				safe = safe && c != column && r+c != row+column && r-c != row-column
			}
			if white := uint32(row+column+1) % 2; safe {
				extend(append(above, column), lines{whites.rows | white<<row, whites.columns | white<<column})
			}
		}
	}
	extend(nil, lines{})
	return terms
}

func TestEveryTermAgreesWithNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := range 10 {
		open := openBoard(n)
		for range n % 3 * 2 {
			open[random.IntN(n)] &^= 1 << random.IntN(n)
		}
		counter, want := NewCounter(open), naiveTerms(open)
		for rows := range uint32(1) << n {
			for columns := range uint32(1) << n {
				l := lines{rows, columns}
				if got, err := counter.Term(t.Context(), rows, columns); got != want[l] || err != nil {
					t.Fatalf("board %b, lines %b: got %d, %v; want %d", open, l, got, err, want[l])
				}
			}
		}
	}
}

func TestSplittingLosesNoPair(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, n := range []int{1, 9, 31, 32} {
		var lists [2][]uint64
		for i := range 1000 {
			lists[i%2] = append(lists[i%2], random.Uint64()&random.Uint64()&random.Uint64())
		}
		var want uint64
		for _, x := range lists[0] {
			want += uint64(len(slices.DeleteFunc(slices.Clone(lists[1]), func(y uint64) bool { return x&y != 0 })))
		}
		if got := NewCounter(openBoard(n)).disjointPairs(t.Context(), lists[0], lists[1], 0); got != want {
			t.Errorf("n = %d: got %d pairs, want %d", n, got, want)
		}
	}
}

func TestCancellingLeavesNoPartialList(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	counter := NewCounter(openBoard(32))
	const everyLine, someLines = 0xffffffff, 0x92418c25 // hours of work, and a moment's
	for _, set := range []uint32{everyLine, someLines} {
		if got, err := counter.Term(cancelled, set, set); got != 0 || !errors.Is(err, context.Canceled) {
			t.Errorf("lines %#x: got %d, %v; want no count", set, got, err)
		}
	}
	want, _ := NewCounter(openBoard(32)).Count(t.Context(), White, someLines, someLines)
	if got, err := counter.Count(t.Context(), White, someLines, someLines); got != want || got == 0 || err != nil {
		t.Errorf("afterwards got %d, %v; want %d", got, err, want)
	}
}
