package sudoku

import (
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// A chunk is full at this many bytes of cells and pencilmarks.
const chunkBytes = 1 << 19

// A chunk is a run of records that travels through a batch as one, and is then
// filled again. Its answers point into its other slices.
type chunk struct {
	first   int // the index of its first record in the batch
	answers []Answer

	// A plain puzzle is 9x9, with no pencilmarks. The one goroutine that reads
	// stores as little of it as can be, and the sweep writes out its answer.
	plain []plainRecord
	grids []nine.Cells

	// The other puzzles.
	cells []uint8
	marks []uint64

	// Positions in answers.
	marked     []int32 // of the 9x9 puzzles with pencilmarks
	stragglers []int32 // of the puzzles that the sweep leaves

	// Scratch space for the sweep.
	candidates []nine.Candidates
	counts     []uint64
	solved     []nine.Cells

	swept chan struct{} // signaled once each time round
}

type plainRecord struct {
	file string
	line int
	at   int32 // its position in answers
}

func (c *chunk) reset(first int) {
	c.first, c.answers, c.plain, c.grids = first, c.answers[:0], c.plain[:0], c.grids[:0]
	c.cells, c.marks, c.marked, c.stragglers = c.cells[:0], c.marks[:0], c.marked[:0], c.stragglers[:0]
}

func (c *chunk) isFull(records int) bool {
	return len(c.answers) >= records || len(c.cells)+8*len(c.marks) >= chunkBytes
}

// add copies a record.
func (c *chunk) add(record *Record) {
	at := len(c.answers)
	if at == minRecords { // growing by steps costs a short run a third of its time
		rest := maxRecords - at
		c.answers, c.plain, c.grids = slices.Grow(c.answers, rest), slices.Grow(c.plain, rest), slices.Grow(c.grids, rest)
	}
	c.answers = slices.Grow(c.answers, 1)[:at+1]
	if record.Err == nil && record.Puzzle.isPlain() {
		c.plain = append(c.plain, plainRecord{record.File, record.Line, int32(at)})
		c.grids = slices.Grow(c.grids, 1)[:len(c.plain)]
		copy(c.grids[len(c.grids)-1][:], record.Puzzle.Cells)
		return
	}
	a := &c.answers[at]
	*a = Answer{Record: *record, Index: c.first + at}
	p := &a.Puzzle
	if a.Err == nil {
		a.Err = p.resolve()
	}
	switch {
	case a.Err != nil:
		*p = Puzzle{}
	case p.Box == nineBox:
		c.marked = append(c.marked, int32(at))
	default:
		c.stragglers = append(c.stragglers, int32(at))
	}
	p.Cells, p.Candidates = store(&c.cells, p.Cells), store(&c.marks, p.Candidates)
}

// blankAnswer writes out a plain puzzle's answer, as yet without a count.
func (c *chunk) blankAnswer(i int) (a *Answer, at int32) {
	r := &c.plain[i]
	a = &c.answers[r.at]
	*a = Answer{}
	a.Puzzle.Box, a.Puzzle.Cells, a.File, a.Line, a.Index = nineBox, c.grids[i][:], r.file, r.line, c.first+int(r.at)
	return a, r.at
}

// store returns a copy of values, at the end of an arena.
func store[T uint8 | uint64](arena *[]T, values []T) []T {
	if len(values) == 0 {
		return nil
	}
	*arena = append(*arena, values...)
	return slices.Clip((*arena)[len(*arena)-len(values):])
}
