package stress

import (
	"math/rand/v2"
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku"
)

// A disguiser applies the symmetries of trials. It must go on drawing the same
// numbers in the same order, since stored reports name trials for replay.
type disguiser struct {
	pcg    rand.PCG
	random *rand.Rand
}

// A permutation has room for the rows, columns or digits of any grid.
type permutation [sudoku.MaxSize]uint8

func newDisguiser() *disguiser {
	d := new(disguiser)
	d.random = rand.New(&d.pcg)
	return d
}

// disguise renames the digits of a puzzle, reorders its rows and columns, and
// transposes half of those with square boxes. It reuses the image's memory.
func (d *disguiser) disguise(image, p *sudoku.Puzzle, seed, trial uint64) {
	d.pcg.Seed(seed, trial)
	size := p.Box.Size()
	var digits, rows, cols permutation
	d.shuffle(digits[:size], 0)
	d.orderLines(rows[:size], p, p.Box.Rows)
	d.orderLines(cols[:size], p, p.Box.Cols)
	rowStep, colStep := size, 1
	if p.Box.Rows == p.Box.Cols && d.random.IntN(2) == 0 {
		rowStep, colStep = colStep, rowStep
	}
	var renamed [1 + sudoku.MaxSize]uint8 // a blank stays one
	for old, digit := range digits[:size] {
		renamed[1+old] = 1 + digit
	}

	cells := slices.Grow(image.Cells[:0], size*size)[:size*size]
	marks := image.Candidates[:0]
	for i, row := range rows[:size] {
		from, to := p.Cells[int(row)*rowStep:], cells[i*size:][:size]
		for j, col := range cols[:size] {
			to[j] = renamed[from[int(col)*colStep]]
		}
		if len(p.Candidates) != 0 {
			for _, col := range cols[:size] {
				marks = append(marks, renameMarks(p.Candidates[int(row)*rowStep+int(col)*colStep], digits[:size]))
			}
		}
	}
	*image = sudoku.Puzzle{Box: p.Box, Cells: cells, Candidates: marks, Rules: p.Rules, Regions: p.Regions}
}

// shuffle fills order with the numbers from first on, as [rand.Rand.Perm] would.
func (d *disguiser) shuffle(order []uint8, first uint8) {
	for i := range order {
		order[i] = first + uint8(i)
	}
	for i := len(order) - 1; i > 0; i-- {
		j := d.random.IntN(i + 1)
		order[i], order[j] = order[j], order[i]
	}
}

// orderLines makes an order of the rows or columns that keeps a puzzle's layout.
// Every rule survives a mirror. Regions stay put, since an engine has to set itself
// up for each new map, and that would be most of the load.
func (d *disguiser) orderLines(lines []uint8, p *sudoku.Puzzle, group int) {
	if !p.IsVariant() {
		d.shuffleLines(lines, group)
		return
	}
	for i := range lines {
		lines[i] = uint8(i)
	}
	if len(p.Regions) == 0 && d.random.IntN(2) == 0 {
		slices.Reverse(lines)
	}
}

// shuffleLines makes an order of the rows or columns that keeps together each
// group that shares boxes.
func (d *disguiser) shuffleLines(lines []uint8, group int) {
	var room permutation
	groups := room[:len(lines)/group]
	d.shuffle(groups, 0)
	for i, g := range groups {
		d.shuffle(lines[i*group:][:group], g*uint8(group))
	}
}

func renameMarks(marks uint64, digits []uint8) (renamed uint64) {
	for old, digit := range digits {
		renamed |= marks >> old & 1 << digit
	}
	return renamed
}

// textOf returns a puzzle as a line that [sudoku.Read] accepts.
func textOf(p *sudoku.Puzzle) string {
	written := *p
	if len(p.Candidates) != 0 { // one run of marks says it all
		written.Cells, written.Candidates = nil, slices.Clone(p.Candidates)
		for cell, given := range p.Cells {
			if given != 0 {
				written.Candidates[cell] &= digitBits[given]
			}
		}
	}
	return string(sudoku.AppendLine(nil, written, nil))
}
