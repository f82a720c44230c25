package backtrack

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/qtally/qtally/parallel"
)

// A square is small because a plan may hold millions.
type square struct{ row, col uint8 }

// A unit stands for weight times the solutions that include its queens.
type unit struct {
	queens [4]square
	size   uint8 // how many of the queens are in use
	weight uint8
}

func (u unit) with(row, col int) unit {
	u.queens[u.size] = square{uint8(row), uint8(col)}
	u.size++
	return u
}

// A plan is a list of units that add up to the solutions of a grid.
type plan struct {
	grid  Grid
	empty uint32 // the rows without a placed queen
	units []unit
}

// newPlan returns a plan whose one unit is the whole grid. It places the queen of each
// row that has only one open square, so that the search can step over that row.
func newPlan(g Grid) *plan {
	p := &plan{grid: g, empty: g.all(), units: []unit{{weight: 1}}}
	for row := range g.n {
		if open := p.grid.open[row]; bits.OnesCount32(open) == 1 {
			p.grid.Place(row, bits.TrailingZeros32(open))
			p.empty &^= 1 << row
		}
	}
	return p
}

// apply returns the grid with the queens of u on it, and the rows left empty.
func (p *plan) apply(u unit) (g Grid, empty uint32) {
	g, empty = p.grid, p.empty
	for _, queen := range u.queens[:u.size] {
		g.Place(int(queen.row), int(queen.col))
		empty &^= 1 << queen.row
	}
	return g, empty
}

// plant sets t to the search that completes u.
func (p *plan) plant(t *tree, u unit) {
	g, empty := p.apply(u)
	t.plant(&g, empty)
}

func (p *plan) job() *parallel.Job {
	return parallel.NewJob(parallel.Spec{Units: len(p.units), NewWorker: p.newWorker, NewSampler: p.newSampler})
}

func (p *plan) newWorker() parallel.Worker {
	var (
		c                counter
		subtotal, weight big.Int
	)
	return func(ctx context.Context, index, _ int) (*big.Int, error) {
		u := p.units[index]
		p.plant(&c.tree, u)
		count, err := c.count(ctx)
		return subtotal.Mul(subtotal.SetUint64(count), weight.SetUint64(uint64(u.weight))), err
	}
}

// enoughUnits keeps a large machine busy and the progress smooth.
const enoughUnits = 2000

// Bitmask returns a job that reaches every solution of g. Its units are the
// ways to fill the first few empty rows.
func Bitmask(g Grid) *parallel.Job {
	p := newPlan(g)
	if !p.grid.FitsRooks() {
		return new(plan).job()
	}
	for row := range members(p.empty) {
		var longer []unit
		for _, u := range p.units {
			g, _ := p.apply(u)
			for col := range members(g.open[row]) {
				longer = append(longer, u.with(row, col))
			}
		}
		p.units = longer
		if len(longer) == 0 || len(longer) >= enoughUnits || int(longer[0].size) == len(longer[0].queens) {
			break
		}
	}
	return p.job()
}
