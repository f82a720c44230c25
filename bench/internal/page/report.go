package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/qtally/qtally/bench/internal/record"
)

// A machine is a report under a name that no other on the page has.
type machine struct {
	*record.Report
	name string
}

type machines []machine

func named(reports []*record.Report) (all machines) {
	for _, r := range reports {
		name := r.Label
		for twin := 2; slices.ContainsFunc(all, func(m machine) bool { return m.name == name }); twin++ {
			name = fmt.Sprintf("%s (%d)", r.Label, twin)
		}
		all = append(all, machine{r, name})
	}
	return all
}

// on names the machine after some text, if there are others to tell it from.
func (all machines) on(text string, m machine) string {
	if len(all) == 1 {
		return text
	}
	return text + " on " + m.name
}

// Reports lays out one or more reports side by side.
func Reports(reports []*record.Report) *Page {
	all := named(reports)
	p := &Page{title: "qtally benchmarks", warnings: all.warnings()}
	for _, m := range all {
		p.add(all.headline(m))
	}
	p.add(section{heading: "Time against n", charts: all.sizeCharts()})
	p.add(all.heuristics())
	p.add(section{heading: "Thread scaling", charts: all.threadCharts()})
	for _, m := range all {
		p.add(all.peers(m))
	}
	p.add(all.cases())
	p.add(all.problems())
	p.add(all.setups())
	return p
}

func (all machines) warnings() (warnings []string) {
	for _, m := range all {
		for _, warning := range m.Warnings() {
			if len(all) > 1 {
				warning = m.name + ": " + warning
			}
			warnings = append(warnings, warning)
		}
		if m.Signature != all[0].Signature {
			warnings = append(warnings, fmt.Sprintf("%s and %s have different signatures, "+
				"so their problems, inputs, counts or search trees are not all the same.", all[0].name, m.name))
		}
	}
	return warnings
}

// where returns the timed cases that pass a test.
func (m machine) where(test func(record.Key) bool) (cases []*record.Case) {
	for i := range m.Cases {
		if c := &m.Cases[i]; c.Timed() && test(c.Key) {
			cases = append(cases, c)
		}
	}
	return cases
}

// scaling returns the default engine's cases for a problem, by rising threads.
func (m machine) scaling(problem, program string) []*record.Case {
	cases := m.where(func(k record.Key) bool {
		return k.Problem == problem && k.Program == program && k.Algo == record.Auto && k.Kernel == record.Auto
	})
	slices.SortFunc(cases, func(a, b *record.Case) int { return cmp.Compare(a.Threads, b.Threads) })
	return cases
}

func (all machines) headline(m machine) section {
	s := section{
		heading: all.on("Headline", m),
		note:    "The default engine, called as a library. Each time is a median, and ± is the far end of its 95% interval.",
		table:   table{columns: []string{"Problem", "One thread", "Threads", "All threads", "Speed-up", "Puzzles a second"}, labels: 1},
	}
	for _, p := range m.Problems {
		cases := m.scaling(p.Name, "")
		if len(cases) < min(2, m.Machine.GOMAXPROCS) || cases[0].Threads != 1 {
			continue
		}
		one, most, rate := cases[0], cases[len(cases)-1], ""
		if p.Puzzles > 0 {
			rate = humanize.SIWithDigits(float64(p.Puzzles)/most.Time().Median, 1, "")
		}
		s.table.add(p.Name, timeOf(one), fmt.Sprint(most.Threads), timeOf(most), times(one.Time().Median/most.Time().Median), strings.TrimSpace(rate))
	}
	return s
}

func (all machines) peers(m machine) section {
	s := section{
		heading: all.on("Peers", m),
		note: "Whole processes, qtally's too, in the same rounds. Cores is CPU time over wall time. A ratio is the program's time " +
			"over qtally's, so above 1 qtally is faster; ~ marks a difference that is not significant.",
		table:  table{columns: []string{"Problem", "Program", "Time", "Cores", "To qtally, fewest threads", "To qtally, most threads"}, labels: 2},
		charts: all.peerChart(m),
	}
	for i := range m.Cases {
		c := &m.Cases[i]
		if c.Program == "" {
			continue
		}
		var cores, toFewest, toMost string
		if c.Timed() && len(c.CPUSeconds) == len(c.Seconds) {
			cores = fmt.Sprintf("%.1f", record.Summarize(c.CPUSeconds).Median/c.Time().Median)
		}
		if own := m.scaling(c.Problem, record.Self); c.Peer() && len(own) > 0 {
			toFewest, toMost = ratio(c, own[0]), ratio(c, own[len(own)-1])
		}
		s.table.add(c.Problem, c.Way(), timeOf(c), cores, toFewest, toMost)
	}
	return s
}

