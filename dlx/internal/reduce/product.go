package reduce

import (
	"math/big"
	"slices"
)

// A Product multiplies numbers of like size first, since taking a million
// factors in turn is quadratic. The zero value is 1.
type Product struct {
	factors []*big.Int // each longer than the next
}

// Times multiplies the product by x, which it keeps and does not change.
func (p *Product) Times(x *big.Int) {
	for n := len(p.factors); n > 0 && p.factors[n-1].BitLen() <= x.BitLen(); n-- {
		x = new(big.Int).Mul(x, p.factors[n-1])
		p.factors = p.factors[:n-1]
	}
	p.factors = append(p.factors, x)
}

// IsZero need only look at the shortest factor.
func (p *Product) IsZero() bool {
	return len(p.factors) > 0 && p.factors[len(p.factors)-1].Sign() == 0
}

// Value returns the product as a new number.
func (p *Product) Value() *big.Int {
	value := big.NewInt(1)
	for _, x := range slices.Backward(p.factors) {
		value.Mul(value, x)
	}
	return value
}
