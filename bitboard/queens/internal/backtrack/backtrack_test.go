package backtrack

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/qtally/qtally/parallel"
)

func run(t testing.TB, job *parallel.Job) uint64 {
	t.Helper()
	result, err := job.Run(t.Context(), parallel.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result.Count.Uint64()
}

func TestTurns(t *testing.T) {
	// OEIS A032522 and A033148.
	half := []uint64{4: 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184}
	quarter := []uint64{4: 2, 5: 2, 12: 8, 13: 8, 16: 64, 17: 128, 19: 0}
	for n := 2; n < len(half); n++ {
		if h, q := run(t, HalfTurn(n)), run(t, QuarterTurn(n)); h != half[n] || q != quarter[n] {
			t.Errorf("n = %d: got %d and %d, want %d and %d", n, h, q, half[n], quarter[n])
		}
	}
}

func TestSearchesAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		n := 1 + random.IntN(11)
		g := NewGrid(n)
		for range random.IntN(n*n/2 + 1) {
			g.Block(random.IntN(n), random.IntN(n))
		}
		total := run(t, Bitmask(g))
		if got := run(t, Symmetry(g)); got != total {
			t.Fatalf("%b: Symmetry counts %d, Bitmask %d", g.Rows(), got, total)
		}
		for _, limit := range []uint64{1, total/2 + 1, total + 1} {
			if got, err := CountUpTo(t.Context(), g, limit); err != nil || got != min(total, limit) {
				t.Fatalf("%b up to %d: got %d, %v; the total is %d", g.Rows(), limit, got, err, total)
			}
		}
	}
}

// An impatient context is done after it has been asked some times, so that it
// ends a search from deep inside.
type impatient struct {
	context.Context
	cancel   context.CancelFunc
	patience int
}

func (c *impatient) Err() error {
	if c.patience--; c.patience < 0 {
		c.cancel()
	}
	return c.Context.Err()
}

func TestEndlessSearchesStop(t *testing.T) {
	g := NewGrid(MaxN)
	for name, search := range map[string]func(context.Context) error{
		"counter": func(ctx context.Context) error {
			c := new(counter)
			c.plant(&g, g.all())
			_, err := c.count(ctx)
			return err
		},
		"turns": func(ctx context.Context) error {
			newTurnTable(MaxN, halfTurn).count(ctx, lines{})
			return context.Cause(ctx)
		},
		"CountUpTo": func(ctx context.Context) error {
			_, err := CountUpTo(ctx, g, 1<<60)
			return err
		},
		"List": func(ctx context.Context) error { return List(ctx, g, func([]int) bool { return true }) },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		if err := search(&impatient{ctx, cancel, 10}); err != context.Canceled {
			t.Errorf("%s: error %v, want cancellation", name, err)
		}
	}
}

func BenchmarkHalfTurn(b *testing.B) {
	for _, n := range []int{18, 20, 21} {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			for b.Loop() {
				run(b, HalfTurn(n))
			}
		})
	}
}
