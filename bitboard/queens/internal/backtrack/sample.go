package backtrack

import (
	"context"
	"math/bits"
	"math/rand/v2"

	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

// walk follows one random path down the tree. Each node on it stands for as
// many as the product of the choices above it, which gives unbiased estimates
// of the tree's solutions and of the tries it takes to count them.
func (t *tree) walk(random *rand.Rand) (solutions, tries float64) {
	here := t.root
	weight := 1.0 // the nodes that this one stands for
	for _, s := range t.steps[:t.depth] {
		choices := bits.OnesCount32(here.untried)
		if choices == 0 {
			return 0, tries
		}
		weight = float64(weight * float64(choices)) // unfused, so that GuessTries is the same on every machine
		tries += weight
		free := here.untried
		for range random.IntN(choices) {
			free &= free - 1
		}
		here = here.child(free&-free, s)
	}
	return weight * float64(oneIfAny(here.untried)), tries
}

// Most paths on a large board are dead ends, so a sample averages many.
const pathsPerSample = 1024

// sample estimates the solutions and the tries of the whole plan.
func (p *plan) sample(random *rand.Rand) (solutions, tries float64) {
	var t tree
	for range pathsPerSample {
		u := p.units[random.IntN(len(p.units))]
		p.plant(&t, u)
		found, tried := t.walk(random)
		solutions += found * float64(u.weight)
		tries += tried + setupTries
	}
	scale := float64(len(p.units)) / pathsPerSample
	return solutions * scale, tries * scale
}

// setupTries is roughly what it costs to start a unit.
const setupTries = 100

func (p *plan) newSampler() parallel.Sampler {
	c := new(counter)
	return func(ctx context.Context, random *rand.Rand) (parallel.Sample, error) {
		if len(p.units) == 0 {
			return parallel.Sample{}, nil
		}
		solutions, tries := p.sample(random)
		return parallel.Sample{Count: solutions, Seconds: tries * p.timeTry(ctx, c, random)}, nil
	}
}

// timedTries take a fraction of a millisecond.
const timedTries = 1 << 16

// timeTry runs the real search on random units for a moment, and returns the
// seconds a try takes. Each sample has its own timing, so that the interval
// of an estimate covers the clock's noise too.
func (p *plan) timeTry(ctx context.Context, c *counter, random *rand.Rand) float64 {
	// With a done context, the counter stops when it first polls.
	ctx, cancel := context.WithCancel(ctx)
	cancel()
	c.tries, c.nextPoll = 0, timedTries
	start := clock.Now()
	for c.tries < timedTries {
		p.plant(&c.tree, p.units[random.IntN(len(p.units))])
		if _, err := c.count(ctx); err != nil {
			break
		}
		c.tries += setupTries
	}
	return clock.Since(start).Seconds() / float64(c.tries)
}

// GuessTries returns a rough guess, the same every time, at how many queens
// [Bitmask] places to count g. It takes a fraction of a millisecond.
func GuessTries(g Grid) float64 {
	_, tries := newPlan(g).sample(rand.New(rand.NewPCG(0, 0)))
	return tries
}

// CountSampler returns a function that draws unbiased estimates of the number of
// solutions of g.
func CountSampler(g Grid) func(context.Context, *rand.Rand) (float64, error) {
	samples := 1 << (g.n / 4) // more paths are dead ends on a larger board
	p := newPlan(g)
	return func(ctx context.Context, random *rand.Rand) (mean float64, err error) {
		for range samples {
			if err := ctx.Err(); err != nil {
				return 0, err
			}
			solutions, _ := p.sample(random)
			mean += solutions / float64(samples)
		}
		return mean, nil
	}
}
