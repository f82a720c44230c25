package parallel

// A tree is split by searching only its top, and noting a branch wherever that
// search is cut off. Threads search the branches in any order, but their
// results are added up in the order of the tree, each after the effort that the
// top took to get there. The sum so far is thus always a moment of the
// one-thread search, and whatever was done beyond the stopping point is dropped.

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"sync"
)

// The top is deepened until it has enoughBranches, unless that takes it past
// maxBranches. Neither depends on the threads, so a job's units never do.
const (
	enoughBranches = 1 << 9
	maxBranches    = 1 << 16
)

// A treeTop is the top levels of a tree.
type treeTop[S, C any] struct {
	tree     *Tree[S, C]
	branches []branch[C]
	effort   Effort // of the whole top, without the branches
}

type branch[C any] struct {
	path   []C
	before Effort // of the top, up to here
}

func (t *Tree[S, C]) split(ctx context.Context) (*treeTop[S, C], error) {
	top := &treeTop[S, C]{tree: t, branches: []branch[C]{{}}}
	w := t.newWalker()
	// Growing steps keep a long run of forced choices from taking quadratic time.
	for goesOn := true; goesOn && len(top.branches) < enoughBranches; {
		var branches []branch[C]
		goesOn = false
		w.cutDepth += 1 + w.cutDepth/8
		w.cut = func() bool {
			branches = append(branches, branch[C]{slices.Clone(w.path), w.outcome.Effort})
			goesOn = goesOn || len(w.path) == w.cutDepth
			return len(branches) <= maxBranches
		}
		outcome, err := w.below(ctx, nil, 0)
		if err != nil || !outcome.Exact {
			return top, err
		}
		top.branches, top.effort = branches, outcome.Effort
	}
	return top, nil
}

// job has a unit for each branch, which search counts with its thread's walker.
func (top *treeTop[S, C]) job(search func(ctx context.Context, w *walker[S, C], unit int) (uint64, error)) *Job {
	return NewJob(Spec{
		Units:      len(top.branches),
		NewSampler: func() Sampler { return top.tree.newWalker().sample },
		NewWorker: func() Worker {
			w, total := top.tree.newWalker(), new(big.Int)
			return func(ctx context.Context, unit, _ int) (*big.Int, error) {
				count, err := search(ctx, w, unit)
				return total.SetUint64(count), err
			}
		},
	})
}

// threads returns how many run when the caller asks for wanted.
func (top *treeTop[S, C]) threads(wanted int) (int, error) { return top.job(nil).threads(wanted) }

// add extends an outcome by that of the next branch.
func (o *Outcome[C]) add(next Outcome[C]) {
	if o.Count == 0 {
		o.First = next.First
	}
	o.Count += next.Count
	o.Effort = o.Plus(next.Effort)
}

var errAtLimit = errors.New("the limit is reached")

func (top *treeTop[S, C]) count(ctx context.Context, opts TreeOptions) (Outcome[C], error) {
	var (
		mu       sync.Mutex
		finished = make([]*Outcome[C], len(top.branches))
		sum      Outcome[C] // of the branches before next
		next     int
	)
	threads, err := top.threads(opts.Threads)
	if err != nil {
		return Outcome[C]{}, err
	}
	_, err = top.job(func(ctx context.Context, w *walker[S, C], unit int) (uint64, error) {
		outcome, err := w.below(ctx, top.branches[unit].path, opts.Limit)
		if err != nil {
			return 0, err
		}
		mu.Lock()
		defer mu.Unlock()
		finished[unit] = &outcome
		for ; next < len(finished) && finished[next] != nil; next++ {
			if opts.Limit != 0 && finished[next].Count >= opts.Limit-sum.Count {
				return 0, errAtLimit
			}
			sum.add(*finished[next])
		}
		return outcome.Count, nil
	}).Run(ctx, Options{Threads: threads, Progress: opts.Progress})
	sum.Threads = threads
	if err == nil {
		sum.Effort = sum.Plus(top.effort)
		sum.Exact = true
		return sum, nil
	}
	if err != errAtLimit {
		return Outcome[C]{}, err
	}
	last := *finished[next]
	if sum.Count != 0 {
		// The last branch could not know how few solutions were still wanted.
		last, err = top.tree.newWalker().below(ctx, top.branches[next].path, opts.Limit-sum.Count)
		if err != nil {
			return Outcome[C]{}, err
		}
	}
	sum.add(last)
	sum.Effort = sum.Plus(top.branches[next].before)
	return sum, nil
}
