// Package order finds the structure of an exact-cover problem, whatever the order
// of its file. A [Finder] looks for an order of the items with a narrow boundary,
// for the frontier count. An [Eliminator] ranks items and options so that deciding on
// the first splits the rest into components.
//
// The best of either is NP-hard to find, so both methods are greedy. They stop when their meter
// does, and they draw from a fixed seed, so the result depends on the matrix and
// the allowance alone.
package order

import (
	"math"
	"slices"

	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/search"
)

// A graph joins the binding items that have an option in common.
type graph struct {
	neighbors []int32 // of all items, end to end
	starts    []int32
}

func (g graph) of(item int32) []int32 { return g.neighbors[g.starts[item]:g.starts[item+1]] }

// newGraph reports false if the meter stops, or if the graph is so dense that it
// would outgrow the matrix and have no narrow order anyway.
func newGraph(m *model.Indexed, weights []float32, meter *search.Meter) (_ graph, ok bool) {
	g := graph{starts: make([]int32, 1, m.NumItems()+1)}
	most := min(1<<16+4*m.NumEntries(), 1<<30)
	seenBy := make([]int32, m.NumItems())
	for item := range int32(m.NumItems()) {
		seenBy[item] = item + 1
		for _, u := range m.Uses(item) {
			if weights[item] == 0 && !m.Items()[item].IsPrimary() {
				break
			}
			entries := m.At(u.Place)
			for _, entry := range entries {
				if seenBy[entry.Item] != item+1 && (weights[entry.Item] > 0 || m.Items()[entry.Item].IsPrimary()) {
					seenBy[entry.Item] = item + 1
					g.neighbors = append(g.neighbors, entry.Item)
				}
			}
			meter.Work += 5 + 2*int64(len(entries))
			if meter.Halted() || len(g.neighbors) > most {
				return graph{}, false
			}
		}
		g.starts = append(g.starts, int32(len(g.neighbors)))
	}
	return g, true
}

// weigh returns how many bits it takes to say what has been done to each item:
// none for one that does not bind.
func weigh(m *model.Indexed) []float32 {
	weights := make([]float32, m.NumItems())
	for i, b := range m.Items() {
		item, values := int32(i), 2
		uses := m.Uses(item)
		switch {
		case !m.Binds(item):
			continue
		case b.IsPrimary() && (b.Low > 1 || int(b.High) < len(uses)):
			values = 1 + min(int(b.High), len(uses))
		case !b.IsPrimary():
			values = 1 + len(m.Colors(item))
			if slices.ContainsFunc(uses, func(u model.Use) bool { return u.Color == 0 }) {
				values++
			}
		}
		weights[i] = float32(math.Log2(float64(max(2, values))))
	}
	return weights
}

// FinderBytes returns about the most memory that a [Finder] takes, with its index.
func FinderBytes(p *model.Problem) int64 {
	const entryBytes, itemBytes = 32, 140
	return entryBytes*int64(p.NumEntries()) + itemBytes*int64(p.NumItems())
}

// EliminatorBytes does so for an [Eliminator] and its dissection.
func EliminatorBytes(p *model.Problem) int64 {
	const entryBytes, vertexBytes = 24, 100
	return entryBytes*int64(p.NumEntries()) + vertexBytes*int64(p.NumItems()+p.NumOptions())
}

// slowdown is how many times longer a step takes among so many items, which in a
// shuffled file are each a miss of the processor's cache.
func slowdown(items int) int64 { return 1 + min(3, int64(items)>>14) }
