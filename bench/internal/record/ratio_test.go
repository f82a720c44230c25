package record

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestRatioSummary(t *testing.T) {
	// The logarithms to base 2 have a mean of 1 and a standard error of √(2/15),
	// and Student's t for five degrees of freedom is 2.5706.
	got, reach := Ratio{Rounds: []float64{1, 2, 4, 1, 2, 4}}.Summary(), math.Exp2(2.5706*math.Sqrt(2.0/15))
	if math.Abs(got.Center-2)+math.Abs(got.Low-2/reach)+math.Abs(got.High-2*reach) > 1e-3 {
		t.Errorf("got %+v, want 2 within a factor of %.4f", got, reach)
	}
}

func TestRatioWithoutPairsMatchesTheRounds(t *testing.T) {
	base, slow := Case{Seconds: []float64{1, 5, 2, 9, 3, 7}}, Case{Seconds: []float64{2, 10, 4, 18, 6, 14}}
	if got := new(Report).Ratio(&slow, &base); math.Abs(got.Center-2) > 1e-9 || got.Spread() > 1e-9 {
		t.Errorf("got %+v, want exactly 2", got)
	}
}

func TestBases(t *testing.T) {
	key := func(program, algo, kernel string, threads int) Key {
		return Key{Problem: "queens/9", Program: program, Engine: Engine{algo, kernel, threads}}
	}
	var (
		auto, autoOnTwo     = key("", Auto, Auto, 1), key("", Auto, Auto, 2)
		color, colorOnTwo   = key("", "color", Auto, 1), key("", "color", Auto, 2)
		vector, portable    = key("", "color", "avx2", 1), key("", "color", "portable", 1)
		process, wide, peer = key(Self, Auto, Auto, 1), key(Self, Auto, Auto, 2), key("other", "", "", 0)
		elsewhere           = Key{Problem: "queens/8", Engine: color.Engine}
	)
	all := []Key{elsewhere, autoOnTwo, auto, color, colorOnTwo, vector, portable, wide, process, peer}
	for _, test := range []struct {
		key    Key
		factor Factor
		bases  []Key
	}{
		{autoOnTwo, ByThreads, []Key{auto}},
		{colorOnTwo, ByThreads, []Key{color}},
		{portable, ByKernel, []Key{vector}},
		{color, ByAlgorithm, []Key{auto}},
		{peer, ByProgram, []Key{process, wide}},
		{key: auto}, {key: vector}, {key: process}, {key: elsewhere},
	} {
		if factor, bases := Bases(test.key, all); !slices.Equal(bases, test.bases) || bases != nil && factor != test.factor {
			t.Errorf("%v: got %v by factor %d, want %v by %d", test.key, bases, factor, test.bases, test.factor)
		}
	}
}

func TestNoiseIsJudgedByRatios(t *testing.T) {
	shaky := Case{Seconds: []float64{100, 101, 102, 103, 104, 150}}
	tight, loose := Ratio{Rounds: []float64{2, 2.01, 2, 2.02, 2, 2.03}}, Ratio{Rounds: []float64{1, 2, 4, 1, 2, 4}}
	report := Report{Cases: []Case{shaky}, Ratios: append(slices.Repeat([]Ratio{tight}, 9), loose)}
	if got := report.Warnings(); got != nil {
		t.Errorf("nine tight ratios in ten gave %q", got)
	}
	report.Ratios[0] = loose
	if got := strings.Join(report.Warnings(), "\n"); !strings.Contains(got, "2 of 10 ratios") {
		t.Errorf("eight tight ratios in ten gave %q", got)
	}
}

func TestPercentiles(t *testing.T) {
	var counts []uint64
	for n := uint64(200); n > 0; n-- {
		counts = append(counts, n)
	}
	if got, want := PercentilesOf(counts), (Percentiles{1, 50, 100, 150, 180, 198, 200}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, want := PercentilesOf([]uint64{7}), (Percentiles{7, 7, 7, 7, 7, 7, 7}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
