package page

import (
	"fmt"

	"github.com/qtally/qtally/bench/internal/record"
)

// Comparison lays out the matches of two reports, which it calls A and B.
func Comparison(before, after *record.Report, matches []record.Match) *Page {
	t := table{columns: []string{"Problem", "Case", "Verdict", "A", "B", "B/A", "p"}, labels: 3}
	for _, m := range matches {
		var change, chance string
		switch {
		case m.Incomparable != "":
		case m.After.Timed():
			change, chance = times(m.Ratio), fmt.Sprintf("%.3f", m.P)
		default:
			change = "over " + times(m.Ratio)
		}
		t.add(m.Problem, m.Way(), verdict(m), timeOf(m.Before), timeOf(m.After), change, chance)
	}
	if mean, cases := record.MeanRatio(matches); cases > 1 {
		t.add("geometric mean", fmt.Sprint(cases, " cases"), "", "", "", times(mean), "")
	}
	both := machines{{before, "A"}, {after, "B"}}
	p := &Page{title: "qtally benchmarks compared", warnings: both.warnings()}
	p.add(section{heading: "B against A", note: "~ marks a difference that is not significant: the Mann-Whitney U test gives p ≥ 0.05.", table: t})
	p.add(both.projections())
	p.add(both.setups())
	return p
}

func verdict(m record.Match) string {
	text := "~"
	switch {
	case m.Incomparable != "":
		return m.Incomparable
	case m.Significant && m.Ratio > 1:
		text = "slower"
	case m.Significant && m.Ratio < 1:
		text = "faster"
	}
	if m.OtherTree {
		text += ", not the same work: the nodes differ"
	}
	return text
}
