package dlx

import (
	"context"
	"errors"
	"math/big"
	"sync"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/parallel"
)

// A Result is a count, and how it was made.
type Result struct {
	Count *big.Int
	Exact bool // false if Count reached the limit, so that there may be more

	Nodes     uint64 // how many options the search tried
	CacheHits uint64 // how many subproblems it did not have to count again
	Removed   int    // how many options preprocessing removed

	// What really ran; never Auto.
	Algorithm Algorithm
	Kernel    kernel.Level
	Threads   int
}

// Count returns the number of solutions. If ctx is done first, it returns no
// count and the error is [context.Cause] of ctx.
//
// An easy problem is counted on the calling goroutine, with no preprocessing
// or cache; for [Auto], by [Links].
func Count(ctx context.Context, p *Problem, opts Options) (Result, error) {
	opts, err := opts.resolve(p)
	if err != nil {
		return Result{}, err
	}
	s, e, err := prepare(ctx, p, opts.brief())
	if err != nil {
		return Result{}, err
	}
	if result, done, err := s.countAlone(ctx, e, briefWork(p), opts); done || err != nil {
		return result, err
	}
	if s, e, err = prepare(ctx, p, opts); err != nil {
		return Result{}, err
	}
	work := int64(soloWork)
	if s.threads == 1 && opts.Progress == nil {
		work = unlimited
	}
	if result, done, err := s.countAlone(ctx, e, work, opts); done || err != nil {
		return result, err
	}
	units, err := newPlan(ctx, e, defaultGrain())
	if err != nil {
		return Result{}, err
	}
	return s.countUnits(ctx, units, opts)
}

// brief returns the options of the first search, which prepares as little as it can.
func (o Options) brief() Options {
	o.NoCache, o.NoPreprocess, o.Threads = true, true, 1
	if o.Algorithm == Auto {
		o.Algorithm = Links
	}
	return o
}

// briefWork is the length of the first search: about a millisecond, and enough
// to place every option a few times.
func briefWork(p *Problem) int64 { return 1<<20 + 128*int64(len(p.entries)) }

const (
	// soloWork is how long to search before paying for a plan.
	soloWork = 1 << 22

	// While one node in hitShare is a hit, the search goes on for up to
	// soloRounds as long: the end may be near, and the cache keeps the work.
	hitShare, soloRounds = 16, 32
)

// countAlone searches from the root for so much work, and reports whether that
// was enough.
func (s *solver) countAlone(ctx context.Context, e engine, work int64, opts Options) (_ Result, done bool, _ error) {
	m := e.meter()
	m.start(ctx, work, opts.Limit)
	m.onPoll = func() {
		if work == soloWork && m.hits*hitShare > m.nodes {
			m.deadline = min(m.work+soloWork, soloRounds*soloWork)
		}
	}
	count := e.count()
	m.onPoll = nil
	if ctx.Err() != nil || m.stopped && !m.atLimit() {
		return Result{}, false, context.Cause(ctx)
	}
	if opts.Progress != nil {
		opts.Progress(parallel.Progress{Done: 1, UnitsDone: 1, Units: 1})
	}
	result := s.result(count.big(), m.atLimit(), opts.Limit)
	result.Nodes, result.CacheHits, result.Threads = m.nodes, m.hits, 1
	return result, true, nil
}

func (s *solver) result(count *big.Int, atLimit bool, limit uint64) Result {
	if atLimit {
		count = new(big.Int).SetUint64(limit)
	}
	return Result{
		Count: count, Exact: !atLimit, Removed: s.matrix.NumOptions() - len(s.matrix.kept),
		Algorithm: s.algorithm, Kernel: s.kernel,
	}
}

var errAtLimit = errors.New("the limit is reached")

// countUnits counts the units of a plan on all threads.
func (s *solver) countUnits(ctx context.Context, p *plan, opts Options) (Result, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	c := &census{solver: s, plan: p, limit: opts.Limit, cancel: cancel}
	run, err := c.job().Run(ctx, parallel.Options{Threads: s.threads, Progress: opts.Progress})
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
	return func(ctx context.Context, unit, _ int) (*big.Int, error) {
		if at.engine == nil {
			e, err := c.solver.newEngine(ctx)
			if err != nil {
				return nil, err
			}
			at.engine = e
			if c.limit != 0 {
				e.meter().onPoll = func() { c.collect(e.meter()) }
			}
		}
		m := at.engine.meter()
		m.start(ctx, unlimited, c.limit)
		var count tally
		if at.seek(c.plan.units[unit].stem) {
			count = at.engine.count()
		}
		c.collect(m)
		return count.big(), ctx.Err()
	}
}

// collect takes over a meter's figures, and ends the count at its limit.
func (c *census) collect(m *meter) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.nodes, c.hits, c.found = c.nodes+m.nodes, c.hits+m.hits, saturatingAdd(c.found, m.found)
	m.nodes, m.hits, m.found = 0, 0, 0
	if c.limit != 0 && c.found >= c.limit {
		c.cancel(errAtLimit)
	}
}
