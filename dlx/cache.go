package dlx

import (
	"iter"
	"math/big"
	"math/bits"
	"slices"
	"sync"
)

// A cache maps subproblems to their counts, for all threads. Keys are stored
// whole, so a hit is never a guess. It grows as it fills, and a shard that
// outgrows its share of the memory forgets its cheaper counts.
type cache struct {
	shards     [1 << shardBits]shard
	shardWords int
}

const (
	shardBits     = 6
	maxShardWords = 1 << 25 // so that thinning one cannot hold up a cancellation
)

// A shard is an open-addressed index over a log of records. A record is a
// header of two lengths, the work that the count took, the key and the count.
type shard struct {
	mutex   sync.Mutex
	index   []uint64 // half a hash, and 1 + the record's place; 0 if free
	records []uint64
	used    int
}

const recordHeader = 2

func newCache(bytes int64) *cache {
	// The index takes up to as much as the records, and the collector lets
	// the heap grow to twice what is live.
	const overhead = 2 * 2
	return &cache{shardWords: int(min(bytes/overhead/8>>shardBits, maxShardWords))}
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

func (c *cache) shard(hash uint64) (s *shard, tag uint32) {
	return &c.shards[hash>>(64-shardBits)], tagOf(hash)
}

func tagOf(hash uint64) uint32 { return uint32(hash >> (32 - shardBits)) }

// get returns the count of a key, and the work that it took.
func (c *cache) get(hash uint64, key []uint64) (count tally, work int64, ok bool) {
	s, tag := c.shard(hash)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.used == 0 {
		return tally{}, 0, false
	}
	mask := uint32(len(s.index) - 1)
	for i := tag & mask; s.index[i] != 0; i = (i + 1) & mask {
		if uint32(s.index[i]>>32) != tag {
			continue
		}
		record := s.records[uint32(s.index[i])-1:]
		keyWords, countWords, body := uint32(record[0]), record[0]>>32, record[recordHeader:]
		if slices.Equal(body[:keyWords], key) {
			return decodeTally(body[keyWords:][:countWords]), int64(record[1]), true
		}
	}
	return tally{}, 0, false
}

func (c *cache) put(hash uint64, key []uint64, count tally, work int64) {
	countWords := 1
	if count.large != nil {
		countWords = len(count.large.Bits())
	}
	size := recordHeader + len(key) + countWords
	if size > c.shardWords {
		return
	}
	s, tag := c.shard(hash)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.reserve(size, c.shardWords)
	s.add(tag)
	s.records = append(s.records, uint64(countWords)<<32|uint64(len(key)), uint64(work))
	s.records = appendTally(append(s.records, key...), count)
}

// reserve makes room for one more record of the given size.
func (s *shard) reserve(size, mostWords int) {
	if len(s.records)+size > mostWords {
		s.thin((mostWords - size) / 2)
	}
	if needed := len(s.records) + size; needed > cap(s.records) {
		s.records = append(make([]uint64, 0, min(3*needed, mostWords)), s.records...)
	}
	if 2*(s.used+1) > len(s.index) {
		old := s.index
		s.index = make([]uint64, max(8, 2*len(old)))
		for _, slot := range old {
			if slot != 0 {
				s.insert(slot)
			}
		}
	}
}

// thin keeps the records that took the most work, up to so many words.
func (s *shard) thin(words int) {
	var wordsByWork [65]int
	for record := range eachRecord(s.records) {
		wordsByWork[bits.Len64(record[1])] += len(record)
	}
	least := len(wordsByWork) - 1
	for ; least > 0 && wordsByWork[least] <= words; least-- {
		words -= wordsByWork[least]
	}
	old := s.records
	s.records, s.used = s.records[:0], 0
	clear(s.index)
	for record := range eachRecord(old) {
		class := bits.Len64(record[1])
		if class < least || class == least && len(record) > words {
			continue
		}
		if class == least {
			words -= len(record)
		}
		s.add(tagOf(hashKey(record[recordHeader:][:uint32(record[0])])))
		s.records = append(s.records, record...)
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
func (s *shard) add(tag uint32) {
	s.insert(uint64(tag)<<32 | uint64(len(s.records)+1))
	s.used++
}

func (s *shard) insert(slot uint64) {
	mask := uint32(len(s.index) - 1)
	i := uint32(slot>>32) & mask
	for s.index[i] != 0 {
		i = (i + 1) & mask
	}
	s.index[i] = slot
}

func appendTally(words []uint64, t tally) []uint64 {
	if t.large == nil {
		return append(words, t.small)
	}
	for _, digit := range t.large.Bits() {
		words = append(words, uint64(digit))
	}
	return words
}

func decodeTally(words []uint64) tally {
	if len(words) == 1 {
		return tally{small: words[0]}
	}
	digits := make([]big.Word, len(words))
	for i, word := range words {
		digits[i] = big.Word(word)
	}
	return tally{large: new(big.Int).SetBits(digits)}
}
