package queens

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qtally/qtally/parallel"
)

// A Step is one event of a textbook search.
type Step struct {
	Event    parallel.Event
	Square   Square // except for [parallel.Solve]
	Reason   string // why a try fails; "" if the square is free
	Solution []int  // for [parallel.Solve], each row's column
}

// String returns the step as a line of a trace.
func (s Step) String() string {
	switch {
	case s.Event == parallel.Solve:
		return strings.TrimSpace("solution " + strings.Trim(fmt.Sprint(s.Solution), "[]"))
	case s.Event != parallel.Try:
		return fmt.Sprint(s.Event, " ", s.Square)
	case s.Reason == "":
		return fmt.Sprintf("try %v: free", s.Square)
	}
	return fmt.Sprintf("try %v: %s", s.Square, s.Reason)
}

func (p *position) step(event parallel.Event, s Square) Step {
	step := Step{Event: event, Square: s}
	switch event {
	case parallel.Try:
		step.Reason = p.objection(s)
	case parallel.Solve:
		step.Solution = columnsOf(p.n, p.queens)
	}
	return step
}

// objection names the earliest queen that keeps another off a square.
func (p *position) objection(s Square) string {
	if p.isBlocked(s) {
		return "blocked"
	}
	i := slices.IndexFunc(p.queens, s.attacks)
	if i < 0 {
		return ""
	}
	queen, line := p.queens[i], "diagonal"
	if queen.Col == s.Col {
		line = "column"
	} else if queen.Row == s.Row {
		line = "row"
	}
	return fmt.Sprintf("same %s as the queen at %v", line, queen)
}
