package referee

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/qtally/qtally/bench/referee/internal/recount"
	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/ledger"
)

// A place is one part of a unit.
type place struct{ unit, part int }

// A pass recounts the parts of an audit that get the same kernel.
type pass struct {
	tally   *ledger.Tally
	opts    AuditOptions // with the algorithm and the kernel settled
	units   []int        // in order
	records map[place][]ledger.Record
}

func (p *pass) add(at place, records []ledger.Record) {
	if len(p.units) == 0 || p.units[len(p.units)-1] != at.unit {
		p.units = append(p.units, at.unit)
	}
	p.records[at] = records
}

// job returns the job whose unit i recounts p.units[i]. It is made for each use,
// so that the tables of two passes are never in memory together.
func (p *pass) job(ctx context.Context) (*parallel.Job, error) {
	job, err := newRecount(ctx, p.tally.Description(), p.tally.Units(), p.units, p.opts)
	if err != nil {
		return nil, err
	}
	for i, unit := range p.units {
		planned := job.Spec().Parts(i)
		for _, r := range p.tally.Records(unit) {
			if r.Parts != planned {
				return nil, fmt.Errorf("audit failed: unit %d is recorded with %d parts, but the plan gives it %d; withdraw it:\n  %s",
					unit, r.Parts, planned, p.tally.RetractCommand(ledger.Selection{Units: []int{unit}}))
			}
		}
	}
	return job, nil
}

// forecast predicts the seconds of run, and the threads that it will use.
func (p *pass) forecast(ctx context.Context) (seconds float64, threads int, _ error) {
	job, err := p.job(ctx)
	if err != nil {
		return 0, 0, err
	}
	samples := 64
	if p.opts.Algorithm == Fast {
		samples = 8 // each can take seconds
	}
	parts := 0
	for i := range p.units {
		parts += job.Spec().Parts(i)
	}
	estimate, err := job.Estimate(ctx, parallel.EstimateOptions{Samples: samples, Threads: p.opts.Threads})
	return estimate.Seconds.Mean * float64(len(p.records)) / float64(parts), estimate.Threads, err
}

// run calls compare, from any goroutine, with the records of each part and its recount.
func (p *pass) run(ctx context.Context, compare func([]ledger.Record, *big.Int)) error {
	job, err := p.job(ctx)
	if err != nil {
		return err
	}
	spec := job.Spec()
	spec.NewWorker = func() parallel.Worker {
		worker := job.Spec().NewWorker()
		return func(ctx context.Context, i, part int) (*big.Int, error) {
			records := p.records[place{p.units[i], part}]
			if records == nil {
				return new(big.Int), nil
			}
			count, err := worker(ctx, i, part)
			err = cmp.Or(err, ctx.Err())
			if err != nil { // a part that was cut short may not say so
				return nil, err
			}
			compare(records, count)
			return count, nil
		}
	}
	_, err = parallel.NewJob(spec).Run(ctx, parallel.Options{Threads: p.opts.Threads, Progress: p.opts.Progress})
	return err
}

func isColorSplit(d parallel.Description) bool { return strings.HasPrefix(d.Plan, "queens-color/") }

// newRecount returns the job whose unit i recounts units[i], of a plan that has so many.
func newRecount(ctx context.Context, d parallel.Description, planned int, units []int, opts AuditOptions) (*parallel.Job, error) {
	switch {
	case opts.Algorithm == Scalar && isColorSplit(d):
		return queens.AuditJob(ctx, d, units)
	case opts.Algorithm == Scalar:
		return recount.NewJob(d, planned, units)
	case opts.Algorithm != Fast:
		return nil, fmt.Errorf("unknown recount %q: want auto, scalar or fast", opts.Algorithm)
	case !isColorSplit(d):
		return nil, fmt.Errorf("plan %s has no fast recount: want auto or scalar", d.Plan)
	}
	return queens.FastAuditJob(ctx, d, units, queens.Options{Kernel: opts.Kernel, Threads: opts.Threads, Memory: opts.Memory})
}

func kernelsOf(records []ledger.Record) (names []string) {
	for _, r := range records {
		names = append(names, r.Kernel)
	}
	return names
}

// otherKernel returns the first of some levels whose code was not used, or
// else just the first.
func otherKernel(levels []kernel.Level, used []string) kernel.Level {
	for _, level := range levels {
		if level != kernel.Popcnt && !ranBefore(level.String(), used) {
			return level
		}
	}
	return levels[0]
}

// ranBefore reports whether the code of a kernel is that of one of the used kernels.
func ranBefore(name string, used []string) bool {
	// The color split has no code of its own for popcnt.
	code := strings.NewReplacer(kernel.Popcnt.String(), kernel.Portable.String()).Replace
	return slices.ContainsFunc(used, func(other string) bool { return code(other) == code(name) })
}
