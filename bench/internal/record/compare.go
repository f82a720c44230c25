package record

import (
	"errors"
	"math"
)

// A Pair is one case in two reports.
type Pair struct {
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

// Compare pairs the cases of two reports, which must have one in common.
func Compare(before, after *Report) ([]Pair, error) {
	var pairs []Pair
	common := 0
	for i, c := range before.Cases {
		pair := Pair{Key: c.Key, Before: &before.Cases[i], After: after.Case(c.Key), Incomparable: "only in A"}
		if pair.After != nil {
			pair.judge(before.Problem(c.Problem), after.Problem(c.Problem))
			common++
		}
		pairs = append(pairs, pair)
	}
	for i, c := range after.Cases {
		if before.Case(c.Key) == nil {
			pairs = append(pairs, Pair{Key: c.Key, After: &after.Cases[i], Incomparable: "only in B"})
		}
	}
	if common == 0 {
		return nil, errors.New("the reports have no case in common")
	}
	return pairs, nil
}

// The reasons for which two cases did different work.
const (
	otherInput   = "not the same work: the inputs differ"
	otherAnswer  = "not the same work: the counts differ"
	otherCommand = "not the same work: the commands differ"
)

func (p *Pair) judge(a, b Problem) {
	nodesA, nodesB := a.Nodes[p.Algo], b.Nodes[p.Algo]
	p.Incomparable, p.OtherTree = "", nodesA != 0 && nodesB != 0 && nodesA != nodesB
	switch {
	case a.SHA256 != b.SHA256 || a.Limit != b.Limit:
		p.Incomparable = otherInput
	case a.Count != b.Count || a.CountsSHA256 != b.CountsSHA256:
		p.Incomparable = otherAnswer
	case p.Before.Command != p.After.Command:
		p.Incomparable = otherCommand
	case !p.Before.Timed():
		p.Incomparable = "given up in A"
	case !p.After.Timed():
		p.Ratio, p.Significant = p.After.GaveUpAfter/p.Before.Time().Median, p.After.GaveUpAfter > p.Before.Time().High
	default:
		p.Ratio = p.After.Time().Median / p.Before.Time().Median
		p.P, p.Significant = Differ(p.Before, p.After)
	}
}

// OtherWork reports whether the two cases had different inputs or answers.
func (p Pair) OtherWork() bool { return p.Incomparable == otherInput || p.Incomparable == otherAnswer }

// MeanRatio returns the geometric mean of the ratios of qtally's own timed
// cases, and how many there are.
func MeanRatio(pairs []Pair) (mean float64, count int) {
	for _, p := range pairs {
		if p.Incomparable == "" && !p.Peer() && p.After.Timed() {
			mean += math.Log(p.Ratio)
			count++
		}
	}
	return math.Exp(mean / float64(max(count, 1))), count
}
