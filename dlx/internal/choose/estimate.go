package choose

import (
	"context"
	"math"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/dlx/internal/links"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/plan"
	"github.com/qtally/qtally/dlx/internal/search"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

// A Prediction is an estimate, and the algorithm whose time it predicts.
type Prediction struct {
	parallel.Estimate
	Algorithm Algorithm
	Kernel    kernel.Level
}

// Estimate predicts a count without a limit. It tries the count itself, and if that
// is too long it samples what is left. Samples and seed are as in
// [parallel.EstimateOptions].
func Estimate(ctx context.Context, p *model.Problem, opts Options, samples int, seed uint64) (Prediction, error) {
	start, progress := clock.Now(), opts.Progress
	opts.Progress = nil
	opts.trialEnd = thirdOfTheWay(ctx)
	result, o, err := try(ctx, p, opts, trialAllowance(p, samples))
	if err != nil {
		return Prediction{}, err
	}
	if o == nil {
		opts.Progress = progress
		opts.reportEnd()
		return Prediction{parallel.Counted(result.Count, clock.Since(start), result.Threads), result.Algorithm, result.Kernel}, nil
	}
	tried := clock.Since(start).Seconds()

	uncached := opts
	uncached.NoCache = true
	s, err := newSearcher(ctx, o.rest, uncached)
	if err != nil {
		return Prediction{}, err
	}
	e, err := s.newEngine(ctx)
	if err != nil {
		return Prediction{}, err
	}
	nodeSeconds := plan.TimeNode(ctx, e, thirdOfTheWay(ctx))
	estimate, err := s.sample(ctx, parallel.EstimateOptions{Samples: samples, Seed: seed, Threads: opts.Threads, Progress: progress})
	if err != nil {
		return Prediction{}, err
	}
	estimate.Count = estimate.Count.Times(o.known)
	prediction := Prediction{estimate, s.algorithm, s.kernel}
	prediction.timeSearch(nodeSeconds)
	prediction.allowFor(o, tried, opts)
	return prediction, nil
}

// trialAllowance returns the work of trying the count.
func trialAllowance(p *model.Problem, samples int) float64 {
	if samples == 0 {
		return glanceAllowance(p) + mostTrialWork
	}
	return glanceAllowance(p) + min(mostTrialWork, sampleWork*float64(samples))
}

// thirdOfTheWay returns when a step before the samples must end, to leave them time
// before a deadline. It is zero if there is none.
func thirdOfTheWay(ctx context.Context) time.Time {
	deadline, ok := ctx.Deadline()
	if !ok {
		return time.Time{}
	}
	return time.Now().Add(time.Until(deadline) / 3)
}

// sample estimates the count of the searcher's matrix. In place of seconds, the
// estimate has the nodes of the tree for each thread.
func (s *searcher) sample(ctx context.Context, opts parallel.EstimateOptions) (parallel.Estimate, error) {
	shape, newEngine := s.matrix.Shape(), s.newEngine
	if shape.Multiplicities {
		// The branches of an item that needs several options differ widely in size,
		// and only this engine can tell which are worth following.
		newEngine = func(ctx context.Context) (search.Engine, error) { return links.New(ctx, s.matrix, s.opts.Rule, nil) }
		s.each = max(s.each, linksBytes(s.matrix.Problem))
	}
	depth := 1 + shape.Depth*shape.Options/max(1, shape.Entries)
	tours := min(max(leastTours, depth), mostTours, 1+mostSampleNodes/depth)
	threads := s.affordable()
	return parallel.NewJob(parallel.Spec{
		Units: threads, MaxThreads: threads,
		NewSampler: func() parallel.Sampler { return plan.NewSampler(newEngine, tours, shape.Multiplicities) },
	}).Estimate(ctx, opts)
}

// timeSearch turns the sampled nodes into the time of a search without a cache.
func (p *Prediction) timeSearch(nodeSeconds float64) {
	t := &p.Seconds
	if t.High > unevenNodes*t.Mean {
		t.High = math.Inf(1)
	}
	t.Mean *= nodeSeconds
	t.Low *= nodeSeconds / searchError
	t.High *= nodeSeconds * searchError
}

// allowFor corrects the time of a plain search by what else a count would do. Trying
// it took so many seconds.
func (p *Prediction) allowFor(o *outlook, tried float64, opts Options) {
	fits := o.full == nil && o.bytes < float64(opts.memory())
	whole := (o.work + o.forecast) * float64(o.components)
	switch {
	case o.bytes > 0 && fits && o.isBorneOut && o.work*mostProjection > whole:
		left := o.seconds / o.work * (whole - o.work)
		p.Seconds = parallel.Interval{Mean: tried + left, Low: tried/searchError + left*frontierLow, High: (tried + left) * frontierHigh}
		p.Algorithm, p.Kernel = Frontier, kernel.Portable
	case opts.Algorithm == Components:
		p.Seconds = parallel.Interval{Mean: tried, Low: tried / searchError, High: math.Inf(1)}
		p.Algorithm, p.Kernel, p.Threads = Components, kernel.Portable, 1
	case o.algorithm.isStructural() || o.components > 1 || o.saving > notableSaving || isClose(o.nextBest, o.forecast):
		p.TimeIsBound, p.Seconds.Low = true, 0
	}
	if p.Seconds.Exponent == 0 {
		p.Seconds.High = max(p.Seconds.High, tried*searchError) // the samples may have missed what kept the count
	}
	if fits {
		return
	}
	short := o.shortage()
	if !short.isGuess || short.Budget() != "" { // a frontier that no machine could hold is no loss
		opts.warn(short.so("so the time is that of a search"))
	}
}
