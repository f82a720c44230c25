package page

import (
	"fmt"

	"github.com/qtally/qtally/bench/internal/record"
)

// Comparison lays out the pairs of two reports, which it calls A and B.
func Comparison(before, after *record.Report, pairs []record.Pair) *Page {
	t := table{columns: []string{"Problem", "Case", "Verdict", "A", "B", "B/A", "p"}, labels: 3}
	for _, p := range pairs {
		var change, chance string
		switch {
		case p.Incomparable != "":
		case p.After.Timed():
			change, chance = times(p.Ratio), fmt.Sprintf("%.3f", p.P)
		default:
			change = "over " + times(p.Ratio)
		}
		t.add(p.Problem, p.Way(), verdict(p), timeOf(p.Before), timeOf(p.After), change, chance)
	}
	if mean, count := record.MeanRatio(pairs); count > 1 {
		t.add("geometric mean", fmt.Sprint(count, " cases"), "", "", "", times(mean), "")
	}
	both := machines{{before, "A"}, {after, "B"}}
	p := &Page{title: "qtally benchmarks compared", warnings: both.warnings()}
	p.add(section{heading: "B against A", note: "~ marks a difference that is not significant: the Mann-Whitney U test gives p ≥ 0.05.", table: t})
	p.add(both.setups())
	return p
}

func verdict(p record.Pair) string {
	text := "~"
	switch {
	case p.Incomparable != "":
		return p.Incomparable
	case p.Significant && p.Ratio > 1:
		text = "slower"
	case p.Significant && p.Ratio < 1:
		text = "faster"
	}
	if p.OtherTree {
		text += ", not the same work: the nodes differ"
	}
	return text
}
