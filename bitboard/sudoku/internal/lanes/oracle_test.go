package lanes

import (
	"math/bits"
	"math/rand/v2"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// marks has the candidates of each cell, digit 1 lowest.
type marks [81]uint16

func arePeers(a, b int) bool {
	return a != b && (a/9 == b/9 || a%9 == b%9 || a/27 == b/27 && a%9/3 == b%9/3)
}

func parse(line string) (cells nine.Cells) {
	for i := range cells {
		if line[i] != '.' {
			cells[i] = line[i] - '0'
		}
	}
	return cells
}

func marksOf(cells nine.Cells) (m marks) {
	for cell, digit := range cells {
		m[cell] = allDigits
		if digit != 0 {
			m[cell] = 1 << (digit - 1)
		}
	}
	return m
}

func (m marks) candidates() (c nine.Candidates) {
	for cell, digits := range m {
		for digit := range 9 {
			c[3*digit+cell/27] |= uint32(digits>>digit&1) << (cell % 27)
		}
	}
	return c
}

func (m marks) solvedBy(cells nine.Cells) bool {
	for a, digit := range cells {
		if digit == 0 || m[a]>>(digit-1)&1 == 0 {
			return false
		}
		for b := range a {
			if cells[b] == digit && arePeers(a, b) {
				return false
			}
		}
	}
	return true
}

// naiveCount tries each digit of the cell with the fewest.
func naiveCount(m marks, filled [81]bool) (count uint64) {
	best := -1
	for cell := range m {
		if !filled[cell] && (best < 0 || bits.OnesCount16(m[cell]) < bits.OnesCount16(m[best])) {
			best = cell
		}
	}
	if best < 0 {
		return 1
	}
	filled[best] = true
	for digits := m[best]; digits != 0; digits &= digits - 1 {
		next := m
		for cell := range next {
			if arePeers(cell, best) {
				next[cell] &^= digits & -digits
			}
		}
		count += naiveCount(next, filled)
	}
	return count
}

// randomGrid shuffles the digits, rows and columns of a full grid.
func randomGrid(random *rand.Rand) (cells nine.Cells) {
	full := parse("349618572782359146651742389273895614195476238864231957527164893918523764436987125")
	lines := func() (order []int) {
		for _, chute := range random.Perm(3) {
			for _, line := range random.Perm(3) {
				order = append(order, 3*chute+line)
			}
		}
		return order
	}
	digits, rows, columns := random.Perm(9), lines(), lines()
	for cell := range cells {
		cells[cell] = uint8(digits[full[9*rows[cell/9]+columns[cell%9]]-1] + 1)
	}
	return cells
}

// randomPuzzle keeps some givens of a full grid, and now and then spoils one.
func randomPuzzle(random *rand.Rand) nine.Cells {
	cells := randomGrid(random)
	blanks := 53 - min(random.IntN(54), random.IntN(54), random.IntN(54))
	for _, cell := range random.Perm(81)[:blanks] {
		cells[cell] = 0
	}
	if random.IntN(4) == 0 {
		cells[random.IntN(81)] = uint8(1 + random.IntN(9))
	}
	return cells
}

// randomMarks hides a full grid among other candidates, and now and then drops one of its own.
func randomMarks(random *rand.Rand) marks {
	m := marksOf(randomGrid(random))
	for range 150 + random.IntN(230) {
		m[random.IntN(81)] |= 1 << random.IntN(9)
	}
	if random.IntN(4) == 0 {
		cell := random.IntN(81)
		m[cell] &= m[cell] - 1
	}
	return m
}
