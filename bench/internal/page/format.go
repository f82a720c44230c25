package page

import (
	"fmt"
	"math"

	"github.com/dustin/go-humanize"

	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bench/words"
)

func durationUnlessZero(seconds float64) string {
	if seconds == 0 {
		return ""
	}
	return words.PreciseDuration(seconds)
}

func times(ratio float64) string { return words.ThreeDigits(ratio) + "×" }

// timeOf takes nil for a case that a report lacks.
func timeOf(c *record.Case) string {
	switch {
	case c == nil:
		return ""
	case !c.Timed():
		return "over " + words.PreciseDuration(c.GaveUpAfter)
	}
	return words.PreciseDuration(c.Time().Center) + spread(c.Time()) + standIn(c)
}

func standIn(c *record.Case) string {
	if c.StandIn() == "" {
		return ""
	}
	return " (ran " + c.StandIn() + ")"
}

// spread gives tenths below 1%, so that a narrow interval does not read as none.
func spread(s record.Summary) string {
	percent := 100 * s.Spread()
	if percent <= 0.9 {
		return fmt.Sprintf(" ±%.1f%%", roundUp(percent, 1))
	}
	return fmt.Sprintf(" ±%.0f%%", percent)
}

func roundUp(x float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Ceil(x*scale) / scale
}

// cpuOf takes nil for a case that a report lacks.
func cpuOf(c *record.Case) string {
	if c == nil {
		return ""
	}
	return durationUnlessZero(c.CPUTime())
}

// ratio marks with ~ a ratio that could be 1.
func ratio(s record.Summary) string {
	if s.Low <= 1 && 1 <= s.High {
		return "~" + times(s.Center) + spread(s)
	}
	return times(s.Center) + spread(s)
}

// plusMinus gives a value and how far its interval reaches, as in "2.41 ± 0.06".
func plusMinus(s record.Summary) string {
	decimals := max(0, 2-int(math.Log10(s.Center)))
	return fmt.Sprintf("%.*f ± %.*f", decimals, s.Center, decimals, roundUp(s.Spread()*s.Center, decimals))
}

func count(n uint64) string { return humanize.Comma(int64(min(n, math.MaxInt64))) }

func unlessZero(n uint64) string {
	if n == 0 {
		return ""
	}
	return count(n)
}
