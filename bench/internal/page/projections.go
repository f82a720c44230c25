package page

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/qtally/qtally/bench/internal/chart"
	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bench/words"
)

// A board is what a projection is of, on any machine.
type board struct {
	n      int
	kernel string
}

// projections sets each machine against the first. That ratio is steadier than
// either interval if the same samples were timed on both.
func (all machines) projections() section {
	s := section{
		heading: "Large boards, projected",
		note: "These are projections, not runs: the time that one thread would take with 8 GiB of memory, scaled from samples of the work. " +
			"An interval covers the choice of samples, but not a machine whose speed drifts. " +
			"Reports of one build, seed and number of samples have timed the same work, on any machine.",
		table: table{columns: []string{"Problem", "Kernel"}, labels: 2},
	}
	s.table.columns = slices.Concat(s.table.columns, all.columns("Projected"), all.columns("Samples"))
	for _, m := range all[1:] {
		s.table.columns = append(s.table.columns, m.name+"/"+all[0].name)
	}
	var series []chart.Series
	for _, b := range all.projectedBoards() {
		var projected, samples, ratios []string
		first := all[0].Projection(b.n, b.kernel)
		for _, m := range all {
			var time, drawn, change string
			if p := m.Projection(b.n, b.kernel); p != nil {
				time, drawn = words.PreciseDuration(p.Seconds)+spread(p.Time()), fmt.Sprint(p.Samples)
				if first != nil {
					change = times(p.Seconds / first.Seconds)
					if !p.SameWork(first) {
						change += ", other samples"
					}
				}
				hours := chart.Value{Center: p.Seconds / words.Hour, Low: p.Low / words.Hour, High: p.High / words.Hour}
				series = addPoint(series, m.name+kernelSuffix(b.kernel), chart.Point{X: b.n, Value: hours})
			}
			projected = append(projected, time)
			samples = append(samples, drawn)
			ratios = append(ratios, change)
		}
		s.table.add(slices.Concat([]string{record.ProjectedName(b.n), b.kernel}, projected, samples, ratios[1:])...)
	}
	s.charts = sizeChart(projectionsChart, chart.Lines{Title: "N-Queens, projected hours on one thread", Format: words.ThreeDigits, Series: series})
	return s
}

func kernelSuffix(kernel string) string {
	if kernel == record.Auto {
		return ""
	}
	return " " + kernel
}

func (all machines) projectedBoards() (boards []board) {
	for _, m := range all {
		for _, p := range m.Projections {
			boards = append(boards, board{p.N, p.Kernel})
		}
	}
	slices.SortFunc(boards, func(a, b board) int { return cmp.Or(cmp.Compare(a.n, b.n), cmp.Compare(a.kernel, b.kernel)) })
	return slices.Compact(boards)
}