func ratio(c, base *record.Case) string {
	if !c.Timed() {
		return "over " + times(c.GaveUpAfter/base.Time().Median)
	}
	text := times(c.Time().Median / base.Time().Median)
	if _, significant := record.Differ(c, base); !significant {
		return "~" + text
	}
	return text
}

func (all machines) names() (names []string) {
	for _, m := range all {
		names = append(names, m.name)
	}
	return names
}

// keys returns each case that passes a test once, grouped by problem.
func (all machines) keys(test func(record.Key) bool) (keys []record.Key) {
	var problems []string
	for _, m := range all {
		for _, c := range m.Cases {
			if test(c.Key) && !slices.Contains(keys, c.Key) {
				keys, problems = append(keys, c.Key), append(problems, c.Problem)
			}
		}
	}
	slices.SortStableFunc(keys, func(a, b record.Key) int {
		return slices.Index(problems, a.Problem) - slices.Index(problems, b.Problem)
	})
	return keys
}

func (all machines) times(key record.Key) (cells []string) {
	for _, m := range all {
		cells = append(cells, timeOf(m.Case(key)))
	}
	return cells
}

func (all machines) cases() section {
	t := table{columns: append([]string{"Problem", "Case"}, all.names()...), labels: 2}
	for _, key := range all.keys(func(k record.Key) bool { return k.Program == "" }) {
		t.add(append([]string{key.Problem, key.Way()}, all.times(key)...)...)
	}
	return section{heading: "Every call of the library", note: "A case that names no kernel runs the machine's fastest.", table: t}
}

func (all machines) problems() section {
	t := table{columns: []string{"Problem", "Checked against", "Input SHA-256", "Puzzles", "Limit", "Count"}, labels: 3}
	for _, m := range all {
		for _, p := range m.Problems {
			row := []string{p.Name, p.Source, fmt.Sprintf("%.12s", p.SHA256), unlessZero(uint64(p.Puzzles)), unlessZero(p.Limit), p.Count}
			if !slices.ContainsFunc(t.rows, func(other []string) bool { return slices.Equal(row, other) }) {
				t.add(row...)
			}
		}
	}
	return section{heading: "Problems", note: "The count of a set of puzzles is the sum of their counts, each capped at the limit.", table: t}
}

func unlessZero(n uint64) string {
	if n == 0 {
		return ""
	}
	return humanize.Comma(int64(min(n, 1<<63-1)))
}

func (all machines) setups() section {
	t := table{columns: append([]string{"Label"}, all.names()...), labels: 1 + len(all)}
	for i, m := range all {
		for row, fact := range facts(m.Report) {
			if i == 0 {
				t.add(fact[0])
			}
			t.rows[row] = append(t.rows[row], fact[1])
		}
	}
	return section{heading: "Machine and build", table: t}
}

func facts(r *record.Report) [][2]string {
	m, cpu := r.Machine, r.Machine.CPU
	quota, commit := "no quota", cmp.Or(fmt.Sprintf("%.12s", r.Build.Commit), "unknown commit")
	if m.Quota > 0 {
		quota = "a quota of " + threeDigits(m.Quota)
	}
	if r.Build.Modified {
		commit += " with changes"
	}
	size := func(bytes int) string {
		if bytes <= 0 {
			return "unknown"
		}
		return humanize.IBytes(uint64(bytes))
	}
	return [][2]string{
		{"Processor", fmt.Sprintf("%s, family %d, model %d", m.Processor(), cpu.Family, cpu.Model)},
		{"Cores", fmt.Sprintf("%d logical, %s, GOMAXPROCS %d", m.Cores, quota, m.GOMAXPROCS)},
		{"Caches", fmt.Sprintf("L1 data %s, L2 %s, L3 %s", size(cpu.L1Data), size(cpu.L2), size(cpu.L3))},
		{"Kernels", strings.Join(m.Kernels, ", ")},
		{"System", strings.TrimSpace(m.OS + "/" + cpu.Arch + " " + m.OSRelease)},
		{"Build", strings.Join(append([]string{commit, r.Build.Go}, r.Build.Settings...), ", ")},
		{"Date", r.Date.Format(time.DateOnly)},
		{"Signature", r.Signature},
		{"Command", r.Invocation},
	}
}
