package split

import (
	"context"
	"fmt"
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/parallel"
)

// The plans are defined in docs/ledger.md. Ledgers in use rely on what a choice
// means, so any change to that needs a new version, beside the old.
const (
	cellsPlan = "sudoku-cells/1"

	// variantPlan has the same choices. Its name keeps a program that knows only
	// boxes from counting a variant as plain.
	variantPlan = "sudoku-variant/1"

	// groupingsPlan has shares in place of choices.
	groupingsPlan = "sudoku-groupings/1"
)

func planOf(p *grid.Puzzle) string {
	if p.IsVariant() {
		return variantPlan
	}
	return cellsPlan
}

// Describe returns a puzzle and its plan in the form that a ledger stores.
func Describe(ctx context.Context, p *grid.Puzzle) (parallel.Description, error) {
	if d, ok := describeShares(p); ok {
		return d, nil
	}
	plan, err := NewPlan(ctx, p)
	if err != nil {
		return parallel.Description{}, err
	}
	d := parallel.Description{Problem: describe(plan.puzzle), Plan: planOf(p)}
	for _, unit := range plan.units {
		var prefix []int
		for _, c := range unit.prefix {
			prefix = append(prefix, c.cell, c.digit)
		}
		d.Prefixes = append(d.Prefixes, prefix)
	}
	return d, nil
}

// Restore returns the plan that [Describe] of this or an earlier release
// described. A ledger keeps no weights, so its units weigh the same.
func Restore(d parallel.Description) (*Plan, error) {
	if d.Plan != cellsPlan && d.Plan != variantPlan && d.Plan != groupingsPlan {
		return nil, fmt.Errorf("unknown plan %q: this release has %s, %s and %s", d.Plan, cellsPlan, variantPlan, groupingsPlan)
	}
	p, err := parse(d.Problem)
	if err != nil {
		return nil, err
	}
	if d.Plan == groupingsPlan && p.IsNine() {
		return restoreShares(&p, d.Prefixes)
	}
	if d.Plan != planOf(&p) {
		return nil, fmt.Errorf("the problem does not go with plan %s: want %s", d.Plan, planOf(&p))
	}
	plan := &Plan{puzzle: &p, units: make([]unit, len(d.Prefixes))}
	for i, prefix := range d.Prefixes {
		plan.units[i].weight = 1
		for pair := range slices.Chunk(prefix, 2) {
			if len(pair) != 2 || pair[0] < 0 || pair[0] >= len(p.Candidates) || pair[1] < 1 || pair[1] > p.Size() {
				return nil, fmt.Errorf("unit %d: want pairs of a cell from 0 and a digit from 1, within the grid", i)
			}
			plan.units[i].prefix = append(plan.units[i].prefix, choice{pair[0], pair[1]})
		}
	}
	return plan, nil
}
