package search

import (
	"math"
	"math/big"
	"math/bits"
)

// A Tally is the count of a problem and what it took, as dlx.Result describes.
type Tally struct {
	Count                    *big.Int
	Nodes, CacheHits, States uint64
	Width, Threads           int
}

// AddEffort adds what another count took, after this one.
func (t *Tally) AddEffort(other Tally) {
	t.Nodes += other.Nodes
	t.CacheHits += other.CacheHits
	t.States += other.States
	t.Width = max(t.Width, other.Width)
	t.Threads = max(t.Threads, other.Threads)
}

// A Count is a number of solutions, of any size, that costs little while it fits in a word.
type Count struct {
	small uint64
	large *big.Int // if not nil, the count; shared, so never changed
}

// CountOf returns n as a count.
func CountOf(n uint64) Count { return Count{small: n} }

// Plus returns the sum of two counts.
func (c Count) Plus(d Count) Count {
	sum, carry := bits.Add64(c.small, d.small, 0)
	if carry == 0 && c.large == nil && d.large == nil {
		return Count{small: sum}
	}
	return Count{large: new(big.Int).Add(c.Big(), d.Big())}
}

// Big returns the count as a number that must not be changed.
func (c Count) Big() *big.Int {
	if c.large != nil {
		return c.large
	}
	return new(big.Int).SetUint64(c.small)
}

// Words returns the length of a count that does not fit in one word, or else 0.
func (c Count) Words() int {
	if c.large == nil {
		return 0
	}
	return len(c.large.Bits())
}

func (c Count) saturated() uint64 {
	if c.large != nil {
		return math.MaxUint64
	}
	return c.small
}

// Times returns the product of two counts.
func (c Count) Times(d Count) Count {
	high, low := bits.Mul64(c.small, d.small)
	switch {
	case c == Count{} || d == Count{}:
		return Count{}
	case high == 0 && c.large == nil && d.large == nil:
		return Count{small: low}
	}
	return Count{large: new(big.Int).Mul(c.Big(), d.Big())}
}

// Reaches reports whether the count is at least a limit, of which 0 means none.
func (c Count) Reaches(limit uint64) bool { return limit != 0 && c.saturated() >= limit }

// Capped stops a count at a limit. Sums and products of such counts reach the limit
// just when the true ones do.
func (c Count) Capped(limit uint64) Count {
	if c.Reaches(limit) {
		return CountOf(limit)
	}
	return c
}
