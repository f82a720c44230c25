package bulk

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"math/bits"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// ListBytes is the most that the lists of deals take, beside the tables.
const ListBytes = 6 * allDeals * 9

// ErrLong says that a count is one for [Counter.Divide], or for another engine.
var ErrLong = errors.New("the count is too long for one thread")

// A Counter counts one puzzle at a time, and keeps its buffers between calls.
// The zero value is ready to use.
type Counter struct {
	// Kernel is a resolved level. The zero value runs plain Go.
	Kernel kernel.Level

	// Memory caps the bytes of tables. A puzzle that needs more is counted in
	// pieces, which is slower. Zero means no cap.
	Memory int64

	// MaxTime, if not zero, makes a count fail with [ErrLong] if it seems unlikely
	// to end in that time.
	MaxTime time.Duration

	// Share, if not nil, leaves all other solutions out of the count.
	Share *Share

	solver band.Solver
	chutes [2][3]chute // the bands, then the stacks
	total  total

	// The two ways to add up the deals. The second is large, and made on first use.
	join       join
	tabulation *tabulation
	sweep      sweep
	sweeper    *sweeper
}

// A forecast says how a puzzle will be counted, and what that should cost.
type forecast struct {
	byTables bool
	steps    float64
	searched uint64 // how many solutions are worth looking for first
}

// Count returns the number of solutions, or limit if that is smaller and not 0.
// It searches for the solutions when they are few, so it suits any puzzle; to say
// that some number are known saves looking for that many again. The result is
// valid until the next call.
func (c *Counter) Count(ctx context.Context, puzzle *nine.Candidates, known, limit uint64) (*big.Int, error) {
	c.total.reset(limit)
	var g band.Grid
	if g.Load(puzzle) {
		if err := c.add(ctx, &g, known); err != nil {
			return nil, err
		}
	}
	return c.total.capped(), nil
}

// add adds the solutions of g to the total.
func (c *Counter) add(ctx context.Context, g *band.Grid, known uint64) error {
	if done, err := c.search(ctx, g, known, Threshold); done {
		return err
	}
	twins := c.load(g)
	if lone, oneIn := findLone(&c.chutes); lone != nil && c.Share == nil {
		return countLone(ctx, lone, oneIn, twins, &c.total)
	}
	f := c.arrange(kernelsFor(c.Kernel), twins)
	isLong := c.isLong(f)
	if isLong && c.total.limit != 0 {
		return ErrLong
	}
	if done, err := c.search(ctx, g, max(known, Threshold), f.searched); done {
		return err
	}
	switch {
	case isLong:
		return ErrLong
	case f.byTables:
		return c.addBlocks(ctx)
	case c.join.bytes() > c.memory() && !g.Solved():
		return c.addPieces(ctx, g)
	}
	return c.join.run(ctx, &c.total)
}

func (c *Counter) memory() int64 { return cmp.Or(c.Memory, math.MaxInt64) }

// load reads the chutes of g, and returns its twins.
func (c *Counter) load(g *band.Grid) twins {
	load(&c.chutes, g)
	twins := findTwins(g.Candidates())
	if c.Share != nil {
		c.Share.restrict(&c.chutes, &twins)
	}
	return twins
}

// arrange lists the deals, and chooses between a join and tables.
func (c *Counter) arrange(k *kernels, twins twins) forecast {
	steps := c.join.arrange(&c.chutes, twins)
	byJoin := forecast{steps: steps, searched: max(searchedBefore(steps), Threshold)}
	setUp := c.tabulationSteps()
	if steps < setUp || c.total.limit != 0 && c.MaxTime != 0 && setUp > float64(c.MaxTime) {
		return byJoin
	}
	if c.tabulation == nil {
		c.tabulation = new(tabulation)
	}
	t := c.tabulation
	if !t.load(&c.chutes, twins) {
		return byJoin
	}

	// Only a sum without corrections can stop at a limit, which is worth more than
	// merging if the limit comes early.
	guess, needed := t.guess(), 1.0
	if c.total.limit != 0 && float64(c.total.limit) < guess*earlyLimit {
		needed = float64(c.total.limit) / guess
	}
	t.arrange(k, needed == 1)
	byTables := forecast{byTables: true, steps: max(t.steps*needed, t.tableSteps)}
	if byTables.steps > steps*needed+c.join.setUpSteps() {
		return byJoin
	}
	if searched := searchedBefore(t.steps); guess < float64(searched)*wildestGuess {
		byTables.searched = searched
	}
	return byTables
}

// tabulationSteps predicts the cost of setting up tables, once the deals are listed.
func (c *Counter) tabulationSteps() float64 {
	steps := float64(stepsPerTabulation)
	if c.tabulation == nil {
		steps = stepsForFirstTabulation
	}
	for i := range 6 {
		steps += stepsPerDeal * float64(len(c.chutes[i/3][i%3].deals))
	}
	return steps
}

// searchedBefore returns how many solutions to look for before a count of some steps.
// A puzzle can have many deals and yet few solutions, above all with pencilmarks.
func searchedBefore(steps float64) uint64 { return uint64(min(steps/stepsPerSolution, maxSearched)) }

// isLong reports whether a count seems unlikely to end within MaxTime.
func (c *Counter) isLong(f forecast) bool {
	allowed := float64(c.MaxTime)
	switch {
	case c.MaxTime == 0:
		return false
	case f.byTables:
		return f.steps > allowed*tablesTrust
	case c.total.limit != 0: // it may come at any time after the set-up
		return min(f.steps, c.join.setUpSteps()) > allowed
	}
	return f.steps > allowed*joinTrust
}

// search looks for up to most solutions, unless that many are known. If that
// settles the count it adds them to the total, and reports that it is done.
func (c *Counter) search(ctx context.Context, g *band.Grid, known, most uint64) (done bool, err error) {
	if known >= most || c.Share != nil {
		return false, nil
	}
	if c.total.limit != 0 {
		most = min(most, c.total.limit)
	}
	found, err := c.solver.Count(ctx, g.Candidates(), most, nil)
	if err == nil && found == most && !c.total.reaches(found) {
		return false, nil
	}
	c.total.add(found, 1)
	return true, err
}

// addBlocks adds the solutions by the tables that are arranged.
func (c *Counter) addBlocks(ctx context.Context) error {
	c.sweep.load(c.tabulation, c.memory(), 1)
	if c.sweeper == nil {
		c.sweeper = &sweeper{sweep: &c.sweep}
	}
	for unit := range c.sweep.units() {
		if err := c.sweeper.addUnit(ctx, unit, &c.total); err != nil {
			return err
		}
		if !c.tabulation.isMerged && c.total.reaches(0) {
			break
		}
	}
	return nil
}

// addPieces adds the solutions for each candidate of one cell in turn.
func (c *Counter) addPieces(ctx context.Context, g *band.Grid) error {
	cell := g.Choose()
	for digits := g.Digits(cell); digits != 0 && !c.total.reaches(0); digits &= digits - 1 {
		piece := *g
		if piece.Place(cell, bits.TrailingZeros(digits)) {
			if err := c.add(ctx, &piece, 0); err != nil {
				return err
			}
		}
	}
	return nil
}
