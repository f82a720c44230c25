package output

import (
	"encoding/json"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/qtally/qtally/parallel"
)

func TestResultsInEachForm(t *testing.T) {
	run := Run{Algo: "color", Kernel: "avx2", Threads: 1, Seconds: 2.5}
	const (
		runWords = " in 2.5 s, algorithm color, kernel avx2, 1 thread"
		runJSON  = `"algo":"color","kernel":"avx2","threads":1,"seconds":2.5}`
	)
	type measured interface {
		Result
		Stats() string
	}
	tests := []struct {
		result            measured
		text, stats, json string
	}{{
		NewCount(new(big.Int).Lsh(big.NewInt(1), 70), true, run),
		"1180591620717411303424",
		"1180591620717411303424 solutions" + runWords,
		`{"count":"1180591620717411303424","exact":true,` + runJSON,
	}, {
		NewCount(big.NewInt(1), false, run),
		"1+",
		"1+ solutions" + runWords,
		`{"count":"1","exact":false,` + runJSON,
	}, {
		NewEstimate(parallel.Estimate{
			Count:   parallel.Interval{Mean: 2e19, Low: 91.9, High: 4e19},
			Seconds: parallel.Interval{Mean: 9000, Low: 600, High: 864000},
			Samples: 8,
		}, 7, run),
		"count about 2.000e+19 (95% interval 91 to 4.000e+19)\ntime about 2.5 h (95% interval 10 min to 10 days) on 1 thread",
		"8 samples with seed 7" + runWords,
		`{"count":"20000000000000000000","count_low":"91","count_high":"40000000000000000000","exact":false,` +
			`"run_seconds":9000,"run_seconds_low":600,"run_seconds_high":864000,"samples":8,"seed":7,` + runJSON,
	}}
	for _, test := range tests {
		if got := test.result.Text(); got != test.text {
			t.Errorf("text %q, want %q", got, test.text)
		}
		if got := test.result.Stats(); got != test.stats {
			t.Errorf("stats %q, want %q", got, test.stats)
		}
		if got, err := json.Marshal(test.result); string(got) != test.json {
			t.Errorf("JSON %s, error %v; want %s", got, err, test.json)
		}
	}
}

func TestEstimateGivesOnlyKnownFigures(t *testing.T) {
	for _, test := range []struct {
		memory     int64
		units      int
		text, json string
	}{
		{3 << 29, 231, "\nmemory about 1.5 GiB, work in 231 units", `"memory_bytes":1610612736,"units":231,`},
		{64 << 20, 0, "\nmemory about 64 MiB", `"memory_bytes":67108864,`},
		{0, 1, "\nwork in 1 unit", `"units":1,`},
		{0, 0, "", ""},
	} {
		e := NewEstimate(parallel.Estimate{Count: parallel.Interval{Mean: 1, High: 2}}, 0, Run{Threads: 1})
		e.MemoryBytes, e.Units = test.memory, test.units
		if got := e.Text(); !strings.HasSuffix(got, "on 1 thread"+test.text) {
			t.Errorf("text %q, want it to end in %q", got, test.text)
		}
		if got, err := json.Marshal(e); !strings.Contains(string(got), `"run_seconds_high":0,`+test.json+`"samples"`) {
			t.Errorf("JSON %s, error %v; want %s", got, err, test.json)
		}
	}
}

func TestSmallEstimateIsNotTakenForNone(t *testing.T) {
	e := NewEstimate(parallel.Estimate{Count: parallel.Interval{Mean: 0.1, High: 0.3}}, 0, Run{})
	if got := e.Text(); e.NoneSampled || !strings.HasPrefix(got, "count about 0 (95% interval 0 to 1)\n") {
		t.Errorf("NoneSampled %t, text %q", e.NoneSampled, got)
	}
}

func TestEstimateClaimsNoMoreThanItsSamplesShow(t *testing.T) {
	open, vast := parallel.Interval{Mean: 90, Low: 30, High: math.Inf(1)}, parallel.Interval{Mean: 2, Low: 1, High: 4, Exponent: 400}
	for _, test := range []struct {
		estimate   parallel.Estimate
		text, json string
	}{
		{parallel.Estimate{Count: open}, "count at least 30 (", `"count":"90","count_low":"30","count_high":null,`},
		{parallel.Estimate{Samples: 2}, "no solution in 2 samples", `"count_high":null,`},
		{parallel.Counted(new(big.Int), 0, 1), "count 0: there is no solution", `"count_high":"0",`},
		{parallel.Estimate{Seconds: open}, "\ntime at least 30 s on", `"run_seconds_high":null,`},
		{parallel.Estimate{Seconds: parallel.Interval{Mean: 5, High: 9}, TimeIsBound: true}, "\ntime at most 9.0 s on", `"run_seconds_bound":true`},
		{parallel.Estimate{Seconds: open, TimeIsBound: true}, "\ntime unknown", `"run_seconds_high":null,`},
		{parallel.Estimate{Count: vast, Seconds: vast}, "1.000e+400 to 4.000e+400)\ntime about 6.3e+392 years", `"run_seconds":2.000e+400,`},
	} {
		e := NewEstimate(test.estimate, 0, Run{})
		if got := e.Text(); !strings.Contains(got, test.text) {
			t.Errorf("text %q, want %q in it", got, test.text)
		}
		if got, err := json.Marshal(e); !strings.Contains(string(got), test.json) {
			t.Errorf("JSON %s, error %v; want %s", got, err, test.json)
		}
	}
}
