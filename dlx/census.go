package dlx

import (
	"context"
	"errors"
	"math/big"
	"sync"

	"github.com/qtally/qtally/parallel"
)

var errAtLimit = errors.New("the limit is reached")

// countUnits counts the units of a plan on all threads.
func (s *solver) countUnits(ctx context.Context, p *plan, opts Options) (Result, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	c := &census{solver: s, plan: p, limit: opts.Limit, cancel: cancel}
	run, err := c.job().Run(ctx, parallel.Options{Threads: s.threads, Progress: c.refine(opts.Progress)})
	atLimit := errors.Is(err, errAtLimit)
	if err != nil && !atLimit {
		return Result{}, err
	}
	result := s.result(run.Count, atLimit, opts.Limit)
	result.Nodes, result.CacheHits, result.Threads = p.nodes()+c.nodes, c.hits, c.threads
	return result, nil
}

// A census is what the threads of a count have in common.
type census struct {
	solver *solver
	plan   *plan
	limit  uint64
	cancel context.CancelCauseFunc

	mutex              sync.Mutex
	threads            int
	nodes, hits, found uint64
	underway           float64 // the weight that is done of the units being counted
}

func (c *census) job() *parallel.Job {
	return parallel.NewJob(parallel.Spec{
		Units:      len(c.plan.units),
		Weight:     func(unit int) float64 { return c.plan.units[unit].weight },
		MaxThreads: c.solver.threads,
		NewWorker:  c.newWorker,
	})
}

func (c *census) newWorker() parallel.Worker {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.threads++
	at := cursor{plan: c.plan}
	var current stint
	return func(ctx context.Context, unit, _ int) (*big.Int, error) {
		if at.engine == nil {
			e, err := c.solver.newEngine(ctx)
			if err != nil {
				return nil, err
			}
			at.engine = e
			e.meter().onPoll = func() { c.collect(e.meter(), &current) }
		}
		current = stint{weight: c.plan.units[unit].weight}
		m := at.engine.meter()
		m.start(ctx, unlimited, c.limit)
		var count tally
		if at.seek(c.plan.units[unit].stem) {
			count = at.engine.count()
		}
		current.weight = 0 // from here on the job counts it as done
		c.collect(m, &current)
		return count.big(), ctx.Err()
	}
}

// A stint is a thread's time on one unit.
type stint struct {
	weight float64 // the nodes expected
	done   float64 // the nodes so far, up to that
}

// collect takes over a meter's figures, and ends the count at its limit.
func (c *census) collect(m *meter, s *stint) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	done := min(s.done+float64(m.nodes), s.weight)
	c.underway, s.done = c.underway+done-s.done, done
	c.nodes, c.hits, c.found = c.nodes+m.nodes, c.hits+m.hits, saturatingAdd(c.found, m.found)
	m.nodes, m.hits, m.found = 0, 0, 0
	if c.limit != 0 && c.found >= c.limit {
		c.cancel(errAtLimit)
	}
}

// refine adds the units under way to each report, since one can take hours.
func (c *census) refine(report func(parallel.Progress)) func(parallel.Progress) {
	if report == nil {
		return nil
	}
	var total, shown float64
	for _, u := range c.plan.units {
		total += u.weight
	}
	return func(p parallel.Progress) {
		const almostDone = 0.999
		if p.Done < almostDone {
			c.mutex.Lock()
			p.Done = min(p.Done+c.underway/total, almostDone)
			c.mutex.Unlock()
		}
		shown = max(shown, p.Done)
		p.Done = shown
		report(p)
	}
}
