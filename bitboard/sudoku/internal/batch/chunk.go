package batch

import (
	"context"
	"slices"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku/internal/choose"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// A chunk is full at this many bytes of cells, regions and pencilmarks.
const chunkBytes = 1 << 19

// A chunk is a run of records for [Count]. Its answers point into its other slices.
//
// Most records are plain puzzles, 9x9 with no pencilmarks, that the lanes settle.
// Those are stored in as few bytes as can be, and get an [Answer] only when it is read.
type chunk struct {
	first   int // the index of its first record in the batch
	entries []entry
	spans   []span // whose entries the worker fills in
	group   choose.Group

	answers []Answer // of the other records, in no order
	cells   []uint8
	marks   []uint64

	stragglers []int32 // positions in entries, in order
	plain      Answer  // the last that was written out for a plain puzzle

	page
}

// An entry says where a record is kept.
type entry struct {
	file   string
	line   int
	member int32 // in the group, or none
	answer int32 // in answers, or none
}

const none = -1

// A span is plain puzzles from consecutive lines.
type span struct {
	at, count int
	first     entry
}

func (c *chunk) reset(first int) {
	c.first = first
	c.entries = c.entries[:0]
	c.answers = c.answers[:0]
	c.stragglers = c.stragglers[:0]
	c.spans = c.spans[:0]
	c.group.Grids = c.group.Grids[:0]
	c.group.Marked = c.group.Marked[:0]
	c.cells = c.cells[:0]
	c.marks = c.marks[:0]
}

func (c *chunk) takes(*Record) bool { return len(c.cells)+8*len(c.marks) < chunkBytes }

func (c *chunk) addPlain(grids []nine.Cells, file string, line int) {
	at, g := len(c.entries), &c.group
	c.grow(len(grids))
	c.spans = append(c.spans, span{at, len(grids), entry{file, line, int32(len(g.Grids)), none}})
	c.entries = c.entries[:at+len(grids)]
	g.Grids = append(g.Grids, grids...)
}

// grow makes room for more records, in two steps at most: growing as append does
// costs a short run a third of its time.
func (c *chunk) grow(records int) {
	if need := len(c.entries) + records; need > cap(c.entries) {
		room := maxRecords
		if need <= minRecords {
			room = minRecords
		}
		c.entries = slices.Grow(c.entries, room-len(c.entries))
		c.group.Grids = slices.Grow(c.group.Grids, room-len(c.group.Grids))
	}
}

func (c *chunk) add(r *Record) {
	c.grow(1)
	at, grids := len(c.entries), &c.group.Grids
	if r.Err == nil && r.Puzzle.IsPlain() {
		member := len(*grids)
		c.entries = append(c.entries, entry{r.File, r.Line, int32(member), none})
		*grids = slices.Grow(*grids, 1)[:member+1]
		copy((*grids)[member][:], r.Puzzle.Cells)
		return
	}
	c.entries = append(c.entries, entry{member: none})
	a := c.newAnswer(at)
	*a = Answer{Err: r.Err, File: r.File, Line: r.Line, Index: c.first + at}
	p := r.Puzzle
	if a.Err == nil {
		a.Err = p.Resolve()
	}
	if a.Err == nil {
		p.Cells = store(&c.cells, p.Cells)
		p.Candidates = store(&c.marks, p.Candidates)
		p.Regions = store(&c.cells, p.Regions)
		a.Puzzle = p
	}
}

// newAnswer makes room for the answer of an entry.
func (c *chunk) newAnswer(at int) *Answer {
	n := len(c.answers)
	if n == cap(c.answers) {
		c.answers = slices.Grow(c.answers, n) // append would grow a long slice by too little
	}
	c.entries[at].answer = int32(n)
	c.answers = slices.Grow(c.answers, 1)[:n+1]
	return &c.answers[n]
}

// search has the 9x9 puzzles searched together, and lists the stragglers.
func (c *chunk) search(ctx context.Context, counter *choose.Counter, allowed time.Duration) {
	for _, s := range c.spans {
		for i := range s.count {
			c.entries[s.at+i] = entry{s.first.file, s.first.line + i, s.first.member + int32(i), none}
		}
	}
	g := &c.group
	for i := range c.answers {
		if a := &c.answers[i]; a.Puzzle.IsNine() {
			c.entries[a.Index-c.first].member = int32(len(g.Grids) + len(g.Marked))
			g.Marked = append(g.Marked, a.Puzzle.Nine())
		}
	}
	counter.Together(ctx, g, allowed)
	for at := range c.entries {
		e := &c.entries[at]
		settled := e.member != none && g.IsSettled(int(e.member))
		switch {
		case e.answer == none && settled:
			continue
		case e.answer == none:
			c.writePlain(at, c.newAnswer(at))
		case e.member != none:
			a := &c.answers[e.answer]
			a.Elapsed = g.Result(int(e.member), &a.Result)
		}
		if !settled && c.answers[e.answer].Err == nil {
			c.stragglers = append(c.stragglers, int32(at))
		}
	}
}

// writePlain writes what the group knows of a plain puzzle.
func (c *chunk) writePlain(at int, a *Answer) {
	e := &c.entries[at]
	a.Puzzle.Box, a.Puzzle.Cells, a.Puzzle.Candidates = grid.NineBox, c.group.Grids[e.member][:], nil
	a.Puzzle.Rules, a.Puzzle.Regions = 0, nil
	a.Err, a.File, a.Line, a.Index = nil, e.file, e.line, c.first+at
	a.Elapsed = c.group.Result(int(e.member), &a.Result)
}

func (c *chunk) straggler(i int) *Answer { return &c.answers[c.entries[c.stragglers[i]].answer] }

// store returns a copy of values, at the end of an arena.
func store[T uint8 | uint64](arena *[]T, values []T) []T {
	if len(values) == 0 {
		return nil
	}
	*arena = append(*arena, values...)
	return slices.Clip((*arena)[len(*arena)-len(values):])
}

// answerAt returns the answer of an entry, which the next call may overwrite.
func (c *chunk) answerAt(at int) *Answer {
	if answer := c.entries[at].answer; answer != none {
		return &c.answers[answer]
	}
	c.writePlain(at, &c.plain)
	return &c.plain
}
