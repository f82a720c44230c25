package choose

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/qtally/qtally/dlx/internal/covertest"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/reduce"
)

func TestComponentsAgreeWithBruteForce(t *testing.T) {
	solvable := 0
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 4))
		p := covertest.Random(t, random, 1+random.IntN(6), random.IntN(12), seed%4 != 0)
		if seed%3 == 0 {
			for i, b := range p.Items() {
				if b.IsPrimary() && random.IntN(2) == 0 {
					p.Items()[i] = model.Bounds{High: 1000}
				}
			}
		}
		want := uint64(len(covertest.BruteForce(p)))
		solvable += min(1, int(want))
		m := p.Whole()
		if seed%2 == 0 {
			var err error
			m, err = reduce.Preprocess(t.Context(), p)
			must(t, err)
		}
		for _, limit := range []uint64{0, 1, want / 2, want, want + 1} {
			c := counter{opts: oneThread(), allowance: math.Inf(1)}
			c.opts.Algorithm, c.opts.Limit = Algorithm(random.IntN(3)), limit
			got, err := c.multiply(t.Context(), m)
			must(t, err)
			count, exact := want, limit == 0 || want < limit
			if !exact {
				count = limit
			}
			if got.Count.Uint64() != count || got.Exact != exact {
				t.Fatalf("seed %d, limit %d: got %+v of %d solutions", seed, limit, got, want)
			}
		}
	}
	if solvable < 1000 {
		t.Errorf("only %d problems had a solution", solvable)
	}
}
