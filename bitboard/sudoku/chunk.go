package sudoku

import (
	"context"
	"slices"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku/internal/lanes"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

const (
	// A chunk is full at this many bytes of cells and pencilmarks.
	chunkBytes = 1 << 19

	// The lanes give up on a puzzle after sweepNodes, and on a chunk after
	// sweepTime, so that slow puzzles do not hold back the answers before them.
	sweepNodes = 1 << 17
	sweepTime  = 250 * time.Millisecond

	// Pencilmarks that take more nodes than this fill the lanes by themselves.
	sweepMarkedNodes = 1 << 13
)

// A chunk is a run of records that travels through a batch as one, and is then
// filled again. Its answers point into its other slices.
type chunk struct {
	answers []Answer
	grids   []nine.Cells // the 9x9 puzzles without pencilmarks
	cells   []uint8      // of all other puzzles
	marks   []uint64

	// Positions in answers.
	plain      []int32 // of each grid
	marked     []int32 // of each 9x9 puzzle with pencilmarks
	stragglers []int32 // of the puzzles that the sweep leaves

	// Scratch space for the sweep.
	candidates []nine.Candidates
	counts     []uint64
	solved     []nine.Cells

	swept chan struct{} // signaled once each time round
}

func (c *chunk) empty() {
	c.answers, c.grids, c.cells, c.marks = c.answers[:0], c.grids[:0], c.cells[:0], c.marks[:0]
	c.plain, c.marked, c.stragglers = c.plain[:0], c.marked[:0], c.stragglers[:0]
}

func (c *chunk) isFull(records int) bool {
	return len(c.answers) >= records || len(c.cells)+8*len(c.marks) >= chunkBytes
}

// add copies a record.
func (c *chunk) add(record *Record, index int) {
	at := len(c.answers)
	c.answers = slices.Grow(c.answers, 1)[:at+1]
	a := &c.answers[at]
	*a = Answer{}
	a.Err, a.File, a.Line, a.Index = record.Err, record.File, record.Line, index
	p := &record.Puzzle
	if a.Err == nil {
		a.Err = p.resolve()
	}
	if a.Err != nil {
		return
	}
	a.Puzzle.Box = p.Box
	switch {
	case p.Box != nineBox:
		c.stragglers = append(c.stragglers, int32(at))
	case len(p.Candidates) != 0:
		c.marked = append(c.marked, int32(at))
	default:
		c.plain, c.grids = append(c.plain, int32(at)), append(c.grids, nine.Cells(p.Cells))
		a.Puzzle.Cells = c.grids[len(c.grids)-1][:]
		return
	}
	a.Puzzle.Cells, a.Puzzle.Candidates = store(&c.cells, p.Cells), store(&c.marks, p.Candidates)
}

// store returns a copy of values, at the end of an arena.
func store[T uint8 | uint64](arena *[]T, values []T) []T {
	if len(values) == 0 {
		return nil
	}
	*arena = append(*arena, values...)
	return slices.Clip((*arena)[len(*arena)-len(values):])
}

// sweep answers most of a chunk's 9x9 puzzles together, in the lanes, and lists
// the other puzzles as stragglers.
func (s *searcher) sweep(ctx context.Context, c *chunk, solve bool, allowance time.Duration) {
	defer func() { slices.Sort(c.stragglers) }()
	total := len(c.plain) + len(c.marked)
	if total == 0 || s.opts.Algorithm != Auto && s.opts.Algorithm != Lanes {
		c.stragglers = append(append(c.stragglers, c.plain...), c.marked...)
		return
	}
	brief := s.alarm.set(ctx, allowance)
	defer s.alarm.stop()
	c.counts, c.candidates = slices.Grow(c.counts[:0], total), c.candidates[:0]
	if solve {
		c.solved = slices.Grow(c.solved[:0], total)
	}
	part := func(from, to int, maxNodes uint64) lanes.Batch {
		batch := lanes.Batch{Limit: s.opts.visitLimit(), MaxNodes: maxNodes, Counts: c.counts[from:to]}
		if solve {
			batch.Solutions = c.solved[from:to]
		}
		return batch
	}
	sweepPart(brief, s, c, c.plain, c.grids, part(0, len(c.plain), sweepNodes), (*lanes.Solver).CountCells)
	for _, at := range c.marked {
		c.candidates = append(c.candidates, c.answers[at].Puzzle.nineCandidates())
	}
	sweepPart(brief, s, c, c.marked, c.candidates, part(len(c.plain), total, sweepMarkedNodes), (*lanes.Solver).CountCandidates)
}

// sweepPart runs the puzzles of one form, and fills in the answers at positions.
func sweepPart[P nine.Cells | nine.Candidates](ctx context.Context, s *searcher, c *chunk, positions []int32, puzzles []P,
	batch lanes.Batch, count func(*lanes.Solver, context.Context, []P, lanes.Batch) error,
) {
	if len(puzzles) == 0 {
		return
	}
	start, before := time.Now(), s.laneSolver().Nodes()
	_ = count(s.lanes, ctx, puzzles, batch) // if ctx ends, the counts say which are unfinished
	elapsed, nodes := time.Since(start)/time.Duration(len(puzzles)), s.lanes.Nodes()-before
	share, spare := nodes/uint64(len(puzzles)), nodes%uint64(len(puzzles))
	for i, at := range positions {
		found := batch.Counts[i]
		if found == lanes.Unfinished || found == batch.Limit && found != s.opts.Limit {
			c.stragglers = append(c.stragglers, at)
			continue
		}
		a := &c.answers[at]
		a.setCount(found, s.opts.Limit)
		a.Elapsed, a.Nodes, a.Algorithm, a.Kernel, a.Threads = elapsed, share, Lanes, s.opts.Kernel, 1
		if uint64(i) < spare {
			a.Nodes++
		}
		if found != 0 && batch.Solutions != nil {
			a.Solution = batch.Solutions[i][:]
		}
	}
}
