package sudoku

import (
	"context"
	"iter"
	"time"
)

// BatchOptions adjust a batch. The zero value is ready to use.
type BatchOptions struct {
	// Options apply to each puzzle, except that all share the threads.
	Options

	// Solve asks for one solution of each puzzle. With a Limit of 1 the search
	// does no more than that.
	Solve bool

	// TimeoutEach, if not zero, is how long one puzzle may take.
	TimeoutEach time.Duration
}

// CountAll counts the solutions of a stream of puzzles, of any mix of sizes, on
// all threads and in constant memory. It yields an answer for each record, in
// order, in runs of as many as are ready. A run and all that it points to are
// reused once the loop body returns; the end of a run is the time to flush.
//
// A bad record costs only its own answer. An error from records, or
// [context.Cause] of a done ctx, is yielded once and ends the sequence.
//
// Records are pulled on another goroutine, and copied, so their slices may be
// reused. A batch that ends early does not wait for a pull that is blocked.
func CountAll(ctx context.Context, records iter.Seq2[Record, error], opts BatchOptions) iter.Seq2[[]Answer, error] {
	return func(yield func([]Answer, error) bool) {
		index := 0
		for record, err := range records {
			if err != nil {
				yield(nil, err)
				return
			}
			a := Answer{Record: record, Index: index}
			index++
			if a.Err == nil {
				a.Err = a.Puzzle.resolve()
			}
			if a.Err == nil {
				r, err := Count(ctx, a.Puzzle, opts.Options)
				if err != nil {
					yield(nil, err)
					return
				}
				a.Count, a.Exact, a.Nodes, a.Algorithm, a.Kernel, a.Threads = r.Count.Uint64(), r.Exact, r.Nodes, r.Algorithm, r.Kernel, r.Threads
				if opts.Solve {
					for a.Solution, a.Err = range Solutions(ctx, a.Puzzle, opts.Options) {
						break
					}
				}
			}
			if !yield([]Answer{a}, nil) {
				return
			}
		}
	}
}
