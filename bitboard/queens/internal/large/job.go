package large

import (
	"context"
	"math/big"
	"slices"

	"github.com/qtally/qtally/parallel"
)

// NewJob returns a job that reaches every solution of g. Its units are the
// nodes of one depth.
func NewJob(g *Grid) *parallel.Job {
	s := newSearch(context.Background(), g.n)
	var root node
	var paths [][]square
	if g.FitsRooks() {
		root = s.placeForced(g)
		paths = s.split(root)
	}
	return parallel.NewJob(parallel.Spec{Units: len(paths), NewWorker: func() parallel.Worker {
		root := root.clone()
		return func(ctx context.Context, unit, _ int) (*big.Int, error) {
			return new(big.Int).SetUint64(newSearch(ctx, g.n).count(root.follow(paths[unit]))), ctx.Err()
		}
	}})
}

// split returns the paths to the first level that has enough nodes to keep a
// large machine busy, or to the solutions.
func (b *brancher) split(root node) [][]square {
	const enough = 200
	paths := [][]square{nil}
	for depth := 0; depth < len(root.lines)/2 && len(paths) < enough; depth++ {
		var longer [][]square
		for _, path := range paths {
			for _, queen := range b.appendChoices(nil, root.follow(path)) {
				longer = append(longer, append(slices.Clip(path), queen))
			}
		}
		paths = longer
	}
	return paths
}

func (n node) follow(path []square) node {
	for _, queen := range path {
		n = n.child(queen)
	}
	return n
}
