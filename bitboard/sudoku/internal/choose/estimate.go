package choose

import (
	"context"
	"math"
	"math/big"
	"runtime"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
	"github.com/qtally/qtally/bitboard/sudoku/internal/cover"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/split"
	"github.com/qtally/qtally/dlx"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

const (
	// Learn's speed is measured on this many pieces, each as far as a limit.
	learnSamples     = 64
	learnedPerSample = 1 << 12

	// A hard grid can keep a search for ever, so an estimate gives up on the steps on
	// one thread, and on measuring Learn, after these times.
	maxAttemptTime = time.Second
	maxLearnTime   = 5 * time.Second

	// A count is as quick as sampling if it takes this long, or that for each of a
	// given number of samples.
	quickCount     = 3 * time.Second
	quickPerSample = 10 * time.Millisecond
)

// A Prediction is an estimate, and the engine whose time it predicts.
type Prediction struct {
	parallel.Estimate
	Algorithm Algorithm
	Kernel    kernel.Level
}

// Estimate predicts a count without a limit. It runs the steps on one thread, which
// are short, and samples the units that the last step would count. Samples and seed
// are as in [parallel.EstimateOptions]; the clock decides only whether the count is
// finished instead.
func Estimate(ctx context.Context, p *grid.Puzzle, opts Options, samples int, seed uint64) (Prediction, error) {
	engine := opts.finisher(p)
	sampling := parallel.EstimateOptions{Samples: samples, Seed: seed, Threads: opts.Threads, Progress: opts.Progress}
	if engine.IsTextbook() {
		job, err := opts.forTextbook(p).Job(ctx)
		if err != nil {
			return Prediction{}, err
		}
		e, err := job.Estimate(ctx, sampling)
		return Prediction{e, engine, kernel.Portable}, err
	}

	t := Task{Puzzle: *p}
	start := clock.Now()
	settled, gaveUp := opts.attempt(ctx, &t)
	attemptTime := clock.Since(start)
	if settled {
		return t.asPrediction(attemptTime), nil
	}
	e, err := opts.sample(ctx, t, engine, sampling)
	if err != nil {
		return Prediction{}, err
	}
	if engine == Learn && !gaveUp {
		e = opts.timeLearn(ctx, p, e, seed)
	}
	if (engine == Learn || engine == Templates) && !gaveUp && e.Known == nil {
		e = opts.countIfQuick(ctx, t, e, samples)
	}
	e.delay(attemptTime)
	return e, nil
}

// attempt takes the steps on one thread, and gives up on them if they take too long.
func (o Options) attempt(ctx context.Context, t *Task) (settled, gaveUp bool) {
	ctx, cancel := context.WithTimeout(ctx, min(maxAttemptTime, timeLeft(ctx)/4)) // the samples need the rest
	defer cancel()
	c := NewCounter(o)
	defer c.Close()
	settled, err := c.Try(ctx, t)
	return settled, err != nil
}

// timeLeft returns the time until the deadline of ctx, or ages if it has none.
func timeLeft(ctx context.Context) time.Duration {
	deadline, ok := ctx.Deadline()
	if !ok {
		return math.MaxInt64
	}
	return time.Until(deadline)
}

// sample predicts the rest of a task. Bulk knows its time beforehand, and so makes
// the count itself if that should take no longer than the samples would.
func (o Options) sample(ctx context.Context, t Task, engine Algorithm, sampling parallel.EstimateOptions) (Prediction, error) {
	p := &t.Puzzle
	var g band.Grid
	switch {
	case engine == DLX || engine == Learn:
		e, err := cover.Estimate(ctx, p, dlx.EstimateOptions{Options: o.forDLX(), Samples: sampling.Samples, Seed: sampling.Seed})
		return Prediction{e.Estimate, DLX, e.Kernel}, err
	case engine == Bulk && (!g.Load(new(p.Nine())) || bulk.HasLoneChute(&g)):
		return o.countInstead(ctx, t)
	}
	start := clock.Now()
	sum, err := o.divide(ctx, p, engine, new(tally))
	if err != nil {
		return Prediction{}, err
	}
	setUp := clock.Since(start)

	allowed := min(quickCount, timeLeft(ctx)/2) // leaves time for samples
	cores := min(sum.MaxThreads, runtime.GOMAXPROCS(0))
	switch {
	case sum.SampleTime == 0:
	case sum.Time/sum.SampleTime <= time.Duration(sampling.Samples):
		return o.countInstead(ctx, t)
	case sampling.Samples == 0 && sum.Time/time.Duration(cores) <= allowed:
		// On a slower machine the count is still worth some patience.
		patient, cancel := context.WithTimeout(ctx, allowed*3/2)
		defer cancel()
		if e, err := o.countInstead(patient, t); patient.Err() == nil {
			return e, err
		}
	}
	estimate, err := parallel.NewJob(sum.Spec()).Estimate(ctx, sampling)
	e := Prediction{estimate, engine, o.kernelOf(engine)}
	e.delay(setUp)
	return e, err
}

// countIfQuick returns the count in place of a prediction, if it is predicted to be as
// quick as the samples and proves to be.
func (o Options) countIfQuick(ctx context.Context, t Task, e Prediction, samples int) Prediction {
	quick := quickCount
	if samples != 0 {
		quick = min(quickCount/quickPerSample, time.Duration(samples)) * quickPerSample
	}
	if e.Seconds.Exponent != 0 || e.Seconds.Mean > quick.Seconds() {
		return e
	}
	ctx, cancel := context.WithTimeout(ctx, 2*quick)
	defer cancel()
	counted, err := o.countInstead(ctx, t)
	if err != nil {
		return e
	}
	return counted
}

// countInstead finishes a count on all threads, and returns that as its estimate.
func (o Options) countInstead(ctx context.Context, t Task) (Prediction, error) {
	c := NewCounter(o)
	defer c.Close()
	start := clock.Now()
	if err := c.Finish(ctx, &t); err != nil {
		return Prediction{}, err
	}
	return t.asPrediction(clock.Since(start)), nil
}

func (r *Result) asPrediction(elapsed time.Duration) Prediction {
	return Prediction{parallel.Counted(r.BigCount(), elapsed, r.Threads), r.Algorithm, r.Kernel}
}

// delay adds a time that is known to the predicted time.
func (p *Prediction) delay(d time.Duration) {
	s := &p.Seconds
	if s.Exponent != 0 {
		return
	}
	s.Mean += d.Seconds()
	s.High += d.Seconds()
	if !p.TimeIsBound {
		s.Low += d.Seconds()
	}
}

// timeLearn takes a prediction by DLX, and puts in the time that Learn would need.
// Learn has no tree to follow a path in, so it counts some of its pieces. If any
// are too large to finish, the time is scaled up to the solutions that DLX expects.
// The prediction stays that of DLX if the pieces are too hard.
func (o Options) timeLearn(ctx context.Context, p *grid.Puzzle, e Prediction, seed uint64) Prediction {
	ctx, cancel := context.WithTimeout(ctx, maxLearnTime)
	defer cancel()
	o.Threads = o.ThreadsFor(p)
	start := clock.Now()
	plan, err := planFor(ctx, p, Learn)
	if err != nil {
		return e
	}
	setUp := clock.Since(start)
	var found tally
	sum := plan.Sum(func() split.Counter {
		count := o.newPieceCounter(Learn, &found)
		return func(ctx context.Context, piece *grid.Puzzle, _ uint64) (*big.Int, error) {
			return count(ctx, piece, learnedPerSample)
		}
	})
	pieces, err := parallel.NewJob(sum.Spec()).Estimate(ctx, parallel.EstimateOptions{Samples: learnSamples, Seed: seed, Threads: o.Threads})
	if err != nil || pieces.Samples < learnSamples {
		return e
	}
	e.Algorithm, e.Kernel = Learn, kernel.Portable
	e.Seconds, e.Threads = pieces.Seconds, pieces.Threads
	e.TimeIsBound = false
	if found.unfinished.Load() {
		e.Seconds.Exponent = e.Count.Exponent
		e.Seconds.Mean *= max(1, e.Count.Mean/pieces.Count.Mean)
		e.Seconds.Low *= max(1, e.Count.Low/pieces.Count.Mean)
		e.Seconds.High *= max(1, e.Count.High/pieces.Count.Mean)
	}
	e.delay(setUp)
	return e
}
