package color

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/qtally/qtally/parallel"
)

func checkTotal(t *testing.T, e *engine, threads int, want *big.Int) {
	t.Helper()
	got, err := e.job(budget{threads: threads}, nil).Run(t.Context(), parallel.Options{Threads: threads})
	if err != nil || got.Count.Cmp(want) != 0 {
		t.Fatalf("n = %d, kind %d: got %v, %v; want %v", e.n, e.kind, got.Count, err, want)
	}
}

func TestEverySymmetryAgreesWithNaive(t *testing.T) {
	t.Parallel()
	kinds := make(map[symmetryKind]bool)
	for n := range sized(15, 11) {
		for _, open := range boardsOf(n) {
			e := testEngine(open, ampleCache)
			kinds[e.kind] = true
			checkTotal(t, e, 2, big.NewInt(naiveCount(open, 0, 0, 0)))
		}
	}
	if len(kinds) != int(cyclic)+1 {
		t.Errorf("only the kinds %v were tried", kinds)
	}
}

func TestTinyCachesGiveRightTotals(t *testing.T) {
	t.Parallel()
	for _, open := range boardsOf(sized(12, 10)) {
		for _, cacheBytes := range []int64{0, 20 << 10, 300 << 10} {
			checkTotal(t, testEngine(open, cacheBytes), 8, big.NewInt(naiveCount(open, 0, 0, 0)))
		}
	}
}

func TestTotalsPass64Bits(t *testing.T) {
	const shift = 60 // no cell of this board sums to more than 15
	open := openBoard(10)
	e := testEngine(open, ampleCache)
	join := e.kernels.join
	e.kernels.join = func(sums []uint64, whites, blacks []counter, height int, lanes *vector, fold bool) {
		join(sums, whites, blacks, height, lanes, fold)
		for i := range sums {
			sums[i] <<= shift
		}
	}
	checkTotal(t, e, 2, new(big.Int).Lsh(big.NewInt(naiveCount(open, 0, 0, 0)), shift))
}

func TestUint128(t *testing.T) {
	random := seeded(1)
	var got uint128
	var want, x, y big.Int
	for range 1000 {
		a, b := random.Uint64(), random.Uint64()>>(10+random.IntN(54))
		got.addProduct(a, b)
		if want.Add(&want, x.Mul(x.SetUint64(a), y.SetUint64(b))); got.big().Cmp(&want) != 0 {
			t.Fatalf("after adding %d * %d: got %v, want %v", a, b, got.big(), &want)
		}
	}
}

// An impatient context is done once it has been asked a number of times.
type impatient struct {
	context.Context
	polls int
}

func (c *impatient) Err() error {
	if c.polls--; c.polls < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingAtAnyPointSpoilsNothing(t *testing.T) {
	e := testEngine(openBoard(11), ampleCache)
	unit := slices.IndexFunc(e.units, func(t tile) bool { return e.classes[t.class].k == 3 })
	w, ctx := e.newWorker(), &impatient{t.Context(), math.MaxInt}
	want, err := w.countPart(ctx, unit, 0)
	if err != nil || want == (uint128{}) {
		t.Fatalf("got %v, %v; want a count", want, err)
	}
	for polls := range math.MaxInt - ctx.polls {
		e.cache = newCache(ampleCache)
		if _, err := w.countPart(&impatient{t.Context(), polls}, unit, 0); !errors.Is(err, context.Canceled) {
			t.Fatalf("cancelled at poll %d: got error %v", polls, err)
		}
		if got, err := w.countPart(t.Context(), unit, 0); got != want || err != nil {
			t.Fatalf("after cancelling at poll %d: got %v, %v; want %v", polls, got, err, want)
		}
	}
}

func TestTooLittleMemoryNamesEnough(t *testing.T) {
	for _, n := range []int{8, 20, 27} {
		config := Config{Open: openBoard(n), Memory: 1}
		_, refusal := NewJob(config)
		var needed int64
		if _, err := fmt.Sscanf(fmt.Sprint(refusal), "the color split needs %d MiB", &needed); err != nil {
			t.Fatalf("n = %d: got error %v, want the amount needed", n, refusal)
		}
		for mebibytes, enough := range map[int64]bool{needed - 1: false, needed: true} {
			config.Memory = mebibytes * mebibyte
			if _, err := NewJob(config); (err == nil) != enough {
				t.Errorf("n = %d needs %d MiB, but %d give error %v", n, needed, mebibytes, err)
			}
		}
	}
}

func TestOnlyEmptyUnitsWeighNothing(t *testing.T) {
	random, weightless := seeded(2), 0
	for n := 8; n <= sized(14, 11); n++ {
		open := openBoard(n)
		for range 3 { // rows of one color, such as a placed queen leaves
			open[random.IntN(n)] &= 0x55555555 << random.IntN(2)
		}
		e := testEngine(open, ampleCache)
		checkTotal(t, e, 2, big.NewInt(naiveCount(open, 0, 0, 0)))
		w, weight := e.newWorker(), e.weights()
		for unit, tile := range e.units {
			if weight(unit) > 0 {
				continue
			}
			weightless += oneIf(e.termCost(e.classes[tile.class].k) > 0)
			if got, err := w.countPart(t.Context(), unit, 0); got != (uint128{}) || err != nil {
				t.Fatalf("board %b: unit %d weighs nothing, but gives %v, %v", open, unit, got.big(), err)
			}
		}
	}
	if weightless == 0 {
		t.Error("rows of one color ruled out no unit")
	}
}
