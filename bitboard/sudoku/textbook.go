package sudoku

import (
	"context"
	"fmt"
	"math/bits"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/parallel"
)

// A sheet is the state of a textbook search. The givens, and the cells with one
// pencilmark, are filled from the start and cost no effort.
type sheet struct {
	size   int
	grid   []uint8
	blanks []blank // by rows
	left   int     // how many of those are still empty
	used   houseDigits
}

type blank struct {
	cell    int
	houses  [len(houseNames)]int
	allowed uint64
}

// An entry is a digit for one of a sheet's blanks.
type entry struct {
	blank uint16
	digit uint8
}

func (a Algorithm) isTextbook() bool { return a == FirstEmpty || a == MRV }

// newTree returns the textbook search of a resolved puzzle.
func newTree(p *Puzzle, opts *Options) parallel.Tree[*sheet, entry] {
	tree := parallel.Tree[*sheet, entry]{
		Start:   func() *sheet { return newSheet(p) },
		Choices: (*sheet).firstEmpty,
		Valid:   func(s *sheet, e entry) bool { return s.candidates(&s.blanks[e.blank])>>(e.digit-1)&1 != 0 },
		Apply:   (*sheet).write,
		Undo:    (*sheet).erase,
		Goal:    func(s *sheet) bool { return s.left == 0 },
	}
	if opts.Algorithm == MRV {
		tree.Choices = (*sheet).fewestCandidates
	}
	if p.Obstacle() != "" {
		tree.Choices = func(_ *sheet, none []entry) []entry { return none }
		tree.Goal = func(*sheet) bool { return false }
	}
	if opts.Trace != nil {
		tree.Trace = func(s *sheet, event parallel.Event, e entry) { opts.Trace(s.step(p.Box, event, e)) }
	}
	return tree
}

func newSheet(p *Puzzle) *sheet {
	size := p.Box.Size()
	s := &sheet{size: size, grid: make([]uint8, size*size)}
	p.noteGivens(&s.used)
	for cell := range s.grid {
		if digits := p.allowed(cell); bits.OnesCount64(digits) == 1 {
			s.grid[cell] = uint8(bits.Len64(digits))
		} else {
			s.blanks = append(s.blanks, blank{cell, p.Box.houses(cell), digits})
		}
	}
	s.left = len(s.blanks)
	return s
}

func (s *sheet) write(e entry) {
	s.toggle(e)
	s.left--
}

func (s *sheet) erase(e entry) {
	s.toggle(e)
	s.left++
}

func (s *sheet) toggle(e entry) {
	b := &s.blanks[e.blank]
	s.grid[b.cell] ^= e.digit
	for kind, house := range b.houses {
		s.used[kind][house] ^= 1 << (e.digit - 1)
	}
}

func (s *sheet) candidates(b *blank) uint64 {
	return b.allowed &^ (s.used[0][b.houses[0]] | s.used[1][b.houses[1]] | s.used[2][b.houses[2]])
}

func (s *sheet) firstEmpty(entries []entry) []entry {
	return s.appendDigits(entries, len(s.blanks)-s.left)
}

// fewestCandidates takes the first of equal cells.
func (s *sheet) fewestCandidates(entries []entry) []entry {
	best, fewest := 0, s.size+1
	for i := 0; i < len(s.blanks) && fewest > 0; i++ {
		if b := &s.blanks[i]; s.grid[b.cell] == 0 {
			if count := bits.OnesCount64(s.candidates(b)); count < fewest {
				best, fewest = i, count
			}
		}
	}
	return s.appendDigits(entries, best)
}

func (s *sheet) appendDigits(entries []entry, blank int) []entry {
	for digits := s.blanks[blank].allowed; digits != 0; digits &= digits - 1 {
		entries = append(entries, entry{uint16(blank), uint8(1 + bits.TrailingZeros64(digits))})
	}
	return entries
}

