// Package batch works through a stream of puzzles on many threads, in constant
// memory, and delivers the outcomes in order. [Count] counts them as package choose
// says, and [Find] applies any other work. Both run on one pipeline.
//
// A chunk is a run of records that travels as one. A straggler is a puzzle that
// is still unsettled after the lanes have searched its chunk.
//
//	pipeline.run
//	  intake.run      one goroutine packs records into chunks
//	  work            each worker takes one chunk after another
//	    chunk.search    Count searches a chunk's 9x9 puzzles together,
//	    chunk.format    and turns the answers into text
//	  deliver         the caller's goroutine takes the chunks in order
//	    crew.work       workers count the stragglers, one each
//	    crew.finish     all threads count one that proves large
//
// The intake and the delivery are serial, so they do as little for each record as
// they can: an easy puzzle takes a worker under half a microsecond.
package batch

import (
	"context"
	"iter"
	"sync"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
	"github.com/qtally/qtally/parallel/clock"
)

// A Record is a puzzle that is not yet resolved, or the reason there is none.
type Record struct {
	Puzzle grid.Puzzle
	Err    error
	File   string
	Line   int

	// Following has more records: plain puzzles, one on each of the next lines.
	Following []nine.Cells
}

// A container is the kind of chunk that a pipeline carries. It is filled again and again.
type container interface {
	// reset empties it, for the records from an index on.
	reset(first int)

	// takes reports whether a record may join those that it has.
	takes(*Record) bool

	// add copies a record, and addPlain those of some lines of a file.
	add(*Record)
	addPlain(grids []nine.Cells, file string, line int)
}

// A parcel is a chunk on its way through a pipeline.
type parcel[C container] struct {
	chunk   C
	records int
	done    chan struct{} // signaled once each time round
}

// A pipeline says what to do with the chunks.
type pipeline[C container] struct {
	workers  int
	pacing   pacing
	newChunk func() C

	// work is the life of one worker. A chunk is done when the loop body for it
	// returns. Once ctx is done no more are delivered, so it may leave any unfinished.
	work func(ctx context.Context, chunks iter.Seq[C])

	// deliver is called for each chunk in order. Its error ends the run.
	deliver func(ctx context.Context, chunk C) error
}

// run returns the error of records or of a delivery, or [context.Cause] of a done ctx.
// A run that ends early does not wait for a pull of records that is blocked.
func (p pipeline[C]) run(ctx context.Context, records iter.Seq2[*Record, error]) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	in := newIntake(p)
	go in.run(ctx, records)
	for range p.workers {
		running.Go(func() { p.work(ctx, in.chunks(ctx)) })
	}
	for {
		next, ok := receive(ctx, in.ordered)
		if ok {
			receive(ctx, next.done)
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if !ok {
			return in.err
		}
		if err := p.deliver(ctx, next.chunk); err != nil {
			return err
		}
		in.free <- next
	}
}

// chunks yields a worker's chunks, and sizes the coming ones by their times.
func (in *intake[C]) chunks(ctx context.Context) iter.Seq[C] {
	return func(yield func(C) bool) {
		for {
			next, ok := receive(ctx, in.waiting)
			start := clock.Now()
			if !ok || !yield(next.chunk) {
				return
			}
			in.pace(next.records, clock.Since(start))
			next.done <- struct{}{}
		}
	}
}

// receive returns false if the channel is closed or ctx is done.
func receive[T comparable](ctx context.Context, channel <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-channel:
	case <-ctx.Done():
	}
	return value, ok
}
