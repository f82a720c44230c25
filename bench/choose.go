package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/qtally/qtally/bench/internal/record"
)

// choose adds the user's problems to the suite's, and applies the patterns.
func (plan *runPlan) choose(problems []*problem, threads int) ([]*problem, error) {
	o := &plan.opts
	for _, data := range o.Data {
		added, err := data.problems(o.Limit)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", data.Name, err)
		}
		for _, p := range added {
			if slices.ContainsFunc(problems, func(other *problem) bool { return other.Name == p.Name }) {
				return nil, fmt.Errorf("%s: there is already a problem named %s; rename the file", data.Name, p.Name)
			}
			p.engines = upTo(threads)
			if p.Kind() == record.Queens && p.Limit > 0 {
				p.engines = alone(record.Auto) // threads do not speed up a first solution
			}
		}
		problems = append(problems, added...)
		plan.fromData = append(plan.fromData, added)
	}
	problems = o.addNamedBoards(problems, threads)
	slices.SortStableFunc(problems, func(a, b *problem) int {
		return cmp.Or(slices.Index(record.Kinds, a.Kind())-slices.Index(record.Kinds, b.Kind()), a.place()-b.place())
	})
	if err := checkPatterns(o.Problems, problems); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(problems, func(p *problem) bool { return !o.keeps(p) }), nil
}

func (o *Options) keeps(p *problem) bool {
	return len(o.Problems) == 0 || record.MatchesAny(o.Problems, p.Name)
}

// addNamedBoards sees to it that an open board that is named in full is there,
// with each algorithm that is named.
func (o *Options) addNamedBoards(problems []*problem, threads int) []*problem {
	for n := range largestBoard + 1 {
		board := openBoard(n)
		if !slices.Contains(o.Problems, board.Name) {
			continue
		}
		switch i := slices.IndexFunc(problems, func(p *problem) bool { return p.Name == board.Name }); {
		case i < 0:
			board.anyAlgo = algorithms(record.Queens)
			board.engines = upTo(threads)
			problems = append(problems, board)
		case len(o.Algorithms) > 0: // of which [runPlan.addCalls] keeps the named ones
			problems[i].engines = append(problems[i].engines, alone(algorithms(record.Queens)...)...)
		}
	}
	return problems
}

// place puts the open boards first, by size.
func (p *problem) place() int {
	if p.mark == sizeMark {
		return p.N
	}
	return largestBoard + 1
}

func checkPatterns(patterns []string, problems []*problem) error {
	var all, others []string
	for _, p := range problems {
		all = append(all, p.Name)
		if p.mark != sizeMark {
			others = append(others, p.Name)
		}
	}
	for n := firstProjected; n <= lastProjected; n++ {
		all = append(all, record.ProjectedName(n))
	}
	for _, pattern := range patterns {
		if !slices.ContainsFunc(all, func(name string) bool { return record.Matches(pattern, name) }) {
			return fmt.Errorf("no problem matches %q; choose from queens/0 to queens/%d, %s, %s to %s",
				pattern, largestBoard, strings.Join(others, ", "), record.ProjectedName(firstProjected), record.ProjectedName(lastProjected))
		}
	}
	return nil
}
