package split

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/oracle"
	"github.com/qtally/qtally/parallel"
)

const (
	fourteenClues = "................................3.2...1.4......5....6..3......4.7..8...962...7..."
	nineClues     = "........1.......23.....4.........6....3...4....................6........4........"
)

func puzzleOf(p oracle.Puzzle) *grid.Puzzle {
	converted := &grid.Puzzle{Box: grid.NineBox}
	for _, digits := range p {
		converted.Candidates = append(converted.Candidates, uint64(digits))
	}
	return converted
}

func newBandCounter() Counter {
	var solver band.Solver
	return func(ctx context.Context, piece *grid.Puzzle, limit uint64) (*big.Int, error) {
		n, err := solver.Count(ctx, new(piece.Nine()), limit, nil)
		return new(big.Int).SetUint64(n), err
	}
}

func newBulkCounter() Counter {
	var counter bulk.Counter
	return func(ctx context.Context, piece *grid.Puzzle, limit uint64) (*big.Int, error) {
		return counter.Count(ctx, new(piece.Nine()), 0, limit)
	}
}

func mustPlan(t *testing.T, text string) *Plan {
	plan, err := NewPlan(t.Context(), puzzleOf(oracle.Parse(text)))
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestUnitsAddUp(t *testing.T) {
	const most = 3000
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 100 {
		p := oracle.Random(random, 42+i%12)
		want, fewest := p.Count(most), 1+random.IntN(300)
		root := node{unit: unit{weight: 1}, puzzle: *p.Candidates()}
		if want == most || !root.grid.Load(&root.puzzle) {
			continue
		}
		twinsFirst, err := TwinsFirst(t.Context(), puzzleOf(p), fewest)
		if err != nil {
			t.Fatal(err)
		}
		for _, plan := range []*Plan{{puzzle: puzzleOf(p), units: root.split(float64(fewest))}, twinsFirst} {
			sum := plan.Sum([]func() Counter{newBandCounter, newBulkCounter}[i%2])
			for _, limit := range []uint64{0, want/2 + 1, want + 1} {
				got, err := sum.Run(t.Context(), limit, parallel.Options{Threads: 2})
				if err != nil || got.Count.Uint64() != min(want, cmp.Or(limit, want)) {
					t.Fatalf("%v in %d units, up to %d: got %d, %v of %d", p, sum.Units, limit, got.Count, err, want)
				}
			}
		}
	}
}

func TestWholeSums(t *testing.T) {
	for text, want := range map[string]string{"": "6670903752021072936960", "11": "0", fourteenClues: "18084492"} {
		got, err := mustPlan(t, text).Sum(newBulkCounter).Run(t.Context(), 0, parallel.Options{})
		if err != nil || got.Count.String() != want {
			t.Errorf("%q: got %d, %v; want %s", text, got.Count, err, want)
		}
	}
}

// Shards agree on their units only if every machine makes the same plan.
func TestPlanIsPinned(t *testing.T) {
	for text, want := range map[string]string{fourteenClues: "36 units, 19f3e448", nineClues: "3504 units, 2cf204ff"} {
		units := mustPlan(t, text).units
		if got := fmt.Sprintf("%d units, %08x", len(units), crc32.ChecksumIEEE(fmt.Append(nil, units))); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestRestoreRefusesChoicesOutsideTheGrid(t *testing.T) {
	d, err := Describe(t.Context(), puzzleOf(oracle.Parse("")))
	if _, restoreErr := Restore(d); cmp.Or(err, restoreErr) != nil {
		t.Fatal(err, restoreErr)
	}
	for _, prefix := range [][]int{{81, 1}, {-1, 1}, {0, 0}, {0, 10}, {0}} {
		d.Prefixes = [][]int{prefix}
		if _, err := Restore(d); err == nil {
			t.Errorf("%v passed", prefix)
		}
	}
}
