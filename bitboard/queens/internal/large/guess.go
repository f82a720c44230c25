package large

import (
	"context"
	"math/rand/v2"
)

// GuessNodes guesses the number of nodes in the search tree of g, which is also
// about that of an exact-cover search. The guess is the same on every machine.
// It is rough unless it is near threshold, the figure that it is to be compared with.
//
// A node on a random path stands for as many as the product of the choices
// above it (Knuth, 1975).
func GuessNodes(g *Grid, threshold float64) float64 {
	const (
		minPaths, maxPaths = 32, 2048
		clearly            = 8     // a ratio that more paths are unlikely to overturn
		nodesPerPath       = 30000 // keeps the guess to about 2% of the count
	)
	s := newSearch(context.Background(), g.n)
	root := s.placeForced(g)
	random := rand.New(rand.NewPCG(0, 0))
	var sum float64
	for paths := 1.0; ; paths++ {
		weight := 1.0
		for n := root; !n.isSolved(); n = n.child(s.choices[random.IntN(len(s.choices))]) {
			s.choices = s.appendChoices(s.choices[:0], n)
			if len(s.choices) == 0 {
				break
			}
			weight = float64(weight * float64(len(s.choices))) // the conversion forbids a fused multiply-add
			sum += weight
			if atLeast := sum / max(paths, minPaths); atLeast > clearly*threshold {
				return atLeast
			}
		}
		mean := sum / paths
		if paths == maxPaths || paths >= minPaths && (mean < threshold/clearly || mean < paths*nodesPerPath) {
			return mean
		}
	}
}
