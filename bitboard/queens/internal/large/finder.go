package large

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/dustin/go-humanize"
)

// ErrGaveUp is the error of a search that used up the nodes of its budget.
var ErrGaveUp = errors.New("the search gave up")

// A Budget is what a search for solutions may spend.
type Budget struct {
	Nodes  float64
	Memory int64 // in bytes; zero for no limit
}

// List calls yield with each solution of g, as each row's column, until yield
// returns false. The slice is reused. If the first solution takes more nodes
// than the budget, List returns [ErrGaveUp] and has yielded nothing.
func List(ctx context.Context, g *Grid, budget Budget, yield func(columns []int) bool) error {
	f := newFinder(ctx, g, budget)
	return f.find(g, func() bool {
		f.maxNodes = unlimited
		return yield(f.columns)
	})
}

// CountUpTo returns the number of solutions of g, or limit if that is less.
// If that takes more nodes than the budget, it returns [ErrGaveUp].
func CountUpTo(ctx context.Context, g *Grid, budget Budget, limit uint64) (count uint64, err error) {
	f := newFinder(ctx, g, budget)
	err = f.find(g, func() bool {
		f.maxNodes = f.nodeLimit
		count++
		return count < limit
	})
	return count, err
}

// A finder starts its search again, in another order, until a solution turns
// up. Then it stays with that search, so that no solution comes twice.
type finder struct {
	*search
	nodeLimit uint64 // for all attempts together
	memory    int64
	rowsLeft  int // by the first opening
	guide     guide
	scores    []float64
	random    *rand.Rand
	satisfied bool // no more solutions are wanted
}

func newFinder(ctx context.Context, g *Grid, budget Budget) *finder {
	f := &finder{
		search:    newSearch(ctx, g.n),
		nodeLimit: uint64(min(budget.Nodes, 1<<63)),
		memory:    cmp.Or(budget.Memory, math.MaxInt64),
		scores:    make([]float64, g.n),
		rowsLeft:  g.n,
		random:    rand.New(rand.NewPCG(0, 0)),
	}
	if g.IsRoomy() {
		f.rowsLeft = firstRowsLeft
	}
	f.order = f.followGuide
	return f
}

// find calls found at each solution, which may allow the search more nodes.
//
// A roomy grid first gets openings that leave ever more rows. The whole grid
// comes last, so no solution is missed, and it skips what an opening has found.
func (f *finder) find(g *Grid, found func() bool) error {
	if f.ctx.Err() != nil || !g.FitsRooks() {
		return context.Cause(f.ctx)
	}
	var searched []*Grid
	f.found = func() bool {
		isOld := slices.ContainsFunc(searched, func(g *Grid) bool { return g.admits(f.columns) })
		f.satisfied = !isOld && !found()
		return !f.satisfied
	}
	rows, _ := g.emptyLines()
	for left := f.rowsLeft; left < len(rows); left += left / 2 {
		opened := g.withOpening(left, f.random)
		err := f.attempt(opened, openingAttempts)
		switch {
		case f.satisfied:
			return nil
		case err == nil:
			searched = append(searched, opened)
		case err != ErrGaveUp:
			return err
		}
	}
	return f.attempt(g, unlimited)
}

// attempt searches a grid up to so many times, until one search gets to its end.
func (f *finder) attempt(g *Grid, attempts uint64) error {
	if !g.FitsRooks() {
		return context.Cause(f.ctx)
	}
	const processBytes, squareBytes = 8 << 20, 8
	need := processBytes + int64(len(g.blocked)) + squareBytes*int64(g.countSquares(g.n*g.n))
	if g.IsRoomy() && need > f.memory {
		return fmt.Errorf("too little memory: the budget is %s, and the search of this board needs %s",
			humanize.IBytes(uint64(f.memory)), humanize.IBytes(uint64(need)))
	}
	root := f.placeForced(g)
	start := newGuide(f.ctx, g.n, root)
	for i := uint64(1); i <= attempts && f.nodes < f.nodeLimit; i++ {
		f.guide.reset(start)
		f.maxNodes = min(f.nodes+shortestAttempt*luby(i), f.nodeLimit)
		if f.explore(root) || f.satisfied {
			return nil
		}
		if f.ctx.Err() != nil {
			return context.Cause(f.ctx)
		}
	}
	return ErrGaveUp
}

const (
	// shortestAttempt is a number of nodes that takes about as long as the first
	// way down a board of size 256.
	shortestAttempt = 1 << 13

	openingAttempts = 3
)

// luby returns the ith of 1, 1, 2, 1, 1, 2, 4, 1, ..., a schedule that spends
// the same time on attempts of each length.
func luby(i uint64) uint64 {
	length := uint64(1)
	for 2*length-1 < i {
		length *= 2
	}
	if i == 2*length-1 {
		return length
	}
	return luby(i - length + 1)
}

// A node with up to this many squares is searched faster than it is guided.
const fewSquares = 128

// followGuide puts the choices with large shares first, give or take some chance.
func (f *finder) followGuide(n node, choices []square) {
	if len(n.squares) <= fewSquares {
		return
	}
	f.guide.balance(n)
	scores := f.scores
	place := func(s square) int { return (s.row() + s.col()) % len(scores) } // differs along any row or column
	for _, s := range choices {
		scores[place(s)] = f.guide.share(s) * (1 + f.random.Float64())
	}
	slices.SortFunc(choices, func(s, t square) int { return cmp.Compare(scores[place(t)], scores[place(s)]) })
}
