package batch

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/qtally/qtally/bitboard/sudoku/internal/choose"
)

const (
	// A chunk has at least enough puzzles to share the lanes' set-up.
	minRecords = 32
	maxRecords = 4096

	// The more workers there are, the longer the slowest of them holds up the delivery,
	// so each has more chunks to go on with. Those get a quarter of the memory.
	minLead, maxLead = 3, 16
	fullChunkBytes   = 1 << 20
)

func countPacing(workers int, memory int64) pacing {
	affordable := min(memory/4/fullChunkBytes/int64(workers), maxLead)
	p := pacing{fewest: minRecords, first: minRecords, most: maxRecords, lead: max(minLead, min(2*workers, int(affordable)))}
	if workers == 1 {
		p.first = maxRecords // there is nobody to divide a small file with
	}
	return p
}

// Options adjust a count.
type Options struct {
	choose.Options

	// A puzzle that takes longer than TimeoutEach, unless that is 0, gets the
	// error ErrTimeout.
	TimeoutEach time.Duration
	ErrTimeout  error

	// NewFormatter, if not nil, is called once by each worker.
	NewFormatter func() Formatter
}

// Workers returns how many threads a batch runs. More than there are cores would only
// add to the memory.
func (o *Options) Workers() int { return min(o.AffordableThreads(), runtime.GOMAXPROCS(0)) }

// A Formatter appends the text of an answer, or nothing to leave it for the delivery.
type Formatter func(text []byte, a *Answer) []byte

// An Answer is the outcome for one record.
type Answer struct {
	choose.Task
	Err     error
	File    string
	Line    int
	Index   int
	Elapsed time.Duration
}

// Count passes the answers to yield, in runs, until that returns false. A run is
// valid until then. The error is that of records, or [context.Cause] of a done ctx.
//
// Records are pulled on another goroutine, and copied.
func Count(ctx context.Context, records iter.Seq2[*Record, error], opts Options, yield func(Run) bool) error {
	b := &batch{opts: opts, yield: yield, workers: opts.Workers()}
	b.turns = semaphore.NewWeighted(int64(b.workers))
	crew := newCrew(b)

	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for range b.workers {
		running.Go(func() { crew.work(ctx) })
	}
	p := pipeline[*chunk]{
		workers: b.workers, pacing: countPacing(b.workers, opts.Memory), newChunk: func() *chunk { return new(chunk) },
		work: b.searchChunks, deliver: crew.answer,
	}
	return unlessBreak(p.run(ctx, records))
}

// errBreak means that the caller has left the loop.
var errBreak = errors.New("no more answers are wanted")

func unlessBreak(err error) error {
	if errors.Is(err, errBreak) {
		return nil
	}
	return err
}

type batch struct {
	opts    Options
	yield   func(Run) bool
	workers int
	turns   *semaphore.Weighted // one for each worker; whoever counts holds one
}

func (b *batch) searchChunks(ctx context.Context, chunks iter.Seq[*chunk]) {
	counter := choose.NewCounter(b.opts.Options)
	defer counter.Close()
	var format Formatter
	if b.opts.NewFormatter != nil {
		format = b.opts.NewFormatter()
	}
	for c := range chunks {
		if b.turns.Acquire(ctx, 1) != nil {
			return
		}
		c.search(ctx, counter, b.opts.TimeoutEach)
		c.format(format)
		b.turns.Release(1)
	}
}

// deliver yields a chunk's answers up to a straggler, or to its end.
func (b *batch) deliver(c *chunk, to int) error {
	for c.delivered < to {
		if !b.yield(c.nextRun(to)) {
			return errBreak
		}
	}
	return nil
}
