package color

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/qtally/qtally/bitboard/queens/internal/scalar"
)

var heavy = flag.Bool("heavy", false, "also check the largest row sets of n = 24, and more cells of larger boards: a minute or two")

func TestWholeRowSetsAgreeWithScalar(t *testing.T) {
	for _, test := range []struct {
		name        string
		k           int
		masks       int // at least so many are admitted as Ce
		links       int // the most row sets of the chain to count
		short, slow bool
	}{
		{name: "chain", k: 6, masks: 15, links: 24, short: true},
		{name: "four parts", k: 6, masks: partSide + 1, links: 1},
		{name: "uneven colors", k: 5, masks: 100, links: 2},
		{name: "every column", k: 6, masks: 900, links: 2, slow: true},
		{name: "every column, uneven colors", k: 5, masks: 780, links: 1, slow: true},
	} {
		if test.slow && !*heavy || !test.short && testing.Short() {
			continue
		}
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			open := openBoard(24)
			e := testEngine(open, ampleCache)
			class := &e.classes[test.k]
			unit, c := e.longestChain(test.k, e.keys[even][class.cells[test.masks-1]])
			c.links = c.links[:min(len(c.links), test.links)]

			var got, want uint128
			w, oracle := e.newWorker(), scalar.NewCounter(open)
			for number := range e.partCount(unit) {
				must(t, w.countChain(t.Context(), &got, e.part(unit, number), &c))
				e.eachTerm(e.part(unit, number), &c, func(rows, columns uint32, weight uint64) {
					term, err := oracle.Term(t.Context(), rows, columns)
					if err != nil {
						t.Fatal(err)
					}
					want.addProduct(term, weight)
				})
			}
			t.Logf("%d row sets in %d parts count %v", len(c.links), e.partCount(unit), want.big())
			if got != want || got == (uint128{}) {
				t.Errorf("chain %+v: got %v, want %v, above zero", c, got.big(), want.big())
			}
		})
	}
}

// longestChain returns the last of the longest chains that an Re leads, and its unit.
func (p *plan) longestChain(k int, re mask) (unit int, longest chain) {
	for i, tile := range p.units {
		if int(tile.class) != k || !slices.Contains(tile.re.of(p.classes[k].evenRows), re) {
			continue
		}
		for c := range p.chains(tile) {
			if len(c.links) >= len(longest.links) {
				unit, longest = i, chain{slices.Clone(c.links), c.weight}
			}
		}
	}
	return unit, longest
}

func TestLargeCellsAgreeWithScalar(t *testing.T) {
	for _, n := range []int{27, 28, 31, 32}[:sized(4, 1)] {
		t.Run(fmt.Sprint("n=", n), func(t *testing.T) {
			t.Parallel()
			random := seeded(n)
			boards, nearest := boardsOf(n), (n+2)/4
			for _, k := range []int{nearest, nearest - 1, nearest + 1}[:sized(3, 1)] {
				checkCells(t, random, boards[0], k, 2, 3)
			}
			if !testing.Short() && (n%2 == 0 || *heavy) {
				checkCells(t, random, boards[2], nearest, 1, vectorLanes/2+2) // too many lanes to double
				checkCells(t, random, boards[2], nearest, 40, 1)              // for n > 28, several sweeps
			}
		})
	}
}

// checkCells compares W and B for a random row set and some random cells and lanes.
func checkCells(t *testing.T, random *rand.Rand, open []uint32, k, cells, lanes int) {
	e := &engine{plan: &plan{symmetry: newSymmetry(open)}}
	draw := func(parity, count int) (masks []mask) {
		for range count {
			masks = append(masks, randomMask(random, e.half[parity], k-parity*(e.n%2)))
		}
		return masks
	}
	c := &class{k: k, cells: draw(even, cells), oddLines: draw(odd, lanes)}
	p := patch{part: part{class: c}, admitted: [2][]mask{c.cells, c.oddLines}}
	rows, oracle := rowSet{draw(even, 1)[0], draw(odd, 1)[0]}, scalar.NewCounter(open)
	e.cache = newCache(ampleCache)

	for _, color := range []shade{white, black} {
		want := make([]numbers, cells)
		for cell, ce := range c.cells {
			for lane, co := range c.oddLines {
				var err error
				want[cell][lane], err = oracle.Count(t.Context(), scalar.Color(color), interleave(rows), interleave([2]mask{ce, co}))
				must(t, err)
			}
		}
		if slices.Equal(want, make([]numbers, cells)) {
			t.Errorf("k = %d, rows %b, color %d: the sample is all zeros", k, rows, color)
		}
		forEachLevel(t, func(t *testing.T, kernels *kernels) {
			e.kernels = kernels
			w := e.newWorker()
			must(t, w.countColor(t.Context(), p, rows, color))
			for cell := range cells {
				got := w.counts[color].counters[cell].numbers()
				for lane := 0; p.doubled() && lane < vectorLanes/2; lane++ {
					got[lane], got[lane+vectorLanes/2] = got[lane]+got[lane+vectorLanes/2], 0
				}
				if got != want[cell] {
					t.Fatalf("k = %d, rows %b, color %d, Ce %b: got %v, want %v", k, rows, color, c.cells[cell], got[:lanes], want[cell][:lanes])
				}
			}
		})
	}
}
