package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A parsedValue is a flag that is checked as it is read, so that a bad value
// is reported under the flag's name.
type parsedValue[T comparable] struct {
	target *T
	parse  func(string) (T, error)
}

// Value returns a flag value that stores what parse makes of its text.
// The flag's usage text should give the default, and the value's name in
// backquotes.
func Value[T comparable](target *T, parse func(string) (T, error)) pflag.Value {
	return parsedValue[T]{target, parse}
}

func (v parsedValue[T]) String() string { return "" }
func (v parsedValue[T]) Type() string   { return "value" }

func (v parsedValue[T]) Set(text string) (err error) {
	*v.target, err = v.parse(text)
	return err
}

// Between returns a parser of the decimal numbers from low to high.
func Between[T int | uint64](low, high T) func(string) (T, error) {
	return func(text string) (T, error) {
		n, err := strconv.ParseUint(text, 10, 64)
		switch {
		case err == nil && uint64(low) <= n && n <= uint64(high):
			return T(n), nil
		case low > 0 && high >= math.MaxInt && !errors.Is(err, strconv.ErrRange):
			return 0, fmt.Errorf("want a whole number, at least %d", low)
		}
		return 0, fmt.Errorf("want a whole number from %d to %d", low, high)
	}
}

// Range reads two numbers from 0 to most with a separator between them, or one
// number that is both. They may come in either order.
func Range(text, separator string, most int) (first, last int, ok bool) {
	firstText, lastText, isRange := strings.Cut(text, separator)
	if !isRange {
		lastText = firstText
	}
	first, firstErr := Between(0, most)(firstText)
	last, lastErr := Between(0, most)(lastText)
	return first, last, firstErr == nil && lastErr == nil
}

// ChoiceVar adds a flag that takes one of some names, in any letter case.
// The first is the default. Help and shell completion list them.
func ChoiceVar(cmd *cobra.Command, target *string, name, usage string, choices ...string) {
	OptionalChoiceVar(cmd, target, name, usage, choices...)
	*target = choices[0]
	cmd.Flags().Lookup(name).Usage += fmt.Sprintf(" (default %s)", choices[0])
}

// OptionalChoiceVar is a [ChoiceVar] without a default.
func OptionalChoiceVar(cmd *cobra.Command, target *string, name, usage string, choices ...string) {
	list := strings.Join(choices, ", ")
	cmd.Flags().Var(Value(target, func(text string) (string, error) {
		text = strings.ToLower(text)
		if slices.Contains(choices, text) {
			return text, nil
		}
		return "", errors.New("choose from " + list)
	}), name, usage+": "+list)
	complete(cmd, name, choices)
}

// Names returns the name of each value.
func Names[T fmt.Stringer](values []T) []string {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = value.String()
	}
	return names
}

func complete(cmd *cobra.Command, flag string, choices []string) {
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// Excludes refuses a command line that has flag and any of the others.
func Excludes(cmd *cobra.Command, flag string, others ...string) error {
	for _, other := range others {
		if given(cmd, flag) && given(cmd, other) {
			return Usage(fmt.Errorf("--%s cannot be used with --%s", flag, other))
		}
	}
	return nil
}

// Needs refuses a command line that has flag but none of the others.
func Needs(cmd *cobra.Command, flag string, others ...string) error {
	if !given(cmd, flag) || slices.ContainsFunc(others, func(other string) bool { return given(cmd, other) }) {
		return nil
	}
	return Usage(fmt.Errorf("--%s needs --%s", flag, strings.Join(others, " or --")))
}

// given reports whether the user set a flag, other than by switching it off.
func given(cmd *cobra.Command, name string) bool {
	flag := cmd.Flags().Lookup(name)
	return flag.Changed && flag.Value.String() != "false"
}

// Duration parses a length of time above zero.
func Duration(text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if err != nil || d <= 0 {
		return 0, errors.New("want a time above zero with its unit, such as 500ms, 30s or 1h30m")
	}
	return d, nil
}

func parseMemory(text string) (int64, error) {
	size, err := humanize.ParseBytes(text)
	if err != nil || size == 0 || size > math.MaxInt64 {
		return 0, errors.New("want a size above zero, such as 512MiB or 4GB")
	}
	return int64(size), nil
}
