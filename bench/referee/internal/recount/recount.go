// Package recount counts the units of a job again, in plain code that shares
// nothing with the solvers. It reads descriptions by docs/ledger.md alone.
//
// Each kind of problem has a file that knows its plans. Most turn a unit into a
// piece of an exact cover, which search.go counts.
package recount

import (
	"fmt"
	"strings"

	"github.com/qtally/qtally/parallel"
)

// plans says how to recount each plan, and what it is a plan of. A recount reports
// false for a malformed description.
var plans = map[string]struct {
	solver  string
	recount func(d parallel.Description, units []int) (parallel.Spec, bool)
}{
	"queens-rows/1":      {"queens", translator(translateQueens).recount},
	"sudoku-cells/1":     {"sudoku", translator(translateSudoku).recount},
	"sudoku-variant/1":   {"sudoku", translator(translateSudoku).recount},
	"sudoku-groupings/1": {"sudoku", recountShares},
	"cover-steps/1":      {"cover", translator(translateCover).recount},
}

// NewJob returns the job whose unit i sums, part by part, what units[i] of the
// described job does. The units are in order, and the plan has so many in all.
// The job's estimates give only a time.
func NewJob(d parallel.Description, planned int, units []int) (*parallel.Job, error) {
	plan, ok := plans[d.Plan]
	if !ok || plan.solver != Solver(d) {
		return nil, fmt.Errorf("cannot audit the units of plan %.40q", d.Plan)
	}
	if len(d.Prefixes) != planned {
		return nil, fmt.Errorf("the header has %d units but %d prefixes", planned, len(d.Prefixes))
	}
	spec, ok := plan.recount(d, units)
	if !ok {
		return nil, fmt.Errorf("the header does not follow plan %s", d.Plan)
	}
	return parallel.NewJob(spec), nil
}

// Solver returns the first word of a description's problem.
func Solver(d parallel.Description) string {
	for word := range strings.FieldsSeq(d.Problem) {
		return word
	}
	return ""
}
