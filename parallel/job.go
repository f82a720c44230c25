// Package parallel runs a counting job on many threads.
//
// A job is a sum over numbered units. A solver says, in a [Spec], how many
// units its problem has and how to count one; this package supplies the
// threads, cancellation, progress, exact totals and estimates by sampling.
// It knows no puzzle.
//
// A [Tree] is a backtracking search given as a few functions, for a problem
// that has no solver of its own.
package parallel

import (
	"context"
	"fmt"
	"math/big"
	"runtime"
)

// A Spec says how a problem splits into units and how to count one.
// Its functions may be called from several goroutines at once.
type Spec struct {
	// Units is the number of units. They start in order, so the heaviest
	// should come first.
	Units int

	// Parts returns the number of parts in a unit; nil means one each.
	// Threads take a part at a time, so several may work on one unit.
	Parts func(unit int) int

	// Weight returns the expected relative cost of a unit; nil means all cost
	// the same. It guides progress and sampling, which never draws a unit of
	// weight zero, so only a unit that counts nothing may weigh nothing.
	Weight func(unit int) float64

	// MaxThreads caps the threads of a run, for example at what the memory
	// budget affords. Zero means no cap.
	MaxThreads int

	// NewWorker is called once for each thread, so that a worker can own its
	// scratch space. It is required.
	NewWorker func() Worker

	// NewSampler is called once for each thread of an estimate. If it is nil,
	// a sample draws one unit by weight and counts it.
	NewSampler func() Sampler

	// Description is needed only to keep the job in a ledger.
	Description Description

	// Algorithm and Kernel name the code that counts, for reports.
	Algorithm, Kernel string
}

// A Worker counts one part of a unit. It should return soon after ctx is
// done. The result is only read, and not after the worker's next call, so a
// worker may reuse it.
//
// When threads far outnumber cores they take turns between parts, so a part
// must not wait for anything that another worker holds from part to part.
type Worker func(ctx context.Context, unit, part int) (*big.Int, error)

// A Job is a count that is ready to be run or estimated, any number of times.
type Job struct {
	spec Spec
}

// NewJob returns the job that spec describes.
func NewJob(spec Spec) *Job {
	if spec.Parts == nil {
		spec.Parts = func(int) int { return 1 }
	}
	if spec.Weight == nil {
		spec.Weight = func(int) float64 { return 1 }
	}
	return &Job{spec: spec}
}

// Spec returns the job's spec, with Parts and Weight filled in. It serves those
// who schedule the units themselves.
func (j *Job) Spec() Spec { return j.spec }

// Options adjust a run. The zero value is ready to use.
type Options struct {
	// Threads is the most goroutines that count at once.
	// Zero means GOMAXPROCS.
	Threads int

	// Progress, if not nil, is called several times a second, and once more
	// when the count is complete. Calls never overlap or delay the workers.
	Progress func(Progress)
}

// A Result is the outcome of a complete run.
type Result struct {
	Count   *big.Int
	Threads int // how many really ran
}

// Run counts every unit and returns the sum. It never returns a partial
// count: if ctx is done first the error is [context.Cause] of ctx, and the
// first error or panic of a worker stops the others.
func (j *Job) Run(ctx context.Context, opts Options) (Result, error) {
	threads, err := j.threads(opts.Threads)
	if err != nil {
		return Result{}, err
	}
	meter := startMeter(j.spec.Units, j.totalWeight, opts.Progress)
	defer meter.stop()

	parts := dealer{spec: &j.spec, meter: meter}
	totals := make([]big.Int, threads)
	turnstile := newTurnstile(threads)
	err = runThreads(ctx, threads, func(ctx context.Context, thread int) error {
		worker := turnstile.guard(j.spec.NewWorker())
		for part := range parts.take {
			if err := ctx.Err(); err != nil {
				return err
			}
			count, err := worker(ctx, part.unit.number, part.number)
			if err != nil {
				return err
			}
			totals[thread].Add(&totals[thread], count)
			parts.finish(part)
		}
		return nil
	})
	if err != nil {
		return Result{}, err
	}
	meter.finish()

	count := new(big.Int)
	for i := range totals {
		count.Add(count, &totals[i])
	}
	return Result{Count: count, Threads: threads}, nil
}

// threads returns how many threads to run when the caller asks for wanted.
func (j *Job) threads(wanted int) (int, error) {
	switch {
	case wanted < 0:
		return 0, fmt.Errorf("cannot run %d threads: want at least 1, or 0 for the default", wanted)
	case wanted == 0:
		wanted = runtime.GOMAXPROCS(0)
	}
	if j.spec.MaxThreads > 0 {
		wanted = min(wanted, j.spec.MaxThreads)
	}
	parts := 0
	for unit := 0; unit < j.spec.Units && parts < wanted; unit++ {
		parts += j.spec.Parts(unit)
	}
	return max(1, min(wanted, parts)), nil
}

func (j *Job) totalWeight() float64 {
	total := 0.0
	for unit := range j.spec.Units {
		total += j.spec.Weight(unit)
	}
	return total
}
