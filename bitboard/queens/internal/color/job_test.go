package color

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/qtally/qtally/bitboard/queens/internal/cache"
	"github.com/qtally/qtally/bitboard/queens/internal/pairs"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
	"github.com/qtally/qtally/bitboard/queens/internal/terms/termstest"
	"github.com/qtally/qtally/parallel"
)

func checkTotal(t *testing.T, e *engine, want int64) {
	t.Helper()
	got, err := e.job(nil).Run(t.Context(), parallel.Options{Threads: e.Threads})
	if err != nil || got.Count.Cmp(big.NewInt(want)) != 0 {
		t.Fatalf("n = %d, kind %d: got %v, %v; want %v", e.N, e.Kind, got.Count, err, want)
	}
}

func TestEverySymmetryAgreesWithNaive(t *testing.T) {
	termstest.ForEachPlan(t, func(t *testing.T, version terms.Version) {
		kinds := make(map[terms.SymmetryKind]bool)
		for n := range termstest.Sized(14, 11) {
			for _, open := range termstest.Boards(n) {
				e := testEngine(open, version, 2)
				kinds[e.Kind] = true
				checkTotal(t, e, naiveCount(open, 0, 0, 0))
			}
		}
		if len(kinds) != int(terms.OddOpen)+oneIf(version == terms.Plan2) {
			t.Errorf("only the kinds %v were tried", kinds)
		}
	})
}

func TestTinyBudgetsGiveRightTotals(t *testing.T) {
	termstest.ForEachPlan(t, func(t *testing.T, version terms.Version) {
		for _, open := range slices.Concat(termstest.Boards(termstest.Sized(11, 9)), termstest.Boards(termstest.Sized(10, 8))) {
			for i, cacheBytes := range []int64{0, 20 << 10, 300 << 10} {
				e := testEngine(open, version, 8)
				e.lists, e.Longest = pairs.NewCache(cacheBytes), [2]float64{float64(10 + 40*i), float64(50 - 20*i)}
				for class := range e.byClass {
					e.byClass[class] = classLimits{odds: 3 + 4*i, columns: columnUse(i), reach: reach(2 - i)}
				}
				checkTotal(t, e, naiveCount(open, 0, 0, 0))
			}
		}
	})
}

