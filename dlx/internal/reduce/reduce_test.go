package reduce

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/qtally/qtally/dlx/internal/covertest"
	"github.com/qtally/qtally/dlx/internal/model"
)

func TestPreprocessingFollowsAChain(t *testing.T) {
	// A strip has one tiling, which only its ends give away.
	m, err := Preprocess(t.Context(), covertest.Domino(t, 1, 100))
	if must(t, err); len(m.Kept) != 50 || slices.ContainsFunc(m.Kept, func(option int32) bool { return option%2 != 0 }) {
		t.Errorf("kept %v, want every other option", m.Kept)
	}
}

func TestKindsAgreeWithBruteForce(t *testing.T) {
	solvable := 0
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 5))
		p := covertest.Random(t, random, 3+random.IntN(2), 2+random.IntN(4), true)
		for option := range int32(p.NumOptions()) {
			for range 1 + random.IntN(2) {
				must(t, p.AddOption(p.Option(option)...))
			}
		}
		m, err := p.Whole().WithIndex(t.Context())
		must(t, err)
		all := component{places: m.Kept}
		for item := range int32(p.NumItems()) {
			all.items = append(all.items, item)
		}
		got := splitter{m}.countByKind(t.Context(), all)
		want := int64(len(covertest.BruteForce(p)))
		if got == nil || got.Int64() != want {
			t.Fatalf("seed %d: counted %v, want %d", seed, got, want)
		}
		solvable += min(1, int(want))
	}
	if solvable < 100 {
		t.Errorf("only %d problems had a solution", solvable)
	}
}

func TestKindsTakeLargeMultiplicities(t *testing.T) {
	const n = 400
	p := new(model.Problem)
	a := model.Entry{Item: p.AddItem("A", model.Bounds{Low: n, High: n})}
	b := model.Entry{Item: p.AddItem("B", model.Bounds{Low: n, High: n})}
	for range n {
		must(t, p.AddOption(a))
		must(t, p.AddOption(b))
		must(t, p.AddOption(a, b))
	}
	want := new(big.Int) // k options with both items, and n-k of each other kind
	for k := range int64(n + 1) {
		ways := new(big.Int).Binomial(n, k)
		want.Add(want, ways.Exp(ways, big.NewInt(3), nil))
	}
	factors, err := Split(t.Context(), p.Whole())
	must(t, err)
	got := factors.Known.Value()
	if factors.Len() != 0 || got.Cmp(want) != 0 {
		t.Errorf("counted %v and left %d components, want %v and none", got, factors.Len(), want)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSubsetsAreSumsOfBinomials(t *testing.T) {
	for _, n := range []int{0, 1, 2, 9, 32, 81} {
		for low := range n + 2 {
			want := new(big.Int)
			for high := low; high <= n+1; high++ {
				want.Add(want, new(big.Int).Binomial(int64(n), int64(high)))
				if got := subsets(t.Context(), n, low, high); got.Cmp(want) != 0 {
					t.Fatalf("%d to %d of %d: got %v, want %v", low, high, n, got, want)
				}
			}
		}
	}
}
