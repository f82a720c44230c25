// Package textbook has the two searches of the textbooks, for grids of any
// size: first empty cell, and fewest candidates. docs/textbook.md defines them
// and their effort.
package textbook

import (
	"context"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/parallel"
)

// checkAfter is how many tries a search makes without a solution before it asks
// whether there is any.
const checkAfter = 10_000_000

// A Search is a textbook search of one puzzle.
type Search struct {
	Puzzle *grid.Puzzle
	MRV    bool       // fill the cell with the fewest candidates, not the first
	Trace  func(Step) // may be nil

	// HasNoSolution asks a faster engine, since these searches would never end on
	// some impossible grids. It is false if ctx ends first.
	HasNoSolution func(context.Context, *grid.Puzzle) bool
}

// A Step has the fields of the public one.
type Step struct {
	Event           parallel.Event
	Row, Col, Digit int
	Reason          string
}

// Count counts the solutions. The outcome's First is a whole grid. A traced search must
// have one thread.
func (s Search) Count(ctx context.Context, opts parallel.TreeOptions) (outcome parallel.Outcome[uint8], _ error) {
	tree := s.tree()
	if opts.Threads == 1 && opts.Progress == nil || s.HasNoSolution(ctx, s.Puzzle) {
		tree = s.checkedTree(ctx)
		opts.Threads, opts.Progress = 1, nil
	}
	o, err := tree.Count(ctx, opts)
	if err != nil {
		return outcome, err
	}
	outcome = parallel.Outcome[uint8]{Count: o.Count, Exact: o.Exact, Effort: o.Effort, Threads: o.Threads}
	if o.Count != 0 {
		outcome.First = newSheet(s.Puzzle).solved(o.First)
	}
	return outcome, nil
}

// Each passes each solution to yield, in a reused slice, until that returns
// false. It calls listed as [parallel.TreeOptions] describes.
func (s Search) Each(ctx context.Context, listed func(parallel.Effort, int), yield func([]uint8) bool) error {
	sheet := newSheet(s.Puzzle)
	for path, err := range s.checkedTree(ctx).All(ctx, parallel.TreeOptions{Threads: 1, Listed: listed}) {
		if err != nil || !yield(sheet.solved(path)) {
			return err
		}
	}
	return nil
}

// Job returns the whole count as a job.
func (s Search) Job(ctx context.Context) (*parallel.Job, error) { return s.tree().Job(ctx) }

func (s Search) tree() parallel.Tree[*sheet, entry] {
	tree := parallel.Tree[*sheet, entry]{
		Start:   func() *sheet { return newSheet(s.Puzzle) },
		Choices: (*sheet).firstEmpty,
		Valid:   func(s *sheet, e entry) bool { return s.candidates(&s.blanks[e.blank])>>(e.digit-1)&1 != 0 },
		Apply:   (*sheet).write,
		Undo:    (*sheet).erase,
		Goal:    func(s *sheet) bool { return s.left == 0 },
	}
	if s.MRV {
		tree.Choices = (*sheet).fewestCandidates
	}
	if s.Puzzle.Obstacle() != "" {
		tree.Choices = func(_ *sheet, none []entry) []entry { return none }
		tree.Goal = func(*sheet) bool { return false }
	}
	if s.Trace != nil {
		tree.Trace = func(at *sheet, event parallel.Event, e entry) { s.Trace(at.step(event, e)) }
	}
	return tree
}

// checkedTree returns a tree that offers no more choices once checkAfter tries
// have gone on a puzzle with no solution. It serves one search on one goroutine,
// so the effort at that point is always the same.
func (s Search) checkedTree(ctx context.Context) parallel.Tree[*sheet, entry] {
	var tries int
	var sure, hopeless bool
	tree := s.tree()
	choices, goal := tree.Choices, tree.Goal
	tree.Goal = func(at *sheet) bool {
		solved := goal(at)
		sure = sure || solved
		return solved
	}
	tree.Choices = func(at *sheet, entries []entry) []entry {
		if !sure && tries >= checkAfter {
			sure, hopeless = true, s.HasNoSolution(ctx, s.Puzzle)
		}
		if hopeless {
			return entries
		}
		more := choices(at, entries)
		tries += len(more) - len(entries)
		return more
	}
	return tree
}
