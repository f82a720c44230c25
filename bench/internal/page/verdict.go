package page

import (
	"fmt"
	"strings"

	"github.com/qtally/qtally/bench/internal/rank"
	"github.com/qtally/qtally/bench/words"
)

// Verdict words a ranking of two contenders as one sentence, which has a clause
// for each kind of problem that both ran.
func Verdict(r *rank.Ranking) *Page {
	var clauses []string
	for _, f := range r.Fields {
		clauses = append(clauses, fieldVerdict(f, r.Machines))
	}
	sentence := "On " + strings.Join(clauses, "; on ") + "."
	return &Page{title: "qtally benchmarks ranked", warnings: r.Warnings, sections: []section{{lines: []string{sentence}}}}
}

func fieldVerdict(f rank.Field, machines []string) string {
	first, second := f.Entries[0], f.Entries[1]
	// The base has a duel only with itself. It is the slower where a peer beats qtally.
	challenger := second
	if second.Against == second.Name {
		challenger = first
	}
	var outcomes []string
	for i, result := range challenger.Results {
		if result == nil {
			continue
		}
		ratio := result.Ratio
		if challenger.Name == first.Name {
			ratio = ratio.Inverse()
		}
		outcome := duelVerdict(first.Name, second.Name, ratio)
		if len(machines) > 1 {
			outcome += " on " + machines[i]
		}
		outcomes = append(outcomes, outcome)
	}
	problems := challenger.Problems[0]
	if len(challenger.Problems) > 1 {
		problems = fmt.Sprintf("%d %s problems", len(challenger.Problems), f.Kind)
	}
	conjunction := ", and "
	if len(f.Changes) > 0 {
		conjunction = ", but "
	}
	return problems + ", " + strings.Join(outcomes, conjunction) + nodesVerdict(first, second)
}

// duelVerdict takes the second's time over the first's.
func duelVerdict(first, second string, r rank.Ratio) string {
	if r.Faster() {
		first, second, r = second, first, r.Inverse()
	}
	switch {
	case !r.Slower():
		return fmt.Sprintf("%s and %s tied (%s)", first, second, boundedRatio(new(r.Inverse())))
	case r.AtLeast:
		return fmt.Sprintf("%s ran over %s times faster than %s", first, words.ThreeDigits(r.Low), second)
	}
	return fmt.Sprintf("%s ran %s times faster than %s", first, plusMinus(r.Summary), second)
}

func nodesVerdict(entries ...rank.Entry) string {
	var counts []string
	for _, e := range entries {
		if nodes := nodesOf(e); nodes != "" {
			counts = append(counts, e.Name+" "+nodes)
		}
	}
	if counts == nil {
		return ""
	}
	return " (nodes: " + strings.Join(counts, ", ") + ")"
}
