package ledger

import (
	"cmp"
	"context"
	"math/big"

	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

// Run counts and records the parts that are missing, and returns the [Tally.Total].
// It stops as [parallel.Job.Run] does. Progress covers what was left to do.
//
// The time that it records is the processor time of the whole process while it
// counts, so other work in the same process adds to it.
func (l *Ledger) Run(ctx context.Context, opts parallel.Options) (parallel.Result, error) {
	// A process that is told to stop may not live to see its threads return.
	defer context.AfterFunc(ctx, l.sync)()

	result, err := l.remainder().Run(ctx, opts)
	if err != nil {
		return parallel.Result{}, err
	}
	result.Count, err = l.Total()
	if err != nil {
		return parallel.Result{}, err
	}
	return result, nil
}

// remainder returns the missing parts as a job that records its counts.
func (l *Ledger) remainder() *parallel.Job {
	whole := l.job.Spec()
	var units []int
	begun := map[int][]int{} // the missing parts of the few units that have some
	for unit := range whole.Units {
		if missing := l.Missing(unit); len(missing) > 0 {
			if len(missing) < whole.Parts(unit) {
				begun[len(units)] = missing
			}
			units = append(units, unit)
		}
	}
	parts := func(i int) int {
		if missing, ok := begun[i]; ok {
			return len(missing)
		}
		return whole.Parts(units[i])
	}
	var processor clock.Shared
	return parallel.NewJob(parallel.Spec{
		Units: len(units),
		Parts: parts,
		Weight: func(i int) float64 {
			return whole.Weight(units[i]) * float64(parts(i)) / float64(whole.Parts(units[i]))
		},
		MaxThreads: whole.MaxThreads,
		NewWorker: func() parallel.Worker {
			worker := whole.NewWorker()
			return func(ctx context.Context, i, part int) (count *big.Int, err error) {
				if missing, ok := begun[i]; ok {
					part = missing[part]
				}
				spent := processor.Time(func() { count, err = worker(ctx, units[i], part) })
				err = cmp.Or(err, ctx.Err()) // a worker may have cut its part short and kept quiet
				if err != nil {
					return nil, err
				}
				return count, l.RecordTimed(units[i], part, count, spent)
			}
		},
	})
}
