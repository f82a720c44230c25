package page

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/qtally/qtally/bench/internal/rank"
	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bench/words"
)

// Reports lays out one or more reports side by side.
func Reports(reports []*record.Report) *Page {
	all := named(reports)
	ranking := Rank(reports, rank.Selection{})
	p := &Page{title: "qtally benchmarks", warnings: append(all.warnings(), ranking.Warnings...)}
	for _, m := range all {
		p.add(all.headline(m))
	}
	p.add(rankSections(ranking)...)
	for _, m := range all {
		p.add(all.peers(m))
	}
	p.add(section{heading: "Time against n", charts: all.sizeCharts()})
	p.add(all.projections())
	p.add(all.heuristics())
	p.add(all.effort())
	p.add(all.kernels())
	p.add(section{heading: "Thread scaling", charts: all.threadCharts()})
	p.add(all.cases())
	p.add(all.problems())
	p.add(all.setups())
	return p
}

func (all machines) warnings() (warnings []string) {
	for i, m := range all {
		own := m.Warnings()
		if len(all) > 1 && len(m.Ratios) > 0 { // two runs have only their times to be compared by
			own = append(own, m.TimeWarnings()...)
		}
		for _, warning := range own {
			if len(all) > 1 {
				warning = m.name + ": " + warning
			}
			warnings = append(warnings, warning)
		}
		for _, earlier := range all[:i] {
			if unlike := m.unlikeProblems(earlier); unlike != nil {
				warnings = append(warnings, fmt.Sprintf("%s and %s have different signatures. Their inputs, counts or search trees differ for %s.",
					earlier.name, m.name, strings.Join(unlike, ", ")))
				break
			}
		}
	}
	return warnings
}

// unlikeProblems names the problems that both machines have, but as other work.
func (m machine) unlikeProblems(other machine) (names []string) {
	for _, p := range m.Problems {
		q := other.Problem(p.Name)
		alike := p.SameInput(q) && p.SameCounts(q)
		for algo, nodes := range p.Nodes {
			if theirs, ok := q.Nodes[algo]; ok && theirs != nodes {
				alike = false
			}
		}
		if q.Name != "" && !alike {
			names = append(names, p.Name)
		}
	}
	return names
}

func (all machines) headline(m machine) section {
	s := section{
		heading: all.on("Headline", m),
		note: fmt.Sprintf("The default engine, called as a library, on %s on %s. ", m.Machine.Processor(), m.Date.Format(time.DateOnly)) +
			"Each time is a median, and ± is the far end of a 95% interval. " +
			"Ratios come from pairs of samples within a round, so they are steadier than the times, and need not be their quotients. " +
			"~ marks a ratio that could be 1. Puzzles a second are those of all threads.",
		table: table{labels: 1, columns: []string{
			"Problem", "One thread", "Threads", "All threads", "Speed-up", "Puzzles a second", "CPU, one thread", "CPU, all threads",
		}},
	}
	for _, p := range m.Problems {
		cases := m.scaling(p.Name, "")
		if len(cases) < min(2, max(1, m.Machine.GOMAXPROCS)) || cases[0].Threads != 1 {
			continue
		}
		one, most := cases[0], cases[len(cases)-1]
		var speedUp, rate string
		if one != most {
			speedUp = ratio(m.Ratio(most, one).Inverse())
		}
		if p.Puzzles > 1 {
			rate = words.ThreeDigits(float64(p.Puzzles) / most.Time().Center)
		}
		s.table.add(p.Name, timeOf(one), fmt.Sprint(most.Threads), timeOf(most), speedUp, rate, cpuOf(one), cpuOf(most))
	}
	return s
}

func (all machines) kernels() section {
	t := table{columns: slices.Concat([]string{"Problem", "Case"}, all.figureColumns()), labels: 2}
	for _, group := range all.groups(record.ByKernel) {
		for _, key := range group {
			t.add(slices.Concat([]string{key.Problem, key.Way()}, all.figures(key, group[0]))...)
		}
	}
	return section{heading: "Kernels", note: "A ratio is the time over that of the base above it.", table: t}
}

func (all machines) peers(m machine) section {
	s := section{
		heading: all.on("Peers", m),
		note: "Whole processes, qtally's too, in the same rounds. Cores is CPU time over wall time. A ratio is the program's time " +
			"over qtally's, so above 1 qtally is faster.",
		table:  table{columns: []string{"Problem", "Program", "Time", "Cores", "To qtally, fewest threads", "To qtally, most threads", "CPU"}, labels: 2},
		charts: all.peerChart(m),
	}
	for i := range m.Cases {
		c := &m.Cases[i]
		if c.Program == "" {
			continue
		}
		var cores, toFewest, toMost string
		if c.Timed() && c.CPUTime() > 0 {
			cores = fmt.Sprintf("%.1f", c.CPUTime()/c.Time().Center)
		}
		if own := m.scaling(c.Problem, record.Self); c.Peer() && len(own) > 0 {
			toFewest, toMost = m.ratioOf(c.Key, own[0].Key), m.ratioOf(c.Key, own[len(own)-1].Key)
		}
		s.table.add(c.Problem, c.Way(), timeOf(c), cores, toFewest, toMost, cpuOf(c))
	}
	return s
}

func (all machines) cases() section {
	t := table{columns: append([]string{"Problem", "Case"}, all.columns("Time")...), labels: 2}
	for _, key := range all.keys(func(k record.Key) bool { return k.Program == "" }) {
		t.add(append([]string{key.Problem, key.Way()}, all.times(key)...)...)
	}
	return section{heading: "Every call of the library", note: "A case that names no kernel runs the machine's fastest.", table: t}
}
