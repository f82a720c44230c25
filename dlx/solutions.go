package dlx

import (
	"context"
	"iter"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/dlx/internal/choose"
)

// Solutions yields the solutions in no particular order. Each is a new slice
// of option numbers, which increase. An error, such as [context.Cause] of a
// done ctx, is yielded once and ends the sequence.
//
// The search runs on the calling goroutine; Threads and Progress have no effect.
// [Frontier] and [Components] only count, so here they mean [Auto].
func Solutions(ctx context.Context, p *Problem, opts Options) iter.Seq2[[]int, error] {
	return func(yield func([]int, error) bool) {
		resolved, err := opts.resolve(p)
		if err != nil {
			yield(nil, err)
			return
		}
		started := func(algorithm choose.Algorithm, level kernel.Level) {
			if opts.Listing != nil {
				opts.Listing(Algorithm(algorithm), level)
			}
		}
		var listed uint64
		wanted := true
		err = choose.List(ctx, &p.model, resolved, started, func(solution []int) bool {
			listed++
			wanted = yield(solution, nil) && listed != opts.Limit
			return wanted && ctx.Err() == nil
		})
		if err != nil && wanted {
			yield(nil, err)
		}
	}
}
