// Package words writes times and figures as qtally's commands and reports show them.
//
// It takes times in seconds, since a predicted one can outgrow a [time.Duration].
package words

import (
	"fmt"
	"strconv"

	"github.com/dustin/go-humanize"
)

// Lengths of time, in seconds.
const (
	minute = 60
	Hour   = 60 * minute
	day    = 24 * Hour
	Year   = 365.25 * day
)

// timeUnits runs from the longest to the shortest.
var timeUnits = []struct {
	name    string
	seconds float64
	from    float64 // it is used from so many of itself
}{
	{"years", Year, 2},
	{"days", day, 2},
	{"h", Hour, 2},
	{"min", minute, 2},
	{"s", 1, roundsToOne},
	{"ms", 1e-3, roundsToOne},
	{"µs", 1e-6, roundsToOne},
}

// roundsToOne keeps a time from being rounded up to "1000 ms".
const roundsToOne = 0.9995

func inBestUnit(seconds float64) (amount float64, unit string) {
	for _, unit := range timeUnits {
		amount := seconds / unit.seconds
		if amount >= unit.from {
			return amount, unit.name
		}
	}
	return seconds * 1e9, "ns"
}

// Duration words a time that was predicted or taken once, to two digits or more.
// Its shortest unit is the millisecond.
func Duration(seconds float64) string {
	amount, unit := inBestUnit(seconds)
	switch {
	case seconds < 1e-3:
		return fmt.Sprintf("%.3f ms", 1000*seconds)
	case amount < 10:
		return fmt.Sprintf("%.1f %s", amount, unit)
	case amount < 1e6:
		return fmt.Sprintf("%.0f %s", amount, unit)
	}
	return fmt.Sprintf("%.1e %s", amount, unit)
}

// PreciseDuration words a time that a benchmark measured, to three digits.
func PreciseDuration(seconds float64) string {
	amount, unit := inBestUnit(seconds)
	return ThreeDigits(amount) + " " + unit
}

// ThreeDigits rounds to three significant digits, with commas and never an exponent.
func ThreeDigits(x float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 2, 64), 64)
	return humanize.Commaf(rounded)
}
