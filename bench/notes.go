package bench

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bitboard/sudoku"
)

// idleFlags returns the flags that this plan has no use for, each with the reason.
func (plan *runPlan) idleFlags() map[string]string {
	o := &plan.opts
	idle := map[string]string{}
	if len(plan.projections) == 0 {
		idle["--samples"] = "no board is projected; add --problem projected, or use --suite full"
	}
	if !plan.has(func(c *liveCase) bool { return c.problem.Kind() == record.Sudoku && c.problem.anyAlgo != nil }) {
		idle["--limit"] = "it is for the Sudoku puzzles of --data, and none are timed"
	}
	if len(ratiosOf(plan.cases)) == 0 {
		idle["--budget"] = "no case has another to be compared with"
	}
	if !plan.has(func(c *liveCase) bool { return !c.Custom && slices.Contains(o.Threads, c.Threads) }) {
		idle["--threads"] = "it does not apply to heuristics or projections, and nothing else is timed"
	}
	if len(plan.projections) == 0 && !plan.has(func(c *liveCase) bool { return slices.Contains(names(o.Kernels), c.Kernel) }) {
		idle["--kernel"] = "it does not apply to heuristics or processes, and nothing else is timed"
	}
	if len(plan.cases) == 0 {
		for _, flag := range []string{"--rounds", "--budget", "--timeout-each"} {
			idle[flag] = "the run has only projections"
		}
	}
	return idle
}

// invocation returns the command that repeats the run, with the defaults filled
// in. It leaves out the folders of files, which would say more than they help.
func (plan *runPlan) invocation() string {
	o := &plan.opts
	idle := plan.idleFlags()
	words := []string{record.Self, "bench"}
	add := func(flag string, values ...string) {
		for _, value := range values {
			if idle[flag] == "" {
				words = append(words, flag, value)
			}
		}
	}
	add("--suite", o.Suite)
	add("--rounds", fmt.Sprint(o.Rounds))
	add("--seed", fmt.Sprint(o.Seed))
	add("--timeout-each", o.TimeoutEach.String())
	if o.Budget > 0 {
		add("--budget", o.Budget.String())
	}
	add("--samples", fmt.Sprint(o.Samples))
	add("--problem", o.Problems...)
	add("--algo", o.Algorithms...)
	add("--kernel", names(o.Kernels)...)
	for _, threads := range o.Threads {
		add("--threads", fmt.Sprint(threads))
	}
	for _, data := range o.Data {
		add("--data", strings.TrimPrefix(data.Kind+"=", "=")+filepath.Base(data.Name))
	}
	add("--limit", fmt.Sprint(o.Limit))
	if len(o.Data) > 0 {
		first := o.Data[0] // the command gives all files the same rules and regions
		if first.Rules != 0 {
			add("--rule", first.Rules.String())
		}
		if len(first.Regions) != 0 {
			add("--regions", sudoku.FormatRegions(first.Regions))
		}
	}
	add("--peer", o.Peers...)
	if o.Label != "" {
		add("--label", o.Label)
	}
	return joinWords(words, runtime.GOOS)
}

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