// The largest counts that a chain can leave in the tables add up to more than a word.
func TestJoinsPass64Bits(t *testing.T) {
	const length, count = 1 << 12, 1<<pairs.CountBits - 1
	want := big.NewInt(count * count * terms.MaxSize)
	want.Mul(want, big.NewInt(length))
	for _, alike := range []bool{false, true} {
		w := testEngine([]uint32{1, 3}, terms.Plan2, 1).newWorker()
		w.patch, w.terms = &patch{alike: alike}, &termList{make([]term, length), []termRun{{end: length}}}
		w.tables = [2][]uint32{slices.Repeat([]uint32{count}, length), slices.Repeat([]uint32{count * terms.MaxSize}, length)}
		var got terms.Sum
		w.join(&got, &terms.Chain{Links: make([]terms.Link, 1), Weight: 1})
		if got.Big().Cmp(want) != 0 {
			t.Errorf("alike %t: got %v, want %v", alike, got.Big(), want)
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
	for _, way := range []pairs.Way{pairs.Tied, pairs.Dense} {
		e := testEngine(termstest.OpenBoard(9), terms.Plan2, 1)
		e.choose = func([2]int, int) method { return method{way, twoRectangles} }
		unit := slices.IndexFunc(e.Units, func(u terms.Unit) bool { return e.Classes[u.Class].K == 3 })
		w, ctx := e.newWorker(), &impatient{t.Context(), math.MaxInt}
		want, err := w.countPart(ctx, unit, 0)
		if err != nil || want == (terms.Sum{}) {
			t.Fatalf("got %v, %v; want a count", want, err)
		}
		for polls := range math.MaxInt - ctx.polls {
			e.lists, e.termLists = pairs.NewCache(ampleMemory), cache.New[patchKey, *termList](ampleMemory)
			w := e.newWorker()
			if _, err := w.countPart(&impatient{t.Context(), polls}, unit, 0); !errors.Is(err, context.Canceled) {
				t.Fatalf("cancelled at poll %d: got error %v", polls, err)
			}
			if got, err := w.countPart(t.Context(), unit, 0); got != want || err != nil {
				t.Fatalf("after cancelling at poll %d: got %v, %v; want %v", polls, got, err, want)
			}
		}
	}
}

func TestTooLittleMemoryNamesEnough(t *testing.T) {
	for _, n := range []int{8, 20, 27} {
		config := Config{Open: termstest.OpenBoard(n), Plan: terms.Plan2, Memory: 1}
		_, _, refusal := NewJob(config)
		var needed int64
		if _, err := fmt.Sscanf(fmt.Sprint(refusal), "the color split needs %d MiB", &needed); err != nil {
			t.Fatalf("n = %d: got error %v, want the amount needed", n, refusal)
		}
		for mebibytes, enough := range map[int64]bool{needed - 1: false, needed: true} {
			config.Memory = mebibytes * mebibyte
			if _, _, err := NewJob(config); (err == nil) != enough {
				t.Errorf("n = %d needs %d MiB, but %d give error %v", n, needed, mebibytes, err)
			}
		}
	}
}

func TestOnlyEmptyUnitsWeighNothing(t *testing.T) {
	random, weightless := termstest.Seeded(2), 0
	for n := 8; n <= termstest.Sized(13, 11); n++ {
		open := termstest.OpenBoard(n)
		for range 3 { // rows of one color, such as a placed queen leaves
			open[random.IntN(n)] &= 0x55555555 << random.IntN(2)
		}
		checkTotal(t, testEngine(open, terms.Plan2, 2), naiveCount(open, 0, 0, 0))
		e := testEngine(open, terms.Plan1, 2) // plan 2 has no such units
		w, weight := e.newWorker(), e.weights()
		for unit, tile := range e.Units {
			if weight(unit) > 0 {
				continue
			}
			weightless += oneIf(!e.AlwaysCrowded(e.Classes[tile.Class].K))
			if got, err := w.countPart(t.Context(), unit, 0); got != (terms.Sum{}) || err != nil {
				t.Fatalf("board %b: unit %d weighs nothing, but gives %v, %v", open, unit, got.Big(), err)
			}
		}
	}
	if weightless == 0 {
		t.Error("rows of one color ruled out no unit")
	}
}

func TestOneRowSetHasManyUnitsFromPlan3(t *testing.T) {
	open := rowSetBoard(termstest.OpenBoard(28), 0xd90c87b)
	if version := terms.VersionFor(open); version != terms.Plan3 {
		t.Errorf("a new count gets plan %d", version)
	}
	for version, want := range map[terms.Version]int{terms.Plan2: 1, terms.Plan3: 14 * 2} {
		if got := len(newPlan(open, version).Units); got != want {
			t.Errorf("plan %d has %d units, want %d", version, got, want)
		}
	}
}

func TestPlan3AgreesWithNaive(t *testing.T) {
	var solutions int64
	for n := 1; n <= 9; n++ {
		for _, board := range termstest.Boards(n)[:2] {
			for whites := range uint32(1) << n {
				open := rowSetBoard(board, whites)
				want := naiveCount(open, 0, 0, 0)
				if want > 0 || whites%16 == 0 {
					checkTotal(t, testEngine(open, terms.Plan3, 2), want)
				}
				solutions += want
			}
		}
	}
	if solutions == 0 {
		t.Error("no row set has a solution")
	}
}

// What a waiting thread makes must be just what the units after it will look for.
func TestTasksMakeTheListsOfTheNextUnits(t *testing.T) {
	e := testEngine(termstest.OpenBoard(14), terms.Plan2, 4)
	first := len(e.Units) / 2
	tasks := func(unit int) (made int) {
		w := e.newWorker()
		w.ahead = lookahead{unit: unit, chains: w.chainsOf(e.Units[unit])}
		must(t, w.setPatch(t.Context(), e.patchesOf(unit, 0)[0]))
		for {
			more, err := w.doTask(t.Context())
			must(t, err)
			if !more {
				return made
			}
			made++
		}
	}
	if tasks(first) == 0 {
		t.Fatal("there were no tasks")
	}
	// A list that is missing would be made, and that asks the context.
	last := first + unitsAhead*e.Threads
	var polls [2]int
	for i := range polls {
		ctx := &impatient{t.Context(), math.MaxInt}
		_, err := e.newWorker().countPart(ctx, last, 0)
		must(t, err)
		polls[i] = math.MaxInt - ctx.polls
	}
	if polls[0] != polls[1] {
		t.Errorf("the first count asked its context %d times and the second %d, so it made lists", polls[0], polls[1])
	}
}
