package page

import (
	"fmt"
	"math"
	"strconv"

	"github.com/dustin/go-humanize"

	"github.com/qtally/qtally/bench/internal/record"
)

// threeDigits rounds to three significant digits, and never uses an exponent.
func threeDigits(x float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 2, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func duration(seconds float64) string {
	for _, unit := range []string{"s", "ms", "µs"} {
		if seconds >= 0.9995 {
			return threeDigits(seconds) + " " + unit
		}
		seconds *= 1000
	}
	return threeDigits(seconds) + " ns"
}

func times(ratio float64) string { return threeDigits(ratio) + "×" }

// timeOf takes nil for a case that a report lacks.
func timeOf(c *record.Case) string {
	switch {
	case c == nil:
		return ""
	case !c.Timed():
		return "over " + duration(c.GaveUpAfter)
	}
	return duration(c.Time().Center) + spread(c.Time()) + standIn(c)
}

func standIn(c *record.Case) string {
	if c.StandIn() == "" {
		return ""
	}
	return " (ran " + c.StandIn() + ")"
}

func spread(s record.Summary) string { return fmt.Sprintf(" ±%.0f%%", 100*s.Spread()) }

// cpuOf takes nil for a case that a report lacks.
func cpuOf(c *record.Case) string {
	if c == nil || c.CPUTime() == 0 {
		return ""
	}
	return duration(c.CPUTime())
}

// ratio marks with ~ a ratio that could be 1.
func ratio(s record.Summary) string {
	if s.Low <= 1 && 1 <= s.High {
		return "~" + times(s.Center) + spread(s)
	}
	return times(s.Center) + spread(s)
}

const hour = 60 * 60 // in seconds

// longDuration is [duration] for what may take years.
func longDuration(seconds float64) string {
	for _, unit := range []struct {
		name    string
		seconds float64
	}{{"years", 365.25 * 24 * hour}, {"days", 24 * hour}, {"hours", hour}, {"minutes", 60}} {
		if seconds >= 2*unit.seconds {
			return threeDigits(seconds/unit.seconds) + " " + unit.name
		}
	}
	return duration(seconds)
}

// humanCount is for the values on a chart, which run from hundredths to millions.
func humanCount(x float64) string {
	if x < 1000 {
		return threeDigits(x)
	}
	return humanize.Commaf(math.Round(x))
}

func count(n uint64) string { return humanize.Comma(int64(min(n, math.MaxInt64))) }

func unlessZero(n uint64) string {
	if n == 0 {
		return ""
	}
	return count(n)
}
