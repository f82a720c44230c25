package parallel

import (
	"math"
	"math/big"
)

// An Interval is a mean with its 95% confidence interval. High is +Inf if the
// samples are too uneven to support an upper end; Low holds even then.
type Interval struct {
	Mean, Low, High float64

	// Exponent is the power of ten by which all three are to be multiplied. It is
	// zero unless they are near the limit of a float64, or beyond it.
	Exponent int
}

// Times returns the interval of a known multiple.
func (i Interval) Times(factor *big.Int) Interval {
	if factor.Sign() == 0 {
		return Interval{}
	}
	const keptBits = 400
	exponent := int(math.Log10(2) * float64(max(0, factor.BitLen()-keptBits)))
	power := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(exponent)), nil)
	x, _ := new(big.Int).Quo(factor, power).Float64()
	if i.Mean > 1e150 {
		i = i.at(i.Exponent + 150)
	}
	return Interval{Mean: i.Mean * x, Low: i.Low * x, High: i.High * x, Exponent: i.Exponent + exponent}.plain()
}

// at returns the same interval with another exponent.
func (i Interval) at(exponent int) Interval {
	scale := math.Pow10(i.Exponent - exponent)
	return Interval{Mean: i.Mean * scale, Low: i.Low * scale, High: i.High * scale, Exponent: exponent}
}

// plain returns the interval without an exponent, if a float64 has room for that.
func (i Interval) plain() Interval {
	const room = 290
	switch {
	case i.Mean == 0:
		return Interval{}
	case math.Log10(i.Mean)+float64(i.Exponent) < room:
		return i.at(i.Exponent / 2).at(0) // one power of ten could overflow
	}
	return i
}

// widened allows for a further error of up to a factor, either way.
func (i Interval) widened(factor float64) Interval {
	i.Low, i.High = i.Low/factor, i.High*factor
	return i
}

// moments is the running mean and spread of some values, by Welford's method.
type moments struct {
	n        int
	mean     float64
	squares  float64 // the sum of squared distances from the mean
	exponent int     // the values are kept over 10 to this power, so that their squares fit
}

// add adds x times 10 to a power.
func (m *moments) add(x float64, exponent int) {
	const room = 100
	if x != 0 {
		if magnitude := exponent + int(math.Log10(x)); magnitude > m.exponent+room {
			scale := math.Pow10(m.exponent - magnitude)
			m.mean *= scale
			m.squares = m.squares * scale * scale
			m.exponent = magnitude
		}
		x *= math.Pow10(exponent - m.exponent)
	}
	m.n++
	delta := x - m.mean
	m.mean += delta / float64(m.n)
	m.squares += delta * (x - m.mean)
}

// widest is the greatest ratio of an interval's mean and either end. By Markov's
// inequality, at most one unbiased mean in 40 is 40 times too large, whatever the
// samples. Nothing of the kind holds for one that is too small.
const widest = 40

// interval needs two values or more. It is Student's, changed for values that are
// never negative and are now and then very large.
func (m *moments) interval() Interval {
	// Samples that lack the large values understate both the mean and its error. With
	// this allowance for that, the upper end holds for log-normal ones of any spread.
	const skew = 8
	freedom := m.n - 1
	relativeError := math.Sqrt(m.squares/float64(freedom)/float64(m.n)) / m.mean
	margin := studentT(freedom) * relativeError
	return Interval{
		Mean:     m.mean,
		Low:      m.mean * max(1-margin, 1.0/widest),
		High:     m.mean * min(math.Exp(margin+skew*relativeError*relativeError), widest),
		Exponent: m.exponent,
	}.plain()
}

// isUneven reports whether a few of the values make up most of their sum. Still
// larger ones, not yet drawn, may then make up most of the truth. The measure is
// Kish's effective sample size.
func (m *moments) isUneven() bool {
	const enough = 12
	n := float64(m.n)
	effective := n / (1 + m.squares/(n*m.mean*m.mean))
	i := m.interval()
	return m.mean > 0 && (effective < min(enough, n/2) || i.High > (widest-1)*i.Mean)
}

// isWide reports whether more values would be worth waiting for.
func (m *moments) isWide() bool {
	if m.n < 2 {
		return false
	}
	i := m.interval()
	return i.High > 2.5*i.Low
}

// studentT returns the 97.5% quantile of Student's t distribution, to 0.1%.
func studentT(freedom int) float64 {
	// The series below converges too slowly for these.
	if few := [...]float64{1: 12.706, 4.303, 3.182, 2.776}; freedom < len(few) {
		return few[freedom]
	}
	// The Cornish-Fisher expansion about the normal quantile.
	x := 1 / float64(freedom)
	return 1.959964 + x*(2.372272+x*(2.822500+x*(2.555852+x*1.589534)))
}
