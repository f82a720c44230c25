package stress

import (
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku"
)

// digitBits has bit d-1 for each digit d, and no bit for any other byte.
var digitBits = func() (bits [256]uint64) {
	for i := range sudoku.MaxSize {
		bits[1+i] = 1 << i
	}
	return bits
}()

// solves checks a grid against a puzzle and the rules, with no help from the engines.
func solves(grid []uint8, p *sudoku.Puzzle) bool {
	return len(grid) == len(p.Cells) && keepsClues(grid, p) && fillsHouses(grid, p.Box) && (!p.IsVariant() || obeysVariant(grid, p))
}

func keepsClues(grid []uint8, p *sudoku.Puzzle) bool {
	changed := uint(0) // a branch on each given would be mispredicted
	for cell, given := range p.Cells {
		changed |= uint(given) * uint(given^grid[cell])
	}
	for cell, marks := range p.Candidates {
		if marks&digitBits[grid[cell]] == 0 {
			return false
		}
	}
	return changed == 0
}

// fillsHouses reports whether each row, column and box has every digit.
func fillsHouses(grid []uint8, box sudoku.Box) bool {
	size := box.Size()
	all := uint64(1)<<size - 1
	var bandRoom, colRoom [sudoku.MaxSize]uint64
	inBand, inCol := bandRoom[:size], colRoom[:size] // the digits of each column
	for range box.Cols {
		for range box.Rows {
			inRow := uint64(0)
			for col, digit := range grid[:size] {
				inRow |= digitBits[digit]
				inBand[col] |= digitBits[digit]
			}
			grid = grid[size:]
			if inRow != all {
				return false
			}
		}
		for left := 0; left < size; left += box.Cols {
			inBox := uint64(0)
			for col := left; col < left+box.Cols; col++ {
				inBox |= inBand[col]
				inCol[col] |= inBand[col]
				inBand[col] = 0
			}
			if inBox != all {
				return false
			}
		}
	}
	return !slices.ContainsFunc(inCol, func(digits uint64) bool { return digits != all })
}

// obeysVariant reports whether the cells that share a digit may do so.
func obeysVariant(grid []uint8, p *sudoku.Puzzle) bool {
	for a, digit := range grid {
		for b, other := range grid[:a] {
			if digit == other && mustDiffer(p, a, b) {
				return false
			}
		}
	}
	return true
}

// mustDiffer reports whether a puzzle's regions or rules link two cells.
func mustDiffer(p *sudoku.Puzzle, a, b int) bool {
	size := p.Box.Size()
	rowA, colA, rowB, colB := a/size, a%size, b/size, b%size
	distance := (rowA-rowB)*(rowA-rowB) + (colA-colB)*(colA-colB)
	has := func(rule sudoku.Rules) bool { return p.Rules&rule != 0 }
	inOneWindow := func(i, j int) bool { return i%4 != 0 && j%4 != 0 && i/4 == j/4 }
	return len(p.Regions) != 0 && p.Regions[a] == p.Regions[b] ||
		has(sudoku.Diagonal) && rowA == colA && rowB == colB ||
		has(sudoku.Diagonal) && rowA+colA == size-1 && rowB+colB == size-1 ||
		has(sudoku.Windoku) && inOneWindow(rowA, rowB) && inOneWindow(colA, colB) ||
		has(sudoku.Disjoint) && (rowA-rowB)%p.Box.Rows == 0 && (colA-colB)%p.Box.Cols == 0 ||
		has(sudoku.AntiKnight) && distance == 5 ||
		has(sudoku.AntiKing) && distance == 2
}
