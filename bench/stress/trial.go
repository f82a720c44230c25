package stress

import (
	"cmp"
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku"
)

// A trial is a puzzle in disguise.
type trial struct {
	number uint64
	source int // the index of the original
	puzzle sudoku.Puzzle

	checker sudoku.Algorithm // Auto until the first engine has answered
	latency time.Duration
}

func (r *run) newTrial(number uint64) *trial {
	number = cmp.Or(r.Replay, number)
	source := int((number - 1) % uint64(len(r.Puzzles)))
	return &trial{number: number, source: source, puzzle: disguise(r.Puzzles[source], rand.New(rand.NewPCG(r.Seed, number)))}
}

// disguise applies a random symmetry to a valid puzzle: it renames the digits,
// reorders the rows and columns, and transposes half of those with square boxes.
func disguise(p sudoku.Puzzle, random *rand.Rand) sudoku.Puzzle {
	size := int(math.Sqrt(float64(max(len(p.Cells), len(p.Candidates)))))
	if p.Box == (sudoku.Box{}) {
		p.Box, _ = sudoku.DefaultBox(size)
	}
	digits, rows, cols := random.Perm(size), shuffledLines(size, p.Box.Rows, random), shuffledLines(size, p.Box.Cols, random)
	rowStep, colStep := size, 1
	if p.Box.Rows == p.Box.Cols && random.IntN(2) == 0 {
		rowStep, colStep = colStep, rowStep
	}
	image := sudoku.Puzzle{Box: p.Box, Cells: make([]uint8, size*size), Candidates: make([]uint64, len(p.Candidates))}
	for cell := range image.Cells {
		from := rows[cell/size]*rowStep + cols[cell%size]*colStep
		if len(p.Cells) != 0 && p.Cells[from] != 0 {
			image.Cells[cell] = uint8(1 + digits[p.Cells[from]-1])
		}
		if len(p.Candidates) != 0 {
			for old, renamed := range digits {
				image.Candidates[cell] |= p.Candidates[from] >> old & 1 << renamed
			}
		}
	}
	return image
}

// shuffledLines returns an order of the rows or columns that keeps together
// each group that shares boxes.
func shuffledLines(size, group int, random *rand.Rand) []int {
	lines := make([]int, 0, size)
	for _, g := range random.Perm(size / group) {
		for _, line := range random.Perm(group) {
			lines = append(lines, g*group+line)
		}
	}
	return lines
}

func (t *trial) allows(cell int, digit uint8) bool {
	p := &t.puzzle
	return (p.Cells[cell] == 0 || p.Cells[cell] == digit) && (len(p.Candidates) == 0 || p.Candidates[cell]>>(digit-1)&1 != 0)
}

// isSolvedBy checks a grid against the rules, with no help from the engines.
func (t *trial) isSolvedBy(grid []uint8) bool {
	box, size := t.puzzle.Box, t.puzzle.Box.Size()
	var rows, cols, boxes [sudoku.MaxSize]uint64
	if len(grid) != size*size {
		return false
	}
	for cell, digit := range grid {
		row, col, bit := cell/size, cell%size, uint64(1)<<(digit-1)
		inBox := &boxes[row/box.Rows*box.Rows+col/box.Cols]
		if digit == 0 || int(digit) > size || !t.allows(cell, digit) || (rows[row]|cols[col]|*inBox)&bit != 0 {
			return false
		}
		rows[row], cols[col], *inBox = rows[row]|bit, cols[col]|bit, *inBox|bit
	}
	return true
}

// text returns the puzzle as a line that [sudoku.Read] accepts.
func (t *trial) text() string {
	const symbols = ".123456789"
	var line []byte
	for cell, given := range t.puzzle.Cells {
		switch {
		case len(t.puzzle.Candidates) != 0:
			marks := []byte(symbols[1:])
			for i := range marks {
				if !t.allows(cell, uint8(i+1)) {
					marks[i] = '.'
				}
			}
			line = append(line, marks...)
		case t.puzzle.Box.Size() < len(symbols):
			line = append(line, symbols[given])
		case cell == 0:
			line = strconv.AppendInt(line, int64(given), 10)
		default:
			line = strconv.AppendInt(append(line, ' '), int64(given), 10)
		}
	}
	return string(line)
}
