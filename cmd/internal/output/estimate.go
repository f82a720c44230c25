package output

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/qtally/qtally/bench/words"
	"github.com/qtally/qtally/parallel"
)

// An Estimate is a predicted count and run time, each with its 95% interval. An
// upper end that the samples cannot support is null.
type Estimate struct {
	Count          string  `json:"count"`
	CountLow       string  `json:"count_low"`
	CountHigh      *string `json:"count_high"`
	Exact          bool    `json:"exact"` // always false
	RunSeconds     figure  `json:"run_seconds"`
	RunSecondsLow  figure  `json:"run_seconds_low"`
	RunSecondsHigh figure  `json:"run_seconds_high"`
	TimeIsBound    bool    `json:"run_seconds_bound,omitempty"`
	MemoryBytes    int64   `json:"memory_bytes,omitempty"` // zero if not known
	Units          int     `json:"units,omitempty"`        // zero if not known
	NoneSampled    bool    `json:"no_solution_sampled,omitempty"`
	Samples        int     `json:"samples"`
	Seed           uint64  `json:"seed"`
	Run                    // of the sampling

	// Counted is for a count that was as quick as sampling, and is then exact.
	Counted bool `json:"counted,omitempty"`

	countLine string
}

// NewEstimate returns the estimate that run made from seed.
func NewEstimate(e parallel.Estimate, seed uint64, run Run) Estimate {
	out := Estimate{TimeIsBound: e.TimeIsBound, Samples: e.Samples, Seed: seed, Run: run}
	out.RunSeconds, out.RunSecondsLow, out.RunSecondsHigh = figures(e.Seconds)
	out.NoneSampled = e.Count.Mean == 0 // before rounding, which makes a small mean 0 too
	if e.Known != nil {
		count := e.Known.String()
		out.Count, out.CountLow, out.CountHigh = count, count, &count
		out.Counted = true
		out.countLine = "count about " + withInterval(count, count, count)
		if out.NoneSampled {
			out.countLine = "count 0: there is no solution"
		}
		return out
	}

	mean, low, high := figures(e.Count)
	if e.Count.Exponent == 0 {
		mean.value, low.value, high.value = math.Round(mean.value), math.Floor(low.value), math.Ceil(high.value)
	}
	out.Count, out.CountLow = mean.format("%.0f"), low.format("%.0f")
	switch {
	case out.NoneSampled:
		out.countLine = fmt.Sprintf("no solution in %s: the count may be 0, or too small for sampling to find", Plural(e.Samples, "sample"))
	case high.isInfinite():
		out.countLine = fmt.Sprintf("count at least %s (the samples are too uneven for an upper end)", low.rounded())
	default:
		out.CountHigh = new(high.format("%.0f"))
		out.countLine = "count about " + withInterval(mean.rounded(), low.rounded(), high.rounded())
	}
	return out
}

// Text returns a line for the count and a line for the time. A third says that
// the count is exact, or gives the memory and the units if either is known.
func (e Estimate) Text() string {
	text := e.countLine + "\n" + e.timeLine()
	if e.Counted && !e.NoneSampled {
		return text + "\ncounted in full, so the count is exact"
	}
	var known []string
	if e.MemoryBytes > 0 {
		known = append(known, "memory about "+humanize.IBytes(uint64(e.MemoryBytes)))
	}
	if e.Units > 0 {
		known = append(known, "work in "+Plural(e.Units, "unit"))
	}
	if len(known) == 0 {
		return text
	}
	return text + "\n" + strings.Join(known, ", ")
}

func (e Estimate) timeLine() string {
	low, high, threads := e.RunSecondsLow, e.RunSecondsHigh, Plural(e.Threads, "thread")
	switch {
	case e.TimeIsBound && high.isInfinite():
		return "time unknown: the samples are too uneven even for a bound"
	case e.TimeIsBound:
		return fmt.Sprintf("time at most %s on %s (only a bound: the count may be far quicker)", high.duration(), threads)
	case high.isInfinite():
		return fmt.Sprintf("time at least %s on %s", low.duration(), threads)
	}
	return fmt.Sprintf("time about %s on %s", withInterval(e.RunSeconds.duration(), low.duration(), high.duration()), threads)
}

func withInterval(mean, low, high string) string {
	return fmt.Sprintf("%s (95%% interval %s to %s)", mean, low, high)
}

// Stats returns what it takes to repeat the estimate, and its run, in words.
func (e Estimate) Stats() string {
	return fmt.Sprintf("%d samples with seed %d %s", e.Samples, e.Seed, e.Run.Stats())
}

// A figure is a value times a power of ten, so it may be too large for a float64.
type figure struct {
	value    float64
	exponent int
}

func figures(i parallel.Interval) (mean, low, high figure) {
	return figure{i.Mean, i.Exponent}, figure{i.Low, i.Exponent}, figure{i.High, i.Exponent}
}

func (f figure) isInfinite() bool { return math.IsInf(f.value, 1) }

func (f figure) format(verb string) string {
	power := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(f.exponent)), nil)
	x := new(big.Float).SetInt(power)
	return fmt.Sprintf(verb, x.Mul(x, big.NewFloat(f.value)))
}

// rounded keeps a large estimate from looking exact.
func (f figure) rounded() string {
	if f.exponent == 0 && f.value < 1e6 {
		return f.format("%.0f")
	}
	return f.format("%.3e")
}

func (f figure) duration() string {
	if f.exponent == 0 {
		return words.Duration(f.value)
	}
	return figure{f.value / words.Year, f.exponent}.format("%.1e years")
}

// MarshalJSON returns a number, or null for infinity.
func (f figure) MarshalJSON() ([]byte, error) {
	switch {
	case f.isInfinite():
		return []byte("null"), nil
	case f.exponent == 0:
		return json.Marshal(f.value)
	}
	return []byte(f.format("%.3e")), nil
}
