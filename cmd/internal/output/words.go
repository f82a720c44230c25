package output

import (
	"fmt"
	"strings"
)

// Plural returns a number with its regular noun: "1 thread", "2 threads".
func Plural[N int | uint64 | string](number N, noun string) string {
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