// solved writes a whole path over the blanks, and returns the grid.
func (s *sheet) solved(path []entry) []uint8 {
	for _, e := range path {
		s.grid[s.blanks[e.blank].cell] = e.digit
	}
	return s.grid
}

func countByTextbook(ctx context.Context, a *Answer, opts Options) error {
	tree := newTree(&a.Puzzle, &opts)
	if opts.searchesAlone() || hasNoSolution(ctx, &a.Puzzle) {
		tree, opts.Threads, opts.Progress = doubting(ctx, tree, &a.Puzzle), 1, nil
	}
	o, err := tree.Count(ctx, parallel.TreeOptions{Threads: opts.Threads, Progress: opts.Progress, Limit: opts.Limit})
	if err != nil {
		return err
	}
	a.setCount(o.Count, opts.Limit)
	a.Tries, a.Nodes, a.Backtracks, a.Threads = o.Tries, o.Nodes, o.Backtracks, o.Threads
	if o.Count != 0 {
		a.keepFirst(newSheet(&a.Puzzle).solved(o.First))
	}
	return nil
}

// attemptByTextbook is [searcher.attempt] for a textbook search.
func (s *searcher) attemptByTextbook(ctx context.Context, a *Answer) (settled bool, err error) {
	alone := s.opts
	alone.Threads, alone.Progress = 1, nil
	if s.opts.searchesAlone() {
		return true, countByTextbook(ctx, a, alone)
	}
	defer s.alarm.stop()
	if countByTextbook(s.alarm.set(ctx, patience), a, alone) != nil {
		return false, context.Cause(ctx)
	}
	return true, nil
}

// listByTextbook passes each solution, in a reused slice, until visit returns false.
func listByTextbook(ctx context.Context, p *Puzzle, opts Options, visit func([]uint8) bool) error {
	s := newSheet(p)
	for path, err := range doubting(ctx, newTree(p, &opts), p).All(ctx, parallel.TreeOptions{Threads: 1, Listed: opts.Listed}) {
		if err != nil || !visit(s.solved(path)) {
			return err
		}
	}
	return nil
}

func estimateByTextbook(ctx context.Context, p *Puzzle, opts EstimateOptions) (Prediction, error) {
	job, err := newTree(p, &opts.Options).Job(ctx)
	if err != nil {
		return Prediction{}, err
	}
	estimate, err := job.Estimate(ctx, parallel.EstimateOptions{
		Samples: opts.Samples, Seed: opts.Seed, Threads: opts.Threads, Progress: opts.Progress,
	})
	return Prediction{Estimate: estimate, Algorithm: opts.Algorithm, Kernel: kernel.Portable}, err
}

// A Step is one event of a textbook search.
type Step struct {
	Event parallel.Event

	// These count from 1, and are 0 for [parallel.Solve].
	Row, Col, Digit int

	Reason string // why a try fails; "" if the digit fits
}

// String returns the step as a line of a trace.
func (s Step) String() string {
	move := fmt.Sprintf("%v r%dc%d=%d", s.Event, s.Row, s.Col, s.Digit)
	switch {
	case s.Event == parallel.Solve:
		return s.Event.String()
	case s.Event != parallel.Try:
		return move
	case s.Reason == "":
		return move + ": fits"
	}
	return move + ": " + s.Reason
}

func (s *sheet) step(box Box, event parallel.Event, e entry) Step {
	if event == parallel.Solve {
		return Step{Event: event}
	}
	b := &s.blanks[e.blank]
	step := Step{Event: event, Row: b.cell/s.size + 1, Col: b.cell%s.size + 1, Digit: int(e.digit)}
	for kind, house := range b.houses {
		if event == parallel.Try && s.used[kind][house]>>(e.digit-1)&1 != 0 {
			other := 0
			for s.grid[other] != e.digit || box.houses(other)[kind] != house {
				other++
			}
			step.Reason = fmt.Sprintf("%s %d has %d at %s", houseNames[kind], house+1, e.digit, cellName(other, s.size))
			break
		}
	}
	return step
}
