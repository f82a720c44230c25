package learn

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// randomMarks returns pencilmarks that allow a solution, and half of the other digits.
func randomMarks(random *rand.Rand) grid.Puzzle {
	p := grid.Puzzle{Box: grid.NineBox}
	for cell := range 81 {
		p.Candidates = append(p.Candidates, random.Uint64()&511|1<<((cell/9%3*3+cell/27+cell)%9))
	}
	return p
}

// A whole search and its pieces learn, forget and flip quite differently.
func TestPiecesAddUpToTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var whole Solver
	var mostConflicts int
	for range 12 {
		p := randomMarks(random)
		var want uint64
		if err := whole.Search(t.Context(), &p, func([]uint8) bool { want++; return true }); err != nil {
			t.Fatal(err)
		}
		mostConflicts = max(mostConflicts, whole.conflicts)
		var got uint64
		var s Solver
		for digits := range 1 << 4 { // four cells each keep their low digits, or their high ones
			piece := p.AsCandidates()
			for i := range 4 {
				piece.Candidates[20*i] &= []uint64{0x00f, 0x1f0}[digits>>i&1]
			}
			if err := s.Search(t.Context(), piece, func([]uint8) bool { got++; return true }); err != nil {
				t.Fatal(err)
			}
		}
		if want == 0 || got != want {
			t.Fatalf("%x: the pieces have %d solutions, and the whole %d", p.Candidates, got, want)
		}
		if mostConflicts > 2*forgetInterval {
			return
		}
	}
	t.Errorf("%d conflicts are too few to test forgetting", mostConflicts)
}

func TestLuby(t *testing.T) {
	for i, want := range []int{1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1} {
		if got := luby(i + 1); got != want {
			t.Errorf("term %d is %d, want %d", i+1, got, want)
		}
	}
}

func TestSmallBudgetChangesNoCount(t *testing.T) {
	var counts, longest [2]int
	for i, s := range []*Solver{{}, {Memory: 1}} {
		random := rand.New(rand.NewPCG(1, 1))
		for range 4 {
			p := randomMarks(random)
			if err := s.Search(t.Context(), &p, func([]uint8) bool { counts[i]++; return true }); err != nil {
				t.Fatal(err)
			}
		}
		longest[i] = 4 * cap(s.clauses.arena)
	}
	if budget := leastClauseBytes * 729; counts[0] != counts[1] || longest[0] <= budget || longest[1] > budget {
		t.Errorf("without and with a budget of %d bytes: %d solutions, and %d bytes of clauses", budget, counts, longest)
	}
}

func TestLeastMemoryCoversTheEmptyGrid(t *testing.T) {
	if testing.Short() {
		t.Skip("short runs may be under the race detector, which allocates more")
	}
	p := grid.Puzzle{Box: grid.Box{Rows: 6, Cols: 6}, Cells: make([]uint8, 36*36)}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if err := new(Solver).Search(t.Context(), &p, func([]uint8) bool { return false }); err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	if got, want := int64(after.TotalAlloc-before.TotalAlloc), LeastMemory(p.Box); got > want || got < want/2 {
		t.Errorf("allocated %d bytes, want a little under %d", got, want)
	}
}
