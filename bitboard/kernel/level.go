// Package kernel names the levels of CPU support that the solvers have code
// for, and finds out which of them this machine can run.
//
// Counts never depend on the level; only speed does. A build with the purego
// tag has no assembly, and runs [Portable] alone. A level is also left out if
// GODEBUG turns off a feature that it needs, as GODEBUG=cpu.avx512f=off does.
package kernel

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// A Level is a set of instructions that a kernel may use.
// The numeric values imply no order; [Supported] ranks them.
type Level int

const (
	Auto     Level = iota // the fastest level that this machine supports
	Portable              // plain Go, on any processor
	Popcnt                // x86-64 with POPCNT
	AVX2                  // x86-64 with AVX2, BMI1, BMI2 and POPCNT
	AVX512                // AVX2, and AVX-512 with F, BW, DQ and VL
	NEON                  // any arm64
)

var levelNames = [...]string{Auto: "auto", Portable: "portable", Popcnt: "popcnt", AVX2: "avx2", AVX512: "avx512", NEON: "neon"}

// String returns the name that [Parse] accepts.
func (l Level) String() string {
	if l < 0 || int(l) >= len(levelNames) {
		return fmt.Sprintf("Level(%d)", int(l))
	}
	return levelNames[l]
}

// Parse returns the level of the given name, in any letter case.
// [Level.Resolve] tells whether this machine can run it.
func Parse(name string) (Level, error) {
	i := slices.Index(levelNames[:], strings.ToLower(name))
	if i < 0 {
		return Auto, fmt.Errorf("unknown kernel %q; %s", name, offer(Supported()))
	}
	return Level(i), nil
}

// Supported returns the levels that this build can run on this processor,
// fastest first. The last is always [Portable].
func Supported() []Level {
	return append(assemblyLevels(), Portable)
}

// Resolve returns the level to run: the fastest for [Auto], otherwise l
// itself. It refuses a level that this processor or build lacks.
func (l Level) Resolve() (Level, error) {
	return l.resolve(Supported())
}

func (l Level) resolve(supported []Level) (Level, error) {
	switch {
	case l == Auto:
		return supported[0], nil
	case slices.Contains(supported, l):
		return l, nil
	}
	setting := ""
	if strings.Contains(os.Getenv("GODEBUG"), "cpu.") {
		setting = " with this GODEBUG"
	}
	return Auto, fmt.Errorf("this %s cannot run the %v kernel%s; %s", limitingFactor, l, setting, offer(supported))
}

func offer(supported []Level) string {
	names := []string{Auto.String()}
	for _, level := range supported {
		names = append(names, level.String())
	}
	return "choose from " + strings.Join(names, ", ")
}
