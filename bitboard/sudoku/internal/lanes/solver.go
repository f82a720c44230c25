package lanes

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// Unfinished stands for the count of a puzzle whose search was cut short.
const Unfinished = math.MaxUint64

// A Batch says how far to search each of some puzzles, and takes the answers.
type Batch struct {
	Limit    uint64 // stop a puzzle at this many solutions; 0 counts all
	MaxNodes uint64 // leave a puzzle Unfinished after about this many nodes; 0 never does

	// Counts gets one count for each puzzle: at most Limit, or Unfinished.
	Counts []uint64
	// Solutions, unless nil, gets a solution of each puzzle that has one.
	Solutions []nine.Cells
}

// A Solver holds the working memory of one thread. It is at its fastest on
// batches of some thousand puzzles.
type Solver struct {
	kernels
	planes []segment
	lanes  [maxWidth]lane
	stacks [][]node // by depth and lane
	busy   []uint64 // the lanes that hold a node
	second []uint64 // those that have just taken it from a stack
	status []status // of the lanes in each word of busy

	push, pop func(s *Solver, word int, lanes uint64)

	// The current batch.
	batch      Batch
	cells      []nine.Cells
	candidates []nine.Candidates
	started    int      // how many puzzles have been given a lane
	searches   []search // by puzzle
	donor      int      // the lane to ask first for spare work
}

// A search is what the lanes of one puzzle have in common.
type search struct {
	nodes  uint64
	probed bool // it has had its closer look
	spread bool // it has had more than one lane
}

// New returns a solver for a level that [kernel.Level.Resolve] has returned.
func New(level kernel.Level) *Solver {
	k := kernelsFor(level)
	words := k.width / 64
	s := &Solver{
		kernels: k, planes: newPlanes(k.width),
		busy: make([]uint64, words), second: make([]uint64, words), status: make([]status, words),
	}
	s.push, s.pop = stackers(k.width)
	return s
}

// Nodes returns how many nodes a puzzle of the last batch took: one for its
// root, and two for each guess.
func (s *Solver) Nodes(puzzle int) uint64 { return 1 + s.searches[puzzle].nodes }

// CountCells answers puzzles that are given as grids. If ctx ends first, it
// returns ctx.Err(); the counts other than Unfinished still hold.
func (s *Solver) CountCells(ctx context.Context, puzzles []nine.Cells, batch Batch) error {
	s.cells, s.candidates = puzzles, nil
	return s.count(ctx, len(puzzles), batch)
}

// CountCandidates is [Solver.CountCells] for pencilmark puzzles.
func (s *Solver) CountCandidates(ctx context.Context, puzzles []nine.Candidates, batch Batch) error {
	s.cells, s.candidates = nil, puzzles
	return s.count(ctx, len(puzzles), batch)
}

func (s *Solver) count(ctx context.Context, puzzles int, batch Batch) error {
	batch.Counts = batch.Counts[:puzzles]
	batch.MaxNodes = cmp.Or(batch.MaxNodes, math.MaxUint64)
	s.batch = batch
	s.started = 0
	s.donor = 0
	s.searches = slices.Grow(s.searches[:0], puzzles)[:puzzles]
	clear(s.searches)
	clear(batch.Counts)

	for round := 1; s.refill(); round++ {
		if err := ctx.Err(); err != nil {
			s.abandon()
			return err
		}
		s.propagate()
		s.advance()
		if round%reviewEvery == 0 {
			s.review()
		}
	}
	return nil
}

// abandon empties the lanes, and marks the puzzles that had work left.
func (s *Solver) abandon() {
	counts := s.batch.Counts
	for word, busy := range s.busy {
		for i := range lanesOf(word, busy) {
			counts[s.lanes[i].puzzle] = Unfinished
			s.release(i)
		}
	}
	for puzzle := s.started; puzzle < len(counts); puzzle++ {
		counts[puzzle] = Unfinished
	}
}
