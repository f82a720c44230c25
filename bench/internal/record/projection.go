package record

import (
	"fmt"
	"math"
	"slices"
)

// A Projection is how long one thread would take to count an open board that
// is too large to time. It is scaled from samples of the work, which the
// report's seed and the memory pick, whatever the machine.
type Projection struct {
	N       int    `json:"n"`
	Kernel  string `json:"kernel"` // as asked for
	Memory  int64  `json:"memory"` // the budget of the count, in bytes
	Samples int    `json:"samples"`

	// Count is the estimate that the samples give, so it tells one choice of them from another.
	Count float64 `json:"count"`

	// The 95% interval covers the choice of samples, and may reach down to 0.
	Seconds float64 `json:"seconds"`
	Low     float64 `json:"seconds_low"`
	High    float64 `json:"seconds_high"`
}

// ProjectedName returns the name of a board's projection, as tables and patterns have it.
func ProjectedName(n int) string { return fmt.Sprint("projected/", n) }

// Time returns the projected seconds with their interval.
func (p *Projection) Time() Summary { return Summary{p.Seconds, p.Low, p.High} }

// SameWork reports whether two projections timed the same samples. Processors
// may round the sum of their counts differently.
func (p *Projection) SameWork(q *Projection) bool {
	return p.Samples == q.Samples && p.Memory == q.Memory && math.Abs(p.Count-q.Count) <= 1e-9*p.Count
}

// Projection returns the projection for a board and a kernel, or nil.
func (r *Report) Projection(n int, kernel string) *Projection {
	if i := slices.IndexFunc(r.Projections, func(p Projection) bool { return p.N == n && p.Kernel == kernel }); i >= 0 {
		return &r.Projections[i]
	}
	return nil
}
