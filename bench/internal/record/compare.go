package record

import (
	"errors"
	"math"
	"slices"
)

// A Match is one case in two reports.
type Match struct {
	Key
	Before, After *Case // nil in a report that lacks the case

	// Incomparable says why the times cannot be set against each other.
	Incomparable string

	// OtherTree is set if the input is the same, but the search differs.
	OtherTree bool

	// Ratio is the median after over the median before. If only the later case
	// was given up, it is a lower bound.
	Ratio       float64
	P           float64
	Significant bool
}

// Compare matches the cases of two reports, which must have a case or a projection in common.
func Compare(before, after *Report) ([]Match, error) {
	var matches []Match
	common := 0
	for i, c := range before.Cases {
		match := Match{Key: c.Key, Before: &before.Cases[i], After: after.Case(c.Key), Incomparable: "only in A"}
		if match.After != nil {
			match.judge(before, after)
			common++
		}
		matches = append(matches, match)
	}
	for i, c := range after.Cases {
		if before.Case(c.Key) == nil {
			matches = append(matches, Match{Key: c.Key, After: &after.Cases[i], Incomparable: "only in B"})
		}
	}
	if common == 0 && !slices.ContainsFunc(before.Projections, func(p Projection) bool { return after.Projection(p.N, p.Kernel) != nil }) {
		return nil, errors.New("the reports have no case in common")
	}
	return matches, nil
}

// The reasons for which two cases did different work.
const (
	otherInput   = "not the same work: the inputs differ"
	otherAnswer  = "not the same work: the counts differ"
	otherCommand = "not the same work: the commands differ"
)

func (m *Match) judge(before, after *Report) {
	a, b := before.Problem(m.Problem), after.Problem(m.Problem)
	nodesA, nodesB := before.Nodes(m.Key), after.Nodes(m.Key)
	m.Incomparable = ""
	m.OtherTree = nodesA != 0 && nodesB != 0 && nodesA != nodesB
	switch {
	case !a.SameInput(b):
		m.Incomparable = otherInput
	case !a.SameCounts(b):
		m.Incomparable = otherAnswer
	case m.Before.Command != m.After.Command:
		m.Incomparable = otherCommand
	case !m.Before.Timed():
		m.Incomparable = "given up in A"
	case !m.After.Timed():
		m.Ratio = m.After.GaveUpAfter / m.Before.Time().Center
		m.Significant = m.After.GaveUpAfter > m.Before.Time().High
	default:
		m.Ratio = m.After.Time().Center / m.Before.Time().Center
		m.P, m.Significant = Differ(m.Before, m.After)
	}
}

// OtherWork reports whether the two cases had different inputs or answers.
func (m Match) OtherWork() bool { return m.Incomparable == otherInput || m.Incomparable == otherAnswer }

// MeanRatio returns the geometric mean of the ratios of qtally's own timed
// cases, and how many there are.
func MeanRatio(matches []Match) (mean float64, count int) {
	for _, m := range matches {
		if m.Incomparable == "" && !m.Peer() && m.After.Timed() {
			mean += math.Log(m.Ratio)
			count++
		}
	}
	return math.Exp(mean / float64(max(count, 1))), count
}
