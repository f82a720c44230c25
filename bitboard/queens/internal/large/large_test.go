package large

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/qtally/qtally/parallel"
)

var noLimit = Budget{Nodes: math.Inf(1)}

// naive lists the solutions that extend columns, in lexicographic order.
func naive(g *Grid, columns []int) (solutions [][]int) {
	row := len(columns)
	if row == g.n {
		return [][]int{slices.Clone(columns)}
	}
	for col := range g.n {
		free := g.IsOpen(row, col)
		for r, c := range columns {
			free = free && c != col && r+c != row+col && r-c != row-col
		}
		if free {
			solutions = append(solutions, naive(g, append(columns, col))...)
		}
	}
	return solutions
}

func randomGrid(random *rand.Rand, n int, blocked float64) *Grid {
	g := NewGrid(n)
	g.blocked = make([]bool, n*n)
	for i := range g.blocked {
		g.blocked[i] = random.Float64() < blocked
	}
	return g
}

func TestSearchesAgreeWithNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	grids := []*Grid{NewGrid(0), randomGrid(random, 18, 0.59), randomGrid(random, 20, 0.66)} // these two are guided
	if testing.Short() {
		grids = grids[:2]
	}
	for range 100 {
		grids = append(grids, randomGrid(random, 1+random.IntN(9), random.Float64()/2))
	}
	for _, g := range grids {
		var got [][]int
		err := List(t.Context(), g, noLimit, func(columns []int) bool {
			got = append(got, slices.Clone(columns))
			return true
		})
		want := naive(g, nil)
		if slices.SortFunc(got, slices.Compare); err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%v: listed %d solutions, %v; want %d", g, len(got), err, len(want))
		}
		limit := uint64(1 + random.IntN(2*len(want)+1))
		if count, err := CountUpTo(t.Context(), g, noLimit, limit); err != nil || count != min(limit, uint64(len(want))) {
			t.Fatalf("%v: counted %d, %v up to %d; want %d", g, count, err, limit, len(want))
		}
		if run, err := NewJob(g).Run(t.Context(), parallel.Options{Threads: 2}); err != nil || run.Count.Int64() != int64(len(want)) {
			t.Fatalf("%v: the job counts %v, %v; want %d", g, run.Count, err, len(want))
		}
	}
}

// On grids this small, many openings fail, and the rest hold few of the solutions.
func TestOpeningsLoseAndRepeatNoSolution(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for range 60 {
		g := randomGrid(random, 6+random.IntN(4), random.Float64()/4)
		f := newFinder(t.Context(), g, noLimit)
		f.rowsLeft = 2 + random.IntN(4)
		var got [][]int
		err := f.find(g, func() bool {
			got = append(got, slices.Clone(f.columns))
			return true
		})
		slices.SortFunc(got, slices.Compare)
		if want := naive(g, nil); err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%v: found %d solutions, %v; want %d", g, len(got), err, len(want))
		}
	}
}

func TestTheWholeOfARoomyGridKeepsToItsMemory(t *testing.T) {
	g := NewGrid(1000)
	f := newFinder(t.Context(), g, Budget{Nodes: math.Inf(1), Memory: 12 << 20})
	f.rowsLeft = g.n // as if every opening had failed
	if err := f.find(g, nil); err == nil || !strings.Contains(err.Error(), "budget is 12 MiB") {
		t.Errorf("error %v, want a refusal", err)
	}
}

// Queens here may repeat, attack each other and stand on blocked squares.
func TestOpenSquaresAgreeWithNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for range 500 {
		g := randomGrid(random, 1+random.IntN(7), 0.1)
		var queens, got, want [][2]int
		for range random.IntN(5) {
			queen := [2]int{random.IntN(g.n), random.IntN(g.n)}
			queens = append(queens, queen)
			g.Place(queen[0], queen[1])
		}
		for i, blocked := range g.blocked {
			s := [2]int{i / g.n, i % g.n}
			attacks := func(q [2]int) bool {
				return q != s && (q[0] == s[0] || q[1] == s[1] || q[0]+q[1] == s[0]+s[1] || q[0]-q[1] == s[0]-s[1])
			}
			if !blocked && !slices.ContainsFunc(queens, attacks) {
				want = append(want, s)
			}
		}
		for row, col := range g.Squares() {
			got = append(got, [2]int{row, col})
		}
		if !slices.Equal(got, want) {
			t.Fatalf("queens %v leave %v open, want %v", queens, got, want)
		}
	}
}

// The first solution of these boards takes several attempts.
func TestRestartsRepeatNoSolution(t *testing.T) {
	restarted := 0
	for seed := range uint64(6) {
		g := randomGrid(rand.New(rand.NewPCG(seed, 2)), 32, 0.78)
		run, err := NewJob(g).Run(t.Context(), parallel.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if count, err := CountUpTo(t.Context(), g, noLimit, unlimited); err != nil || count != run.Count.Uint64() {
			t.Errorf("seed %d: found %d, %v; want %v", seed, count, err, run.Count)
		}
		yielded := false
		if err := List(t.Context(), g, Budget{Nodes: shortestAttempt}, func([]int) bool { yielded = true; return false }); err == ErrGaveUp {
			if yielded {
				t.Errorf("seed %d: gave up after a solution", seed)
			}
			restarted += min(1, int(run.Count.Int64()))
		}
	}
	if restarted == 0 {
		t.Error("no board with a solution needed a second attempt")
	}
}

func TestEstimateHoldsTheCount(t *testing.T) {
	const want = 39029188884 // OEIS A000170
	e, exponent, err := Estimate(t.Context(), NewGrid(20), parallel.EstimateOptions{Samples: 300})
	if err != nil || exponent != 0 || e.Count.Low > want || e.Count.High < want || e.Count.High > 1.5*e.Count.Low {
		t.Errorf("got %+v times 1e%d, %v; want a narrow interval around %d", e.Count, exponent, err, int64(want))
	}
}

func TestGuessedNodesAreNearTheTree(t *testing.T) {
	g := randomGrid(rand.New(rand.NewPCG(3, 3)), 16, 0.4)
	s := newSearch(t.Context(), g.n)
	s.count(newNode(g))
	if nodes, guess := float64(s.nodes), GuessNodes(g, float64(s.nodes)); guess < nodes/2 || guess > 2*nodes {
		t.Errorf("guessed %.0f nodes of %.0f", guess, nodes)
	}
}

func TestLuby(t *testing.T) {
	for i, want := range []uint64{1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1} {
		if got := luby(uint64(i + 1)); got != want {
			t.Errorf("term %d is %d, want %d", i+1, got, want)
		}
	}
}
