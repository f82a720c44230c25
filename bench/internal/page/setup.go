package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bench/words"
)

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
	quota := "no quota"
	commit := cmp.Or(fmt.Sprintf("%.12s", r.Build.Commit), "unknown commit")
	if m.Quota > 0 {
		quota = "a quota of " + words.ThreeDigits(m.Quota)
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
