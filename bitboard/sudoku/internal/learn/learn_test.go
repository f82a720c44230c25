package learn

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/qtally/qtally/parallel"
)

// matchedEdges tries every perfect matching, and returns the edges in any.
func matchedEdges(edges []uint64) (used []uint64, found bool) {
	used = make([]uint64, len(edges))
	var extend func(left int, taken uint64) bool
	extend = func(left int, taken uint64) (found bool) {
		if left == len(edges) {
			return true
		}
		for rest := edges[left] &^ taken; rest != 0; rest &= rest - 1 {
			if edge := rest & -rest; extend(left+1, taken|edge) {
				used[left] |= edge
				found = true
			}
		}
		return found
	}
	return used, extend(0, 0)
}

func TestKeepMatchableOnEverySmallGraph(t *testing.T) {
	for graph := range uint64(1 << 16) {
		edges := []uint64{graph & 15, graph >> 4 & 15, graph >> 8 & 15, graph >> 12}
		want, matchable := matchedEdges(edges)
		if got := keepMatchable(edges); got != matchable || got && !slices.Equal(edges, want) {
			t.Fatalf("graph %04x: got %v and %x, want %v and %x", graph, got, edges, matchable, want)
		}
	}
}

// A whole search and its pieces learn, forget and flip quite differently.
func TestPiecesAddUpToTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var whole Solver
	var mostConflicts int
	for range 12 {
		allowed := make([]uint64, 81)
		for cell := range allowed {
			allowed[cell] = random.Uint64() & 511
			allowed[cell] |= 1 << ((cell/9%3*3 + cell/27 + cell) % 9)
		}
		var want uint64
		if err := whole.Search(t.Context(), 3, 3, allowed, func([]uint8) bool { want++; return true }); err != nil {
			t.Fatal(err)
		}
		mostConflicts = max(mostConflicts, whole.conflicts)
		job, err := NewJob(t.Context(), 3, 3, allowed, new(atomic.Uint64))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := job.Run(t.Context(), parallel.Options{}); err != nil || want == 0 || got.Count.Uint64() != want {
			t.Fatalf("%x: the pieces have %v solutions (%v), and the whole %d", allowed, got.Count, err, want)
		}
		if mostConflicts > 2*forgetInterval {
			return
		}
	}
	t.Errorf("%d conflicts are too few to test forgetting", mostConflicts)
}

func TestLuby(t *testing.T) {
	for i, want := range []int{1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1} {
		if got := luby(i + 1); got != want {
			t.Errorf("term %d is %d, want %d", i+1, got, want)
		}
	}
}
