package plan

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/qtally/qtally/dlx/internal/search"
	"github.com/qtally/qtally/parallel/clock"
)

// A prober leads an engine down random paths. A ledger's units depend on its seed.
type prober struct {
	engine search.Engine
	random *rand.Rand
	steps  []search.Step
}

func newProber(e search.Engine) prober {
	return prober{engine: e, random: rand.New(rand.NewPCG(1, 2))}
}

// step takes a random branch of the engine's node, which is at this depth. It returns
// how many there were, and if none whether the node is a solution.
func (p *prober) step(depth int) (degree int, solved bool) {
	p.steps, solved = p.engine.Branches(p.steps[:0])
	if len(p.steps) > 0 {
		p.engine.Move(depth, p.steps[p.random.IntN(len(p.steps))])
	}
	return len(p.steps), solved
}

// Predict returns the work of searching a tree without a cache, as far as a limit if
// that is not zero. It is often too low by a few times, and seldom much too high.
// The engine ends at the root.
//
// This is Knuth's estimator (Mathematics of Computation 29, 1975) on a few random
// paths, which take at most about the allowance: a node on a path stands for as many
// as the product of the degrees above it.
func Predict(ctx context.Context, e search.Engine, limit uint64, allowance int64) float64 {
	const probes, huge = 32, 1e30
	m, prober := e.Meter(), newProber(e)
	m.Start(ctx, allowance, 0)
	work, solutions, n := 0.0, 0.0, 0
	for ; n < probes && work < huge && !m.Halted(); n++ {
		e.Retreat(0)
		for depth, width := 0, 1.0; (width < huge || limit != 0) && !m.Halted(); depth++ {
			before := m.Work
			degree, solved := prober.step(depth)
			if solved {
				solutions += width
			}
			if degree == 0 {
				break
			}
			width = min(huge, width*float64(degree))
			work += width * float64(m.Work-before)
		}
	}
	e.Retreat(0)
	work /= float64(max(1, n))
	if limit != 0 && solutions > 0 {
		return work * min(1, float64(limit)*float64(n)/solutions)
	}
	return work
}

// TimeNode returns the seconds that an engine without a cache takes for a node. It
// counts subtrees at the ends of random paths, since nodes near the root are few and
// slow, and takes the median, since a busy machine delays some of them. It starts
// no further path after the end, if that is not zero.
func TimeNode(ctx context.Context, e search.Engine, end time.Time) float64 {
	const subtrees, subtreeWork, mostWork = 15, 1 << 21, 1 << 28
	m, prober := e.Meter(), newProber(e)
	var seconds []float64
	for first := m.Work; len(seconds) < subtrees && m.Work-first < mostWork; {
		m.Start(ctx, search.Unlimited, 0)
		depth := prober.descend()
		var took time.Duration
		for rise := 1; depth > 0 && !m.Stopped(); rise += 1 + rise/4 {
			depth = max(0, depth-rise)
			e.Retreat(depth)
			m.Nodes = 0
			m.Start(ctx, subtreeWork, 0)
			start := clock.Now()
			e.Count(nil)
			took = clock.Since(start)
		}
		seconds = append(seconds, took.Seconds()/float64(max(1, m.Nodes)))
		if !end.IsZero() && time.Now().After(end) {
			break
		}
	}
	slices.Sort(seconds)
	return seconds[len(seconds)/2]
}

// descend follows a random path from the root to its end, and returns its length.
func (p *prober) descend() (depth int) {
	p.engine.Retreat(0)
	for ; !p.engine.Meter().Halted(); depth++ {
		degree, _ := p.step(depth)
		if degree == 0 {
			break
		}
	}
	return depth
}
