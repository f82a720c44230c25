package sudoku

import (
	"context"
	"math/bits"

	"github.com/qtally/qtally/dlx"
)

// An exactCover is a puzzle as a problem for package dlx. Its items are the
// open cells, and the digits that each house lacks.
type exactCover struct {
	problem    dlx.Problem
	grid       []uint8     // the givens, and the latest solution
	placements []placement // one for each option
}

type placement struct {
	cell  uint16
	digit uint8
}

// newExactCover takes a resolved puzzle.
func newExactCover(p *Puzzle) (*exactCover, error) {
	size := p.Box.Size()
	c := &exactCover{grid: make([]uint8, size*size)}
	var given houseDigits
	if clash := p.noteGivens(&given); clash != "" {
		c.problem.AddPrimary(clash) // which nothing covers
		return c, nil
	}
	var lacks [len(houseNames)][]dlx.Item
	for kind := range lacks {
		lacks[kind] = make([]dlx.Item, size*size)
		for i := range lacks[kind] {
			if given[kind][i/size]>>(i%size)&1 == 0 {
				lacks[kind][i] = c.problem.AddPrimary("")
			}
		}
	}
	for cell := range c.grid {
		digits, h := p.allowed(cell), p.Box.houses(cell)
		if bits.OnesCount64(digits) == 1 {
			c.grid[cell] = uint8(bits.Len64(digits))
			continue
		}
		open := c.problem.AddPrimary("")
		for digits &^= given[0][h[0]] | given[1][h[1]] | given[2][h[2]]; digits != 0; digits &= digits - 1 {
			d := bits.TrailingZeros64(digits)
			if err := c.problem.AddOption(open, lacks[0][h[0]*size+d], lacks[1][h[1]*size+d], lacks[2][h[2]*size+d]); err != nil {
				return nil, err
			}
			c.placements = append(c.placements, placement{uint16(cell), uint8(d + 1)})
		}
	}
	return c, nil
}

func (o Options) forExactCover() dlx.Options {
	return dlx.Options{Kernel: o.Kernel, Threads: o.Threads, Memory: o.Memory, Limit: o.Limit, Progress: o.Progress}
}

func countByDLX(ctx context.Context, a *Answer, opts Options) error {
	c, err := newExactCover(&a.Puzzle)
	if err != nil {
		return err
	}
	r, err := dlx.Count(ctx, &c.problem, opts.forExactCover())
	if err != nil {
		return err
	}
	a.setBigCount(r.Count, opts.Limit)
	a.Nodes, a.Algorithm, a.Kernel, a.Threads = r.Nodes, DLX, r.Kernel, r.Threads
	if a.Count == 0 || len(a.Solution) == cap(a.Solution) {
		return nil
	}
	return c.list(ctx, opts, func(solution []uint8) bool {
		a.keepFirst(solution)
		return false
	})
}

// list passes each solution, in a reused slice, until visit returns false.
func (c *exactCover) list(ctx context.Context, opts Options, visit func([]uint8) bool) error {
	for options, err := range dlx.Solutions(ctx, &c.problem, opts.forExactCover()) {
		if err != nil {
			return err
		}
		for _, option := range options {
			c.grid[c.placements[option].cell] = c.placements[option].digit
		}
		if !visit(c.grid) {
			break
		}
	}
	return nil
}

func estimateByDLX(ctx context.Context, p *Puzzle, opts EstimateOptions) (Prediction, error) {
	c, err := newExactCover(p)
	if err != nil {
		return Prediction{}, err
	}
	e, err := dlx.Estimate(ctx, &c.problem, dlx.EstimateOptions{Options: opts.forExactCover(), Samples: opts.Samples, Seed: opts.Seed})
	if err != nil {
		return Prediction{}, err
	}
	return Prediction{Estimate: e.Estimate, Algorithm: DLX, Kernel: e.Kernel}, nil
}
