package bulk

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku/internal/oracle"
	"github.com/qtally/qtally/bitboard/sudoku/internal/units"
)

const thirteenClues = "....6.......14................4.8..1..........1.......9.....5..1....5.8..5......."

// marked returns a puzzle with a pencilmark that only a join can take.
func marked(grid string) oracle.Puzzle {
	p := oracle.Parse(grid)
	p[0] &^= 1 << 8
	return p
}

func divide(t *testing.T, c *Counter, p oracle.Puzzle, threads int) *units.Sum {
	t.Helper()
	sum, err := c.Divide(t.Context(), p.Candidates(), 0, threads)
	if sum == nil {
		t.Fatalf("%v has no sum: %v", p, err)
	}
	return sum
}

func TestUnitsAddUpAndSamplesComeClose(t *testing.T) {
	for _, p := range []oracle.Puzzle{oracle.Parse(thirteenClues), marked(fourteenClues), oracle.Parse(fullBand + "2.4......5.....8")} {
		want, sum := count(t, fastest(), p), divide(t, fastest(), p, 64)
		got := new(big.Int)
		for thread := range 2 {
			counter := sum.NewCounter()
			for unit := thread; unit < sum.Units; unit += 2 {
				n, err := counter(t.Context(), unit, 0)
				if err != nil {
					t.Fatal(err)
				}
				got.Add(got, n)
			}
		}
		if got.Cmp(want) != 0 {
			t.Errorf("%v: got %v, want %v", p, got, want)
		}

		const samples = 6
		sampler, random, mean := sum.NewSampler(), rand.New(rand.NewPCG(8, 8)), 0.0
		for range samples {
			sample, err := sampler(t.Context(), random)
			if err != nil {
				t.Fatal(err)
			}
			mean += sample.Count / samples
		}
		if exact, _ := want.Float64(); math.Abs(mean/exact-1) > 0.2 {
			t.Errorf("%v: the samples give %g, want about %g", p, mean, exact)
		}
	}
}

func TestThreadsFitTheMemory(t *testing.T) {
	for _, memory := range []int64{1, 32 << 20, 0} {
		c := fastest()
		c.Memory = memory
		sum := divide(t, c, oracle.Parse(sixClues), 1000)
		bytes := int64(sum.MaxThreads) * c.sweep.bytes
		if sum.MaxThreads < 1 || bytes > max(min(c.memory(), maxTableBytes), 1<<20) {
			t.Errorf("%d threads take %d bytes of %d", sum.MaxThreads, bytes, memory)
		}
	}
}

func TestLargeJoinHasNoSum(t *testing.T) {
	c := Counter{Memory: pageBytes}
	if sum, err := c.Divide(t.Context(), marked(fourteenClues).Candidates(), 0, 2); sum != nil || err != nil {
		t.Errorf("got %v, %v; want neither", sum, err)
	}
}

// Merged bundles overshoot the count before their corrections come.
func TestLimitJustAboveTheCount(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for an emulator")
	}
	want, _ := new(big.Int).SetString(elevenCluesCount, 10)
	c, puzzle := fastest(), oracle.Parse(elevenClues).Candidates()
	for _, limit := range []uint64{want.Uint64() + 1, want.Uint64() / 2, 1e9} {
		if got, err := c.Count(t.Context(), puzzle, 0, limit); err != nil || got.Uint64() != min(limit, want.Uint64()) {
			t.Errorf("up to %d: got %d, %v", limit, got, err)
		}
	}
	if sum, _ := c.Divide(t.Context(), puzzle, want.Uint64()+1, 2); !sum.HasNegative {
		t.Error("the sum of merged bundles would stop at a limit")
	}
}

func TestLongCountIsDeclined(t *testing.T) {
	for _, p := range []oracle.Puzzle{oracle.Parse(sixClues), marked(fourteenClues)} {
		c := Counter{MaxTime: time.Microsecond}
		if _, err := c.Count(t.Context(), p.Candidates(), 0, 0); !errors.Is(err, ErrLong) {
			t.Errorf("got %v, want ErrLong", err)
		}
	}
}

func TestUnitIsCancelled(t *testing.T) {
	cause := errors.New("enough")
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(cause)
	if _, err := divide(t, fastest(), oracle.Parse(elevenClues), 1).NewCounter()(ctx, 0, 0); !errors.Is(err, cause) {
		t.Errorf("got %v, want %v", err, cause)
	}
}
