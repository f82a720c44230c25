// Package cover counts a Sudoku puzzle of any size as an exact-cover problem.
package cover

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/dlx"
)

// A search finds fewSolutions sooner if it may take them as they come, without an
// order among twins that it might fail to meet only at the very end.
const fewSolutions = 1 << 10

// An exactCover is a puzzle as a problem for package dlx. Its items are the
// open cells, and the digits that each house lacks. Each digit of a pair of cells
// is a secondary item.
type exactCover struct {
	problem    dlx.Problem
	cells      []uint8     // the givens, and the latest solution
	placements []placement // one for each option
	factor     *big.Int    // how many solutions of the puzzle each cover stands for
}

type placement struct {
	cell  uint16
	digit uint8
}

// A symmetry says which solutions a problem has only one of.
type symmetry int

const (
	noSymmetry     symmetry = iota
	ofTwins                 // those that differ by a permutation of twins
	ofTwinsAndRows          // or of like rows
)

// newExactCover returns the problem whose covers are the solutions, up to a symmetry.
func newExactCover(p *grid.Puzzle, upTo symmetry) (*exactCover, error) {
	size := p.Size()
	c := &exactCover{cells: make([]uint8, size*size), factor: big.NewInt(1)}
	given, clash := p.Givens()
	if clash != "" {
		c.problem.AddPrimary(clash) // which nothing covers
		return c, nil
	}
	layout := p.Layout()
	lacks := make([]dlx.Item, len(layout.Houses)*size) // by house and digit
	for i := range lacks {
		if given.InHouse(i/size)>>(i%size)&1 == 0 {
			lacks[i] = c.problem.AddPrimary("")
		}
	}
	pairItems := addPairs(&c.problem, p, &given)
	var orders []order
	if upTo != noSymmetry {
		orders = ordersOf(p.AsCandidates(), upTo)
	}
	for i := range orders {
		orders[i].addItems(&c.problem)
	}
	c.factor = factorOf(orders)
	var items []dlx.Item
	for cell := range c.cells {
		digits := p.Allowed(cell)
		if bits.OnesCount64(digits) == 1 {
			c.cells[cell] = uint8(bits.Len64(digits))
			continue
		}
		open := c.problem.AddPrimary("")
		for digits &^= given.Seen(cell); digits != 0; digits &= digits - 1 {
			d := bits.TrailingZeros64(digits)
			items = append(items[:0], open)
			for _, house := range layout.HousesOf(cell) {
				items = append(items, lacks[int(house)*size+d])
			}
			items = append(items, pairItems[placement{uint16(cell), uint8(d + 1)}]...)
			inOrder := true
			for i := 0; i < len(orders) && inOrder; i++ {
				items, inOrder = orders[i].appendItems(items, cell, d)
			}
			if !inOrder {
				continue
			}
			if err := c.problem.AddOption(items...); err != nil {
				return nil, err
			}
			c.placements = append(c.placements, placement{uint16(cell), uint8(d + 1)})
		}
	}
	return c, nil
}

// addPairs adds an item for each digit that both cells of a pair may take, and
// returns the items that each placement covers.
func addPairs(problem *dlx.Problem, p *grid.Puzzle, given *grid.Filling) map[placement][]dlx.Item {
	items := map[placement][]dlx.Item{}
	open := func(cell uint16) uint64 { return p.Allowed(int(cell)) &^ given.Seen(int(cell)) }
	for _, pair := range p.Layout().Pairs {
		for _, digit := range digitsOf(open(pair[0]) & open(pair[1])) {
			item := problem.AddSecondary("")
			for _, cell := range pair {
				at := placement{cell, uint8(digit + 1)}
				items[at] = append(items[at], item)
			}
		}
	}
	return items
}

// Count counts the solutions of a puzzle. A count that reaches the limit may be
// above it.
func Count(ctx context.Context, p *grid.Puzzle, opts dlx.Options) (dlx.Result, error) {
	upTo := ofTwinsAndRows
	if opts.Limit != 0 && opts.Limit <= fewSolutions {
		upTo = noSymmetry
	}
	c, err := newExactCover(p, upTo)
	if err != nil {
		return dlx.Result{}, err
	}
	opts.Limit = grid.LimitOfEach(opts.Limit, c.factor)
	result, err := dlx.Count(ctx, &c.problem, opts)
	if err == nil {
		result.Count = new(big.Int).Mul(result.Count, c.factor)
	}
	return result, err
}

// Each passes each solution to yield, in a reused slice, until that returns false.
func Each(ctx context.Context, p *grid.Puzzle, opts dlx.Options, yield func([]uint8) bool) error {
	c, err := newExactCover(p, noSymmetry)
	if err != nil {
		return err
	}
	for options, err := range dlx.Solutions(ctx, &c.problem, opts) {
		if err != nil {
			return err
		}
		for _, option := range options {
			c.cells[c.placements[option].cell] = c.placements[option].digit
		}
		if !yield(c.cells) {
			break
		}
	}
	return nil
}

// Estimate predicts the outcome of [Count]. It samples without the order among rows,
// which dooms most paths long before they end and so makes the samples uneven.
func Estimate(ctx context.Context, p *grid.Puzzle, opts dlx.EstimateOptions) (dlx.Prediction, error) {
	c, err := newExactCover(p, ofTwins)
	if err != nil {
		return dlx.Prediction{}, err
	}
	e, err := dlx.Estimate(ctx, &c.problem, opts)
	if err != nil {
		return dlx.Prediction{}, err
	}
	if e.Known != nil {
		e.Known = new(big.Int).Mul(e.Known, c.factor)
		e.Estimate.Known = e.Known
	}
	e.Count = e.Count.Times(c.factor)
	if e.Count.Mean > 0 {
		// With that order, the count may have this many times less to search.
		all := factorOf(ordersOf(p.AsCandidates(), ofTwinsAndRows))
		saved, _ := all.Quo(all, c.factor).Float64()
		e.Seconds.Mean, e.Seconds.Low = e.Seconds.Mean/saved, e.Seconds.Low/saved
	}
	return e, nil
}
