package parallel

import "math"

// An Interval is a mean with its 95% confidence interval, by Student's t.
// It tends to be too narrow when the samples are few and very uneven.
type Interval struct {
	Mean, Low, High float64
}

// moments is the running mean and spread of some values, by Welford's method.
type moments struct {
	n       int
	mean    float64
	squares float64 // the sum of squared distances from the mean
}

func (m *moments) add(x float64) {
	m.n++
	delta := x - m.mean
	m.mean += delta / float64(m.n)
	m.squares += delta * (x - m.mean)
}

// interval needs two values or more. Counts and times are never negative, so
// neither is its low end.
func (m *moments) interval() Interval {
	freedom := m.n - 1
	margin := studentT(freedom) * math.Sqrt(m.squares/float64(freedom)/float64(m.n))
	return Interval{Mean: m.mean, Low: max(0, m.mean-margin), High: m.mean + margin}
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
