package kernel

import (
	"strings"
	"testing"
)

func TestParseAcceptsEveryName(t *testing.T) {
	for _, level := range []Level{Auto, Portable, Popcnt, AVX2, AVX512, NEON} {
		for _, name := range []string{level.String(), strings.ToUpper(level.String())} {
			if got, err := Parse(name); got != level || err != nil {
				t.Errorf("Parse(%q) = %v, %v", name, got, err)
			}
		}
	}
}

func TestParseRefusesByName(t *testing.T) {
	for name, want := range map[string]string{
		"":         `unknown kernel ""`,
		"sse9":     `unknown kernel "sse9"`,
		"Level(9)": `unknown kernel "Level(9)"`,
	} {
		_, err := Parse(name)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasSuffix(err.Error(), "portable") {
			t.Errorf("Parse(%q): error %v; want %q and the choices", name, err, want)
		}
	}
}

func TestResolveOnAnOlderProcessor(t *testing.T) {
	supported := []Level{Popcnt, Portable}
	for level, want := range map[Level]Level{Auto: Popcnt, Popcnt: Popcnt, Portable: Portable} {
		if got, err := level.resolve(supported); got != want || err != nil {
			t.Errorf("%v resolves to %v, %v; want %v", level, got, err, want)
		}
	}
	for _, level := range []Level{AVX2, 99} {
		want := "cannot run the " + level.String() + " kernel; choose from auto, popcnt, portable"
		if _, err := level.resolve(supported); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%v: error %v, want %q", level, err, want)
		}
	}
}
