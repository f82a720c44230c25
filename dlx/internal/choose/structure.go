package choose

import (
	"context"
	"errors"
	"math"
	"runtime"

	"github.com/qtally/qtally/dlx/internal/decompose"
	"github.com/qtally/qtally/dlx/internal/frontier"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/order"
	"github.com/qtally/qtally/dlx/internal/search"
	"github.com/qtally/qtally/parallel"
)

// byFrontier looks for a narrow order, and counts along it.
func byFrontier(ctx context.Context, r *runner) (Result, error) {
	release, err := r.reserve(order.FinderBytes(r.matrix.Problem))
	if err != nil {
		return Result{}, err
	}
	defer release()
	m, err := r.matrix.WithIndex(ctx)
	if err != nil {
		return Result{}, err
	}
	best := r.findOrder(ctx, m)

	threads, memory := float64(r.opts.Threads), float64(r.opts.memory())
	told := 0.0 // the work that the race knows of
	tally, err := frontier.Count(ctx, m, best, frontier.Options{
		Threads: r.opts.Threads, Budget: r.budget, MakeRoom: r.makeRoom, Saturate: r.opts.Limit != 0,
		BeforeLevel: func(s *frontier.Status) {
			// One level can be a thousand times the last, so it must be earned first.
			active := float64(s.Threads)
			now := standing{algorithm: Frontier, forecast: s.Left() / threads, next: s.Next / active, bytes: s.Bytes()}
			if now.bytes > memory && !r.opts.isGlance {
				now.forecast = crampedForecast(now.forecast, r.searchForecast())
			}
			r.noteProgress(parallel.Progress{Done: s.Work / (s.Work + s.Left()), UnitsDone: s.Level, Units: s.Levels})
			r.pace((s.Work-told)/active, now)
			told = s.Work
		},
	})
	full, isFull := errors.AsType[*frontier.FullError](err)
	if isFull {
		runtime.GC() // or the others would fill as much again before the collector ran
		return Result{}, &shortage{bytes: full.Bytes + float64(order.FinderBytes(r.matrix.Problem)), isFrontier: true, order: best.Items}
	}
	if err != nil {
		return Result{}, err
	}
	return r.opts.result(Frontier, tally), nil
}

// findOrder looks for a narrow order of the items, for as long as that may pay.
func (r *runner) findOrder(ctx context.Context, m *model.Indexed) order.Order {
	finder := order.NewFinder(m)
	pass := passWork(m.Problem)
	meter := r.newMeter(ctx, Frontier, func(spent float64) float64 {
		r.predict(finder.Best().Work)
		return orderForecast(finder.Best().Work/float64(r.opts.Threads), spent, pass)
	})
	meter.Work += int64(pass / 2)
	meter.OnPoll()
	for tries := 0; triesAnotherOrder(tries, float64(meter.Work), r.searchForecast(), r.allowance) && finder.Improve(meter); tries++ {
		meter.OnPoll()
	}
	return finder.Best()
}

// byComponents looks for small cuts, and counts what they cut off.
func byComponents(ctx context.Context, r *runner) (Result, error) {
	pass := passWork(r.matrix.Problem)
	r.pace(0, standing{algorithm: Components, forecast: foldPasses * pass, next: pass})
	release, err := r.reserve(order.EliminatorBytes(r.matrix.Problem))
	if err != nil {
		return Result{}, err
	}
	defer release()
	m, err := r.matrix.WithIndex(ctx)
	if err != nil {
		return Result{}, err
	}
	ranks := r.dissect(ctx, m)
	if math.IsInf(ranks.Work, 1) && r.opts.Algorithm != Components {
		return Result{}, errNoChance
	}

	var tally search.Tally
	freed := order.EliminatorBytes(r.matrix.Problem) / 2 // all but the dissection
	fold := decompose.NewFold(m, ranks)
	if fold != nil && !r.opts.NoCache && r.budget.Claim(max(0, fold.Bytes-freed), r.makeRoom) {
		r.predict(fold.Work)
		meter := r.newMeter(ctx, Components, func(spent float64) float64 { return max(fold.Work-spent, spent/4) })
		tally = meter.Tally(fold.Count(r.opts.Limit, meter))
		tally.States = uint64(len(ranks.Order))
	} else {
		if _, err := r.reserve(decompose.Bytes(r.matrix.Problem)); err != nil {
			return Result{}, err
		}
		r.predict(ranks.Work)
		tally = r.searchComponents(ctx, m, ranks)
	}
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	}
	tally.Width = ranks.Width
	return r.opts.result(Components, tally), nil
}

// dissect ranks the items and options. While the cuts are narrow, that and the count
// take a few passes.
func (r *runner) dissect(ctx context.Context, m *model.Indexed) order.Dissection {
	eliminator := order.NewEliminator(m)
	pass := passWork(m.Problem)
	isNarrow := true
	meter := r.newMeter(ctx, Components, func(spent float64) float64 {
		if isNarrow && spent < foldPasses*pass {
			return foldPasses*pass - spent/2
		}
		return analysisForecast(math.Inf(1), spent, pass)
	})
	meter.Work += int64(pass)
	isNarrow = eliminator.Advance(order.NarrowWidth, meter)
	meter.OnPoll()
	eliminator.Advance(order.MaxWidth, meter)
	return eliminator.Dissection()
}

func (r *runner) searchComponents(ctx context.Context, m *model.Indexed, ranks order.Dissection) search.Tally {
	var cache *search.Cache
	if !r.opts.NoCache {
		cache = search.NewCache(r.budget)
		r.addCache(cache)
	}
	counter := decompose.New(m, ranks, cache, r.opts.Limit)
	meter := r.newMeter(ctx, Components, func(spent float64) float64 {
		const thousandths = 1000 // stand in for units
		r.noteProgress(parallel.Progress{Done: counter.Done(), UnitsDone: int(counter.Done() * thousandths), Units: thousandths})
		return componentsForecast(ranks.Work, spent, cache != nil && cache.IsFull())
	})
	meter.OnPoll()
	tally := meter.Tally(counter.Count(meter))
	tally.States = counter.States()
	return tally
}

// reserve takes the memory that a structural method needs to start. In a race without
// a search, it makes the budget.
func (r *runner) reserve(bytes int64) (release func(), err error) {
	bytes = max(0, bytes-smallAnalysisBytes)
	if r.budget == nil {
		r.budget, err = r.opts.budgetAfter(baseBytes(r.matrix.Problem) + bytes)
		return func() {}, err
	}
	if !r.budget.Claim(bytes, r.makeRoom) {
		p := r.matrix.Problem
		return nil, &shortage{bytes: 1.25 * float64(order.FinderBytes(p)+componentsBytes(p))}
	}
	return func() { r.budget.Give(bytes) }, nil
}

// newMeter returns a meter that keeps the pace of the race, on one thread.
func (r *runner) newMeter(ctx context.Context, algorithm Algorithm, forecast func(spent float64) float64) *search.Meter {
	meter := new(search.Meter)
	meter.Start(ctx, search.Unlimited, 0)
	meter.OnPoll = func() {
		r.pace(float64(meter.NewWork()), standing{algorithm: algorithm, forecast: forecast(float64(meter.Work))})
	}
	return meter
}
