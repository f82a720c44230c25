package frontier

import (
	"context"
	"encoding/binary"
	"errors"
	"math/big"
	"math/bits"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/order"
	"github.com/qtally/qtally/dlx/internal/search"
)

// MemoryMargin is the factor on a predicted memory that makes it enough. A count that
// is told to come back with more must not fail again.
const MemoryMargin = 2

// A FullError says that the states do not fit in the memory.
type FullError struct {
	Bytes float64 // that are predicted to be enough
}

func (*FullError) Error() string { return "the frontier does not fit in memory" }

// Options adjust a count.
type Options struct {
	Threads int            // at least 1
	Budget  *search.Budget // which has its memory back when the count returns

	// MakeRoom, if not nil, is called when the budget has run out, and may add to it.
	MakeRoom func()

	// Saturate lets counts stop at the largest number that fits in a word.
	Saturate bool

	// BeforeLevel, if not nil, is told how far the count is.
	BeforeLevel func(*Status)
}

// Count counts the solutions of a matrix along an order of its primary items. The
// tally's nodes are the moves that led to a state.
func Count(ctx context.Context, m *model.Indexed, o order.Order, opts Options) (search.Tally, error) {
	p, err := compile(ctx, m, o, opts.Budget.Left())
	if p == nil {
		return search.Tally{Count: new(big.Int), Threads: 1}, err
	}
	c := &counter{program: p, threads: opts.Threads, saturate: opts.Saturate, status: newStatus(p), tally: search.Tally{Width: p.width, Threads: 1}}
	c.pool.budget, c.pool.makeRoom = opts.Budget, opts.MakeRoom
	defer func() { opts.Budget.Give(c.pool.taken.Load()) }()
	c.pool.reserve(int(p.bytes())) // compile has left room for it
	c.workers = []*worker{{counter: c}}
	c.now = shape{keyWords: 1, countWords: 1}
	c.workers[0].out = []bucket{{last: []uint64{0, 1}}}
	c.records, c.countBits, c.active = 1, 1, 1
	for i := 0; i < len(p.levels) && c.records > 0; i++ {
		if opts.BeforeLevel != nil {
			opts.BeforeLevel(&c.status)
		}
		err := c.advance(ctx, p.levels[i])
		full, isFull := errors.AsType[*FullError](err)
		if isFull {
			full.Bytes = MemoryMargin * max(c.status.Bytes(), float64(c.pool.taken.Load()))
		}
		if err != nil {
			return search.Tally{}, err
		}
	}
	c.tally.Count = c.sum()
	return c.tally, nil
}

// A shape is the size of a record: its key, and then its count from the lowest word.
type shape struct{ keyWords, countWords int }

func (s shape) words() int { return s.keyWords + s.countWords }

// A counter is a count between two levels. Its records are with the workers that
// made them.
type counter struct {
	*program
	threads  int
	saturate bool
	pool     pool
	workers  []*worker
	active   int // how many workers have records
	status   Status
	tally    search.Tally

	records   int
	countBits int // of the largest count in a record
	now, next shape
	started   atomic.Int64 // how many buckets the workers have started on
}

const (
	// bucketWords is the usual size of a bucket. With its table it fits in 512 KiB
	// of cache.
	bucketWords = 1 << 14

	// maxBuckets keeps the ends of all buckets within reach of the TLB.
	maxBuckets = 1 << 11

	// A thread needs so many buckets to be worth starting.
	bucketsPerThread = 2
)

// advance takes the records through a level.
func (c *counter) advance(ctx context.Context, l level) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	// A sum of records is at most their number times the largest.
	c.next = shape{int(l.keyWords), (c.countBits + bits.Len(uint(c.records)) + 63) / 64}
	c.pool.fit(c.next.words())
	buckets := min(1<<bits.Len(uint(c.records*c.next.words()/bucketWords)), maxBuckets)

	// Each thread has a chunk under way for each bucket.
	affordable := int(c.pool.budget.Left() / 4 / int64(8*c.pool.chunkWords*buckets))
	threads := max(1, min(c.threads, len(c.workers[0].out)/bucketsPerThread, max(c.active, affordable)))
	for len(c.workers) < threads {
		c.workers = append(c.workers, &worker{counter: c})
	}
	for i, w := range c.workers {
		w.in, w.out = w.out, w.in[:0]
		if i < threads {
			w.out = slices.Grow(w.out, buckets)[:buckets]
		}
	}
	c.started.Store(0)
	if err := c.runWorkers(ctx, l, threads); err != nil {
		return err
	}

	c.now, c.active = c.next, threads
	c.records, c.countBits = 0, 0
	states := 0
	for _, w := range c.workers[:threads] {
		states += w.states
		c.records += w.records
		c.countBits = max(c.countBits, w.countBits)
	}
	c.status.record(c, l, states)
	c.tally.States += uint64(states)
	c.tally.Nodes += uint64(c.records)
	c.tally.Threads = max(c.tally.Threads, threads)
	return nil
}

func (c *counter) runWorkers(ctx context.Context, l level, threads int) error {
	if threads == 1 {
		return c.workers[0].run(ctx, l)
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, w := range c.workers[:threads] {
		group.Go(func() error { return w.run(ctx, l) })
	}
	return group.Wait()
}

// sum adds up the records after the last level, where every key is empty.
func (c *counter) sum() *big.Int {
	total := new(big.Int)
	for _, w := range c.workers[:c.active] {
		for i := range w.out {
			for chunk := range w.out[i].all {
				for record := range slices.Chunk(chunk, c.now.words()) {
					total.Add(total, toBig(record[c.now.keyWords:]))
				}
			}
		}
	}
	return total
}

func toBig(count []uint64) *big.Int {
	bytes := make([]byte, 0, 8*len(count))
	for _, word := range slices.Backward(count) {
		bytes = binary.BigEndian.AppendUint64(bytes, word)
	}
	return new(big.Int).SetBytes(bytes)
}
