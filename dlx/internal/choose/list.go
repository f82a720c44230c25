package choose

import (
	"context"
	"slices"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/search"
)

// List calls found with each solution until that returns false. It tells started
// what searches, before each of its two searches.
func List(ctx context.Context, p *model.Problem, opts Options, started func(Algorithm, kernel.Level), found func([]int) bool) error {
	const maxBriefSolutions = 64
	opts.Threads, opts.Progress, opts.Warn = 1, nil, nil
	if opts.Algorithm.isStructural() {
		opts.Algorithm = Auto
	}

	// A brief search may be enough. If it is not, the long one takes another
	// order, and must pass over what has been listed.
	var listed [][]int
	over := false
	complete, err := listFor(ctx, p, opts.brief(), briefWork(p), started, func(solution []int) bool {
		listed = append(listed, slices.Clone(solution))
		over = !found(solution)
		return !over && len(listed) < maxBriefSolutions
	})
	if complete || over || err != nil {
		return err
	}
	if len(listed) == 0 {
		// A count may show at once what no search would live to see.
		opts.Limit = 1
		result, unfinished, err := try(ctx, p, opts, glanceAllowance(p))
		if err != nil || unfinished == nil && result.Count.Sign() == 0 {
			return err
		}
	}
	slices.SortFunc(listed, slices.Compare)
	opts.NoCache = true
	_, err = listFor(ctx, p, opts, search.Unlimited, started, func(solution []int) bool {
		_, repeated := slices.BinarySearchFunc(listed, solution, slices.Compare)
		return repeated || found(solution)
	})
	return err
}

// listFor lists solutions for so much work, and reports whether that was all.
func listFor(ctx context.Context, p *model.Problem, opts Options, work int64, started func(Algorithm, kernel.Level), found func([]int) bool) (complete bool, _ error) {
	s, e, err := prepare(ctx, p, opts)
	if err != nil {
		return false, err
	}
	started(s.algorithm, s.kernel)
	m := e.Meter()
	m.Start(ctx, work, 0)
	e.Count(func(solution []int) {
		slices.Sort(solution)
		if !found(solution) {
			m.Stop()
		}
	})
	return !m.Stopped(), context.Cause(ctx)
}
