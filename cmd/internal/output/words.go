package output

import (
	"fmt"
	"strings"
)

// Duration words a length of time to two digits or more. It takes seconds,
// since a predicted time can outgrow a time.Duration.
func Duration(seconds float64) string {
	const minute, hour, day, year = 60, 60 * 60, 24 * 60 * 60, 365.25 * 24 * 60 * 60
	amount, unit := seconds, "s"
	switch {
	case seconds < 0.001:
		return fmt.Sprintf("%.3f ms", 1000*seconds)
	case seconds < 1:
		amount, unit = 1000*seconds, "ms"
	case seconds >= 2*year:
		amount, unit = seconds/year, "years"
	case seconds >= 2*day:
		amount, unit = seconds/day, "days"
	case seconds >= 2*hour:
		amount, unit = seconds/hour, "h"
	case seconds >= 2*minute:
		amount, unit = seconds/minute, "min"
	}
	switch {
	case amount < 10:
		return fmt.Sprintf("%.1f %s", amount, unit)
	case amount < 1e6:
		return fmt.Sprintf("%.0f %s", amount, unit)
	}
	return fmt.Sprintf("%.1e %s", amount, unit)
}

// Plural returns a number with its regular noun: "1 thread", "2 threads".
func Plural[N int | string](number N, noun string) string {
	text := fmt.Sprint(number, " ", noun)
	if fmt.Sprint(number) == "1" {
		return text
	}
	return text + "s"
}

// Labelled returns "label: text", or just the text if the label is empty.
func Labelled(label, text string) string {
	if label == "" {
		return text
	}
	return label + ": " + text
}

// Prefixed puts a label, unless it is empty, in a column before each line.
func Prefixed(label, text string) string {
	if label == "" {
		return text
	}
	return label + " " + strings.ReplaceAll(text, "\n", "\n"+label+" ")
}
