package record

import (
	"fmt"
	"slices"

	"golang.org/x/perf/benchmath"
)

// MinRounds is the fewest samples that give a median a 95% interval.
const MinRounds = 6

const (
	confidence = 0.95

	// A run is noisy if more than one case in noisyShare has an interval that
	// reaches further than noisySpread from its median.
	noisySpread = 0.10
	noisyShare  = 4
)

// A Summary is a median and its 95% interval, which assumes no distribution.
type Summary struct {
	Median, Low, High float64
}

// Summarize takes at least [MinRounds] values.
func Summarize(values []float64) Summary {
	s := benchmath.AssumeNothing.Summary(newSample(values), confidence)
	return Summary{s.Center, s.Lo, s.Hi}
}

// Time summarizes the samples of a case that has some.
func (c *Case) Time() Summary { return Summarize(c.Seconds) }

// Spread returns how far the interval reaches, as a share of the median.
func (s Summary) Spread() float64 { return max(s.High-s.Median, s.Median-s.Low) / s.Median }

// Differ applies the Mann-Whitney U test to the samples of two cases.
func Differ(a, b *Case) (p float64, significant bool) {
	test := benchmath.AssumeNothing.Compare(newSample(a.Seconds), newSample(b.Seconds))
	return test.P, test.P < test.Alpha
}

func newSample(values []float64) *benchmath.Sample {
	// NewSample sorts in place, and the order of the rounds is data too.
	return benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
}

// Warnings gives the reasons to doubt the times, each with what to try.
func (r *Report) Warnings() []string {
	var timed, noisy, threads int
	for _, c := range r.Cases {
		if !c.Timed() {
			continue
		}
		timed++
		threads = max(threads, c.Threads)
		if c.Time().Spread() > noisySpread {
			noisy++
		}
	}
	var warnings []string
	if noisy*noisyShare > timed {
		warnings = append(warnings, fmt.Sprintf("The machine was noisy: %d of %d cases have an interval wider than ±%.0f%%. "+
			"Other programs, other guests of a shared host or a changing clock speed are the usual causes. "+
			"Stop other work, use mains power and the performance governor, or raise --rounds.", noisy, timed, 100*noisySpread))
	}
	if threads > r.Machine.GOMAXPROCS {
		warnings = append(warnings, fmt.Sprintf("Some cases ask for %d threads, but only %d could run at once, "+
			"so they say nothing about scaling. Lower --threads, or raise the CPU quota or GOMAXPROCS.", threads, r.Machine.GOMAXPROCS))
	}
	return warnings
}
