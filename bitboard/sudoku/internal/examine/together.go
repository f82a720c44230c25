package examine

import (
	"context"
	"slices"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku/internal/choose"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// A Verdict says whether a puzzle is minimal.
type Verdict int8

// The verdicts. [Examiner.IsMinimal] decides a puzzle that is left Undecided.
const (
	Undecided Verdict = iota
	Minimal
	NotMinimal
)

// A given is needed if the puzzle has a second solution without it. That can mostly
// be had by moving just a few digits of the first, which is a far smaller search. So
// each given is tried with this many digits free to move, in turn. Only the last try
// can show that it is spare.
var freeDigits = [...]int{5, 6, 7, 9}

// maxCopies bounds the memory of the copies that are searched together.
const maxCopies = 4096

// Together judges many 9x9 puzzles of givens at once, in the lanes. Each search of
// the lanes takes at most the allowed time, unless that is 0.
func (e *Examiner) Together(ctx context.Context, puzzles []nine.Cells, allowed time.Duration) []Verdict {
	verdicts := make([]Verdict, len(puzzles))
	e.puzzles.Grids, e.suspects = puzzles, e.suspects[:0]
	e.solveToTwo.Together(ctx, &e.puzzles, allowed)
	var result choose.Result
	for i := range puzzles {
		if !e.puzzles.IsSettled(i) {
			continue
		}
		e.puzzles.Result(i, &result)
		if result.Count != 1 {
			verdicts[i] = NotMinimal
			continue
		}
		verdicts[i] = Minimal // until a given proves spare
		e.suspects = append(e.suspects, newSuspect(&puzzles[i], (*nine.Cells)(result.Solution), &verdicts[i]))
	}
	for _, free := range freeDigits {
		for i := range e.suspects {
			e.addCopies(&e.suspects[i], free)
			if len(e.omissions) >= maxCopies || i == len(e.suspects)-1 {
				e.searchCopies(ctx, allowed, free == 9)
			}
		}
	}
	return verdicts
}

// A suspect is a puzzle with one solution, some of whose givens may be spare.
type suspect struct {
	puzzle, solution *nine.Cells
	unproven         nine.Cells // the givens that are not yet known to be needed
	digits           [9]uint8   // by how many givens they have, most first
	verdict          *Verdict
}

func newSuspect(puzzle, solution *nine.Cells, verdict *Verdict) suspect {
	s := suspect{puzzle, solution, unprovenGivens(puzzle, solution), [9]uint8{1, 2, 3, 4, 5, 6, 7, 8, 9}, verdict}
	var givens [1 + 9]int
	for _, digit := range puzzle {
		givens[digit]++
	}
	slices.SortFunc(s.digits[:], func(a, b uint8) int { return givens[b] - givens[a] })
	return s
}

// An omission is the given that a copy lacks.
type omission struct {
	suspect *suspect
	cell    int
}

// addCopies adds a copy without each unproven given. Only that given's digit
// and those with the fewest givens are free; the rest are filled in.
func (e *Examiner) addCopies(s *suspect, free int) {
	for cell, own := range &s.unproven {
		if own == 0 {
			continue
		}
		var filled [1 + 9]uint8 // each digit that is not free, and 0 for the others
		for i, missing := 0, 9-free; missing > 0; i++ {
			if digit := s.digits[i]; digit != own {
				filled[digit] = digit
				missing--
			}
		}
		var altered nine.Cells
		for i, digit := range s.solution {
			altered[i] = s.puzzle[i] | filled[digit]
		}
		altered[cell] = 0
		e.copies.Grids = append(e.copies.Grids, altered)
		e.omissions = append(e.omissions, omission{s, cell})
	}
}

// searchCopies uses up the copies. If they are whole, with all digits free,
// it judges the suspects too.
func (e *Examiner) searchCopies(ctx context.Context, allowed time.Duration, whole bool) {
	e.countToTwo.Together(ctx, &e.copies, allowed)
	var result choose.Result
	for i, o := range e.omissions {
		e.copies.Result(i, &result)
		settled := e.copies.IsSettled(i)
		switch {
		case settled && result.Count > 1:
			o.suspect.unproven[o.cell] = 0
		case whole && settled:
			*o.suspect.verdict = NotMinimal
		case whole && *o.suspect.verdict == Minimal:
			*o.suspect.verdict = Undecided
		}
	}
	e.copies.Grids, e.omissions = e.copies.Grids[:0], e.omissions[:0]
}
