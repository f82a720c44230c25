package bench

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/qtally/qtally/bench/internal/record"
)

// timings has the seconds of each algorithm on the problems a, b and so on. Zero
// stands for a problem that it did not run, and a value below it for a time limit.
type timings map[string][]float64

// madeUp returns a report whose samples scatter by about 1% around some timings.
func madeUp(label string, seed uint64, all timings) *Report {
	random := rand.New(rand.NewPCG(seed, 0))
	r := &record.Report{Label: label, Rounds: 9}
	for _, algo := range slices.Sorted(maps.Keys(all)) {
		for i, seconds := range all[algo] {
			problem := "queens/" + string(rune('a'+i))
			if r.Problem(problem).Name == "" {
				r.Problems = append(r.Problems, record.Problem{Name: problem})
			}
			c := record.Case{Key: record.Key{Problem: problem, Engine: record.Engine{Algo: algo, Kernel: record.Auto, Threads: 1}}}
			c.GaveUpAfter = max(0, -seconds)
			for seconds > 0 && len(c.Seconds) < r.Rounds {
				c.Seconds = append(c.Seconds, seconds*math.Exp(0.01*random.NormFloat64()))
			}
			if seconds != 0 {
				r.Cases = append(r.Cases, c)
			}
		}
	}
	return &Report{r}
}

func mustRank(t *testing.T, opts RankOptions, reports ...*Report) *Ranking {
	t.Helper()
	ranking, err := Rank(reports, opts)
	if err != nil {
		t.Fatal(err)
	}
	return ranking
}

// wantRanking looks for each text in a ranking whose runs of spaces are made one.
func wantRanking(t *testing.T, ranking *Ranking, wants ...string) {
	t.Helper()
	var text strings.Builder
	if err := ranking.Write(&text, Text); err != nil {
		t.Fatal(err)
	}
	for _, want := range wants {
		if !strings.Contains(strings.Join(strings.Fields(text.String()), " "), want) {
			t.Errorf("no %q in\n%s", want, &text)
		}
	}
}

var xAndY = RankOptions{Algorithms: []string{"x", "y"}}

func TestRankUsesSharedProblems(t *testing.T) {
	// Against x, z has the better mean, but only since it was spared the problem that is hard for both.
	report := madeUp("m", 1, timings{"x": {1, 1}, "y": {2, 200}, "z": {4, 0}})
	wantRanking(t, mustRank(t, RankOptions{}, report), "1 x 2 base", "2 y x 2 20× ±1%", "3 z x 1 3.98× ±0.8% 3.98 s 1.98× ±1% y")
}

func TestASpecialistIsNotTheBase(t *testing.T) {
	report := madeUp("m", 1, timings{"x": {0, 0, 1}, "y": {2, 2, 2}, "z": {4, 4, 4}})
	wantRanking(t, mustRank(t, RankOptions{}, report), "1 x y 1 0.", "2 y 3 base", "3 z y 3 ")
}

func TestRankShowsTies(t *testing.T) {
	report := madeUp("m", 1, timings{"w": {1}, "x": {2}, "y": {2}, "z": {3}})
	wantRanking(t, mustRank(t, RankOptions{}, report), "1 w", "2= x", "2= y", "4 z")
	wantRanking(t, mustRank(t, xAndY, report), " tied (~")

	// x and y never met, and neither is told apart from z.
	report = madeUp("m", 1, timings{"x": {1, 0}, "y": {0, 1}, "z": {1.003, 1.003}})
	wantRanking(t, mustRank(t, RankOptions{}, report), "1= x", "1= y", "1= z")
}

func TestThoseThatNeverMetShareAPlace(t *testing.T) {
	// Both clearly beat z, but nothing says which of them is faster.
	report := madeUp("m", 1, timings{"x": {1, 0}, "y": {0, 2}, "z": {4, 4}})
	wantRanking(t, mustRank(t, RankOptions{}, report), "1= x", "1= y", "3 z")
}

func TestANarrowIntervalIsNotShownAsNone(t *testing.T) {
	report := madeUp("m", 1, timings{"x": {1}, "y": {2}})
	report.data.Cases[0].Seconds = slices.Repeat([]float64{1}, 9)
	report.data.Cases[1].Seconds = slices.Repeat([]float64{1.9999, 2, 2.0001}, 3)
	wantRanking(t, mustRank(t, RankOptions{}, report), "2× ±0.1%")
	wantRanking(t, mustRank(t, xAndY, report), "2.00 ± 0.01 times")
}

