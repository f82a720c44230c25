package bench

import (
	"fmt"
	"slices"

	"github.com/qtally/qtally/bench/internal/record"
)

// leftOut names whatever was asked for but has no case, each with the reason.
// It is complete only after the warm-up, in which a heuristic may decline.
func (plan *runPlan) leftOut() (notes []string) {
	o := &plan.opts
	for _, problems := range plan.fromData {
		switch name := problems[0].Name; {
		case !slices.ContainsFunc(problems, o.keeps):
			notes = append(notes, fmt.Sprintf("A data file was read as %s, which no --problem matches. "+
				"Add it to --problem, or if it is of another kind, say which with --data KIND=FILE.", name))
		case !plan.has(func(c *liveCase) bool { return slices.Contains(problems, c.problem) }):
			notes = append(notes, fmt.Sprintf("A data file was read as %s, which no --algo can solve.", name))
		}
	}
	for _, pattern := range o.Problems {
		isProjected := slices.ContainsFunc(plan.projections, func(p record.Projection) bool { return record.Matches(pattern, record.ProjectedName(p.N)) })
		if !isProjected && !plan.has(func(c *liveCase) bool { return record.Matches(pattern, c.Problem) }) {
			notes = append(notes, fmt.Sprintf("--problem %s has no case with these algorithms, or none that was fast enough on a smaller board.", pattern))
		}
	}
	for _, algo := range o.Algorithms {
		isProjected := len(plan.projections) > 0 && projects(algo)
		if !isProjected && !o.isHeuristic(algo) && !plan.has(func(c *liveCase) bool { return c.Algo == algo }) {
			notes = append(notes, fmt.Sprintf("--algo %s runs on none of these problems.", algo))
		}
	}
	for _, p := range plan.peers {
		for _, pattern := range p.patterns {
			if !plan.has(func(c *liveCase) bool { return c.command == p.command && record.Matches(pattern, c.Problem) }) {
				notes = append(notes, fmt.Sprintf("The peer %s got no problem for %s.", p.name, pattern))
			}
		}
	}
	for _, h := range o.Heuristics {
		if o.wants(&h) && !plan.has(func(c *liveCase) bool { return c.Algo == h.Name }) {
			notes = append(notes, fmt.Sprintf("The heuristic %s declined every problem.", h.Name))
		}
	}
	return notes
}
