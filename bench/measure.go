package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/qtally/qtally/bench/internal/record"
)

// patience is how many times the limit a run may take when the benchmark cannot
// do without it: a problem's first count, or a case that passed its warm-up.
const patience = 10

var errTooSlow = errors.New("too slow; raise --timeout-each")

// run measures every case. The first wrong count ends it with an error.
func (plan *runPlan) run(ctx context.Context) (*record.Report, error) {
	o := &plan.opts
	machine := record.Host()
	end := time.Now().Add(o.Budget)
	report := &record.Report{
		Format: record.Format, Version: record.Version,
		Label: cmp.Or(o.Label, machine.Processor()), Date: time.Now().UTC().Truncate(time.Second),
		Invocation: plan.invocation(), Suite: o.Suite, Seed: o.Seed, Rounds: o.Rounds,
		Machine: machine, Build: record.ThisBuild(),
		Problems: []record.Problem{}, Cases: []record.Case{}, // never null in JSON
	}
	for _, p := range plan.problems {
		o.Progress("preparing " + p.Name)
		if err := within(ctx, plan.longLimit(), func(ctx context.Context) error { return p.settle(ctx, o.TimeoutEach) }); err != nil {
			return nil, fmt.Errorf("%s: %w", p.Name, err)
		}
		report.Problems = append(report.Problems, p.Problem)
	}
	report.Signature = record.Sign(report.Problems)

	if len(plan.peers) > 0 {
		dir, err := os.MkdirTemp("", "qtally-bench")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
		for _, c := range plan.cases {
			if c.command != nil {
				c.command.dir = dir
			}
		}
	}
	if err := plan.warmUp(ctx); err != nil {
		return nil, err
	}
	ratios, err := plan.runRounds(ctx, end)
	if err != nil {
		return nil, err
	}
	for _, c := range plan.cases {
		report.Cases = append(report.Cases, c.Case)
	}
	for _, r := range ratios {
		report.Ratios = append(report.Ratios, r.Ratio)
	}
	if err := plan.project(ctx); err != nil {
		return nil, err
	}
	report.Projections = plan.projections
	report.LeftOut = plan.leftOut()
	return report, nil
}

// longLimit is never so short that a strict limit on cases fails the set-up.
func (plan *runPlan) longLimit() time.Duration {
	const year = 365 * 24 * time.Hour // keeps the product in range
	return patience * min(max(plan.opts.TimeoutEach, defaultTimeout), year)
}

// within runs f, and returns [errTooSlow] if the limit stops it.
func within(ctx context.Context, limit time.Duration, f func(context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, errTooSlow)
	defer cancel()
	if err := f(ctx); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return nil
}

// warmUp runs each case, to check it and to size its samples. A case that is
// too slow is given up, and is not tried on larger boards. A heuristic that
// declines a problem has no case for it.
func (plan *runPlan) warmUp(ctx context.Context) error {
	var kept []*liveCase
	for i, c := range plan.cases {
		if slices.ContainsFunc(kept, c.isHarderThanFailed) {
			continue
		}
		plan.opts.Progress(fmt.Sprintf("warm-up, case %d of %d", i+1, len(plan.cases)))
		err := errTooSlow // as the problem's own count was, if it has none
		if c.problem.want != nil {
			err = within(ctx, plan.opts.TimeoutEach, func(ctx context.Context) error { return c.calibrate(ctx, plan.minSample) })
		}
		switch {
		case errors.Is(err, errTooSlow):
			c.GaveUpAfter = plan.opts.TimeoutEach.Seconds()
		case errors.Is(err, errors.ErrUnsupported) && c.Custom:
			continue
		case err != nil:
			return fmt.Errorf("%v: %w", c.Key, err)
		}
		kept = append(kept, c)
	}
	plan.cases = kept
	return nil
}

func (c *liveCase) isHarderThanFailed(other *liveCase) bool {
	return other.GaveUpAfter > 0 && other.Program == c.Program && other.Engine == c.Engine &&
		other.problem.mark == sizeMark && other.problem.N < c.problem.N
}
