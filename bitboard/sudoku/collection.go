package sudoku

import (
	"context"
	"iter"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/batch"
	"github.com/qtally/qtally/bitboard/sudoku/internal/examine"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// CollectionOptions adjust [Keep], [Minlex], [Rate] and [Candidates]. The zero
// value is ready to use. No value that is found depends on them.
type CollectionOptions struct {
	// These are as in [Options]. [Minlex] and [Rate] run no engine, so Algorithm
	// and Kernel have no effect on them.
	Algorithm Algorithm
	Kernel    kernel.Level
	Threads   int
	Memory    int64

	// TimeoutEach, if not zero, is how long the searches of [Keep] or
	// [Candidates] may take for one puzzle.
	TimeoutEach time.Duration
}

// A Finding is what [Keep], [Minlex], [Rate] or [Candidates] found for one record.
// It belongs to the caller.
//
// Each of those calls works on all threads and in constant memory, and yields a
// finding for each record, in order. As with [CountAll], a bad record costs only
// its own finding, and the records are pulled on another goroutine and copied.
// An error from them, or [context.Cause] of a done ctx, is yielded once and ends
// the sequence.
type Finding[T any] struct {
	// Record is a copy of the record, with the puzzle's Box filled in. Its Err is
	// also set if the puzzle is not well formed, does not suit the call, or ran
	// out of time. Value is then zero.
	Record

	Index int // the record's position, from 0
	Value T
}

func (o CollectionOptions) forBatch() BatchOptions {
	return BatchOptions{Options: Options{Algorithm: o.Algorithm, Kernel: o.Kernel, Threads: o.Threads, Memory: o.Memory}, TimeoutEach: o.TimeoutEach}
}

// A worker is one thread of a call that finds something for each record.
type worker struct {
	*examine.Examiner
	timeoutEach time.Duration
}

// findAll has the workers fill in the findings of the records, a chunk at a time.
func findAll[T any](ctx context.Context, records iter.Seq2[Record, error], opts CollectionOptions, find func(context.Context, worker, []batch.Finding[T])) iter.Seq2[Finding[T], error] {
	options, err := new(opts.forBatch()).resolve()
	if err != nil {
		return failure[T](err)
	}
	options.Threads = options.Workers()
	work := func(ctx context.Context, chunks iter.Seq[[]batch.Finding[T]]) {
		w := worker{examine.New(options.Options), opts.TimeoutEach}
		defer w.Close()
		for chunk := range chunks {
			find(ctx, w, chunk)
		}
	}
	return func(yield func(Finding[T], error) bool) {
		err := batch.Find(ctx, internalRecords(records), options.Threads, work, func(f *batch.Finding[T]) bool {
			return yield(Finding[T]{Record{Puzzle: public(&f.Puzzle), Err: f.Err, File: f.File, Line: f.Line}, f.Index, f.Value}, nil)
		})
		if err != nil {
			yield(Finding[T]{}, err)
		}
	}
}

// findEach is [findAll] for work that takes the puzzles one by one.
func findEach[T any](ctx context.Context, records iter.Seq2[Record, error], opts CollectionOptions, find func(context.Context, worker, *grid.Puzzle) (T, error)) iter.Seq2[Finding[T], error] {
	return findAll(ctx, records, opts, func(ctx context.Context, w worker, chunk []batch.Finding[T]) {
		for i := range chunk {
			f := &chunk[i]
			if f.Err == nil && ctx.Err() == nil {
				f.Value, f.Err = find(ctx, w, &f.Puzzle)
			}
		}
	})
}

func failure[T any](err error) iter.Seq2[Finding[T], error] {
	return func(yield func(Finding[T], error) bool) { yield(Finding[T]{}, err) }
}

// inTime returns the context for the searches of one puzzle.
func (w worker) inTime(ctx context.Context) (context.Context, context.CancelFunc) {
	if w.timeoutEach == 0 {
		return ctx, func() {}
	}
	return context.WithTimeoutCause(ctx, w.timeoutEach, ErrTimeout)
}
