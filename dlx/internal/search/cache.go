package search

import (
	"iter"
	"math/big"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
)

// A Cache maps subproblems to their counts, for all threads. Keys are stored
// whole, so a hit is never a guess. It grows as it fills, and a bucket that
// outgrows its share of the memory forgets its cheaper counts.
type Cache struct {
	buckets     [1 << bucketBits]bucket
	bucketWords int
	budget      *Budget
	isFull      atomic.Bool
}

const (
	bucketBits     = 6
	maxBucketWords = 1 << 25 // so that thinning one cannot hold up a cancellation
)

// A bucket is an open-addressed index over a log of records. A record is a
// header of two lengths, the work that the count took, the key and the count.
type bucket struct {
	mutex   sync.Mutex
	index   []uint64 // half a hash, and 1 + the record's place; 0 if free
	records []uint64
	used    int
	saved   int64 // the work of the counts that were found
}

const recordHeader = 2

// wordBytes is what a word of records costs. The index takes up to as much as the
// records, and the collector lets the heap grow to twice what is live.
const wordBytes = 8 * 2 * 2

// NewCache returns an empty cache that takes its memory from a budget.
func NewCache(budget *Budget) *Cache {
	return &Cache{bucketWords: int(min(budget.Left()/wordBytes>>bucketBits, maxBucketWords)), budget: budget}
}

// Clear forgets all counts, and gives their memory back. It reports whether there was any.
func (c *Cache) Clear() bool {
	words := 0
	for i := range c.buckets {
		b := &c.buckets[i]
		b.mutex.Lock()
		words += cap(b.records)
		b.index, b.records, b.used = nil, nil, 0
		b.mutex.Unlock()
	}
	c.budget.Give(wordBytes * int64(words))
	return words > 0
}

// IsFull reports whether the cache has had to forget a count.
func (c *Cache) IsFull() bool { return c.isFull.Load() }

// Saved returns the work that the cache has spared its users.
func (c *Cache) Saved() (work float64) {
	for i := range c.buckets {
		b := &c.buckets[i]
		b.mutex.Lock()
		work += float64(b.saved)
		b.mutex.Unlock()
	}
	return work
}

func hashKey(key []uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	hash := uint64(odd)
	for _, word := range key {
		high, low := bits.Mul64(hash^word, odd)
		hash = high ^ low
	}
	return hash * odd
}

func (c *Cache) bucket(hash uint64) (b *bucket, tag uint32) {
	return &c.buckets[hash>>(64-bucketBits)], tagOf(hash)
}

func tagOf(hash uint64) uint32 { return uint32(hash >> (32 - bucketBits)) }

// Get returns the count of a key, if the cache has it.
func (c *Cache) Get(key []uint64) (_ Count, ok bool) {
	count, _, ok := c.get(hashKey(key), key)
	return count, ok
}

// Put stores the count of a key, with the work that it took.
func (c *Cache) Put(key []uint64, count Count, work int64) { c.put(hashKey(key), key, count, work) }

// get returns the count of a key, and the work that it took.
func (c *Cache) get(hash uint64, key []uint64) (count Count, work int64, ok bool) {
	b, tag := c.bucket(hash)
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.used == 0 {
		return Count{}, 0, false
	}
	mask := uint32(len(b.index) - 1)
	for i := tag & mask; b.index[i] != 0; i = (i + 1) & mask {
		if uint32(b.index[i]>>32) != tag {
			continue
		}
		record := b.records[uint32(b.index[i])-1:]
		keyWords, countWords := uint32(record[0]), record[0]>>32
		body := record[recordHeader:]
		if slices.Equal(body[:keyWords], key) {
			b.saved += int64(record[1])
			return decodeCount(body[keyWords:][:countWords]), int64(record[1]), true
		}
	}
	return Count{}, 0, false
}

func (c *Cache) put(hash uint64, key []uint64, count Count, work int64) {
	countWords := max(1, count.Words())
	size := recordHeader + len(key) + countWords
	if size > c.bucketWords {
		return
	}
	b, tag := c.bucket(hash)
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if !c.reserve(b, size) {
		return
	}
	b.add(tag)
	b.records = append(b.records, uint64(countWords)<<32|uint64(len(key)), uint64(work))
	b.records = appendCount(append(b.records, key...), count)
}

// reserve makes room in a bucket for one more record of the given size, if it can.
func (c *Cache) reserve(b *bucket, size int) bool {
	needed := len(b.records) + size
	if needed > cap(b.records) {
		words := min(3*needed, c.bucketWords)
		if words > cap(b.records) && c.budget.Take(wordBytes*int64(words-cap(b.records))) {
			b.records = append(make([]uint64, 0, words), b.records...)
		}
	}
	if needed > cap(b.records) {
		c.isFull.Store(true)
		if size > cap(b.records) {
			return false
		}
		b.thin((cap(b.records) - size) / 2)
	}
	if 2*(b.used+1) > len(b.index) {
		old := b.index
		b.index = make([]uint64, max(8, 2*len(old)))
		for _, slot := range old {
			if slot != 0 {
				b.insert(slot)
			}
		}
	}
	return true
}

// thin keeps the records that took the most work, up to so many words.
func (b *bucket) thin(words int) {
	var wordsByWork [65]int
	for record := range eachRecord(b.records) {
		wordsByWork[bits.Len64(record[1])] += len(record)
	}
	least := len(wordsByWork) - 1
	for ; least > 0 && wordsByWork[least] <= words; least-- {
		words -= wordsByWork[least]
	}
	old := b.records
	b.records, b.used = b.records[:0], 0
	clear(b.index)
	for record := range eachRecord(old) {
		class := bits.Len64(record[1])
		if class < least || class == least && len(record) > words {
			continue
		}
		if class == least {
			words -= len(record)
		}
		b.add(tagOf(hashKey(record[recordHeader:][:uint32(record[0])])))
		b.records = append(b.records, record...)
	}
}

func eachRecord(log []uint64) iter.Seq[[]uint64] {
	return func(yield func([]uint64) bool) {
		for len(log) > 0 {
			size := recordHeader + uint64(uint32(log[0])) + log[0]>>32
			if !yield(log[:size]) {
				return
			}
			log = log[size:]
		}
	}
}

// add indexes the record that is about to be appended.
func (b *bucket) add(tag uint32) {
	b.insert(uint64(tag)<<32 | uint64(len(b.records)+1))
	b.used++
}

func (b *bucket) insert(slot uint64) {
	mask := uint32(len(b.index) - 1)
	i := uint32(slot>>32) & mask
	for b.index[i] != 0 {
		i = (i + 1) & mask
	}
	b.index[i] = slot
}

func appendCount(words []uint64, c Count) []uint64 {
	if c.large == nil {
		return append(words, c.small)
	}
	for _, digit := range c.large.Bits() {
		words = append(words, uint64(digit))
	}
	return words
}

func decodeCount(words []uint64) Count {
	if len(words) == 1 {
		return Count{small: words[0]}
	}
	digits := make([]big.Word, len(words))
	for i, word := range words {
		digits[i] = big.Word(word)
	}
	return Count{large: new(big.Int).SetBits(digits)}
}
