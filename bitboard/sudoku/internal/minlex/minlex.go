// Package minlex finds the least image of a 9x9 puzzle under the symmetries of
// Sudoku, which is the same for all puzzles that are isomorphic.
//
// # Sources
//
// The form is the "row minlex" of the Sudoku players' forums. Leaving columns in
// no order until a given tells them apart is the partition refinement of
// programs that label graphs, such as McKay's nauty.
//
// # Vocabulary
//
// A band is three rows that share boxes, and a stack three such columns. A
// digit's label is what the image writes for it. The least labels number the
// digits as they first appear, so only the order of the lines needs a search.
//
// A layout is a choice of the image's first rows, with what that settles about
// its columns and labels. A column is loose while it is blank in all those rows.
// Blanks come first, so the loose columns lead their stack, and the stacks that
// are wholly loose lead the grid. Their order among themselves is still free.
//
// The text of a row is its nine labels in one number, four bits each, so texts
// compare as numbers. A tie is two or three columns, or stacks, that a row has
// just given a place but no order, since each brings new digits.
//
// # Outline
//
// The search is depth first. It drops a layout as soon as its last row is greater
// than the least one found at that depth.
//
//	search.extend       tries each row that may come next, the most promising first
//	  layout.bound        the least text that a row could have
//	  layout.sort         moves the row's givens to the right, and lists the ties
//	  search.breakTies    tries each order of each tie
//	    layout.label        gives the row's text; then extend again
package minlex

import (
	"math"
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// Of returns the least image of a puzzle. Its givens may clash.
func Of(puzzle *nine.Cells) (image nine.Cells) {
	var s search
	s.load(puzzle)
	s.least[0] = math.MaxUint64
	s.extend(&blankLayout, 0, 1<<len(s.rows)-1)
	for i, text := range s.least[:9] {
		for column := range 9 {
			image[9*i+column] = uint8(text >> (4 * (8 - column)) & 15)
		}
	}
	return image
}

// A row has the digits of nine cells. The rest is padding, with which an index of
// four bits needs no check.
type row [16]uint8

// A rowSet has a bit for each of [search.rows].
type rowSet uint32

type search struct {
	rows    [18]row    // the puzzle's, and then those of its transpose
	clashes rowSet     // the rows that have a digit twice
	after   [18]rowSet // the rows that must be used before each
	least   [10]uint64 // the texts of the least image so far, and one to spare
}

func (s *search) load(puzzle *nine.Cells) {
	var digits [18]uint16
	for i := range 9 {
		for j, digit := range puzzle[9*i:][:9] {
			s.rows[i][j], s.rows[9+j][i] = digit, digit
			bit := uint16(1) << (digit & 15) &^ 1
			if (digits[i]|digits[9+j])&bit != 0 {
				s.clashes |= rowSet(min(digits[i]&bit, 1))<<i | rowSet(min(digits[9+j]&bit, 1))<<(9+j)
			}
			digits[i] |= bit
			digits[9+j] |= bit
		}
	}
	// Equal rows of a band give the same images in any order, and so do equal
	// bands. To fix their order keeps nearly empty grids quick.
	for i := range s.rows {
		for earlier := i - i%3; earlier < i; earlier++ {
			if digits[earlier] == digits[i] && s.rows[earlier] == s.rows[i] {
				s.after[i] |= 1 << earlier
			}
		}
		band := i - i%3
		for earlier := i - i%9; earlier < band; earlier += 3 {
			if digits[earlier] == digits[band] && [3]row(s.rows[earlier:]) == [3]row(s.rows[band:]) {
				s.after[i] |= 1 << earlier
			}
		}
	}
}

// extend tries some rows as the one at a depth of the image.
func (s *search) extend(l *layout, depth int, choices rowSet) {
	// Each entry is a row's bound, above its number.
	const numberBits = 5
	var queue [18]uint64
	queued := 0
	for ; choices != 0; choices &= choices - 1 {
		i := bits.TrailingZeros32(uint32(choices))
		if s.after[i]&^l.used != 0 {
			continue
		}
		bound := l.bound(&s.rows[i], s.clashes>>i&1 != 0)
		if bound <= s.least[depth] {
			queue[queued] = bound<<numberBits | uint64(i)
			queued++
		}
	}
	for waiting := queue[:queued]; len(waiting) > 0; waiting = waiting[1:] {
		for i := 1; i < len(waiting); i++ {
			waiting[0], waiting[i] = ordered(waiting[0], waiting[i])
		}
		if waiting[0]>>numberBits > s.least[depth] {
			return
		}
		i, next := int(waiting[0]%(1<<numberBits)), *l
		next.used |= 1 << i
		var ties [4]tie
		s.breakTies(&next, depth, i, next.sort(&s.rows[i], ties[:0]))
	}
}

// breakTies goes on from each order of the ties that row i has left in a layout.
func (s *search) breakTies(l *layout, depth, i int, ties []tie) {
	if len(ties) > 0 {
		// Swapping the first two and the last two in turn meets every order.
		t := ties[0]
		for turn := range t.count * (t.count - 1) {
			s.breakTies(l, depth, i, ties[1:])
			l.swap(t.first+turn%2*(t.count-2)*t.width, t.width)
		}
		return
	}
	next := *l
	text := next.label(&s.rows[i])
	if text > s.least[depth] {
		return
	}
	if text < s.least[depth] {
		s.least[depth], s.least[depth+1] = text, math.MaxUint64
	}
	choices := rowSet(7) << (i - i%3) // the rest of the band
	if depth%3 == 2 {
		choices = (1<<9 - 1) << (i - i%9) // or else a row of another band
	}
	choices &^= next.used
	if choices != 0 {
		s.extend(&next, depth+1, choices)
	}
}
