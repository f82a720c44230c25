package order

import (
	"cmp"
	"math"
	"slices"

	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/search"
)

// A Dissection ranks the items and options for a search that splits the problem
// at every node. Deciding on the highest first cuts the rest apart soonest.
// Its vertices are the items, and then the options by place.
type Dissection struct {
	Ranks []int32

	// Width is the most items and options between a component and the rest.
	Width int

	// Work is the predicted time of the search, in about nanoseconds. It is
	// infinite if the problem is too dense to be ranked in full.
	Work float64

	// Order has the vertices by rank. A vertex and those that were merged into it
	// touch the rest only at its cut. Both are nil unless all cuts are narrow.
	Order []int32
	Cuts  [][]int32
}

const (
	// NarrowWidth is the most vertices in a narrow cut. A tree needs two.
	NarrowWidth = 5

	// MaxWidth is where elimination stops: no search has 2^MaxWidth nodes to spend.
	MaxWidth = 48
)

// An Eliminator makes a dissection from the graph that joins each option to its
// binding items. It removes a vertex of least degree, joins its neighbors, and
// repeats (George and Liu, SIAM Review 31, 1989). A vertex then stands between those
// that were merged into it and the rest, so the last to go has the highest rank.
type Eliminator struct {
	matrix   *model.Indexed
	weights  []float32 // of the items
	vertices []vertex
	queue    *queue
	round    int32
	hubPairs map[[2]int32]bool

	order []int32 // the vertices that are gone
	width int
	work  float64
}

// Advance removes vertices until the next has a cut of more than the given width,
// or the meter stops. It reports whether all are gone.
func (e *Eliminator) Advance(width int32, meter *search.Meter) bool {
	const vertexWork = 30 // to pass over a vertex of a component, in one branch
	items := int32(len(e.weights))
	log2 := [...]float64{2: 1, 1.585, 2}
	for len(e.queue.heap) > 0 && e.vertices[e.queue.heap[0]].degree <= width && !meter.Halted() {
		v := e.queue.pop()
		cut := e.eliminate(v, meter)
		bits := 0.0
		for _, u := range cut {
			if u < items {
				// Which option took the item matters too, to that option's other items.
				bits += max(float64(e.weights[u]), log2[min(len(e.matrix.Uses(u)), 4)])
			} else {
				bits++
			}
		}
		branches := 2
		if v < items {
			branches = len(e.matrix.Uses(v))
		}
		e.order = append(e.order, v)
		e.width = max(e.width, len(cut))
		e.work += math.Exp2(bits) * vertexWork * float64(branches) * float64(e.vertices[v].size)
	}
	return len(e.queue.heap) == 0
}

// Dissection returns the ranks so far. The vertices that are left share the highest.
func (e *Eliminator) Dissection() Dissection {
	d := Dissection{Ranks: make([]int32, len(e.vertices)), Width: e.width, Work: e.work}
	for rank, v := range e.order {
		d.Ranks[v] = int32(rank)
	}
	left := e.queue.heap
	for _, v := range left {
		d.Ranks[v] = int32(len(e.order))
	}
	if len(left) > 0 {
		d.Width = max(d.Width, min(len(left), int(e.vertices[left[0]].degree)))
		d.Work = math.Inf(1)
	} else if d.Width <= NarrowWidth {
		d.Order = e.order
		d.Cuts = make([][]int32, len(e.vertices))
		for v := range e.vertices {
			d.Cuts[v] = e.vertices[v].neighbors
		}
	}
	return d
}

type vertex struct {
	neighbors []int32 // some of which may be gone
	degree    int32
	size      int32 // of its tree: itself and all that were merged into it
	height    int32 // of that tree
	seen      int32 // the last round that came across it
	gone      bool
}

// NewEliminator returns an eliminator that has removed nothing yet.
func NewEliminator(m *model.Indexed) *Eliminator {
	items, weights := int32(m.NumItems()), weigh(m)
	n := m.NumItems() + len(m.Kept)
	e := &Eliminator{matrix: m, weights: weights, vertices: make([]vertex, n), queue: newQueue(n), hubPairs: map[[2]int32]bool{}, order: make([]int32, 0, n)}
	all := make([]int32, 0, 2*m.NumEntries())
	for v := range int32(n) {
		start := len(all)
		if v >= items {
			for _, entry := range m.At(v - items) {
				if weights[entry.Item] > 0 {
					all = append(all, entry.Item)
				}
			}
		} else if weights[v] > 0 {
			for _, u := range m.Uses(v) {
				all = append(all, items+u.Place)
			}
		}
		e.vertices[v] = vertex{neighbors: slices.Clip(all[start:]), degree: int32(len(all) - start), size: 1}
		e.enqueue(v)
	}
	return e
}

// enqueue counts every degree up to 2 alike, and then prefers a low tree. A path is
// so halved again and again. Eaten from its ends it would be split one vertex at a
// time, in quadratic time.
func (e *Eliminator) enqueue(v int32) {
	e.queue.set(v, int64(max(2, e.vertices[v].degree))<<32|int64(e.vertices[v].height))
}

// eliminate removes a vertex, joins its neighbors and returns them.
func (e *Eliminator) eliminate(v int32, meter *search.Meter) []int32 {
	gone := &e.vertices[v]
	gone.gone = true
	neighbors := e.present(v)
	// Each pair is looked up in the shorter list, so a hub's is seldom read.
	slices.SortFunc(neighbors, func(a, b int32) int { return cmp.Compare(e.vertices[a].degree, e.vertices[b].degree) })
	for i, a := range neighbors[:max(0, len(neighbors)-1)] {
		if e.areKnownToMeet(a, neighbors[i+1:]) {
			continue
		}
		e.round++
		for _, u := range e.present(a) {
			e.vertices[u].seen = e.round
		}
		for _, b := range neighbors[i+1:] {
			if e.vertices[b].seen != e.round {
				e.join(a, b)
				e.join(b, a)
			}
		}
		meter.Work += 5 * int64(len(e.vertices[a].neighbors))
	}
	for i, a := range neighbors {
		u := &e.vertices[a]
		u.degree--
		u.height = max(u.height, gone.height+1)
		if i == 0 { // it is likely to go first
			u.size += gone.size
		}
		e.enqueue(a)
	}
	meter.Work += 100 + 50*int64(len(neighbors))
	return neighbors
}

// areKnownToMeet reports whether a hub was already joined to all of some vertices, and
// notes that it now will be. Two hubs with many neighbors in common would otherwise
// have a list read for each.
func (e *Eliminator) areKnownToMeet(hub int32, others []int32) bool {
	const leastHub = 4 * MaxWidth
	if len(e.vertices[hub].neighbors) < leastHub {
		return false
	}
	known := len(e.hubPairs)
	for _, other := range others {
		e.hubPairs[[2]int32{min(hub, other), max(hub, other)}] = true
	}
	return len(e.hubPairs) == known
}

// present returns the neighbors of a vertex that are not gone.
func (e *Eliminator) present(v int32) []int32 {
	e.vertices[v].neighbors = slices.DeleteFunc(e.vertices[v].neighbors, func(u int32) bool { return e.vertices[u].gone })
	return e.vertices[v].neighbors
}

func (e *Eliminator) join(a, b int32) {
	e.vertices[a].neighbors = append(e.vertices[a].neighbors, b)
	e.vertices[a].degree++
}
