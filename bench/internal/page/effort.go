package page

import (
	"slices"

	"github.com/qtally/qtally/bench/internal/chart"
	"github.com/qtally/qtally/bench/words"
)

// effort shows how unevenly a search's nodes fall on the puzzles of a set.
func (all machines) effort() section {
	s := section{
		heading: "Effort by puzzle",
		note: "The nodes that a puzzle takes. Under 90% stands the number that nine puzzles in ten do not exceed. " +
			"In a chart the dot is the median, the bar holds the middle half of the puzzles, and the line runs from the easiest to the hardest.",
		table: table{columns: []string{"Problem", "Algorithm", "Least", "25%", "Median", "75%", "90%", "99%", "Most"}, labels: 2},
	}
	var problems []string
	rows := map[string][]chart.Row{}
	for _, key := range all.everyKey() {
		searches := all.searches(key)
		for _, m := range searches {
			p := m.Case(key).PuzzleNodes
			name := searches.on(searchName(key), m)
			if p.Max == 0 || slices.ContainsFunc(rows[key.Problem], func(row chart.Row) bool { return row.Name == name }) {
				continue
			}
			s.table.add(key.Problem, name, count(p.Min), count(p.P25), count(p.P50), count(p.P75), count(p.P90), count(p.P99), count(p.Max))
			problems = append(problems, key.Problem)
			rows[key.Problem] = append(rows[key.Problem], chart.Row{
				Name:  name,
				Value: chart.Value{Center: float64(p.P50), Low: float64(p.Min), High: float64(p.Max)},
				Bar:   [2]float64{float64(p.P25), float64(p.P75)},
			})
		}
	}
	for _, problem := range slices.Compact(problems) {
		if len(rows[problem]) > 1 {
			s.charts = append(s.charts, figure{effortChart, chart.Dots{Title: problem + ": nodes for a puzzle", Format: words.ThreeDigits, Rows: rows[problem]}.SVG()})
		}
	}
	return s
}
