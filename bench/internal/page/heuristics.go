package page

import (
	"cmp"
	"slices"

	"github.com/qtally/qtally/bench/internal/chart"
	"github.com/qtally/qtally/bench/internal/record"
)

// heuristicName returns the shortest name that tells a case from its rivals.
func heuristicName(k record.Key) string {
	switch {
	case k.Program != "":
		return k.Program + " (process)"
	case k.Basic():
		return k.Algo
	}
	return k.Way()
}

// nodes returns the size of a case's search on the first machine that has it.
func (all machines) nodes(key record.Key) (nodes uint64) {
	for _, m := range all {
		nodes = cmp.Or(nodes, m.Nodes(key))
	}
	return nodes
}

// heuristicFields returns the fields of algorithms, and after each problem's
// that of the peers which count their nodes.
func (all machines) heuristicFields() []field {
	fields := all.fields(record.ByAlgorithm)
	for _, f := range all.fields(record.ByProgram) {
		if f = slices.DeleteFunc(f, func(k record.Key) bool { return k.Peer() && all.nodes(k) == 0 }); len(f) > 1 {
			fields = append(fields, f)
		}
	}
	keys := all.keys(func(record.Key) bool { return true })
	// Without qtally's own process, such a peer has no base.
	for _, key := range keys {
		if key.Peer() && all.nodes(key) > 0 && !slices.ContainsFunc(fields, func(f field) bool { return slices.Contains(f, key) }) {
			fields = append(fields, field{key})
		}
	}
	slices.SortStableFunc(fields, func(a, b field) int { return slices.Index(keys, a[0]) - slices.Index(keys, b[0]) })
	return fields
}

func (all machines) heuristics() section {
	s := section{
		heading: "Heuristics",
		note: "Each algorithm on one thread, unless it says otherwise. A ratio is the time over that of the base above it. " +
			"Nodes are given for your own heuristics, for peers that print them, and for the searches whose trees are the same on every machine. " +
			"Each search counts them in its own way.",
		table: table{columns: slices.Concat([]string{"Problem", "Algorithm", "Nodes"}, all.figureColumns()), labels: 2},
	}
	fields := all.heuristicFields()
	for _, f := range fields {
		for _, key := range f {
			s.table.add(slices.Concat([]string{key.Problem, heuristicName(key), unlessZero(all.nodes(key))}, all.figures(key, f[0]))...)
		}
	}
	keys := slices.Concat(fields...)
	for _, problem := range all.worthAChart(keys) {
		s.charts = append(s.charts, all.timeChart(problem, keys)...)
	}
	s.charts = append(s.charts, all.nodesChart()...)
	return s
}

// worthAChart picks, of each kind, the problem with the most rivals. It adds
// those where a user's heuristic or a peer stands, but for the open boards,
// which have their charts against n.
func (all machines) worthAChart(keys []record.Key) (problems []string) {
	rivals, widest := map[string]int{}, map[string]string{}
	for _, key := range keys {
		rivals[key.Problem]++
		if kind := (record.Problem{Name: key.Problem}).Kind(); rivals[key.Problem] >= rivals[widest[kind]] {
			widest[kind] = key.Problem
		}
	}
	for _, key := range keys {
		isGuest := slices.ContainsFunc(all, func(m machine) bool {
			c := m.Case(key)
			return c != nil && (c.Custom || c.Peer()) && m.Problem(key.Problem).N == 0
		})
		if isGuest || widest[record.Problem{Name: key.Problem}.Kind()] == key.Problem {
			problems = append(problems, key.Problem)
		}
	}
	return slices.Compact(problems)
}

func (all machines) timeChart(problem string, keys []record.Key) []figure {
	var rows []chart.Row
	for _, key := range keys {
		for i, m := range all {
			if c := m.Case(key); key.Problem == problem && c != nil && c.Timed() {
				rows = append(rows, chart.Row{Name: all.on(heuristicName(key), m), Group: i, Value: chart.Value(c.Time())})
			}
		}
	}
	if rows == nil {
		return nil
	}
	return []figure{{heuristicsChart, chart.Dots{Title: problem + " by algorithm", Format: duration, Rows: rows}.SVG()}}
}

// nodesChart has one line for all machines, as nodes do not depend on them.
func (all machines) nodesChart() []figure {
	var series []chart.Series
	for _, m := range all {
		for _, c := range m.Cases {
			if n, nodes := m.Problem(c.Problem).N, float64(m.Nodes(c.Key)); n > 0 && nodes > 0 {
				series = addPoint(series, searchName(c.Key), chart.Point{X: n, Value: chart.Exactly(nodes)})
			}
		}
	}
	return sizeChart(nodesChart, chart.Lines{Title: "N-Queens nodes by algorithm", Format: humanCount, Series: series})
}

// searchName leaves out the kernel and the threads, which change no nodes.
func searchName(k record.Key) string {
	if k.Program != "" {
		return heuristicName(k)
	}
	return k.Algo
}
