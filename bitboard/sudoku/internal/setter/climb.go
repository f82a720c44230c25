package setter

import (
	"context"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
	"github.com/qtally/qtally/bitboard/sudoku/internal/rating"
)

// A hill is something to climb: a measure of puzzles, and how high to get.
type hill struct {
	// height may return any number below floor for a puzzle that is not worth measuring.
	height func(puzzle *nine.Cells, floor int) int
	isTop  func(height int) bool

	// A climb that has taken this many steps is stuck, and starts afresh.
	maxSteps int
}

// Hard returns a puzzle that takes a backtracker many nodes; see [effort]. If ctx
// is done first, it returns an easier one.
func (s *Setter) Hard(ctx context.Context) nine.Cells {
	return s.climb(ctx, hill{effort, func(height int) bool { return height >= 700 }, 2000})
}

// Rated returns a puzzle of at least the given rating. If ctx is done first, it
// returns an easier one.
func (s *Setter) Rated(ctx context.Context, least float64) nine.Cells {
	return s.climb(ctx, hill{totalGuesses, func(total int) bool { return rating.Mean(total) >= least }, 20_000})
}

// climb starts from a random puzzle and changes a few givens at a time. It takes
// small steps down too, which get it off local peaks.
func (s *Setter) climb(ctx context.Context, h hill) nine.Cells {
	var (
		puzzle nine.Cells
		height int
	)
	for step := 0; step == 0 || !h.isTop(height) && ctx.Err() == nil; step++ {
		if step%h.maxSteps == 0 {
			puzzle, height = s.Minimal(), 0
		}
		if next := s.neighbor(puzzle); next != puzzle {
			floor := height - height/8
			if reached := h.height(&next, floor); reached >= floor {
				puzzle, height = next, reached
			}
		}
	}
	return puzzle
}

// totalGuesses sums the searches that make a rating. Most neighbors of a hard
// puzzle are far easier, so it gives up on one whose first searches fall short of
// their share of floor, by a margin that narrows as more come in.
func totalGuesses(puzzle *nine.Cells, floor int) (total int) {
	searches := 0
	for guesses := range rating.Searches(puzzle) {
		total, searches = total+guesses, searches+1
		share := floor * searches / rating.Images
		if total < share*searches/(searches+2) {
			return 0
		}
	}
	return total
}

// neighbor takes a given from a puzzle, and adds random ones until it is proper again.
func (s *Setter) neighbor(puzzle nine.Cells) nine.Cells {
	for {
		if cell := s.random.IntN(cells); puzzle[cell] != 0 {
			puzzle[cell] = 0
			break
		}
	}
	for {
		cell := s.random.IntN(cells)
		if puzzle[cell] != 0 {
			continue
		}
		puzzle[cell] = uint8(1 + s.random.IntN(9))
		switch s.count(new(nine.CandidatesOf(&puzzle)), 2) {
		case 0:
			puzzle[cell] = 0
		case 1:
			s.minimize(puzzle[:], s.judgeNine)
			return puzzle
		}
	}
}
