package rating

import (
	"iter"

	"github.com/qtally/qtally/bitboard/sudoku/internal/minlex"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

const (
	// Images is how many images of a puzzle are searched.
	Images = 18

	// MaxGuesses ends a search, and so is the highest rating. A sparse grid with
	// no solution could otherwise take hours.
	MaxGuesses = 100_000
)

// Of returns the rating of a puzzle.
func Of(puzzle *nine.Cells) float64 {
	total := 0
	for guesses := range Searches(puzzle) {
		total += guesses
	}
	return Mean(total)
}

// Mean returns the rating for the guesses of all the searches together. It is
// rounded to the nearest tenth; an eighteenth is never halfway between two.
func Mean(total int) float64 { return float64((10*total+Images/2)/Images) / 10 }

// Searches yields the guesses for each image of a puzzle. It yields nothing if
// singles settle the puzzle, since they then settle every image.
func Searches(puzzle *nine.Cells) iter.Seq[int] {
	return func(yield func(int) bool) {
		var b board
		if !b.load(puzzle) || !b.fillSingles() || b.isFull() {
			return
		}
		form := minlex.Of(puzzle)
		for i := range Images {
			var s search
			if b.load(new(image(&form, i/2, i%2 == 1))) {
				s.run(&b)
			}
			if !yield(s.guesses) {
				return
			}
		}
	}
}

// image rotates the bands and the stacks by shift/3 places, and the lines within
// each by shift%3. So every row and every column comes first in one image.
func image(form *nine.Cells, shift int, transpose bool) (moved nine.Cells) {
	var from [9]int
	for line := range from {
		from[line] = (line/3+shift/3)%3*3 + (line+shift)%3
	}
	for cell := range moved {
		row, column := from[cell/9], from[cell%9]
		if transpose {
			row, column = column, row
		}
		moved[cell] = form[9*row+column]
	}
	return moved
}

type search struct{ guesses, solutions int }

// run uses up a board, and reports whether the search goes on.
func (s *search) run(b *board) bool {
	if !b.fillSingles() {
		return true
	}
	if b.isFull() {
		s.solutions++
		return s.solutions < 2
	}
	band, cell := b.tightestCell()
	for digit := range b.places {
		if b.places[digit][band]&cell == 0 {
			continue
		}
		s.guesses++
		if s.guesses == MaxGuesses {
			return false
		}
		next := *b
		next.claim(digit, band, cell)
		if !s.run(&next) {
			return false
		}
	}
	return true
}
