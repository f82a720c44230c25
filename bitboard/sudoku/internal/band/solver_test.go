package band

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
	"github.com/qtally/qtally/bitboard/sudoku/internal/oracle"
)

func TestAgreesWithOracle(t *testing.T) {
	const most = 500
	random := rand.New(rand.NewPCG(1, 1))
	var s Solver
	for i := range 600 {
		p := oracle.Random(random, 30+i%28)
		want := p.Count(most)
		var first nine.Cells
		if got, err := s.Count(t.Context(), p.Candidates(), most, &first); got != want || err != nil {
			t.Fatalf("%v: got %d, %v; want %d", p, got, err, want)
		}
		if p.Allows(first) != (want > 0) {
			t.Fatalf("%v has %d solutions, and the first is %v", p, want, first)
		}
		var g Grid
		if g.Load(p.Candidates()) && want < most {
			var got uint64
			if g.Probe() {
				got, _ = s.Count(t.Context(), g.Candidates(), 0, nil)
			}
			if got != want {
				t.Fatalf("%v: %d solutions after probing, want %d", p, got, want)
			}
		}
	}
}

func TestEachYieldsEverySolutionOnce(t *testing.T) {
	const most = 200
	random := rand.New(rand.NewPCG(2, 2))
	var s Solver
	for range 100 {
		p := oracle.Random(random, 48)
		seen := map[nine.Cells]bool{}
		err := s.Each(t.Context(), p.Candidates(), func(cells nine.Cells) bool {
			if seen[cells] || !p.Allows(cells) {
				t.Fatalf("%v: %v is repeated or wrong", p, cells)
			}
			seen[cells] = true
			return len(seen) < most
		})
		if want := p.Count(most); uint64(len(seen)) != want || err != nil {
			t.Fatalf("%v: got %d, %v; want %d", p, len(seen), err, want)
		}
	}
}

func TestImpossibleGridsFailAtOnce(t *testing.T) {
	tests := []struct {
		name, grid string
		mostNodes  uint64
	}{
		{"clash in a row", "1.......1", 0},
		{"clash in a box", "1.........1", 0},
		{"clash in a column", "1" + strings.Repeat(".", 71) + "1", 0},
		{"full but invalid", strings.Repeat("123456789", 9), 0},
		{"three digits for two cells", ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........", 4 * stalledAfter},
	}
	random := rand.New(rand.NewPCG(3, 3))
	for _, test := range tests {
		for range 30 {
			var s Solver
			p := oracle.Parse(test.grid).Shuffle(random)
			if n, err := s.Count(t.Context(), p.Candidates(), 0, nil); n != 0 || err != nil || s.Nodes > test.mostNodes {
				t.Fatalf("%s: got %d, %v after %d nodes; want 0 within %d", test.name, n, err, s.Nodes, test.mostNodes)
			}
		}
	}
}

func TestPigeonholesFailAtOnce(t *testing.T) {
	for digits := 2; digits < 8; digits++ {
		p := oracle.Parse("")
		for cell := range digits + 1 {
			p[9*cell+4] = 1<<digits - 1
		}
		var s Solver
		if n, err := s.Count(t.Context(), p.Candidates(), 0, nil); n != 0 || err != nil || s.Nodes > 8*stalledAfter {
			t.Errorf("%d digits for one cell more: got %d, %v after %d nodes", digits, n, err, s.Nodes)
		}
	}
}

func TestCancel(t *testing.T) {
	cause := errors.New("enough")
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(cause)
	var s Solver
	if _, err := s.Count(ctx, oracle.Parse("").Candidates(), 0, nil); !errors.Is(err, cause) {
		t.Errorf("got %v, want %v", err, cause)
	}
}

func TestCountAllocatesNothing(t *testing.T) {
	puzzle, ctx := oracle.Parse("").Candidates(), t.Context()
	allocations := testing.AllocsPerRun(10, func() {
		var s Solver
		var first nine.Cells
		_, _ = s.Count(ctx, puzzle, 2, &first)
	})
	if allocations != 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

func BenchmarkEasyPuzzle(b *testing.B) {
	puzzle := oracle.Random(rand.New(rand.NewPCG(4, 4)), 45).Candidates()
	var s Solver
	for b.Loop() {
		_, _ = s.Count(b.Context(), puzzle, 2, nil)
	}
}
