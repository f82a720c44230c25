package large

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

// Estimate predicts the count of g, and the time that [NewJob] would take.
// Both are to be multiplied by 10 to the power of exponent, which is zero
// unless they are too large for a float64.
func Estimate(ctx context.Context, g *Grid, opts parallel.EstimateOptions) (_ parallel.Estimate, exponent int, _ error) {
	root := newSearch(ctx, g.n).placeForced(g)
	start := newGuide(ctx, g.n, root)
	newSampler := func() *sampler { return &sampler{search: newSearch(ctx, g.n), root: root, start: start} }

	// An interval takes the squares of the samples, so they are scaled down first.
	_, scale := newSampler().descend(rand.New(rand.NewPCG(0, 0)), new(float64))
	exponent = int(scale)
	spec := NewJob(g).Spec()
	spec.NewSampler = func() parallel.Sampler {
		s := newSampler()
		s.exponent = float64(exponent)
		return s.draw
	}
	estimate, err := parallel.NewJob(spec).Estimate(ctx, opts)
	factor := math.Pow10(exponent)
	if max(1, estimate.Count.Mean, estimate.Seconds.Mean)*factor < 1e300 {
		estimate.Count, estimate.Seconds = times(estimate.Count, factor), times(estimate.Seconds, factor)
		exponent = 0
	}
	return estimate, exponent, err
}

func times(i parallel.Interval, factor float64) parallel.Interval {
	return parallel.Interval{Mean: i.Mean * factor, Low: i.Low * factor, High: i.High * factor}
}

// A sampler follows a random path until few squares are left, and counts the
// rest. A node that it reaches with chance p stands for 1/p nodes, which is
// unbiased whatever the chances are. With even chances, the samples of a large
// board would differ by so many powers of ten that their mean would be far too
// low nearly always. With chances in proportion to the solutions below each
// choice they would all be equal, and the guide comes close to that.
type sampler struct {
	*search
	root     node
	start    *guide
	guide    guide
	exponent float64 // samples are in units of 10 to this power
}

func (s *sampler) draw(ctx context.Context, random *rand.Rand) (sample parallel.Sample, _ error) {
	s.ctx = ctx
	n, logWeight := s.descend(random, &sample.Seconds)
	weight := math.Pow(10, logWeight-s.exponent)
	start := clock.Now()
	sample.Count = weight * float64(s.count(n))
	sample.Seconds += weight * clock.Since(start).Seconds()
	return sample, ctx.Err()
}

// countedSquares is the size of a node that takes a fraction of a millisecond to count.
const countedSquares = 64

// descend returns a small node or a dead end, and the decimal logarithm of how
// many nodes it stands for. It adds to seconds the time to reach them all.
func (s *sampler) descend(random *rand.Rand, seconds *float64) (n node, logWeight float64) {
	n = s.root.clone()
	s.guide.reset(s.start) // a sample must not depend on those before it
	var choices []square
	for len(n.squares) > countedSquares && s.ctx.Err() == nil {
		start := clock.Now()
		choices = s.appendChoices(choices[:0], n)
		if len(choices) == 0 {
			break
		}
		unguided := clock.Since(start)
		s.guide.balance(n)
		queen, chance := s.guide.draw(choices, random)
		logWeight -= math.Log10(chance)
		start = clock.Now()
		n = n.child(queen)
		*seconds += math.Pow(10, logWeight-s.exponent) * (unguided + clock.Since(start)).Seconds()
	}
	return n, logWeight
}

// draw picks one of the choices by its share, and returns the chance it had.
func (g *guide) draw(choices []square, random *rand.Rand) (_ square, chance float64) {
	var total float64
	for _, s := range choices {
		total += g.share(s)
	}
	// A little of the chance is spread evenly, in case the guide is far off.
	const even = 0.02
	rest := random.Float64()
	for _, s := range choices {
		chance = (1-even)*g.share(s)/total + even/float64(len(choices))
		rest -= chance
		if rest < 0 {
			return s, chance
		}
	}
	return choices[len(choices)-1], chance
}
