package rank

import (
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/qtally/qtally/bench/internal/record"
)

// A contender is an algorithm, a heuristic or a program.
type contender struct {
	name      string
	selectors []string                  // the names that select it
	problems  []string                  // that it ran on any machine, in the order of the reports
	cases     []map[string]*record.Case // by machine and problem

	isPlainSelf bool // whether it is qtally's process on the fewest threads
}

func nameOf(k record.Key) string {
	switch {
	case k.Program == "":
		return k.Algo
	case k.Peer():
		return k.Program
	}
	return k.Program + " (" + english.Plural(k.Threads, "thread", "") + ")"
}

// namesOf returns the names that select a case.
func namesOf(k record.Key) []string {
	return slices.DeleteFunc([]string{k.Algo, k.Program}, func(name string) bool { return name == "" })
}

func (keep Selection) has(k record.Key) bool {
	isNamed := slices.ContainsFunc(namesOf(k), func(name string) bool { return containsFold(keep.Names, name) })
	return (len(keep.Names) == 0 || isNamed) && (len(keep.Patterns) == 0 || record.MatchesAny(keep.Patterns, k.Problem))
}

// contendersOf returns those of one field.
//
// An algorithm stands as it ran on a report's fewest threads, with the kernel
// that it chose, or else with the first that was named. qtally's process is a
// contender for each number of threads, since a peer may use any, unless it is
// selected by name: a name means one contender.
func contendersOf(reports []*record.Report, kind string, processes bool, keep Selection) (all []*contender) {
	for machine, report := range reports {
		fewest := fewestThreads(report)
		for i := range report.Cases {
			c := &report.Cases[i]
			inField := report.Problem(c.Problem).Kind() == kind && (c.Program != "") == processes
			anyThreads := c.Peer() || processes && len(keep.Names) == 0
			if !inField || !keep.has(c.Key) || c.RanOtherAlgo() || c.Threads != fewest && !anyThreads {
				continue
			}
			name := nameOf(c.Key)
			at := slices.IndexFunc(all, func(other *contender) bool { return other.name == name })
			if at < 0 {
				at = len(all)
				all = append(all, &contender{
					name:        name,
					selectors:   namesOf(c.Key),
					cases:       make([]map[string]*record.Case, len(reports)),
					isPlainSelf: c.Program == record.Self && c.Threads == fewest,
				})
			}
			all[at].add(machine, c)
		}
	}
	return all
}

func fewestThreads(report *record.Report) int {
	fewest := math.MaxInt
	for _, c := range report.Cases {
		if !c.Peer() {
			fewest = min(fewest, c.Threads)
		}
	}
	return fewest
}

func (c *contender) add(machine int, candidate *record.Case) {
	if c.cases[machine] == nil {
		c.cases[machine] = map[string]*record.Case{}
	}
	if c.cases[machine][candidate.Problem] == nil || candidate.Kernel == record.Auto {
		c.cases[machine][candidate.Problem] = candidate
	}
	if !slices.Contains(c.problems, candidate.Problem) {
		c.problems = append(c.problems, candidate.Problem)
	}
}

// times sums a contender's median times over some problems that it ran. It has
// no processor time unless every problem has.
func (c *contender) times(machine int, problems []string) (seconds, cpuSeconds float64) {
	hasCPU := true
	for _, problem := range problems {
		run := c.cases[machine][problem]
		seconds += secondsOrLimit(run)
		cpuSeconds += run.CPUTime()
		hasCPU = hasCPU && run.CPUTime() > 0
	}
	if !hasCPU {
		return seconds, 0
	}
	return seconds, cpuSeconds
}

func secondsOrLimit(c *record.Case) float64 {
	if !c.Timed() {
		return c.GaveUpAfter
	}
	return c.Time().Center
}

// nodes returns a contender's nodes on each of some problems that it ran, or
// nil unless it counted them on all.
func (c *contender) nodes(report *record.Report, machine int, problems []string) (nodes []uint64) {
	for _, problem := range problems {
		nodes = append(nodes, report.Nodes(c.cases[machine][problem].Key))
	}
	if slices.Contains(nodes, 0) {
		return nil
	}
	return nodes
}
