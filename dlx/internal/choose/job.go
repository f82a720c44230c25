package choose

import (
	"context"
	"math/big"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/plan"
	"github.com/qtally/qtally/dlx/internal/reduce"
	"github.com/qtally/qtally/parallel"
)

// A Job is the units of a ledger, and how they are counted.
type Job struct {
	Units     *plan.Plan
	Spec      parallel.Spec
	Algorithm Algorithm
	Kernel    kernel.Level
}

// NewJob returns the job that counts some units, or if those are nil the units that
// suit the problem. Each shard plans for itself, so the options have no say in them.
func NewJob(ctx context.Context, p *model.Problem, units *plan.Plan, opts Options) (Job, error) {
	opts.Progress = nil
	memory := glanceMemory(p)
	if units != nil {
		memory = min(memory, opts.memory())
	} else if _, err := opts.budgetAfter(memory); err != nil {
		return Job{}, err
	}
	g, err := glanceAt(ctx, p, memory)
	if err != nil {
		return Job{}, err
	}
	if units == nil {
		units, err = planFor(ctx, p, g)
		if err != nil {
			return Job{}, err
		}
	}

	job := Job{Units: units, Algorithm: opts.Algorithm, Kernel: kernel.Portable}
	isWhole := units.Len() == 1 && len(units.Steps(0)) == 0
	isApart := isWhole || opts.Algorithm.isStructural() || opts.isFree() && countsUnitsApart(units.Len(), g.work, g.searchWork)
	if opts.isFree() && isApart && g.algorithm.isStructural() {
		job.Algorithm = g.algorithm
	}
	if !job.Algorithm.isStructural() {
		s, _, err := prepare(ctx, p, opts)
		if err != nil {
			return Job{}, err
		}
		job.Algorithm, job.Kernel = s.algorithm, s.kernel
		job.Spec = units.Spec(s.newEngine, s.takeThreads())
	}
	if isApart {
		if !isWhole && job.Algorithm.isStructural() {
			opts.Algorithm, opts.NoPreprocess = job.Algorithm, true // a race for each would cost more than its count
		}
		job.Spec = units.Spec(nil, 1) // each unit has all the threads and all the memory
		job.Spec.NewWorker = func() parallel.Worker { return unitCounter(p, units, opts) }
	}
	if isWhole && opts.isFree() && g.count != nil {
		job.Spec.NewWorker = func() parallel.Worker {
			return func(context.Context, int, int) (*big.Int, error) { return g.count, nil }
		}
	}
	return job, nil
}

// unitCounter counts what the steps of a unit leave of the problem.
func unitCounter(p *model.Problem, units *plan.Plan, opts Options) parallel.Worker {
	return func(ctx context.Context, unit, _ int) (*big.Int, error) {
		rest := p
		steps := units.Steps(unit)
		if len(steps) > 0 {
			m, err := p.Whole().WithIndex(ctx)
			if err != nil {
				return nil, err
			}
			rest = reduce.After(m, steps)
		}
		if rest == nil {
			return new(big.Int), nil
		}
		result, err := Count(ctx, rest, opts)
		return result.Count, err
	}
}

// planFor returns the units that suit a problem.
func planFor(ctx context.Context, p *model.Problem, g glance) (*plan.Plan, error) {
	if isOneUnit(g.work, g.searchWork) {
		return plan.Whole(), nil
	}
	_, e, err := prepare(ctx, p, Options{Algorithm: Links, Threads: 1, NoCache: true})
	if err != nil {
		return nil, err
	}
	return plan.New(ctx, e, plan.DefaultGrain())
}
