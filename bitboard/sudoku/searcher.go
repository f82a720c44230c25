package sudoku

import (
	"context"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
	"github.com/qtally/qtally/bitboard/sudoku/internal/lanes"
	"github.com/qtally/qtally/bitboard/sudoku/internal/learn"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

const (
	// patience is how long one thread tries a count that all could share.
	patience = 20 * time.Millisecond

	// Auto leaves a grid with more than manySolutions to DLX, which has threads
	// and a cache, unless the grid is so large that DLX might find none of them.
	manySolutions = 1 << 10
	maxSizeForDLX = 16
)

// A searcher has one thread's engines, and counts one puzzle at a time in two
// stages: an attempt by itself, and for a large count a finish on all threads.
// Its options and puzzles are resolved.
type searcher struct {
	opts  Options
	alarm alarm

	band    band.Solver
	learner learn.Solver
	lanes   *lanes.Solver // these two are large, and made on first use
	bulk    *bulk.Counter

	// The puzzle and its answer, in the engines' forms.
	allowed    []uint64
	candidates [1]nine.Candidates
	count      [1]uint64
	solution   [1]nine.Cells
}

// attempt counts on the calling goroutine, or reports that the count is one for
// finish.
func (s *searcher) attempt(ctx context.Context, a *Answer) (settled bool, err error) {
	if ctx.Err() != nil {
		return false, context.Cause(ctx)
	}
	a.Algorithm, a.Kernel, a.Threads = s.opts.Algorithm.forPuzzle(&a.Puzzle), kernel.Portable, 1
	switch {
	case a.Algorithm == Learn && s.opts.Algorithm != Learn && a.Puzzle.Box.Size() <= maxSizeForDLX:
		return s.learnUpTo(ctx, a, s.opts.limitAt(manySolutions))
	case a.Algorithm == Learn:
		return s.learnUpTo(ctx, a, s.opts.Limit)
	case a.Algorithm == DLX && s.refutes(&a.Puzzle):
		a.setCount(0, s.opts.Limit)
		return true, nil
	case a.Algorithm == Lanes && len(a.Puzzle.Candidates) != 0:
		if settled, err := s.checkByLanes(ctx, a); settled || err != nil {
			return settled, err
		}
	}
	brief := s.alarm.set(ctx, patience)
	defer s.alarm.stop()
	if a.Algorithm == DLX {
		alone := s.opts
		alone.Threads, alone.Progress = 1, nil
		err = countByDLX(brief, a, alone)
	} else {
		err = s.countNine(brief, a)
	}
	switch {
	case err == nil || brief.Err() == nil:
		return err == nil, err
	case a.Algorithm == DLX:
		return false, context.Cause(ctx)
	}
	// The time went on many solutions, or on a contradiction that plain guessing
	// meets again and again. Learning settles the second kind at once.
	return s.learnUpTo(ctx, a, s.opts.limitAt(2))
}

// finish counts on all threads what attempt left unsettled.
func (s *searcher) finish(ctx context.Context, a *Answer) error {
	if a.Puzzle.Box != nineBox || s.opts.Algorithm == DLX {
		return countByDLX(ctx, a, s.opts)
	}
	return newSplitCount(&a.Puzzle, s.opts).run(ctx, a)
}

// learnUpTo counts to most, unless that is 0, and reports whether that was enough.
func (s *searcher) learnUpTo(ctx context.Context, a *Answer, most uint64) (settled bool, err error) {
	var count uint64
	err = s.learner.Search(ctx, a.Puzzle.Box.Rows, a.Puzzle.Box.Cols, s.allowedIn(&a.Puzzle), func(solution []uint8) bool {
		a.keepFirst(solution)
		count++
		return count != most
	})
	a.setCount(count, s.opts.Limit)
	a.Nodes, a.Algorithm, a.Kernel = s.learner.Nodes(), Learn, kernel.Portable
	return err == nil && (count < most || most == s.opts.Limit), err
}

// refutes spots the impossible grids that plain guessing takes ages over.
func (s *searcher) refutes(p *Puzzle) bool {
	return s.learner.Refutes(p.Box.Rows, p.Box.Cols, s.allowedIn(p))
}

func (s *searcher) allowedIn(p *Puzzle) []uint64 {
	s.allowed = s.allowed[:0]
	for cell := range p.Box.Size() * p.Box.Size() {
		s.allowed = append(s.allowed, p.allowed(cell))
	}
	return s.allowed
}
