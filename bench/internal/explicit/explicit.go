// Package explicit spells out what a puzzle may leave to a default.
package explicit

import (
	"math"

	"github.com/qtally/qtally/bitboard/sudoku"
)

// Sudoku returns a valid puzzle with its Box and Cells filled in. With regions,
// the box is one row.
func Sudoku(p sudoku.Puzzle) sudoku.Puzzle {
	if len(p.Cells) == 0 {
		p.Cells = make([]uint8, len(p.Candidates))
	}
	size := int(math.Sqrt(float64(len(p.Cells))))
	if len(p.Regions) != 0 {
		p.Box = sudoku.Box{Rows: 1, Cols: size}
	} else if p.Box == (sudoku.Box{}) {
		p.Box, _ = sudoku.DefaultBox(size) // which a valid puzzle has
	}
	return p
}
