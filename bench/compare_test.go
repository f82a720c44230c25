package bench

import (
	"strings"
	"testing"

	"github.com/qtally/qtally/bench/internal/record"
)

func TestCompare(t *testing.T) {
	scale := func(factor float64, peers bool) func(*record.Report) {
		return func(r *record.Report) {
			for _, c := range r.Cases {
				for i := range c.Seconds {
					if c.Peer() == peers {
						c.Seconds[i] *= factor
					}
				}
			}
		}
	}
	for _, test := range []struct {
		name   string
		change func(*record.Report)
		want   string
		fails  bool
	}{
		{"the same", func(*record.Report) {}, "1.000", false},
		{"faster", scale(0.5, false), "| faster | 1.02 s ±2% | 512 ms ±2% | 0.5× | 0.002 |", false},
		{"slower", scale(2, false), "| slower |", true},
		{"slower, within the tolerance", scale(1.08, false), "| slower |", false},
		{"a slower peer", scale(2, true), "| slower |", false},
		{"slower by chance", func(r *record.Report) { r.Cases[0].Seconds = []float64{0.5, 0.6, 0.7, 2, 3, 4} }, `| \~ | 1.02 s ±2% | 1.35 s`, false},
		{"given up", func(r *record.Report) { r.Cases[0].Seconds, r.Cases[0].GaveUpAfter = nil, 10 }, "over 9.76×", true},
		{"another input", func(r *record.Report) { r.Problems[len(r.Problems)-1].SHA256 = "0" }, "the inputs differ", true},
		{"another count", func(r *record.Report) { r.Problems[0].Count = "93" }, "the counts differ", true},
		{"another tree", func(r *record.Report) { r.Problems[len(r.Problems)-1].Nodes["plain-mrv"]++ }, "the nodes differ", false},
		{"a case less", func(r *record.Report) { r.Cases = r.Cases[1:] }, "only in A", false},
	} {
		before, after := steady(t), steady(t)
		test.change(after.data)
		comparison, err := Compare(before, after)
		if err != nil {
			t.Fatal(err)
		}
		var table strings.Builder
		if err := comparison.Write(&table, Markdown); err != nil || !strings.Contains(table.String(), test.want) {
			t.Errorf("%s: error %v, or no %q in\n%s", test.name, err, test.want, &table)
		}
		if err := comparison.Check(0.1); (err != nil) != test.fails {
			t.Errorf("%s: the check gave %v", test.name, err)
		}
	}
}

// steady returns the fixture with the same known samples in each case.
func steady(t *testing.T) *Report {
	report := fixture(t)
	for _, c := range report.data.Cases {
		copy(c.Seconds, []float64{1, 1.01, 1.02, 1.029, 1.04, 1.041})
	}
	return report
}

func TestCompareNeedsACommonCase(t *testing.T) {
	before, after := fixture(t), fixture(t)
	before.data.Cases, after.data.Cases = before.data.Cases[:1], after.data.Cases[1:]
	if _, err := Compare(before, after); err == nil {
		t.Error("reports with no case in common were compared")
	}
}

func TestEarlyReportComparesOnSharedProblems(t *testing.T) {
	comparison, err := Compare(fixture(t), mustRead(t, fixtureText(t, fixtures[1])))
	if err != nil {
		t.Fatal(err)
	}
	shared := 0
	for _, m := range comparison.matches {
		switch {
		case m.Before == nil || m.After == nil:
		case m.Problem == "sudoku/few": // which has more puzzles in the early report
			if !m.OtherWork() {
				t.Errorf("%v was compared on other puzzles", m.Key)
			}
		case m.Incomparable != "" || m.OtherTree || m.Ratio <= 0:
			t.Errorf("%v has no ratio of the same work: %s", m.Key, m.Incomparable)
		default:
			shared++
		}
	}
	if shared == 0 || shared == len(comparison.matches) {
		t.Errorf("%d of %d cases are shared, want some", shared, len(comparison.matches))
	}
}
