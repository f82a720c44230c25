package dlx

import (
	"math"
	"math/big"
	"math/bits"
)

// A tally is a count of any size that costs little while it fits in a word.
type tally struct {
	small uint64
	large *big.Int // if not nil, the count; shared, so never changed
}

func (t tally) plus(u tally) tally {
	sum, carry := bits.Add64(t.small, u.small, 0)
	if carry == 0 && t.large == nil && u.large == nil {
		return tally{small: sum}
	}
	return tally{large: new(big.Int).Add(t.big(), u.big())}
}

func (t tally) big() *big.Int {
	if t.large != nil {
		return t.large
	}
	return new(big.Int).SetUint64(t.small)
}

func (t tally) saturated() uint64 {
	if t.large != nil {
		return math.MaxUint64
	}
	return t.small
}
