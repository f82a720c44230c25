package sudoku

import (
	"context"

	"github.com/qtally/qtally/parallel"
)

// doubtAfter is how many tries a textbook search makes without a solution before
// it asks whether there is any.
const doubtAfter = 10_000_000

// doubting returns a tree that offers no more choices once doubtAfter tries have
// gone on a puzzle with no solution. It serves one search on one goroutine, so
// the effort at that point is always the same.
func doubting(ctx context.Context, tree parallel.Tree[*sheet, entry], p *Puzzle) parallel.Tree[*sheet, entry] {
	var tries int
	var sure, hopeless bool
	choices, goal := tree.Choices, tree.Goal
	tree.Goal = func(s *sheet) bool {
		solved := goal(s)
		sure = sure || solved
		return solved
	}
	tree.Choices = func(s *sheet, entries []entry) []entry {
		if !sure && tries >= doubtAfter {
			sure, hopeless = true, hasNoSolution(ctx, p)
		}
		if hopeless {
			return entries
		}
		more := choices(s, entries)
		tries += len(more) - len(entries)
		return more
	}
	return tree
}

// hasNoSolution asks the fastest engine. It is false if ctx ends first.
func hasNoSolution(ctx context.Context, p *Puzzle) bool {
	result, err := Count(ctx, *p, Options{Limit: 1, Threads: 1})
	return err == nil && result.Count.Sign() == 0
}

// searchesAlone reports whether a textbook search stays on the calling goroutine.
func (o *Options) searchesAlone() bool {
	return o.Trace != nil || o.Threads == 1 && o.Progress == nil
}
