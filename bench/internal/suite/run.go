package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/qtally/qtally/bench/internal/record"
)

// patience is how many times the limit a run may take when the benchmark cannot
// do without it: a problem's first count, or a case that passed its warm-up.
const patience = 10

var errTooSlow = errors.New("too slow; raise --timeout-each")

// Run measures every case. The first wrong count ends it with an error.
func (plan *Plan) Run(ctx context.Context) (*record.Report, error) {
	c, machine := &plan.config, record.Host()
	report := &record.Report{
		Format: record.Format, Version: record.Version,
		Label: cmp.Or(c.Label, machine.Processor()), Date: time.Now().UTC().Truncate(time.Second),
		Invocation: c.invocation(), Suite: c.Suite, Seed: c.Seed, Rounds: c.Rounds,
		Machine: machine, Build: record.ThisBuild(),
	}
	for _, p := range plan.problems {
		c.Progress("preparing " + p.Name)
		if err := within(ctx, plan.longLimit(), p.settle); err != nil {
			return nil, fmt.Errorf("%s: %w", p.Name, err)
		}
		report.Problems = append(report.Problems, p.Problem)
	}
	report.Signature = record.Sign(report.Problems)

	var dir string
	if len(c.Peers) > 0 {
		var err error
		if dir, err = os.MkdirTemp("", "qtally-bench"); err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
	}
	if err := plan.warmUp(ctx, dir); err != nil {
		return nil, err
	}
	if err := plan.runRounds(ctx, dir); err != nil {
		return nil, err
	}
	for _, t := range plan.trials {
		report.Cases = append(report.Cases, t.Case)
	}
	return report, nil
}

// longLimit is never so short that a strict limit on cases fails the set-up.
func (plan *Plan) longLimit() time.Duration {
	const year = 365 * 24 * time.Hour // keeps the product in range
	return patience * min(max(plan.config.TimeoutEach, defaultTimeout), year)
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

// warmUp runs each case once, to check it and to size its samples. A case that
// is too slow is given up, and is not tried on larger boards.
func (plan *Plan) warmUp(ctx context.Context, dir string) error {
	var kept []*trial
	for i, t := range plan.trials {
		if slices.ContainsFunc(kept, t.isHarderThanFailed) {
			continue
		}
		kept = append(kept, t)
		plan.config.Progress(fmt.Sprintf("warm-up, case %d of %d", i+1, len(plan.trials)))
		err := within(ctx, plan.config.TimeoutEach, func(ctx context.Context) error {
			spent, err := t.run(ctx, dir, 1)
			t.Iterations = 1 + int(plan.minSample/max(spent.wall, time.Microsecond))
			return err
		})
		if errors.Is(err, errTooSlow) {
			t.Iterations, t.Ran, t.GaveUpAfter = 0, record.Engine{}, plan.config.TimeoutEach.Seconds()
		} else if err != nil {
			return fmt.Errorf("%v: %w", t.Key, err)
		}
	}
	plan.trials = kept
	return nil
}

func (t *trial) isHarderThanFailed(other *trial) bool {
	return other.GaveUpAfter > 0 && other.Program == t.Program && other.Engine == t.Engine &&
		other.problem.Kind() == record.Queens && other.problem.N < t.problem.N
}

func (plan *Plan) runRounds(ctx context.Context, dir string) error {
	order := slices.DeleteFunc(slices.Clone(plan.trials), func(t *trial) bool { return t.GaveUpAfter > 0 })
	random := rand.New(rand.NewPCG(plan.config.Seed, 0))
	for round := range plan.config.Rounds {
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for i, t := range order {
			plan.config.Progress(fmt.Sprintf("round %d of %d, case %d of %d", round+1, plan.config.Rounds, i+1, len(order)))
			if err := within(ctx, plan.longLimit(), func(ctx context.Context) error { return t.sample(ctx, dir) }); err != nil {
				return fmt.Errorf("%v: %w", t.Key, err)
			}
		}
	}
	return nil
}

func (t *trial) sample(ctx context.Context, dir string) error {
	spent, err := t.run(ctx, dir, t.Iterations)
	runs := time.Duration(t.Iterations)
	t.Seconds = append(t.Seconds, seconds(max(spent.wall/runs, time.Nanosecond)))
	if t.command != nil {
		t.CPUSeconds = append(t.CPUSeconds, seconds(spent.cpu/runs))
	}
	return err
}

// seconds rounds once, unlike [time.Duration.Seconds], so it prints short.
func seconds(d time.Duration) float64 { return float64(d) / float64(time.Second) }

// run solves the problem some times in a row, and checks every answer.
func (t *trial) run(ctx context.Context, dir string, times int) (total cost, _ error) {
	runtime.GC() // so that no case pays for the garbage of the one before
	if t.command != nil {
		for range times {
			spent, err := t.command.run(ctx, t.problem, dir)
			if err != nil {
				return total, err
			}
			total = cost{total.wall + spent.wall, total.cpu + spent.cpu}
		}
		return total, nil
	}
	start := time.Now()
	for range times {
		out, err := t.problem.solveAndCheck(ctx, t.Engine)
		if err != nil {
			return total, err
		}
		t.Ran = out.ran
	}
	return cost{wall: time.Since(start)}, nil
}
