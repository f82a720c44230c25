package record

import (
	"fmt"
	"slices"
)

// A figure is loose if its interval reaches further than this from its center.
const looseSpread = 0.10

// Warnings gives the reasons to distrust a report, each with what to try. The
// cases of one run are compared by their ratios, so noise is judged by those
// if there are any.
func (r *Report) Warnings() []string {
	var warnings []string
	if len(r.Ratios) == 0 {
		warnings = r.TimeWarnings()
	}
	var ratios []Summary
	for _, ratio := range r.Ratios {
		ratios = append(ratios, ratio.Summary())
	}
	warnings = append(warnings, noise(ratios, 0.10, "ratios", "--budget")...)

	threads := 0
	for _, c := range r.Cases {
		if c.Timed() {
			threads = max(threads, c.Threads)
		}
	}
	if threads > r.Machine.GOMAXPROCS {
		warnings = append(warnings, fmt.Sprintf("Some cases ask for %d threads, but only %d could run at once, "+
			"so they say nothing about scaling. Lower --threads, or raise the CPU quota or GOMAXPROCS.", threads, r.Machine.GOMAXPROCS))
	}
	for _, note := range r.LeftOut {
		warnings = append(warnings, "Something was not timed. "+note)
	}
	return warnings
}

// TimeWarnings warns if the times are too noisy to be set beside those of another run.
func (r *Report) TimeWarnings() []string {
	var times []Summary
	for _, c := range r.Cases {
		if c.Timed() {
			times = append(times, c.Time())
		}
	}
	return noise(times, 0.25, "cases", "--rounds")
}

// noise warns if more than a tolerated share of the figures are loose.
func noise(figures []Summary, tolerated float64, what, remedy string) []string {
	loose := len(slices.DeleteFunc(slices.Clone(figures), func(s Summary) bool { return s.Spread() <= looseSpread }))
	if float64(loose) <= tolerated*float64(len(figures)) {
		return nil
	}
	return []string{fmt.Sprintf("The machine was noisy: %d of %d %s have an interval wider than ±%.0f%%. "+
		"Other programs, other guests of a shared host or a changing clock speed are the usual causes. "+
		"Stop other work, use mains power and the performance governor, or raise %s.", loose, len(figures), what, 100*looseSpread, remedy)}
}
