package page

import (
	"slices"

	"github.com/qtally/qtally/bench/internal/record"
)

// A field is the cases of one problem that differ in one factor. The first is
// the base of the others.
type field []record.Key

// fields returns those of a factor, in the order of the problems.
func (all machines) fields(factor record.Factor) (fields []field) {
	timed := all.keys(func(k record.Key) bool {
		return slices.ContainsFunc(all, func(m machine) bool { c := m.Case(k); return c != nil && c.Timed() })
	})
	for _, key := range all.everyKey() {
		by, bases := record.Bases(key, timed)
		if by != factor || bases == nil {
			continue
		}
		i := slices.IndexFunc(fields, func(f field) bool { return f[0] == bases[0] })
		if i < 0 {
			i, fields = len(fields), append(fields, field{bases[0]})
		}
		fields[i] = append(fields[i], key)
	}
	return fields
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
