package page

import (
	"cmp"
	"fmt"
	"slices"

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

func (all machines) names() []string { return all.each(func(m machine) string { return m.name }) }

// keys returns each case that passes a test once, grouped by problem.
func (all machines) keys(test func(record.Key) bool) (keys []record.Key) {
	var problems []string
	for _, m := range all {
		for _, c := range m.Cases {
			if test(c.Key) && !slices.Contains(keys, c.Key) {
				keys = append(keys, c.Key)
				problems = append(problems, c.Problem)
			}
		}
	}
	slices.SortStableFunc(keys, func(a, b record.Key) int {
		return slices.Index(problems, a.Problem) - slices.Index(problems, b.Problem)
	})
	return keys
}

func (all machines) everyKey() []record.Key {
	return all.keys(func(record.Key) bool { return true })
}

// each returns a cell for each machine.
func (all machines) each(cell func(machine) string) (cells []string) {
	for _, m := range all {
		cells = append(cells, cell(m))
	}
	return cells
}

// columns returns a heading for each machine.
func (all machines) columns(heading string) []string {
	return all.each(func(m machine) string { return all.on(heading, m) })
}

func (all machines) times(key record.Key) []string {
	return all.each(func(m machine) string { return timeOf(m.Case(key)) })
}

// ratioOf returns "" unless the machine has both cases, and timed the base.
func (m machine) ratioOf(key, baseKey record.Key) string {
	c, base := m.Case(key), m.Case(baseKey)
	switch {
	case c == nil || base == nil || !base.Timed():
		return ""
	case key == baseKey:
		return "base"
	case !c.Timed():
		return "over " + times(c.GaveUpAfter/base.Time().Center)
	}
	return ratio(m.Ratio(c, base))
}

// A group is the cases of one problem that differ in one factor. The first is
// the base of the others.
type group []record.Key

// groups returns those of a factor, in the order of the problems.
func (all machines) groups(factor record.Factor) (groups []group) {
	timed := all.keys(func(k record.Key) bool {
		return slices.ContainsFunc(all, func(m machine) bool { c := m.Case(k); return c != nil && c.Timed() })
	})
	for _, key := range all.everyKey() {
		by, bases := record.Bases(key, timed)
		if by != factor || bases == nil {
			continue
		}
		i := slices.IndexFunc(groups, func(g group) bool { return g[0] == bases[0] })
		if i < 0 {
			i = len(groups)
			groups = append(groups, group{bases[0]})
		}
		groups[i] = append(groups[i], key)
	}
	return groups
}

// figureColumns heads the cells of [machines.figures].
func (all machines) figureColumns() []string {
	return slices.Concat(all.columns("Time"), all.columns("CPU"), all.columns("Ratio"))
}

// figures returns a case's wall time, CPU time and ratio to its base, for each machine.
func (all machines) figures(key, base record.Key) []string {
	return slices.Concat(
		all.times(key),
		all.each(func(m machine) string { return cpuOf(m.Case(key)) }),
		all.each(func(m machine) string { return m.ratioOf(key, base) }),
	)
}
