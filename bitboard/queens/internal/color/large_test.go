package color

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/cache"
	"github.com/qtally/qtally/bitboard/queens/internal/pairs"
	"github.com/qtally/qtally/bitboard/queens/internal/scalar"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
	"github.com/qtally/qtally/bitboard/queens/internal/terms/termstest"
)

// checkMethods wants every method, under every kernel, to give a part the sum
// that the scalar color split does. It reports whether that is more than zero.
func checkMethods(t *testing.T, e *engine, open []uint32, unit, part int) bool {
	var want terms.Sum
	oracle := scalar.NewCounter(open)
	termstest.EachTerm(e.Plan, unit, part, func(rows, columns uint32, weight uint64) {
		term, err := oracle.Term(t.Context(), rows, columns)
		must(t, err)
		want.AddProduct(term, weight)
	})
	for _, e.level = range kernel.Supported() {
		w := e.newWorker()
		for _, way := range []pairs.Way{pairs.Tied, pairs.Dense, pairs.Sparse, pairs.Mixed} {
			for use := range 1 + twoRectangles*columnUse(oneIf(e.IsOpen())) {
				e.choose, w.patch = func([2]int, int) method { return method{way, use} }, nil
				e.termLists = cache.New[patchKey, *termList](0)
				if got, err := w.countPart(t.Context(), unit, part); got != want || err != nil {
					t.Fatalf("n = %d, kind %d, unit %d, %v kernel, way %d, column use %d: got %v, %v; want %v",
						e.N, e.Kind, unit, e.level, way, use, got.Big(), err, want.Big())
				}
			}
		}
	}
	return want != terms.Sum{}
}

// Plan 1 has no shifts on odd boards, so the two plans are with and without those.
func TestEveryMethodAgreesWithScalar(t *testing.T) {
	termstest.ForEachPlan(t, func(t *testing.T, version terms.Version) {
		for n := 9; n <= termstest.Sized(16, 12); n++ {
			random := termstest.Seeded(n)
			for _, open := range termstest.Boards(n) {
				e, counted := testEngine(open, version, 1), 0
				for units, tries := e.unitWeights(), 0; counted < termstest.Sized(2, 1); tries++ {
					if tries == 100 {
						t.Fatalf("n = %d, kind %d: no unit counts anything", n, e.Kind)
					}
					unit, _ := units.Draw(random)
					counted += oneIf(checkMethods(t, e, open, unit, 0))
				}
			}
		}
	})
}

// The columns of a large board are checked a few orbits at a time, in both
// colors apart, since most of their products are zero.
func TestLargeCountsAgreeWithScalar(t *testing.T) {
	for _, n := range []int{23, 24, 27, 28, 31, 32}[:termstest.Sized(6, 1)] {
		t.Run(fmt.Sprint("n=", n), func(t *testing.T) {
			t.Parallel()
			for _, open := range [][]uint32{termstest.OpenBoard(n), termstest.LopsidedBoard(termstest.Seeded(n), n)} {
				checkCounts(t, termstest.Seeded(n), open, (n+2)/4)
			}
		})
	}
}

func checkCounts(t *testing.T, random *rand.Rand, open []uint32, k int) {
	e := testEngine(open, terms.Plan2, 1)
	key := patchKey{class: uint8(k - e.N%2)}
	c := &e.Classes[key.class]
	var rows terms.RowSet
	for parity, masks := range c.Columns {
		rows[parity] = masks[len(masks)/2+random.IntN(len(masks)/2)]
		first := len(masks)/2 + random.IntN(len(masks)/4)
		key.window[parity] = terms.SpanOf(first, first+12)
		if e.IsOpen() {
			first = e.OrbitEnd(parity, masks, first)
			key.window[parity] = terms.SpanOf(first, e.OrbitEnd(parity, masks, first+1))
		}
	}
	w, oracle := e.newWorker(), scalar.NewCounter(open)
	must(t, w.setPatch(t.Context(), key))
	evens, odds := key.window[even].Of(c.Columns[even]), key.window[odd].Of(c.Columns[odd])
	for color := range terms.Color(2) {
		must(t, w.countColor(t.Context(), rows, color))
		locator, total := e.newLocator(&w.patch.colors[color]), uint64(0)
		for range 40 {
			ce, co := evens[random.IntN(len(evens))], odds[random.IntN(len(odds))]
			want, err := oracle.Count(t.Context(), scalar.Color(color), terms.AsLines(rows[even], rows[odd]), terms.AsLines(ce, co))
			must(t, err)
			if got := w.tables[color][locator.find(e.Lines(color, even, ce), e.Lines(color, odd, co))]; uint64(got) != want {
				t.Fatalf("rows %b, color %d, columns %b and %b: got %d, want %d", rows, color, ce, co, got, want)
			}
			total += want
		}
		if total == 0 {
			t.Errorf("rows %b, color %d: the sample is all zeros", rows, color)
		}
	}
}
