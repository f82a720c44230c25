package frontier

import (
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/qtally/qtally/dlx/internal/search"
)

// A bucket holds records in chunks, so that it can grow without being copied and
// give its memory back as it is read.
type bucket struct {
	last []uint64 // the chunk being filled
	full [][]uint64
}

func (b *bucket) all(yield func(chunk []uint64) bool) {
	for _, chunk := range b.full {
		if !yield(chunk) {
			return
		}
	}
	if len(b.last) > 0 {
		yield(b.last)
	}
}

// A pool keeps the chunks that are out of use, and the account of the memory.
type pool struct {
	budget     *search.Budget
	makeRoom   func()       // may be nil
	taken      atomic.Int64 // from the budget
	chunkWords int

	mutex sync.Mutex
	free  [][]uint64
}

const (
	minChunkWords = 512
	chunkOverhead = 96 // bytes in the lists that hold a chunk
	batchChunks   = 32 // how many a worker moves to or from the pool at once
)

// reserve reports whether there is room for so many more bytes.
func (p *pool) reserve(bytes int) bool {
	withSlack := int64(bytes + bytes/7) // for the collector
	if !p.budget.Claim(withSlack, p.makeRoom) {
		return false
	}
	p.taken.Add(withSlack)
	return true
}

// fit makes chunks long enough for records of so many words.
func (p *pool) fit(words int) {
	p.chunkWords = max(p.chunkWords, minChunkWords, 4<<bits.Len(uint(words)))
}

// A stock is one worker's way to the pool.
type stock [][]uint64

// take returns an empty chunk, or nil if the memory is used up.
func (s *stock) take(p *pool) []uint64 {
	for {
		if len(*s) == 0 {
			p.mutex.Lock()
			rest := max(0, len(p.free)-batchChunks)
			*s = append(*s, p.free[rest:]...)
			p.free = slices.Delete(p.free, rest, len(p.free))
			p.mutex.Unlock()
		}
		if len(*s) == 0 {
			if !p.reserve(8*p.chunkWords + chunkOverhead) {
				return nil
			}
			return make([]uint64, 0, p.chunkWords)
		}
		chunk := (*s)[len(*s)-1]
		*s = (*s)[:len(*s)-1]
		if cap(chunk) == p.chunkWords {
			return chunk[:0]
		}
		p.reserve(-8*cap(chunk) - chunkOverhead) // it is from before the counts grew
	}
}

func (s *stock) give(p *pool, chunk []uint64) {
	*s = append(*s, chunk)
	if len(*s) > 4*batchChunks {
		rest := len(*s) - batchChunks
		p.mutex.Lock()
		p.free = append(p.free, (*s)[rest:]...)
		p.mutex.Unlock()
		*s = (*s)[:rest]
	}
}
