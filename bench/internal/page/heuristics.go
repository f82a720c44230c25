package page

import (
	"slices"
	"strings"

	"github.com/qtally/qtally/bench/internal/chart"
	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bench/words"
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

// searches returns the machines that counted the nodes of a case, but only one
// of those that agree. They differ if a heuristic was changed between two runs.
func (all machines) searches(key record.Key) (distinct machines) {
	for _, m := range all {
		switch i := slices.IndexFunc(distinct, func(other machine) bool { return other.Nodes(key) == m.Nodes(key) }); {
		case m.Nodes(key) == 0:
		case i < 0:
			distinct = append(distinct, m)
		case m.Case(key).PuzzleNodes.Max > 0: // which an early report lacks
			distinct[i].Report = m.Report
		}
	}
	return distinct
}

func (all machines) nodes(key record.Key) string {
	searches := all.searches(key)
	return strings.Join(searches.each(func(m machine) string { return searches.on(count(m.Nodes(key)), m) }), "; ")
}

// heuristicGroups returns the groups of algorithms, and after each problem's
// that of the peers which count their nodes.
func (all machines) heuristicGroups() []group {
	groups := all.groups(record.ByAlgorithm)
	for _, g := range all.groups(record.ByProgram) {
		g = slices.DeleteFunc(g, func(k record.Key) bool { return k.Peer() && all.nodes(k) == "" })
		if len(g) > 1 {
			groups = append(groups, g)
		}
	}
	keys := all.everyKey()
	// Nodes are worth a row even where there is nothing to compare them with.
	for _, key := range keys {
		if (key.Peer() || key.Basic()) && all.nodes(key) != "" && !slices.ContainsFunc(groups, func(g group) bool { return slices.Contains(g, key) }) {
			groups = append(groups, group{key})
		}
	}
	slices.SortStableFunc(groups, func(a, b group) int { return slices.Index(keys, a[0]) - slices.Index(keys, b[0]) })
	return groups
}

func (all machines) heuristics() section {
	s := section{
		heading: "Heuristics",
		note: "Each algorithm on one thread, unless it says otherwise. A ratio is the time over that of the base above it. " +
			"Nodes are given for your own heuristics, for peers that print them, and for the searches whose trees are the same on every machine. " +
			"Each search counts them in its own way.",
		table: table{columns: slices.Concat([]string{"Problem", "Algorithm", "Nodes"}, all.figureColumns()), labels: 2},
	}
	groups := all.heuristicGroups()
	for _, g := range groups {
		for _, key := range g {
			s.table.add(slices.Concat([]string{key.Problem, heuristicName(key), all.nodes(key)}, all.figures(key, g[0]))...)
		}
	}
	keys := slices.Concat(groups...)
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
				rows = append(rows, chart.Row{Name: all.on(heuristicName(key)+standIn(c), m), Group: i, Value: chart.Value(c.Time())})
			}
		}
	}
	if rows == nil {
		return nil
	}
	return []figure{{heuristicsChart, chart.Dots{Title: problem + ": time", Format: words.PreciseDuration, Rows: rows}.SVG()}}
}

// nodesChart has one line for a search, unless the machines differ on its nodes.
func (all machines) nodesChart() []figure {
	differ := map[string]bool{}
	for _, key := range all.keys(func(k record.Key) bool { return len(all.searches(k)) > 1 }) {
		differ[searchName(key)] = true
	}
	var series []chart.Series
	for _, m := range all {
		for _, c := range m.Cases {
			name := searchName(c.Key)
			if differ[name] {
				name = all.on(name, m)
			}
			if n, nodes := m.Problem(c.Problem).N, float64(m.Nodes(c.Key)); n > 0 && nodes > 0 {
				series = addPoint(series, name, chart.Point{X: n, Value: chart.Exactly(nodes)})
			}
		}
	}
	return sizeChart(nodesChart, chart.Lines{Title: "N-Queens nodes by algorithm", Format: words.ThreeDigits, Series: mergeEqual(series)})
}

// mergeEqual gives one line the names of all that it would hide.
func mergeEqual(series []chart.Series) (merged []chart.Series) {
	for _, s := range series {
		if i := slices.IndexFunc(merged, func(other chart.Series) bool { return slices.Equal(other.Points, s.Points) }); i >= 0 {
			merged[i].Name += ", " + s.Name
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// searchName leaves out the kernel and the threads, which change no nodes.
func searchName(k record.Key) string {
	if k.Program != "" {
		return heuristicName(k)
	}
	return k.Algo
}
