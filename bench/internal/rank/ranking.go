// Package rank puts the algorithms, heuristics and peers of some reports in order.
//
// A contender is one of those, by name. A field is the contenders of one kind of
// problem that were timed alike: as calls of the library, or as whole processes.
// They seldom ran the same problems, so every figure comes from a duel: two
// contenders on the problems that both of them ran.
//
//	New
//	  contendersOf    picks each report's case for a contender and a problem  (contender.go)
//	  newDuel         sets two contenders against each other on each machine  (duel.go)
//	  contest.field   orders them by their duels, and finds ties and changes  (contest.go)
package rank

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/qtally/qtally/bench/internal/record"
)

// A Ranking is the verdict on some reports. docs/benchmarks.md describes its JSON form.
type Ranking struct {
	Machines []string `json:"machines"`
	Fields   []Field  `json:"fields"`
	Warnings []string `json:"warnings,omitempty"`
}

// A Field has its entries from the fastest to the slowest, over all machines.
type Field struct {
	Kind      string   `json:"kind"`
	Processes bool     `json:"processes"`
	Entries   []Entry  `json:"entries"`
	Changes   []Change `json:"changes"`
}

// An Entry is a contender's duel with the field's base, or with another if it never
// met that. The base has a duel with itself.
type Entry struct {
	Name     string   `json:"name"`
	Against  string   `json:"against"`
	Problems []string `json:"problems"`

	// Results has one for each machine, which is nil if the contender has no duel there.
	Results []*Result `json:"results"`
}

// A Result is an entry on one machine.
type Result struct {
	Place int  `json:"place"` // from 1
	Tied  bool `json:"tied"`  // whether another entry has the same place

	// Step is the duel with the nearest that it has met above it on this machine.
	// That explains its place where the entries have different problems.
	Step        *Ratio `json:"step,omitempty"`
	StepAgainst string `json:"step_against,omitempty"`

	*Figures // nil if the machine lacks the entry's duel
}

// Figures are those of an entry's duel. Times and nodes are sums over its problems.
type Figures struct {
	Ratio

	Seconds    float64 `json:"seconds"`
	CPUSeconds float64 `json:"cpu_seconds,omitempty"`
	Nodes      uint64  `json:"nodes,omitempty"`

	// NodeRatio is to the highest entry that counted its nodes, on the problems of their duel.
	NodeRatio    float64 `json:"node_ratio,omitempty"`
	NodesAgainst string  `json:"nodes_against,omitempty"`
}

// A Ratio is one contender's time over another's, with its 95% interval.
type Ratio struct {
	record.Summary

	// A case that was given up counts with its time limit. So the true ratio is
	// at least this if the first contender gave up, and at most if the second did.
	AtLeast bool `json:"at_least,omitempty"`
	AtMost  bool `json:"at_most,omitempty"`
}

// Slower reports whether the first contender is the slower beyond doubt.
func (r Ratio) Slower() bool { return r.Low > 1 && !r.AtMost }

// Faster reports whether the first contender is the faster beyond doubt.
func (r Ratio) Faster() bool { return r.High < 1 && !r.AtLeast }

// Inverse returns the second contender's time over the first's.
func (r Ratio) Inverse() Ratio {
	return Ratio{Summary: r.Summary.Inverse(), AtLeast: r.AtMost, AtMost: r.AtLeast}
}

// A Change is a pair of contenders of which each wins on some machine.
type Change struct {
	Name     string   `json:"name"`
	Against  string   `json:"against"`
	Problems []string `json:"problems"`
	Ratios   []*Ratio `json:"ratios"` // for each machine, or nil
}

// A Selection narrows a ranking. An empty list keeps everything.
type Selection struct {
	Names    []string // of algorithms, heuristics and peers
	Patterns []string // of problems, as for [record.Matches]
}

// New ranks the reports, whose machines have the given names. The ranking has
// no field if no two contenders ran the same problem.
func New(reports []*record.Report, machines []string, keep Selection) *Ranking {
	r := &Ranking{Machines: machines, Fields: []Field{}}
	var listed []string // the names of those that are ranked, or have a warning already
	for _, kind := range record.Kinds {
		for _, processes := range []bool{false, true} {
			contenders := contendersOf(reports, kind, processes, keep)
			c := newContest(reports, contenders)
			if len(c.met) == 0 {
				continue
			}
			for _, a := range contenders {
				listed = append(listed, a.selectors...)
			}
			field := c.field()
			field.Kind, field.Processes = kind, processes
			r.Fields = append(r.Fields, field)
			r.Warnings = append(r.Warnings, c.omissions(kind, machines)...)
		}
	}
	if len(r.Fields) == 0 {
		return r
	}
	for _, name := range keep.Names {
		if !containsFold(listed, name) {
			r.Warnings = append(r.Warnings, name+" is not ranked: no other name was timed alike on its problems.")
		}
	}
	r.Warnings = append(r.Warnings, unlikeThreads(reports, machines)...)
	return r
}

// unlikeThreads warns where a change of threads could pass for one of machines.
func unlikeThreads(reports []*record.Report, machines []string) (warnings []string) {
	first := fewestThreads(reports[0])
	for i, report := range reports {
		fewest := fewestThreads(report)
		if fewest != first && max(fewest, first) != math.MaxInt {
			warnings = append(warnings, fmt.Sprintf("The algorithms are ranked on other numbers of threads: %d on %s, and %d on %s.",
				first, machines[0], fewest, machines[i]))
		}
	}
	return warnings
}

// IsPairs reports whether every field is a single duel.
func (r *Ranking) IsPairs() bool {
	return !slices.ContainsFunc(r.Fields, func(f Field) bool { return len(f.Entries) != 2 })
}

// Check says why a ranking lacks something that was selected, or has nothing at all.
func (r *Ranking) Check(reports []*record.Report, keep Selection) error {
	var names, problems []string
	for _, report := range reports {
		for _, c := range report.Cases {
			names = append(names, namesOf(c.Key)...)
			problems = append(problems, c.Problem)
		}
	}
	for _, name := range keep.Names {
		if !containsFold(names, name) {
			return fmt.Errorf("no algorithm, heuristic or peer is named %q; choose from %s", name, list(names))
		}
	}
	for _, pattern := range keep.Patterns {
		if !slices.ContainsFunc(problems, func(name string) bool { return record.Matches(pattern, name) }) {
			return fmt.Errorf("no problem matches %q; choose from %s", pattern, list(problems))
		}
	}
	if len(r.Fields) == 0 {
		return errors.New("nothing to rank: want two algorithms or heuristics that ran the same problem on one machine, " +
			"or a peer beside another or beside " + record.Self)
	}
	return nil
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
}

func list(names []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
}
