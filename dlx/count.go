package dlx

import (
	"context"
	"math/big"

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
	if result, done, err := countBriefly(ctx, p, opts); done || err != nil {
		return result, err
	}
	if opts.NoPreprocess {
		return countMatrix(ctx, wholeMatrix(p), opts)
	}
	m, err := preprocess(ctx, wholeMatrix(p))
	if err != nil {
		return Result{}, err
	}
	return countByParts(ctx, m, opts)
}

// countBriefly reports whether the problem is easy, and if so counts it.
func countBriefly(ctx context.Context, p *Problem, opts Options) (_ Result, done bool, _ error) {
	s, e, err := prepare(ctx, p, opts.brief())
	if err != nil {
		return Result{}, false, err
	}
	return s.countAlone(ctx, e, briefWork(p), opts)
}

// countMatrix searches alone at first, and then on all threads.
func countMatrix(ctx context.Context, m matrix, opts Options) (Result, error) {
	s, err := newSolver(ctx, m, opts)
	if err != nil {
		return Result{}, err
	}
	e, err := s.newEngine(ctx)
	if err != nil {
		return Result{}, err
	}
	work := int64(soloWork)
	if s.threads == 1 && opts.Progress == nil {
		work = unlimited
	}
	if result, done, err := s.countAlone(ctx, e, work, opts); done || err != nil {
		return result, err
	}
	g := defaultGrain()
	if e.meter().hitsOften() {
		// Probes know nothing of the cache, so a careful plan would be wasted.
		g.shares, g.even = min(g.shares, sharesPerThread*s.threads), true
	}
	units, err := newPlan(ctx, e, g)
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

// briefWork is the length of the first search: a few milliseconds, and enough
// to place every option a few times.
func briefWork(p *Problem) int64 { return max(1<<20, 128*int64(len(p.entries))) }

const (
	// soloWork is how long to search before paying for a plan.
	soloWork = 1 << 21

	// While one node in hitShare is a hit, the search goes on for up to
	// soloRounds as long: the end may be near, and the cache keeps the work.
	hitShare, soloRounds = 16, 64

	// sharesPerThread is the grain of the plan after such a search.
	sharesPerThread = 128
)

func (m *meter) hitsOften() bool { return m.hits*hitShare > m.nodes }

// countAlone searches from the root for so much work, and reports whether that
// was enough.
func (s *solver) countAlone(ctx context.Context, e engine, work int64, opts Options) (_ Result, done bool, _ error) {
	m := e.meter()
	m.start(ctx, work, opts.Limit)
	m.onPoll = func() {
		if work == soloWork && m.hitsOften() {
			m.deadline = min(m.work+soloWork, soloRounds*soloWork)
		}
	}
	count := e.count()
	m.onPoll = nil
	if ctx.Err() != nil || m.stopped && !m.atLimit() {
		return Result{}, false, context.Cause(ctx)
	}
	opts.reportEnd()
	result := s.result(count.big(), m.atLimit(), opts.Limit)
	result.Nodes, result.CacheHits, result.Threads = m.nodes, m.hits, 1
	return result, true, nil
}

// reportEnd gives the last progress report of a count that had no units.
func (o Options) reportEnd() {
	if o.Progress != nil {
		o.Progress(parallel.Progress{Done: 1, UnitsDone: 1, Units: 1})
	}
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
