package sudoku

import (
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// The fewest and the most rows that a grid may have.
const (
	MinSize = grid.MinSize
	MaxSize = grid.MaxSize
)

// A Box is the shape of a grid's boxes, in cells.
type Box struct {
	Rows, Cols int
}

// DefaultBox returns the most nearly square box for a grid of size rows. It is
// never taller than wide.
func DefaultBox(size int) (Box, error) {
	box, err := grid.DefaultBox(size)
	return Box(box), err
}

// Size returns the number of cells in a box, which is also the number of rows,
// columns and digits of the grid.
func (b Box) Size() int { return grid.Box(b).Size() }

// String returns the shape as in "2x3".
func (b Box) String() string { return grid.Box(b).String() }

// Validate returns an error unless the box makes a grid of a supported size.
// A box of one row or column is allowed, and makes the grid a Latin square.
func (b Box) Validate() error { return grid.Box(b).Validate() }

// A Puzzle is a grid to fill, so that each row, column and box has every digit
// once. It needs Cells, Candidates or both.
type Puzzle struct {
	// Box is the shape of the boxes. Zero means the [DefaultBox] for the
	// number of cells. Regions take the boxes' place, and a Box that
	// is filled in for them is one row of the grid.
	Box Box

	// Cells has the grid by rows: a digit from 1, or 0 for a blank.
	Cells []uint8

	// Candidates has the pencilmarks of each cell, by rows. Bit d-1 is set if
	// the cell may hold the digit d.
	Candidates []uint64

	// Rules has any rules that hold besides the usual ones.
	Rules Rules

	// Regions, if not empty, has a label for each cell, by rows. The cells with one
	// label hold every digit once, in place of a box. They need not be connected, and
	// the grid's size may be prime.
	Regions []uint8
}

// Validate returns an error if the puzzle is not well formed. Givens that clash
// are well formed; see [Puzzle.Obstacle].
func (p Puzzle) Validate() error {
	_, err := p.resolve()
	return err
}

// Clone returns a copy that shares no memory with the puzzle, as one from [Read]
// needs if it is to be kept.
func (p Puzzle) Clone() Puzzle {
	p.Cells = slices.Clone(p.Cells)
	p.Candidates = slices.Clone(p.Candidates)
	p.Regions = slices.Clone(p.Regions)
	return p
}

// IsVariant reports whether the puzzle has rules or regions.
func (p Puzzle) IsVariant() bool { return new(p.internal()).IsVariant() }

// Obstacle says why the puzzle has no solution, if the reason is plain: two
// givens clash, or they leave a cell no digit or a digit no place. Otherwise,
// and for a puzzle that is not well formed, it returns "".
//
// Rows, columns and boxes are numbered from 1, and r2c5 is row 2, column 5.
func (p Puzzle) Obstacle() string {
	resolved, err := p.resolve()
	if err != nil {
		return ""
	}
	return resolved.Obstacle()
}

// resolve checks the puzzle, and returns it in the engines' form.
func (p *Puzzle) resolve() (grid.Puzzle, error) {
	resolved := p.internal()
	err := resolved.Resolve()
	return resolved, err
}

func (p *Puzzle) internal() grid.Puzzle {
	return grid.Puzzle{Box: grid.Box(p.Box), Cells: p.Cells, Candidates: p.Candidates, Rules: grid.Rules(p.Rules), Regions: p.Regions}
}

func public(p *grid.Puzzle) Puzzle {
	return Puzzle{Box: Box(p.Box), Cells: p.Cells, Candidates: p.Candidates, Rules: Rules(p.Rules), Regions: p.Regions}
}