func TestRankCountsACaseThatWasGivenUp(t *testing.T) {
	report := madeUp("m", 1, timings{"x": {2, 1}, "y": {1, -50}, "z": {-50, -50}})
	wantRanking(t, mustRank(t, RankOptions{}, report), "2 y x 2 over 4.9", "3 z x 2 over 35")
	wantRanking(t, mustRank(t, xAndY, report), "x ran over 4.9")

	// Its time limit cannot make it the winner.
	report = madeUp("m", 1, timings{"x": {100, 1}, "y": {1, -2}})
	wantRanking(t, mustRank(t, RankOptions{}, report), "1= x", "1= y")
}

func TestRankFindsPairsThatChangeOrder(t *testing.T) {
	here, there := madeUp("here", 1, timings{"x": {1}, "y": {3}, "z": {9}}), madeUp("there", 2, timings{"x": {2}, "y": {1}, "z": {9}})
	ranking := mustRank(t, RankOptions{}, here, there)
	if changes := ranking.data.Fields[0].Changes; len(changes) != 1 || changes[0].Name != "y" || changes[0].Against != "x" {
		t.Errorf("got the changes %+v, want y against x", changes)
	}
	wantRanking(t, ranking, "x 1 #1: base", "#2: base", "#1: 0.")
	wantRanking(t, mustRank(t, xAndY, here, there), "times faster than y on here, but y ran ", "times faster than x on there.")
}

func TestOtherProblemsAreNoChangeOfOrder(t *testing.T) {
	here := madeUp("here", 1, timings{"x": {1}, "y": {2}})
	there := madeUp("there", 2, timings{"x": {1, 100}, "y": {2, 1}})
	wantRanking(t, mustRank(t, RankOptions{}, there, here), "None: no pair", "y x 1 #2")

	there.data.Problems[0].SHA256 = "another input"
	wantRanking(t, mustRank(t, RankOptions{}, here, there), "there is not ranked for queens")
}

func TestRankWarnsOfOtherThreads(t *testing.T) {
	here, there := madeUp("here", 1, timings{"x": {1}, "y": {2}}), madeUp("there", 2, timings{"x": {2}, "y": {1}})
	for i := range there.data.Cases {
		there.data.Cases[i].Threads = 4
	}
	wantRanking(t, mustRank(t, RankOptions{}, here, there), "threads: 1 on here, and 4 on there")
}

func TestRankLeavesOutAStandIn(t *testing.T) {
	report := madeUp("m", 1, timings{"x": {1, 100}, "y": {2, 1}})
	report.data.Cases[3].Ran.Algo = "z"
	wantRanking(t, mustRank(t, xAndY, report), "On queens/a, x ran")
}

func TestRankIntervalsHoldTheTruth(t *testing.T) {
	const runs = 400
	held := 0
	for seed := range uint64(runs) {
		ratio := mustRank(t, xAndY, madeUp("m", seed, timings{"x": {1, 10}, "y": {2, 80}})).data.Fields[0].Entries[1].Results[0]
		if ratio.Low <= 4 && 4 <= ratio.High {
			held++
		}
	}
	if held < 0.92*runs || held > 0.98*runs {
		t.Errorf("%d of %d intervals hold the true ratio, want about 95%%", held, runs)
	}
}

func TestReportsWithoutProcessorTimeRank(t *testing.T) {
	for name, nodes := range map[string]string{"v1.json": `"nodes":2788`, "v1-ratios.json": `"nodes":12094`} {
		report := mustRead(t, fixtureText(t, name))
		for i := range report.data.Cases {
			report.data.Cases[i].CPUSeconds = nil
		}
		var text strings.Builder
		err := mustRank(t, RankOptions{}, report).Write(&text, JSON)
		if err != nil || strings.Contains(text.String(), "cpu_seconds") || !strings.Contains(text.String(), nodes) {
			t.Errorf("%s: error %v, and %s", name, err, &text)
		}
	}
}

func TestVerdictOnAPeer(t *testing.T) {
	for peerSeconds, want := range map[float64]string{1: "x ran 3", 9: "qtally (1 thread) ran "} {
		report := madeUp("m", 1, timings{record.Auto: {3}, "x": {peerSeconds}})
		report.data.Cases[0].Program = record.Self
		report.data.Cases[1].Key = record.Key{Problem: "queens/a", Program: "x"}
		ranking := mustRank(t, RankOptions{Algorithms: []string{"x", record.Self}}, report)
		wantRanking(t, ranking, "On queens/a, "+want, "times faster than")
	}
}

func TestRankWarnsOfANameThatItLeavesOut(t *testing.T) {
	report := madeUp("m", 1, timings{"x": {1}, "y": {2}, "z": {3}})
	report.data.Cases[2].Key = record.Key{Problem: "queens/a", Program: "z"}
	wantRanking(t, mustRank(t, RankOptions{Algorithms: []string{"x", "y", "z"}}, report), "2 y x", "z is not ranked")
	if warnings := mustRank(t, xAndY, report).data.Warnings; warnings != nil {
		t.Errorf("got the warnings %q, want none", warnings)
	}
}
