package record

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestSummarize(t *testing.T) {
	// Of ten values, the 2nd and the 9th bound the median with 97.9% confidence.
	values := []float64{7, 1, 9, 3, 100, 5, 2, 8, 4, 6}
	if got, want := Summarize(values), (Summary{5.5, 2, 9}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if values[0] != 7 {
		t.Error("the samples lost their order")
	}
}

func TestWarnings(t *testing.T) {
	steady := Case{Key: Key{Engine: Engine{Threads: 1}}, Seconds: []float64{100, 101, 102, 103, 104, 105}}
	shaky, crowded := steady, steady
	shaky.Seconds = []float64{100, 101, 102, 103, 104, 150}
	crowded.Threads = 3
	for want, cases := range map[string][]Case{
		"":                  {steady, steady, steady, shaky},
		"noisy: 1 of 3":     {steady, steady, shaky},
		"ask for 3 threads": {crowded},
	} {
		report := Report{Machine: Machine{GOMAXPROCS: 2}, Cases: cases}
		if got := strings.Join(report.Warnings(), "\n"); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSignIgnoresOrder(t *testing.T) {
	problems := []Problem{{Name: "queens/4", Count: "2"}, {Name: "queens/5", Count: "10", Nodes: map[string]uint64{"scan": 54}}}
	signature := Sign(problems)
	slices.Reverse(problems)
	if Sign(problems) != signature {
		t.Error("the order changed the signature")
	}
	problems[0].Nodes["scan"]++
	if Sign(problems) == signature {
		t.Error("the nodes did not change the signature")
	}
}

func TestCPUQuota(t *testing.T) {
	for want, files := range map[float64]map[string]string{
		0: {"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/cpu.max": "max 100000\n"},
		1.5: {
			"proc/self/cgroup":          "0::/a/b\n",
			"sys/fs/cgroup/a/cpu.max":   "150000 100000\n",
			"sys/fs/cgroup/a/b/cpu.max": "400000 100000\n",
		},
		0.5: {
			"proc/self/cgroup":                            "2:memory:/x\n1:cpu,cpuacct:/x\n",
			"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us":  "50000\n",
			"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us": "100000\n",
		},
	} {
		root := fstest.MapFS{}
		for name, text := range files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := cpuQuota(root); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
