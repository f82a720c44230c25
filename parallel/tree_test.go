package parallel_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/qtally/qtally/parallel"
)

// A dice state is a path, whose hash decides the shape of the tree below it.
type dice []uint64

func (d *dice) roll(salt uint64) uint64 {
	return rand.NewPCG((*d)[len(*d)-1], salt).Uint64()
}

// randomTree has goals and dead ends at every depth, and may be only a root.
func randomTree(seed uint64, depth int) parallel.Tree[*dice, uint64] {
	return parallel.Tree[*dice, uint64]{
		Start: func() *dice { return &dice{seed} },
		Choices: func(d *dice, choices []uint64) []uint64 {
			for i := uint64(0); len(*d) <= depth && i < d.roll(10)%8; i++ {
				choices = append(choices, d.roll(i))
			}
			return choices
		},
		Valid: func(_ *dice, choice uint64) bool { return choice%4 != 0 },
		Apply: func(d *dice, choice uint64) { *d = append(*d, choice) },
		Undo:  func(d *dice, _ uint64) { *d = (*d)[:len(*d)-1] },
		Goal:  func(d *dice) bool { return d.roll(11)%(8<<(seed%3*4)) == 0 },
	}
}

// naiveSearch is the textbook's recursion.
func naiveSearch(tree parallel.Tree[*dice, uint64], limit uint64) (paths [][]uint64, effort parallel.Effort) {
	var search func(d dice) bool
	search = func(d dice) bool {
		if effort.Nodes++; tree.Goal(&d) {
			paths = append(paths, d[1:])
			return uint64(len(paths)) == limit
		}
		for _, choice := range tree.Choices(&d, nil) {
			if effort.Tries++; tree.Valid(&d, choice) {
				if search(append(slices.Clip(d), choice)) {
					return true
				}
				effort.Backtracks++
			}
		}
		return false
	}
	search(*tree.Start())
	return paths, effort
}

func TestTreeIsOneSearchOnAnyThreads(t *testing.T) {
	for seed := range uint64(30) {
		tree := randomTree(seed, 9)
		for _, limit := range []uint64{0, 1, 2, 37, 400} {
			paths, effort := naiveSearch(tree, limit)
			for _, threads := range []int{1, 2, 9} {
				var listEffort parallel.Effort
				opts := parallel.TreeOptions{Threads: threads, Limit: limit, Listed: func(e parallel.Effort, _ int) { listEffort = e }}
				got, err := tree.Count(t.Context(), opts)
				if err != nil || got.Count != uint64(len(paths)) || got.Effort != effort || got.Exact != (limit == 0 || got.Count < limit) ||
					got.Count > 0 && !slices.Equal(got.First, paths[0]) {
					t.Fatalf("seed %d, %+v: %+v, %v; want %d after %+v", seed, opts, got, err, len(paths), effort)
				}
				opts.Limit *= seed % 2 // or else the loop keeps to the limit
				var listed [][]uint64
				for path, err := range tree.All(t.Context(), opts) {
					if listed = append(listed, path); err != nil || opts.Limit == 0 && uint64(len(listed)) == limit {
						break
					}
				}
				if !slices.EqualFunc(listed, paths, slices.Equal) || listEffort != effort {
					t.Fatalf("seed %d, %+v: listed %d after %+v, want %d after %+v", seed, opts, len(listed), listEffort, len(paths), effort)
				}
			}
		}
	}
}

// binaryTree has every path of the given length as a solution.
func binaryTree(depth int) parallel.Tree[*dice, uint64] {
	tree := randomTree(0, depth)
	tree.Choices = func(_ *dice, choices []uint64) []uint64 { return append(choices, 1, 2) }
	tree.Goal = func(d *dice) bool { return len(*d) > depth }
	return tree
}

func TestTreeJob(t *testing.T) {
	job, err := binaryTree(12).Job(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if run, err := job.Run(t.Context(), parallel.Options{}); err != nil || run.Count.Int64() != 1<<12 {
		t.Errorf("counted %v, %v", run.Count, err)
	}
	if e, err := job.Estimate(t.Context(), parallel.EstimateOptions{Samples: 10}); err != nil || math.Abs(e.Count.Mean-1<<12) > 1e-6 {
		t.Errorf("estimated %+v, %v", e, err)
	}
}

func TestTreeErrors(t *testing.T) {
	cause := errors.New("enough")
	for _, threads := range []int{1, 3} {
		ctx, cancel := context.WithCancelCause(t.Context())
		var last error
		for _, last = range binaryTree(60).All(ctx, parallel.TreeOptions{Threads: threads}) {
			cancel(cause)
		}
		cancel(nil)
		if last != cause {
			t.Errorf("a cancelled list on %d threads ended with %v", threads, last)
		}
	}
	if _, err := (parallel.Tree[*dice, uint64]{}).Count(t.Context(), parallel.TreeOptions{}); err == nil {
		t.Error("a tree without functions was counted")
	}
	if _, err := binaryTree(3).First(t.Context(), parallel.TreeOptions{Threads: -1}); err == nil {
		t.Error("-1 threads ran")
	}
	faulty := binaryTree(60)
	faulty.Goal = func(d *dice) bool { return len(*d) > 50 && (*d)[99] == 0 }
	for _, err := range faulty.All(t.Context(), parallel.TreeOptions{Threads: 2}) {
		if err == nil || !strings.Contains(err.Error(), "panicked") {
			t.Errorf("a panic gave %v", err)
		}
	}
}
