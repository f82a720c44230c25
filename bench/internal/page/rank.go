package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qtally/qtally/bench/internal/rank"
	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bench/words"
)

// Rank ranks reports under the names that their machines have on a page.
func Rank(reports []*record.Report, keep rank.Selection) *rank.Ranking {
	return rank.New(reports, named(reports).names(), keep)
}

// Ranking lays a ranking out as tables.
func Ranking(r *rank.Ranking) *Page {
	p := &Page{title: "qtally benchmarks ranked", warnings: r.Warnings}
	p.add(rankSections(r)...)
	return p
}

const rankNote = "The fastest comes first, and = marks entries that are too close to tell apart, or share no problem. " +
	"A ratio is the time over that of the entry under Against, as a geometric mean over the problems that both ran; ~ marks one that could be 1. " +
	"Times and nodes are sums over those problems, which differ from row to row. " +
	"So neither ratios nor times need rise with the place, which comes from direct comparisons such as the step from the entry above. " +
	"A node ratio is a geometric mean too, against the entry that it names."

func rankSections(r *rank.Ranking) (sections []section) {
	for i, f := range r.Fields {
		s := section{heading: "Ranking: " + fieldName(f)}
		if len(r.Machines) == 1 {
			s.table = oneMachineTable(f)
		} else {
			s.table = machinesTable(f, r.Machines)
		}
		if i == 0 {
			s.note = rankNote
		}
		sections = append(sections, s)
	}
	if len(r.Machines) > 1 && len(r.Fields) > 0 {
		sections = append(sections, changes(r))
	}
	return sections
}

func fieldName(f rank.Field) string {
	if f.Processes {
		return f.Kind + ", whole processes"
	}
	return f.Kind
}

func oneMachineTable(f rank.Field) table {
	t := table{columns: []string{"Place", "Name", "Against", "Problems", "Ratio", "Time", "CPU", "Step", "Nodes", "Node ratio"}, labels: 3}
	for _, e := range f.Entries {
		r := e.Results[0]
		step := strings.TrimSpace(boundedRatio(r.Step) + " " + r.StepAgainst)
		t.add(place(r), e.Name, against(e), fmt.Sprint(len(e.Problems)), entryRatio(e, r),
			totalTime(r), durationUnlessZero(r.CPUSeconds), step, nodesOf(e), ofNodes(e, nodeRatio))
	}
	return t
}

func machinesTable(f rank.Field, machines []string) table {
	t := table{columns: slices.Concat([]string{"Name", "Against", "Problems"}, machines, []string{"Nodes", "Node ratio"}), labels: 2}
	for _, e := range f.Entries {
		row := []string{e.Name, against(e), fmt.Sprint(len(e.Problems))}
		for _, r := range e.Results {
			switch {
			case r == nil:
				row = append(row, "")
			case r.Figures == nil:
				row = append(row, "#"+place(r))
			default:
				row = append(row, fmt.Sprintf("#%s: %s, %s", place(r), entryRatio(e, r), totalTime(r)))
			}
		}
		t.add(append(row, nodesOf(e), ofNodes(e, nodeRatio))...)
	}
	return t
}

// ofNodes gives a figure of nodes once, unless a search was changed between the reports.
func ofNodes(e rank.Entry, cell func(*rank.Figures) string) string {
	var cells []string
	for _, r := range e.Results {
		if r != nil && r.Figures != nil && cell(r.Figures) != "" {
			cells = append(cells, cell(r.Figures))
		}
	}
	return strings.Join(slices.Compact(cells), " or ")
}

func nodesOf(e rank.Entry) string {
	return ofNodes(e, func(f *rank.Figures) string { return unlessZero(f.Nodes) })
}

func changes(r *rank.Ranking) section {
	t := table{columns: append([]string{"Kind", "Name", "Against", "Problems"}, r.Machines...), labels: 3}
	for _, f := range r.Fields {
		for _, change := range f.Changes {
			row := []string{fieldName(f), change.Name, change.Against, fmt.Sprint(len(change.Problems))}
			for _, ratio := range change.Ratios {
				row = append(row, boundedRatio(ratio))
			}
			t.add(row...)
		}
	}
	s := section{heading: "Pairs whose order changes", table: t}
	if len(t.rows) == 0 {
		s.lines = []string{"None: no pair has one winner on one machine, and the other on another."}
	}
	return s
}

func against(e rank.Entry) string {
	if e.Against == e.Name {
		return ""
	}
	return e.Against
}

func place(r *rank.Result) string {
	if r.Tied {
		return fmt.Sprint(r.Place, "=")
	}
	return fmt.Sprint(r.Place)
}

func entryRatio(e rank.Entry, r *rank.Result) string {
	if e.Against == e.Name {
		return "base"
	}
	return boundedRatio(&r.Ratio)
}

// boundedRatio takes nil for a machine that lacks the ratio.
func boundedRatio(r *rank.Ratio) string {
	switch {
	case r == nil:
		return ""
	case r.AtLeast && r.AtMost:
		return "unknown"
	case r.AtLeast:
		return "over " + times(r.Low)
	case r.AtMost:
		return "under " + times(r.High)
	}
	return ratio(r.Summary)
}

func totalTime(r *rank.Result) string {
	if r.AtLeast {
		return "over " + words.PreciseDuration(r.Seconds)
	}
	return words.PreciseDuration(r.Seconds)
}

func nodeRatio(r *rank.Figures) string {
	if r.NodesAgainst == "" {
		return ""
	}
	return times(r.NodeRatio) + " " + r.NodesAgainst
}
