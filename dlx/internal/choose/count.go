package choose

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/reduce"
	"github.com/qtally/qtally/dlx/internal/search"
)

// Count returns the number of solutions.
func Count(ctx context.Context, p *model.Problem, opts Options) (Result, error) {
	result, _, err := try(ctx, p, opts, math.Inf(1))
	if err == nil {
		opts.reportEnd()
	}
	return result, err
}

// try counts for at most about so much work. It returns an outlook if that is too
// little, or if the allowance is finite and a promising frontier does not fit.
func try(ctx context.Context, p *model.Problem, opts Options, allowance float64) (Result, *outlook, error) {
	c := counter{opts: opts, allowance: allowance}
	result, err := c.count(ctx, p)
	o, isUnfinished := errors.AsType[*outlook](err)
	if isUnfinished {
		return Result{}, o, nil
	}
	return result, nil, err
}

// A counter takes a problem through the stages of a count.
type counter struct {
	opts      Options
	allowance float64 // that is left
}

func (c *counter) count(ctx context.Context, p *model.Problem) (Result, error) {
	isStructural := c.opts.Algorithm.isStructural()
	if !isStructural {
		result, done, err := c.countBriefly(ctx, p)
		if done || err != nil {
			return result, err
		}
	}
	m, err := c.opts.matrix(ctx, p)
	if err != nil {
		return Result{}, err
	}
	var result Result
	switch {
	case isImpossible(m):
		result = c.opts.result(cmp.Or(c.opts.Algorithm, Links), search.Tally{Count: new(big.Int), Threads: 1})
	case isStructural || c.opts.NoPreprocess:
		result, err = c.race(ctx, m)
	default:
		result, err = c.multiply(ctx, m)
	}
	result.Removed = m.Removed()
	return result, err
}

// matrix preprocesses a problem, if the options allow.
func (o Options) matrix(ctx context.Context, p *model.Problem) (model.Matrix, error) {
	if o.NoPreprocess {
		return p.Whole(), nil
	}
	return reduce.Preprocess(ctx, p)
}

// isImpossible reports whether some item has too few options, which a search in a
// fixed order may take for ever to come to.
func isImpossible(m model.Matrix) bool {
	item, _ := m.ShortItem()
	return item >= 0
}

// countBriefly reports whether the problem is easy, and if so counts it.
func (c *counter) countBriefly(ctx context.Context, p *model.Problem) (_ Result, done bool, _ error) {
	s, e, err := prepare(ctx, p, c.opts.brief())
	if err != nil {
		return Result{}, false, err
	}
	result, done := s.countAlone(ctx, e, briefWork(p))
	if done {
		c.allowance -= float64(e.Meter().Work)
		return result, true, nil
	}
	return Result{}, false, context.Cause(ctx)
}

// multiply multiplies the counts of the components of a matrix.
func (c *counter) multiply(ctx context.Context, m model.Matrix) (Result, error) {
	factors, err := reduce.Split(ctx, m)
	if err != nil {
		return Result{}, err
	}
	if factors.IsWhole() {
		return c.race(ctx, m)
	}

	opts := c.opts // whose limit is that of the product
	total := &factors.Known
	sum := search.Tally{Threads: 1}
	largest := Result{Algorithm: Links, Kernel: kernel.Portable}
	for i := 0; i < factors.Len() && !total.IsZero(); i++ {
		p := factors.Problem(i, i+1)
		r, done, err := c.countBriefly(ctx, p)
		if !done && err == nil {
			r, err = c.race(ctx, p.Whole())
		}
		o, isUnfinished := errors.AsType[*outlook](err)
		if isUnfinished {
			o.known = total.Value()
			o.rest = factors.Problem(i, factors.Len()).Whole()
			o.components = factors.Len() - i
		}
		if err != nil {
			return Result{}, err
		}
		sum.AddEffort(r.Tally)
		largest = r
		total.Times(r.Count)
		if opts.Limit != 0 && !total.IsZero() {
			// The limit over the product so far, rounded up, is all that is still needed.
			c.opts.Limit = (c.opts.Limit-1)/r.Count.Uint64() + 1
		}
	}
	sum.Count = total.Value()
	result := opts.result(largest.Algorithm, sum)
	result.Kernel = largest.Kernel
	result.isProduct = true
	return result, nil
}

// race counts a matrix that a brief search could not.
func (c *counter) race(ctx context.Context, m model.Matrix) (Result, error) {
	first := &race{matrix: m, opts: c.opts, allowance: c.allowance}
	result, err := first.run(ctx, c.opts.lineUp())
	c.allowance -= first.work
	full, isShort := errors.AsType[*shortage](err)
	if !isShort || !full.isFrontier {
		return result, err
	}

	c.opts.warn(full.so("so a search takes over, which can be far slower"))
	second := &race{matrix: m, opts: c.opts, allowance: c.allowance, lost: full}
	result, err = second.run(ctx, c.opts.lineUpAfter(full))
	c.allowance -= second.work
	return result, err
}
