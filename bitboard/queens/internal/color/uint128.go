package color

import (
	"math/big"
	"math/bits"
)

// A uint128 holds any total: 32! is less than 2^118.
type uint128 struct{ high, low uint64 }

func (t *uint128) addProduct(a, b uint64) {
	high, low := bits.Mul64(a, b)
	var carry uint64
	t.low, carry = bits.Add64(t.low, low, 0)
	t.high += high + carry
}

func (t uint128) big() *big.Int {
	n := new(big.Int).SetUint64(t.high)
	return n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(t.low))
}
