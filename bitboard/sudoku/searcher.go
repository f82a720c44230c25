package sudoku

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
	"github.com/qtally/qtally/bitboard/sudoku/internal/lanes"
	"github.com/qtally/qtally/bitboard/sudoku/internal/learn"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
	"github.com/qtally/qtally/parallel"
)

const (
	// patience is how long one thread tries a count that all could share.
	patience = 20 * time.Millisecond

	// With manySolutions, learning hands a count on to all threads. Auto takes
	// DLX for its cache then, if the grid is too small for DLX to get lost in.
	manySolutions = 1 << 10
	maxSizeForDLX = 12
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
	case a.Algorithm.isTextbook():
		return s.attemptByTextbook(ctx, a)
	case a.Algorithm == Learn && (s.opts.Limit == 0 || s.finishesByDLX(&a.Puzzle)):
		return s.learnUpTo(ctx, a, s.opts.limitAt(manySolutions))
	case a.Algorithm == Learn: // pieces with no solution would only delay a limit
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
	case errors.Is(err, bulk.ErrLong):
		return false, nil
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
	switch p := &a.Puzzle; {
	case s.opts.Algorithm.isTextbook():
		return countByTextbook(ctx, a, s.opts)
	case s.finishesByDLX(p):
		return countByDLX(ctx, a, s.opts)
	case s.opts.Algorithm.forPuzzle(p) == Learn:
		return s.learnAll(ctx, a)
	}
	byLanes := s.opts
	byLanes.Algorithm = Lanes
	plainly := func() error { return countSplit(ctx, a, byLanes) }
	if s.opts.hasNearLimit() { // Bulk has had its chance in the attempt
		return plainly()
	}
	return s.opts.hedge(ctx, func(ctx context.Context) error { return countSplit(ctx, a, s.opts) }, plainly)
}

func (s *searcher) finishesByDLX(p *Puzzle) bool {
	return s.opts.Algorithm == DLX || s.opts.Algorithm != Learn && p.Box != nineBox && p.Box.Size() <= maxSizeForDLX
}

// learnAll counts with no limit, on all threads.
func (s *searcher) learnAll(ctx context.Context, a *Answer) error {
	var nodes atomic.Uint64
	job, err := learn.NewJob(ctx, a.Puzzle.Box.Rows, a.Puzzle.Box.Cols, s.allowedIn(&a.Puzzle), &nodes)
	if err != nil {
		return err
	}
	result, err := job.Run(ctx, parallel.Options{Threads: s.opts.Threads, Progress: s.opts.Progress})
	if err != nil {
		return err
	}
	a.setBigCount(result.Count, 0)
	a.Nodes, a.Threads = nodes.Load(), result.Threads
	return nil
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
