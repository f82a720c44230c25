package page

import (
	"cmp"
	"slices"

	"github.com/qtally/qtally/bench/internal/chart"
	"github.com/qtally/qtally/bench/internal/record"
)

// The names of the charts.
const (
	peersChart      = "peers"
	queensChart     = "queens"
	heuristicsChart = "heuristics"
	threadsChart    = "threads"
)

// isBasic reports whether a case shows an algorithm by itself.
func isBasic(k record.Key) bool { return k.Program == "" && k.Kernel == record.Auto && k.Threads == 1 }

// bySize appends a line of times against n for each name that the cases get.
func (m machine) bySize(series []chart.Series, test func(record.Key) bool, name func(record.Key) string) []chart.Series {
	for _, c := range m.where(test) {
		p := m.Problem(c.Problem)
		if p.Kind() != record.Queens {
			continue
		}
		i := slices.IndexFunc(series, func(s chart.Series) bool { return s.Name == name(c.Key) })
		if i < 0 {
			i, series = len(series), append(series, chart.Series{Name: name(c.Key)})
		}
		series[i].Points = append(series[i].Points, chart.Point{X: p.N, Value: chart.Value(c.Time())})
	}
	return series
}

// sizeChart returns no chart unless there is a line to draw.
func sizeChart(name, title string, series []chart.Series) []figure {
	if !slices.ContainsFunc(series, func(s chart.Series) bool { return len(s.Points) > 1 }) {
		return nil
	}
	return []figure{{name, chart.Lines{Title: title, XLabel: "n", Format: duration, Log: true, Series: series}.SVG()}}
}

func (all machines) sizeCharts() (charts []figure) {
	if len(all) > 1 {
		var series []chart.Series
		for _, m := range all {
			series = m.bySize(series, func(k record.Key) bool { return isBasic(k) && k.Algo == record.Auto }, func(record.Key) string { return m.name })
		}
		charts = sizeChart(queensChart, "N-Queens by machine, one thread", series)
	}
	for _, m := range all {
		series := m.bySize(nil, isBasic, func(k record.Key) string { return k.Algo })
		charts = append(charts, sizeChart(queensChart, all.on("N-Queens by algorithm, one thread", m), series)...)
	}
	return charts
}

func (all machines) peerChart(m machine) []figure {
	series := m.bySize(nil, func(k record.Key) bool { return k.Program != "" }, record.Key.Way)
	return sizeChart(peersChart, all.on("N-Queens by program", m), series)
}

func (all machines) heuristics() section {
	s := section{
		heading: "Heuristics",
		note:    "Each algorithm on one thread. Nodes are given for the searches whose trees are the same on every machine.",
		table:   table{columns: append([]string{"Problem", "Algorithm", "Nodes"}, all.names()...), labels: 2},
	}
	for _, kind := range []string{record.Queens, record.Sudoku, record.Cover} {
		var rows []chart.Row
		keys := all.widestField(kind)
		for _, key := range keys {
			var nodes uint64
			for i, m := range all {
				nodes = cmp.Or(nodes, m.Problem(key.Problem).Nodes[key.Algo])
				if c := m.Case(key); c != nil && c.Timed() {
					rows = append(rows, chart.Row{Name: all.on(key.Algo, m), Group: i, Value: chart.Value(c.Time())})
				}
			}
			s.table.add(append([]string{key.Problem, key.Algo, unlessZero(nodes)}, all.times(key)...)...)
		}
		if len(rows) > 0 {
			s.charts = append(s.charts, figure{heuristicsChart, chart.Dots{Title: keys[0].Problem + " by algorithm, one thread", Format: duration, Rows: rows}.SVG()})
		}
	}
	return s
}

// widestField returns the cases of the last problem of a kind that has the
// most algorithms, if it has several.
func (all machines) widestField(kind string) (widest []record.Key) {
	for _, m := range all {
		for _, p := range m.Problems {
			keys := all.keys(func(k record.Key) bool { return isBasic(k) && k.Problem == p.Name })
			if p.Kind() == kind && len(keys) >= max(2, len(widest)) {
				widest = keys
			}
		}
	}
	return widest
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
			line, alone := chart.Series{Name: p.Name}, cases[0].Time().Median
			for _, c := range cases {
				time := c.Time()
				speedUp := chart.Value{Median: alone / time.Median, Low: alone / time.High, High: alone / time.Low}
				line.Points, most = append(line.Points, chart.Point{X: c.Threads, Value: speedUp}), max(most, c.Threads)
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
	speedUp := float64(threads)
	return chart.Point{X: threads, Value: chart.Value{Median: speedUp, Low: speedUp, High: speedUp}}
}
