// Package grid has a Sudoku puzzle of any size, as the engines take it: its
// checks, its layout, and what can be seen in it without a search.
package grid

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
)

// The fewest and the most rows that a grid may have.
const (
	MinSize = 4
	MaxSize = 64
)

// A Box is the shape of a grid's boxes, in cells.
type Box struct {
	Rows, Cols int
}

// DefaultBox returns the most nearly square box for a grid of size rows. It is
// never taller than wide.
func DefaultBox(size int) (Box, error) {
	if size < MinSize || size > MaxSize {
		return Box{}, fmt.Errorf("a %dx%d grid is out of range: want %dx%d to %dx%d", size, size, MinSize, MinSize, MaxSize, MaxSize)
	}
	for rows := int(math.Sqrt(float64(size))); rows > 1; rows-- {
		if size%rows == 0 {
			return Box{rows, size / rows}, nil
		}
	}
	return Box{}, fmt.Errorf("a %dx%d grid cannot be cut into boxes: want a size that is not prime", size, size)
}

// Size returns the number of cells in a box, which is also the number of rows,
// columns and digits of the grid.
func (b Box) Size() int { return b.Rows * b.Cols }

// String returns the shape as in "2x3".
func (b Box) String() string { return fmt.Sprintf("%dx%d", b.Rows, b.Cols) }

// Validate returns an error unless the box makes a grid of a supported size.
func (b Box) Validate() error {
	if min(b.Rows, b.Cols) < 1 || max(b.Rows, b.Cols) > MaxSize || b.Size() < MinSize || b.Size() > MaxSize {
		return fmt.Errorf("a %v box is out of range: want %d to %d cells", b, MinSize, MaxSize)
	}
	return nil
}

// A Puzzle has the fields of the public one. Unless they say otherwise, the
// functions of this and the other internal packages need it resolved.
type Puzzle struct {
	Box        Box
	Cells      []uint8
	Candidates []uint64
	Rules      Rules
	Regions    []uint8
}

// Size returns the number of rows, columns and digits.
func (p *Puzzle) Size() int { return p.Box.Size() }

// IsVariant reports whether the puzzle has rules or regions.
func (p *Puzzle) IsVariant() bool { return p.Rules != 0 || len(p.Regions) != 0 }

// Resolve checks the puzzle, and fills in its box. A grid with regions has no boxes,
// and gets that of a Latin square, which is one row.
func (p *Puzzle) Resolve() error {
	if err := p.resolveShape(); err != nil {
		return err
	}
	return cmp.Or(p.checkCells(), p.checkRules())
}

func (p *Puzzle) resolveShape() (err error) {
	cells := max(len(p.Cells), len(p.Candidates))
	size := int(math.Sqrt(float64(cells)))
	switch {
	case len(p.Regions) != 0 && len(p.Regions) != cells:
		return fmt.Errorf("the region map has %d labels for %d cells: want one each", len(p.Regions), cells)
	case len(p.Regions) != 0:
		return p.resolveRegions()
	case p.Box != Box{}:
		return p.Box.Validate()
	case size*size != cells:
		return fmt.Errorf("%d cells do not make a square grid", cells)
	}
	p.Box, err = DefaultBox(size)
	return err
}

func (p *Puzzle) checkCells() error {
	size, cells := p.Size(), max(len(p.Cells), len(p.Candidates))
	switch {
	case cells != size*size:
		return fmt.Errorf("a grid with %v boxes has %d cells, not %d", p.Box, size*size, cells)
	case len(p.Cells) != len(p.Candidates) && min(len(p.Cells), len(p.Candidates)) != 0:
		return fmt.Errorf("%d cells have %d sets of candidates: want one each", len(p.Cells), len(p.Candidates))
	}
	for cell, digit := range p.Cells {
		if int(digit) > size {
			return fmt.Errorf("%s holds %d: want 1 to %d, or 0 for a blank", CellName(cell, size), digit, size)
		}
	}
	for cell, marks := range p.Candidates {
		if marks>>size != 0 {
			return fmt.Errorf("%s has the candidate %d: want 1 to %d", CellName(cell, size), bits.Len64(marks), size)
		}
	}
	return nil
}

// Allowed returns the digits that a cell's own given and pencilmarks leave it.
func (p *Puzzle) Allowed(cell int) uint64 {
	digits := uint64(1)<<p.Size() - 1
	if len(p.Candidates) != 0 {
		digits = p.Candidates[cell]
	}
	if len(p.Cells) != 0 && p.Cells[cell] != 0 {
		digits &= 1 << (p.Cells[cell] - 1)
	}
	return digits
}

// AppendAllowed appends [Puzzle.Allowed] of each cell.
func (p *Puzzle) AppendAllowed(allowed []uint64) []uint64 {
	for cell := range p.Size() * p.Size() {
		allowed = append(allowed, p.Allowed(cell))
	}
	return allowed
}

// WithOnly returns a puzzle with the same layout that has just the given candidates.
func (p *Puzzle) WithOnly(candidates []uint64) *Puzzle {
	return &Puzzle{Box: p.Box, Candidates: candidates, Rules: p.Rules, Regions: p.Regions}
}

// AsCandidates returns a copy of the puzzle that has only Candidates.
func (p *Puzzle) AsCandidates() *Puzzle {
	return p.WithOnly(p.AppendAllowed(make([]uint64, 0, p.Size()*p.Size())))
}

// CellName returns a cell's row and column from 1, as in "r2c5".
func CellName(cell, size int) string {
	return fmt.Sprintf("r%dc%d", cell/size+1, cell%size+1)
}
