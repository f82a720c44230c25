// Package oracle has what the tests of the 9x9 engines all use: a naive counter,
// and random puzzles.
package oracle

import (
	"math/bits"
	"math/rand/v2"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

const allDigits = 1<<9 - 1

// A Puzzle has the candidates of each cell, with bit 0 for the digit 1.
type Puzzle [81]uint

// Parse reads up to 81 cells, of which all but the digits 1 to 9 are blank.
func Parse(text string) (p Puzzle) {
	for cell := range p {
		p[cell] = allDigits
		if cell < len(text) && text[cell] >= '1' && text[cell] <= '9' {
			p[cell] = 1 << (text[cell] - '1')
		}
	}
	return p
}

// Candidates returns the puzzle in the engines' form.
func (p Puzzle) Candidates() *nine.Candidates {
	var c nine.Candidates
	for cell, digits := range p {
		for digit := range 9 {
			c[3*digit+cell/27] |= uint32(digits>>digit&1) << (cell % 27)
		}
	}
	return &c
}

// Count returns the number of solutions, stopping at most.
func (p Puzzle) Count(most uint64) (n uint64) {
	s := search{puzzle: p}
	s.run(nil, func() bool { n++; return n < most })
	return n
}

// Allows reports whether the cells are a solution.
func (p Puzzle) Allows(cells nine.Cells) bool {
	for cell, digit := range cells {
		p[cell] &= 1 << digit >> 1
	}
	return p.Count(1) == 1
}

// Shuffle returns a puzzle with as many solutions: its digits are relabelled,
// its lines and chutes are reordered, and it may be transposed.
func (p Puzzle) Shuffle(random *rand.Rand) (shuffled Puzzle) {
	lines := func() (order []int) {
		for _, chute := range random.Perm(3) {
			for _, line := range random.Perm(3) {
				order = append(order, 3*chute+line)
			}
		}
		return order
	}
	rows := lines()
	columns := lines()
	labels := random.Perm(9)
	transpose := random.IntN(2) == 0
	for cell, digits := range p {
		row, column := rows[cell/9], columns[cell%9]
		if transpose {
			row, column = column, row
		}
		for digit, label := range labels {
			shuffled[9*row+column] |= digits >> digit & 1 << label
		}
	}
	return shuffled
}

// Solved returns a random full grid.
func Solved(random *rand.Rand) Puzzle {
	s := search{puzzle: Parse("")}
	s.run(random, func() bool { return false })
	return s.chosen
}

// Random returns a puzzle of one of several kinds: plain, with an empty chute,
// with unused digits, with pencilmarks, or with a wrong given. It opens about
// the given number of cells of a full grid.
func Random(random *rand.Rand, blanks int) Puzzle {
	p := Solved(random)
	order := random.Perm(81)
	kind := random.IntN(6)
	unused := uint(1)<<(2+random.IntN(3)) - 1
	for cell, digit := range p {
		if kind == 0 && cell < 27 || kind == 1 && digit&unused != 0 {
			p[cell] = allDigits
			blanks--
		}
	}
	for _, cell := range order {
		if blanks > 0 && p[cell] != allDigits {
			p[cell] = allDigits
			blanks--
		} else if kind == 2 {
			p[cell] |= random.UintN(allDigits) & random.UintN(allDigits) & random.UintN(allDigits) & random.UintN(allDigits)
		}
	}
	switch kind {
	case 3:
		for _, cell := range order[:10] {
			p[cell] &^= 1 << random.IntN(9)
		}
	case 4:
		p[order[0]] = 1 << random.IntN(9)
	}
	return p.Shuffle(random)
}

// A search fills next the cell with the fewest digits that clash with none placed.
type search struct {
	puzzle, chosen       Puzzle
	rows, columns, boxes [9]uint
}

// run calls found for each solution until it returns false. It starts from a
// random digit in each cell, unless random is nil.
func (s *search) run(random *rand.Rand, found func() bool) bool {
	best, options := -1, uint(0)
	for cell, digits := range &s.puzzle {
		if s.chosen[cell] != 0 {
			continue
		}
		digits &^= s.rows[cell/9] | s.columns[cell%9] | s.boxes[cell/27*3+cell%9/3]
		if best < 0 || bits.OnesCount(digits) < bits.OnesCount(options) {
			best, options = cell, digits
		}
		if bits.OnesCount(options) < 2 {
			break
		}
	}
	if best < 0 {
		return found()
	}
	start := 0
	if random != nil {
		start = random.IntN(9)
	}
	for i := range 9 {
		digit := uint(1) << ((start + i) % 9)
		if options&digit != 0 {
			s.toggle(best, digit)
			if !s.run(random, found) {
				return false
			}
			s.toggle(best, digit)
		}
	}
	return true
}

func (s *search) toggle(cell int, digit uint) {
	s.chosen[cell] ^= digit
	s.rows[cell/9] ^= digit
	s.columns[cell%9] ^= digit
	s.boxes[cell/27*3+cell%9/3] ^= digit
}
