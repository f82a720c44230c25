package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/dlx"
)

// A Heuristic has the fields of bench.Heuristic, which explains them.
type Heuristic struct {
	Name   string
	Queens func(context.Context, queens.Board, uint64) (Answer, error)
	Sudoku func(context.Context, sudoku.Puzzle, uint64) (Answer, error)
	Cover  func(context.Context, *dlx.Problem, uint64) (Answer, error)
}

// An Answer has the fields of bench.Answer.
type Answer struct {
	Count    *big.Int
	Nodes    uint64
	Solution []queens.Square
}

func (a Answer) check() error {
	if a.Count == nil {
		return errors.New("the answer has no count")
	}
	return nil
}

// outcome takes the error that came with the answer.
func (a Answer) outcome(err error) (outcome, error) {
	return outcome{counts: fmt.Appendln(nil, a.Count), nodes: a.Nodes}, cmp.Or(err, a.check())
}

func (h *Heuristic) solves(kind string) bool {
	return map[string]bool{record.Queens: h.Queens != nil, record.Sudoku: h.Sudoku != nil, record.Cover: h.Cover != nil}[kind]
}

func (c *Config) isHeuristic(algo string) bool {
	return slices.ContainsFunc(c.Heuristics, func(h Heuristic) bool { return h.Name == algo })
}

// wants holds for every heuristic, unless Algorithms names some.
func (c *Config) wants(h *Heuristic) bool {
	return slices.Contains(c.Algorithms, h.Name) || !slices.ContainsFunc(c.Algorithms, c.isHeuristic)
}

// gives reports whether a heuristic is to run on a problem. The suites' larger
// problems would take a plain search hours, so they have to be asked for.
func (c *Config) gives(h *Heuristic, p *problem) bool {
	return h.solves(p.Kind()) && (p.small || p.anyAlgo != nil || len(c.Problems) > 0)
}

func (c *Config) checkHeuristics(problems []*problem) error {
	for i, h := range c.Heuristics {
		var err error
		switch {
		case !isName(h.Name):
			err = errors.New("want " + nameRule)
		case slices.Contains(everyAlgorithm(), h.Name),
			slices.ContainsFunc(c.Heuristics[:i], func(other Heuristic) bool { return other.Name == h.Name }):
			err = errNameTaken
		case !slices.ContainsFunc(problems, func(p *problem) bool { return c.gives(&h, p) }):
			err = errors.New("it has no function for the problems of this run")
		}
		if err != nil {
			return fmt.Errorf("heuristic %q: %w", h.Name, err)
		}
	}
	return nil
}
