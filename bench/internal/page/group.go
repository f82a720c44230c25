package page

import (
	"slices"

	"github.com/qtally/qtally/bench/internal/record"
)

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
