package page

import (
	"cmp"
	"slices"

	"github.com/qtally/qtally/bench/internal/chart"
	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bench/words"
)

// The names of the charts.
const (
	peersChart       = "peers"
	queensChart      = "queens"
	heuristicsChart  = "heuristics"
	threadsChart     = "threads"
	nodesChart       = "nodes"
	effortChart      = "effort"
	projectionsChart = "projections"
)

// addPoint adds to the line of a name, unless that has a point at the same place.
func addPoint(series []chart.Series, name string, point chart.Point) []chart.Series {
	i := slices.IndexFunc(series, func(s chart.Series) bool { return s.Name == name })
	if i < 0 {
		i = len(series)
		series = append(series, chart.Series{Name: name})
	}
	at, taken := slices.BinarySearchFunc(series[i].Points, point.X, func(p chart.Point, x int) int { return cmp.Compare(p.X, x) })
	if !taken {
		series[i].Points = slices.Insert(series[i].Points, at, point)
	}
	return series
}

// bySize appends a line of times on open boards for each name that the cases get.
func (m machine) bySize(series []chart.Series, test func(record.Key) bool, name func(record.Key) string) []chart.Series {
	for _, c := range m.where(test) {
		if n := m.Problem(c.Problem).N; n > 0 && c.StandIn() == "" {
			series = addPoint(series, name(c.Key), chart.Point{X: n, Value: chart.Value(c.Time())})
		}
	}
	return series
}

// sizeChart draws values against n. It returns no chart unless there is a line to draw.
func sizeChart(name string, lines chart.Lines) []figure {
	if !slices.ContainsFunc(lines.Series, func(s chart.Series) bool { return len(s.Points) > 1 }) {
		return nil
	}
	lines.XLabel, lines.Log = "n", true
	return []figure{{name, lines.SVG()}}
}

func (all machines) sizeCharts() (charts []figure) {
	if len(all) > 1 {
		var series []chart.Series
		for _, m := range all {
			series = m.bySize(series, func(k record.Key) bool { return k.Basic() && k.Algo == record.Auto }, func(record.Key) string { return m.name })
		}
		charts = sizeChart(queensChart, chart.Lines{Title: "N-Queens by machine, one thread", Format: words.PreciseDuration, Series: series})
	}
	for _, m := range all {
		series := m.bySize(nil, record.Key.Basic, func(k record.Key) string { return k.Algo })
		charts = append(charts, sizeChart(queensChart, chart.Lines{Title: all.on("N-Queens by algorithm, one thread", m), Format: words.PreciseDuration, Series: series})...)
	}
	return charts
}

func (all machines) peerChart(m machine) []figure {
	series := m.bySize(nil, func(k record.Key) bool { return k.Program != "" }, record.Key.Way)
	return sizeChart(peersChart, chart.Lines{Title: all.on("N-Queens by program", m), Format: words.PreciseDuration, Series: series})
}

func (all machines) threadCharts() (charts []figure) {
	for _, m := range all {
		var series []chart.Series
		most := 0
		for _, p := range m.Problems {
			cases := m.scaling(p.Name, "")
			if len(cases) < 2 || cases[0].Threads != 1 {
				continue
			}
			line := chart.Series{Name: p.Name, Points: []chart.Point{ideal(1)}}
			for _, c := range cases[1:] {
				speedUp := chart.Value(m.Ratio(c, cases[0]).Inverse())
				line.Points = append(line.Points, chart.Point{X: c.Threads, Value: speedUp})
				most = max(most, c.Threads)
			}
			series = append(series, line)
		}
		if series != nil {
			series = append(series, chart.Series{Name: "ideal", Guide: true, Points: []chart.Point{ideal(1), ideal(most)}})
			lines := chart.Lines{Title: all.on("Speed-up over one thread", m), XLabel: "threads", Format: times, Series: series}
			charts = append(charts, figure{threadsChart, lines.SVG()})
		}
	}
	return charts
}

func ideal(threads int) chart.Point {
	return chart.Point{X: threads, Value: chart.Exactly(float64(threads))}
}
