package links

import (
	"math/rand/v2"
	"testing"

	"github.com/qtally/qtally/dlx/internal/covertest"
	"github.com/qtally/qtally/dlx/internal/search"
)

func TestRankingChoosesAsAScanDoes(t *testing.T) {
	for seed := range uint64(200) {
		p := covertest.Random(t, rand.New(rand.NewPCG(seed, 2)), 7, 25, seed%2 == 0)
		count := func(ranked bool) (search.Count, uint64) {
			e, err := New(t.Context(), p.Whole(), search.Fewest, nil)
			if err != nil {
				t.Fatal(err)
			}
			if d := e.(*engine); ranked {
				d.ranking = newRanking(d)
			}
			e.Meter().Start(t.Context(), search.Unlimited, 0)
			return e.Count(nil), e.Meter().Nodes
		}
		got, gotNodes := count(true)
		if want, wantNodes := count(false); got != want || gotNodes != wantNodes {
			t.Fatalf("seed %d: %v in %d nodes, want %v in %d", seed, got, gotNodes, want, wantNodes)
		}
	}
}
