package recount

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

// A piece is a unit as an exact cover: factor times the solutions that some
// steps keep.
type piece struct {
	steps  []step
	factor *big.Int
}

// A translator reads a plan that has prefixes. It returns the problem and the
// pieces of some units, given in order, or false for a malformed description.
type translator func(d parallel.Description, units []int) (*cover, []piece, bool)

// recount counts the pieces of some units by a plain search.
func (translate translator) recount(d parallel.Description, units []int) (parallel.Spec, bool) {
	c, pieces, ok := translate(d, units)
	return parallel.Spec{
		Units: len(units),
		NewWorker: func() parallel.Worker {
			var counter counter
			return func(ctx context.Context, i, _ int) (*big.Int, error) {
				p, ok := c.reach(ctx, pieces[i])
				count := zero
				if ok {
					count = counter.count(ctx, p)
				}
				if err := ctx.Err(); err != nil {
					return nil, err
				}
				return new(big.Int).Mul(count, pieces[i].factor), nil
			}
		},
		NewSampler: func() parallel.Sampler {
			return func(ctx context.Context, random *rand.Rand) (parallel.Sample, error) {
				start := clock.Now()
				p, ok := c.reach(ctx, pieces[random.IntN(len(pieces))])
				seconds := clock.Since(start).Seconds()
				if ok {
					seconds += p.seconds(ctx, random)
				}
				return parallel.Sample{Seconds: seconds * float64(len(pieces))}, ctx.Err()
			}
		},
	}, ok
}

// reach takes the steps of a piece from the start, or reports that it counts nothing.
func (c *cover) reach(ctx context.Context, to piece) (p position, ok bool) {
	if to.factor.Sign() == 0 {
		return p, false
	}
	p = c.start()
	for _, s := range to.steps {
		p, ok = p.after(s)
		if !ok || ctx.Err() != nil {
			return p, false
		}
	}
	return p, true
}

// seconds guesses the time to count a position. It follows a random path, as
// Knuth's estimator does, and then times the largest subtree along that path
// that is quick to count. What the counter remembers beyond one such subtree
// can make the real time much shorter.
func (p position) seconds(ctx context.Context, random *rand.Rand) (seconds float64) {
	const quick = 5 * time.Millisecond
	type node struct {
		position
		width float64 // how many nodes it stands for
	}
	var path []node
	for width := 1.0; ctx.Err() == nil; {
		steps, _ := p.branches()
		if len(steps) > 1 || path == nil {
			path = append(path, node{p, width})
		}
		if len(steps) == 0 {
			break
		}
		p, _ = p.after(steps[random.IntN(len(steps))])
		width *= float64(len(steps))
	}
	for _, n := range slices.Backward(path) {
		start := clock.Now()
		brief, cancel := context.WithTimeout(ctx, quick)
		count := new(counter).count(brief, n.position)
		cancel()
		if count == nil && seconds > 0 {
			break
		}
		seconds = n.width * clock.Since(start).Seconds()
	}
	return seconds
}
