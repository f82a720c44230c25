package bench

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/qtally/qtally/bench/internal/page"
	"github.com/qtally/qtally/bench/internal/record"
)

// A Comparison is two reports, case by case.
type Comparison struct {
	page    *page.Page
	matches []record.Match
}

// Compare sets a report against an earlier one. They need a case in common.
func Compare(before, after *Report) (*Comparison, error) {
	both, err := unwrap(before, after)
	if err != nil {
		return nil, err
	}
	matches, err := record.Compare(both[0], both[1])
	if err != nil {
		return nil, err
	}
	return &Comparison{page.Comparison(both[0], both[1], matches), matches}, nil
}

// Write writes the ratios and their significance as [Text], [Markdown] or [HTML].
func (c *Comparison) Write(w io.Writer, format Format) error {
	if c.page == nil {
		return errors.New("a comparison must come from Compare")
	}
	return writePage(w, c.page, WriteOptions{Format: format})
}

// Check returns an error that lists each of qtally's own cases that is
// significantly slower by more than the tolerance, where 0.05 is 5%. A case
// whose input or count changed is listed too, as it could hide a regression.
func (c *Comparison) Check(tolerance float64) error {
	var faults []string
	for _, m := range c.matches {
		switch {
		case m.Peer():
		case m.OtherWork():
			faults = append(faults, fmt.Sprintf("%q is %s", m.Key, m.Incomparable))
		case m.Significant && m.Ratio > 1+tolerance:
			faults = append(faults, fmt.Sprintf("%q takes %.1f%% longer", m.Key, 100*(m.Ratio-1)))
		}
	}
	if faults == nil {
		return nil
	}
	return errors.New("the check for regressions failed:\n  " + strings.Join(faults, "\n  "))
}
