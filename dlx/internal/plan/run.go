package plan

import (
	"context"
	"errors"
	"math"
	"math/big"
	"sync"

	"github.com/qtally/qtally/dlx/internal/search"
	"github.com/qtally/qtally/parallel"
)

// A NewEngine makes an engine for one thread.
type NewEngine func(context.Context) (search.Engine, error)

// Options adjust the count of a plan.
type Options struct {
	NewEngine NewEngine
	Threads   int
	Limit     uint64 // zero for none

	// OnWork, if not nil, is told the work that a thread has done since its last call,
	// and how far the count is. That includes the units under way, since one can take
	// hours. All threads call it, about every millisecond.
	OnWork func(work int64, p parallel.Progress)
}

var errAtLimit = errors.New("the limit is reached")

// Count counts the units on all threads, as far as the limit.
func (p *Plan) Count(ctx context.Context, opts Options) (search.Tally, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	r := &run{plan: p, opts: opts, cancel: cancel, tally: search.Tally{Nodes: p.nodes()}}
	for _, u := range p.units {
		r.total += u.weight
	}
	sum, err := parallel.NewJob(r.spec()).Run(ctx, parallel.Options{Threads: opts.Threads})
	if errors.Is(err, errAtLimit) {
		sum.Count, err = new(big.Int).SetUint64(opts.Limit), nil
	}
	r.tally.Count = sum.Count
	return r.tally, err
}

// Spec returns the units as a job for at most so many threads.
func (p *Plan) Spec(newEngine NewEngine, threads int) parallel.Spec {
	return (&run{plan: p, opts: Options{NewEngine: newEngine, Threads: threads}}).spec()
}

// A run is what the threads of a count have in common.
type run struct {
	plan   *Plan
	opts   Options
	cancel context.CancelCauseFunc
	total  float64 // of the weights

	mutex     sync.Mutex
	tally     search.Tally
	found     uint64 // solutions, if there is a limit; it saturates
	unitsDone int
	done      float64 // the weight that is done, also of the units being counted
}

func (r *run) spec() parallel.Spec {
	return parallel.Spec{
		Units:      len(r.plan.units),
		Weight:     func(unit int) float64 { return r.plan.units[unit].weight },
		MaxThreads: r.opts.Threads,
		NewWorker:  r.newWorker,
	}
}

func (r *run) newWorker() parallel.Worker {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.tally.Threads++
	at := cursor{plan: r.plan}
	var current unitProgress
	return func(ctx context.Context, unit, _ int) (*big.Int, error) {
		if at.engine == nil {
			e, err := r.opts.NewEngine(ctx)
			if err != nil {
				return nil, err
			}
			at.engine = e
			e.Meter().OnPoll = func() { r.poll(e.Meter(), &current) }
		}
		current = unitProgress{weight: r.plan.units[unit].weight}
		m := at.engine.Meter()
		m.Start(ctx, search.Unlimited, r.opts.Limit)
		var count search.Count
		if at.seek(r.plan.units[unit].stem) {
			count = at.engine.Count(nil)
		}
		current.isOver = true
		m.OnPoll()
		return count.Big(), ctx.Err()
	}
}

// A unitProgress is how far a thread has come with its unit.
type unitProgress struct {
	weight float64 // the nodes expected
	done   float64 // the nodes so far, up to that
	isOver bool
}

func (r *run) poll(m *search.Meter, u *unitProgress) {
	progress := r.collect(m, u)
	if r.opts.OnWork != nil {
		r.opts.OnWork(m.NewWork(), progress)
	}
}

// collect takes over a meter's figures, and ends the count at its limit.
func (r *run) collect(m *search.Meter, u *unitProgress) parallel.Progress {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	nodes, hits, found := m.Drain()
	done := min(u.done+float64(nodes), u.weight)
	if u.isOver {
		done = u.weight
		r.unitsDone++
	}
	r.done = r.done + done - u.done
	u.done = done
	r.tally.Nodes += nodes
	r.tally.CacheHits += hits
	r.found += min(found, math.MaxUint64-r.found)
	if r.opts.Limit != 0 && r.found >= r.opts.Limit {
		r.cancel(errAtLimit)
	}
	return parallel.Progress{Done: r.done / r.total, UnitsDone: r.unitsDone, Units: len(r.plan.units)}
}
