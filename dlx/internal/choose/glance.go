package choose

import (
	"context"
	"math/big"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/order"
	"github.com/qtally/qtally/dlx/internal/plan"
)

// A glance is what the start of a count shows. Its options are always the same, so
// that it shows the same on every machine.
type glance struct {
	count     *big.Int  // nil if it did not finish
	algorithm Algorithm // that finished, or was the favorite

	// work is that of the whole count, and searchWork that of one search of the whole
	// tree. They are equal if nothing is to be gained over that search.
	work, searchWork float64
}

func glanceAllowance(p *model.Problem) float64 { return glanceWork + glancePasses*passWork(p) }

// glanceMemory is the memory of a glance, beside what fits in the runtime's share.
func glanceMemory(p *model.Problem) int64 {
	least := baseBytes(p) + linksBytes(p)
	return max(least, min(least+order.FinderBytes(p)+componentsBytes(p)+3*p.Bytes(), mostGlanceMemory))
}

func glanceAt(ctx context.Context, p *model.Problem, memory int64) (glance, error) {
	opts := Options{Kernel: kernel.Portable, Threads: 1, Memory: memory + glanceBytes, isGlance: true}
	s, e, err := prepare(ctx, p, opts)
	if err != nil {
		return glance{}, err
	}
	searchWork := plan.Predict(ctx, e, 0, briefWork(p))
	g := glance{work: searchWork, searchWork: searchWork}
	_, isQuick := s.countAlone(ctx, e, glanceWork)
	if isQuick {
		return g, nil
	}

	result, unfinished, err := try(ctx, p, opts, glanceAllowance(p))
	switch {
	case unfinished != nil:
		g.algorithm = unfinished.algorithm
		g.work = unfinished.predicted * float64(unfinished.components)
		if unfinished.full != nil && searchWork < shortSearch {
			g.work = min(g.work, unfinished.work+unfinished.forecast) // which may be too low, at no risk
		}
	case result.Algorithm.isStructural() || result.isProduct:
		// Random paths miss most of a lopsided tree, but the search has had its chance.
		g.count, g.algorithm = result.Count, result.Algorithm
		g.work = passWork(p)
		g.searchWork = max(searchWork, glanceAllowance(p))
	}
	return g, err
}
