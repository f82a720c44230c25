package batch

import (
	"context"
	"iter"
	"sync"
	"sync/atomic"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

const (
	// A chunk should take chunkTime: long enough to keep the lanes full, and
	// short enough that the threads divide a small file of hard puzzles.
	chunkTime = 10 * time.Millisecond

	// maxGrowth keeps one quick chunk from making the next ones huge.
	maxGrowth = 16

	// linger is how long records wait for more, when input trickles in.
	linger = 5 * time.Millisecond
)

// A pacing bounds the chunks of a pipeline.
type pacing struct {
	fewest, first, most int // records in a full chunk
	lead                int // chunks for each worker
}

// An intake packs records into chunks. There are only so many chunks, so it
// waits when it gets too far ahead of the delivery.
type intake[C container] struct {
	pacing
	free    chan *parcel[C]
	waiting chan *parcel[C] // for a worker
	ordered chan *parcel[C] // the same again, for delivery
	err     error           // why the records ended, once ordered is closed

	full atomic.Int32 // how many records make a full chunk

	mu    sync.Mutex // the timer seals a chunk while the reader is blocked
	timer *time.Timer
	open  *parcel[C]
	index int // of the next record
}

func newIntake[C container](p pipeline[C]) *intake[C] {
	chunks := p.pacing.lead * p.workers
	channel := func() chan *parcel[C] { return make(chan *parcel[C], chunks) }
	in := &intake[C]{pacing: p.pacing, free: channel(), waiting: channel(), ordered: channel()}
	for range chunks {
		in.free <- &parcel[C]{chunk: p.newChunk(), done: make(chan struct{}, 1)}
	}
	in.full.Store(int32(in.first))
	return in
}

// run returns when the records end, or at the next chunk after ctx is done.
func (in *intake[C]) run(ctx context.Context, records iter.Seq2[*Record, error]) {
	in.timer = time.AfterFunc(linger, in.flush)
	defer close(in.ordered)
	defer in.flush()
	defer in.timer.Stop()
	for record, err := range records {
		if err != nil {
			in.err = err
			return
		}
		in.mu.Lock()
		ok := in.pack(ctx, record)
		in.mu.Unlock()
		if !ok {
			return
		}
	}
}

// pack copies a record and those that follow it, unless ctx ends first.
func (in *intake[C]) pack(ctx context.Context, r *Record) bool {
	if !in.makeRoom(ctx, r) {
		return false
	}
	in.open.chunk.add(r)
	in.added(1)
	for grids, line := r.Following, r.Line+1; len(grids) > 0; {
		if !in.makeRoom(ctx, &plainRecord) {
			return false
		}
		n := min(len(grids), max(1, int(in.full.Load())-in.open.records))
		in.open.chunk.addPlain(grids[:n], r.File, line)
		in.added(n)
		grids, line = grids[n:], line+n
	}
	return true
}

// plainRecord stands for any plain puzzle.
var plainRecord = Record{Puzzle: grid.Puzzle{Cells: new(nine.Cells)[:]}}

// makeRoom sees to it that an open chunk takes a record, unless ctx ends first.
func (in *intake[C]) makeRoom(ctx context.Context, r *Record) bool {
	if in.open != nil && in.open.chunk.takes(r) {
		return true
	}
	in.seal()
	in.timer.Stop()
	next, _ := receive(ctx, in.free)
	if ctx.Err() != nil {
		return false
	}
	next.chunk.reset(in.index)
	next.records = 0
	in.open = next
	in.timer.Reset(linger)
	return true
}

func (in *intake[C]) added(records int) {
	in.index += records
	in.open.records += records
	if in.open.records >= int(in.full.Load()) {
		in.seal()
	}
}

func (in *intake[C]) flush() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.seal()
}

// seal sends off the open chunk. Each channel has room for all chunks.
func (in *intake[C]) seal() {
	if in.open != nil {
		in.waiting <- in.open
		in.ordered <- in.open
		in.open = nil
	}
}

// pace sizes the coming chunks by the time that the work on some records took.
func (in *intake[C]) pace(records int, elapsed time.Duration) {
	fit := time.Duration(records) * chunkTime / max(elapsed, 1)
	most := min(in.most, maxGrowth*int(in.full.Load()))
	in.full.Store(int32(max(in.fewest, int(min(fit, time.Duration(most))))))
}
