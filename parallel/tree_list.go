package parallel

import (
	"context"
	"sync"
)

// A find is a solution or the end of a branch, with that branch's effort so far.
type find[C any] struct {
	path   []C
	effort Effort
	isEnd  bool
}

// list passes the solutions to yield on the calling goroutine, in order.
func (top *treeTop[S, C]) list(ctx context.Context, opts TreeOptions, yield func([]C) bool) (sum Outcome[C], err error) {
	sum.Threads, err = top.threads(opts.Threads)
	if err != nil {
		return sum, err
	}
	const lead = 32 // how many finds of a branch may wait for the caller
	finds := make([]func() chan find[C], len(top.branches))
	for unit := range finds {
		finds[unit] = sync.OnceValue(func() chan find[C] { return make(chan find[C], lead) })
	}

	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	running.Go(func() {
		job := top.job(func(ctx context.Context, w *walker[S, C], unit int) (uint64, error) {
			return w.send(ctx, top.branches[unit].path, finds[unit]())
		})
		if _, err := job.Run(ctx, Options{Threads: sum.Threads, Progress: opts.Progress}); err != nil {
			cancel(err)
		}
	})

	for unit, branch := range top.branches {
		var next find[C]
		for {
			select {
			case next = <-finds[unit]():
			case <-ctx.Done():
			}
			if ctx.Err() != nil {
				return sum, context.Cause(ctx)
			}
			if next.isEnd {
				break
			}
			sum.Count++
			if !yield(next.path) || sum.Count == opts.Limit {
				sum.Effort = sum.Plus(branch.before).Plus(next.effort)
				return sum, nil
			}
		}
		sum.Effort = sum.Plus(next.effort)
	}
	running.Wait() // for the last report of progress
	sum.Effort = sum.Plus(top.effort)
	sum.Exact = true
	return sum, nil
}

// send searches a branch, and sends what it finds.
func (w *walker[S, C]) send(ctx context.Context, path []C, finds chan<- find[C]) (count uint64, err error) {
	offer := func(f find[C]) bool {
		select {
		case finds <- f:
			return true
		case <-ctx.Done():
			return false
		}
	}
	w.yield = func(path []C) bool { return offer(find[C]{path: path, effort: w.outcome.Effort}) }
	outcome, err := w.below(ctx, path, 0)
	if err != nil || !outcome.Exact || !offer(find[C]{effort: outcome.Effort, isEnd: true}) {
		return 0, context.Cause(ctx)
	}
	return outcome.Count, nil
}
