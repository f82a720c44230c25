package choose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/search"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

// A method counts the matrix of a runner's race. It calls [runner.pace] about every
// millisecond, and returns soon after ctx is done.
type method func(ctx context.Context, r *runner) (Result, error)

// A race shares the time among some methods, until one has the count. Each has a
// goroutine, but only one of those runs at a time.
type race struct {
	matrix    model.Matrix
	opts      Options
	allowance float64   // the work after which the race is cut short; may be infinite
	lost      *shortage // why a promising method is missing, or nil

	budget   *search.Budget
	searcher *searcher // nil if no search has started
	stop     context.CancelFunc
	start    time.Time

	mutex    sync.Mutex // for the rest, and for the runners' fields
	newTurn  sync.Cond
	runners  []*runner // that are still in the race
	caches   []*search.Cache
	current  *runner // whose turn it is; nil once the race is over
	work     float64 // of all runners
	turnEnd  float64 // the work at which the turn ends
	lostWork float64 // the work when a method was lost
	result   Result
	err      error
}

// A runner is a method in a race.
type runner struct {
	*race
	standing
	spent    float64
	progress parallel.Progress
	shown    float64 // the largest share that was reported

	// predicted is the work of the whole count by the analysis alone. For a structural
	// method that is seldom too little, as a forecast can be.
	predicted float64
}

// A standing is what a method tells its race about the work to come.
type standing struct {
	algorithm Algorithm
	forecast  float64
	next      float64 // the work before it can pause again, if that is notable
	bytes     float64 // that a frontier expects to need
}

// errNoChance is how a method leaves a race that it cannot win.
var errNoChance = errors.New("the method has no chance")

// run returns the count of the first method to finish. It fails with an [outlook] if
// the allowance is too small, and with a [shortage] if the race is not worth going on
// with in this memory.
func (r *race) run(ctx context.Context, methods []method) (Result, error) {
	raceCtx, stop := context.WithCancel(ctx)
	defer stop()
	r.stop = stop
	r.start = time.Now()
	r.newTurn.L = &r.mutex
	for range methods {
		r.runners = append(r.runners, &runner{race: r, predicted: math.Inf(1)})
	}
	r.current, r.turnEnd = r.runners[0], turnWork
	var all sync.WaitGroup
	for i, runner := range slices.Clone(r.runners) {
		all.Go(func() { runner.finish(runner.take(raceCtx, methods[i])) })
	}
	if r.opts.Progress != nil {
		stopReports := clock.Every(reportInterval, r.reportProgress)
		defer stopReports()
	}
	all.Wait()
	if r.err != nil && ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	}
	return r.result, r.err
}

// take runs a method from the runner's first turn on.
func (r *runner) take(ctx context.Context, count method) (_ Result, err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			err = fmt.Errorf("internal error: a method panicked: %v", cause)
		}
	}()
	r.pace(0, standing{})
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	return count(ctx, r)
}

// pace records some more work, and returns when it is the runner's turn or the race
// is over. All threads of a method call it.
func (r *runner) pace(work float64, s standing) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.standing = s
	r.spent += work
	r.work += work
	if r.current == r && r.work+s.next >= r.turnEnd {
		r.startTurn()
	}
	for r.current != r && r.current != nil {
		r.newTurn.Wait()
	}
}

// startTurn gives the turn to the runner that is furthest behind its share, or ends
// the race.
func (r *race) startTurn() {
	favorite := r.favorite()
	next, least := favorite, math.Inf(1)
	for _, runner := range r.runners {
		had := (runner.spent + runner.next) / r.opts.share(runner.standing, favorite.forecast)
		if had < least {
			next, least = runner, had
		}
	}
	isLate := !r.opts.trialEnd.IsZero() && time.Now().After(r.opts.trialEnd)
	switch {
	case isLate || isCutShort(r.allowance, r.work+next.next, favorite.forecast):
		r.end(Result{}, r.outlook())
	case r.lost != nil && math.IsInf(r.allowance, 1) && r.opts.isHopeless(favorite.forecast, r.work-r.lostWork):
		r.end(Result{}, r.lost.so("and a search would take over a year"))
	case next != r.current:
		r.current = next
		r.newTurn.Broadcast()
	}
	r.turnEnd = r.work + turnWork
}

func (r *race) favorite() *runner {
	return slices.MinFunc(r.runners, func(a, b *runner) int { return cmp.Compare(a.forecast, b.forecast) })
}

func (r *runner) predict(work float64) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.predicted = work
}

// searchForecast returns the forecast of the race's search, or infinity if it has none.
func (r *race) searchForecast() float64 {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.searcher == nil {
		return math.Inf(1)
	}
	return r.runners[0].forecast
}

// finish takes the runner out of the race, or ends the race with its outcome.
func (r *runner) finish(result Result, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.current == nil {
		return
	}
	short, isShort := errors.AsType[*shortage](err)
	if !isShort && !errors.Is(err, errNoChance) {
		r.end(result, err)
		return
	}
	if isShort {
		short.bytes += float64(r.opts.memory() - r.budget.Left())
		r.leaveShort(short)
	}
	if r.current != nil {
		r.runners = slices.DeleteFunc(r.runners, func(other *runner) bool { return other == r })
		r.startTurn()
	}
}

// leaveShort decides what it means to the race that a runner lacks memory.
func (r *runner) leaveShort(short *shortage) {
	searchForecast := math.Inf(1)
	if r.searcher != nil {
		searchForecast, short.searchWork = r.runners[0].forecast, r.runners[0].predicted
	}
	isFavorite := short.isFrontier && r.favorite() == r
	switch {
	case isFavorite && !math.IsInf(r.allowance, 1):
		o := r.outlook()
		o.full = short
		r.end(Result{}, o)
	case len(r.runners) == 1 || isFavorite && leadsByFar(r.forecast, searchForecast):
		r.end(Result{}, short)
	case r.lost == nil && (!short.isFrontier || r.forecast < searchForecast):
		r.lost, r.lostWork = short, r.work
		if isFavorite || !short.isFrontier {
			r.opts.warn(short.so("so the count can be far slower"))
		}
	}
}

func (r *race) end(result Result, err error) {
	r.current, r.result, r.err = nil, result, err
	r.stop()
	r.newTurn.Broadcast()
}
