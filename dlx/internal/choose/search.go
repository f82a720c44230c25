package choose

import (
	"context"
	"sync/atomic"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/dlx/internal/bitset"
	"github.com/qtally/qtally/dlx/internal/links"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/plan"
	"github.com/qtally/qtally/dlx/internal/search"
	"github.com/qtally/qtally/parallel"
)

// A searcher is a matrix made ready for one of the two search engines, which it makes.
type searcher struct {
	matrix    model.Matrix
	opts      Options
	algorithm Algorithm
	kernel    kernel.Level
	table     *bitset.Table  // for Bitset
	cache     *search.Cache  // may be nil
	budget    *search.Budget // what the table and one engine leave
	each      int64          // the bytes of an engine
	spent     atomic.Int64   // in a race, the work of all its threads together
}

func newSearcher(ctx context.Context, m model.Matrix, opts Options) (_ *searcher, err error) {
	s := &searcher{matrix: m, opts: opts, algorithm: Links, kernel: kernel.Portable, each: linksBytes(m.Problem)}
	shared, shape := baseBytes(m.Problem), m.Shape()
	if opts.Algorithm != Links && bitset.Takes(shape) {
		table, each := bitset.Bytes(shape)
		room := opts.memory() - shared
		if opts.isGlance {
			room = glanceBytes / 2
		}
		if opts.Algorithm == Bitset || bitset.BeatsLinks(shape) && table+each <= room {
			s.algorithm, s.each = Bitset, each
			shared += table
		}
	}
	s.budget, err = opts.budgetAfter(shared + s.each)
	if err != nil {
		return nil, err
	}
	if !opts.NoCache {
		s.cache = search.NewCache(s.budget)
	}
	if s.algorithm == Links {
		return s, nil
	}
	if !shape.Multiplicities {
		s.kernel = opts.Kernel
	}
	s.table, err = bitset.NewTable(ctx, m)
	return s, err
}

// prepare preprocesses a problem, if the options allow, and returns its searcher
// and a first engine.
func prepare(ctx context.Context, p *model.Problem, opts Options) (*searcher, search.Engine, error) {
	m, err := opts.matrix(ctx, p)
	if err != nil {
		return nil, nil, err
	}
	s, err := newSearcher(ctx, m, opts)
	if err != nil {
		return nil, nil, err
	}
	e, err := s.newEngine(ctx)
	return s, e, err
}

func (s *searcher) newEngine(ctx context.Context) (search.Engine, error) {
	if s.algorithm == Bitset {
		return s.table.NewEngine(s.kernel, s.opts.Rule, s.cache), nil
	}
	return links.New(ctx, s.matrix, s.opts.Rule, s.cache)
}

// affordable returns how many threads the memory has room for. They come first, but
// leave the cache a quarter.
func (s *searcher) affordable() int {
	return int(min(int64(s.opts.Threads), 1+s.budget.Left()*3/4/s.each))
}

// takeThreads takes the memory of those threads from the budget.
func (s *searcher) takeThreads() int {
	threads := s.affordable()
	s.budget.Take(int64(threads-1) * s.each)
	return threads
}

// bySearch searches on one thread at first, and then on all.
func bySearch(ctx context.Context, r *runner) (Result, error) {
	return r.search(ctx, r.matrix, r.opts)
}

// bySearchAlong takes over from a frontier that does not fit. Along the same order
// the cache holds the same boundaries, and forgets the cheap ones when it is full.
func bySearchAlong(order []int32) method {
	return func(ctx context.Context, r *runner) (Result, error) {
		opts := r.opts
		opts.Algorithm, opts.Rule = Auto, search.First
		return r.search(ctx, r.matrix.Reordered(order), opts)
	}
}

// search must have the first turn of its race, since it makes the budget.
func (r *runner) search(ctx context.Context, m model.Matrix, opts Options) (Result, error) {
	s, err := newSearcher(ctx, m, opts)
	if err != nil {
		return Result{}, err
	}
	r.searcher, r.budget = s, s.budget
	if s.cache != nil {
		r.addCache(s.cache)
	}
	e, err := s.newEngine(ctx)
	if err != nil {
		return Result{}, err
	}
	pace := r.searchPacer(ctx, s, e)

	isUnwatched := s.affordable() == 1 && opts.Progress == nil
	meter := e.Meter()
	tell := func() { pace(meter.NewWork(), 1, 0) }
	meter.OnPoll = tell
	work := int64(search.Unlimited)
	if !isUnwatched || opts.isFree() {
		work = soloWork
		meter.OnPoll = func() {
			tell()
			if hitsOften(meter) {
				meter.StopAt(min(meter.Work+soloWork, soloRounds*soloWork))
			}
		}
	}
	result, done := s.countAlone(ctx, e, work)
	if done || ctx.Err() != nil {
		return result, context.Cause(ctx)
	}

	meter.OnPoll = tell // of the work of planning
	threads, grain := s.takeThreads(), plan.DefaultGrain()
	if hitsOften(meter) || isUnwatched {
		// A careful plan would be wasted: probes know nothing of the cache, and one
		// thread needs units only to tell the race how far it is.
		grain.Units, grain.Even = min(grain.Units, unitsPerThread*threads), true
	}
	units, err := plan.New(ctx, e, grain)
	if err != nil {
		return Result{}, err
	}
	tally, err := units.Count(ctx, plan.Options{
		NewEngine: s.newEngine, Threads: threads, Limit: opts.Limit,
		OnWork: func(work int64, p parallel.Progress) {
			r.noteProgress(p)
			pace(work, threads, p.Done)
		},
	})
	if err != nil {
		return Result{}, err
	}
	return s.result(tally), nil
}

// searchPacer predicts a search, and returns how any of some threads tells the race
// of its work, and of the share that is done.
func (r *runner) searchPacer(ctx context.Context, s *searcher, e search.Engine) func(work int64, threads int, done float64) {
	predicted := plan.Predict(ctx, e, s.opts.Limit, briefWork(s.matrix.Problem))
	all := float64(s.affordable())
	if r.lost != nil {
		predicted = max(predicted, r.lost.searchWork) // a fixed order makes no tree smaller
	}
	r.predict(predicted)
	// The others have their first turn before the search starts.
	r.pace(float64(e.Meter().NewWork()), standing{algorithm: s.algorithm, forecast: s.opts.searchForecast(predicted/all, 0, 0), next: turnWork})
	return func(work int64, threads int, done float64) {
		forecast := s.opts.searchForecast(predicted/all, float64(s.spent.Add(work))/all, min(done, 1))
		r.pace(float64(work)/float64(threads), standing{algorithm: s.algorithm, forecast: forecast})
	}
}

func hitsOften(m *search.Meter) bool { return m.Hits*nodesPerHit > m.Nodes }

// countAlone searches from the root for so much work, and reports whether that was enough.
func (s *searcher) countAlone(ctx context.Context, e search.Engine, work int64) (_ Result, done bool) {
	m := e.Meter()
	m.Start(ctx, work, s.opts.Limit)
	count := e.Count(nil)
	if ctx.Err() != nil || m.Stopped() && !m.AtLimit() {
		return Result{}, false
	}
	return s.result(m.Tally(count)), true
}

func (s *searcher) result(tally search.Tally) Result {
	result := s.opts.result(s.algorithm, tally)
	result.Kernel = s.kernel
	return result
}
