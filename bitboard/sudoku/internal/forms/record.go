package forms

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// A Record is a puzzle or, if it has an Err, the reason why some text is not one.
type Record struct {
	// Following has the plain puzzles of the next lines, which have the same terms.
	Following [][81]uint8

	Line    int      // where it starts, or where its fault is; from 1
	Size    int      // cells in a row
	Cells   []uint8  // by rows, with 0 for a blank; nil if there are only candidates
	Symbols []string // how the text writes 1 to Size
	Terms

	labels []uint8 // a byte for each cell, equal where their texts are
}

func failure(line int, format string, args ...any) Record {
	return Record{Line: line, Terms: refusal(format, args...)}
}

// Terms are all that is said of a puzzle besides its givens.
type Terms struct {
	Box        grid.Box // in a finished record, zero only if it has regions
	Rules      grid.Rules
	Regions    []uint8
	Candidates []uint64 // bit d-1 is set if a cell may hold d
	Err        error

	sides    grid.Box // a height and a width, of the box or of the whole grid
	isJigsaw bool     // whether it must have regions
	stranger []uint8  // the labels of a grid beside it, which must be a solution
	hint     hint
}

func refusal(format string, args ...any) Terms { return Terms{Err: fmt.Errorf(format, args...)} }

func (t Terms) isEmpty() bool {
	return t.Box == grid.Box{} && t.sides == grid.Box{} && t.Rules == 0 && !t.isJigsaw && t.Err == nil &&
		t.Regions == nil && t.Candidates == nil && t.stranger == nil && t.hint.rules == 0 && t.hint.box == grid.Box{}
}

// add combines two sets of terms. Where they conflict, it sets Err.
func (t *Terms) add(other Terms) {
	differ := func(a, b int) bool { return a != 0 && b != 0 && a != b }
	switch {
	case t.Err != nil || other.Err != nil:
		t.Err = cmp.Or(t.Err, other.Err)
	case differ(t.Box.Rows, other.Box.Rows) || differ(t.Box.Cols, other.Box.Cols):
		t.Err = fmt.Errorf("the boxes are said to be both %v and %v; want one shape", t.Box, other.Box)
	case t.Regions != nil && other.Regions != nil && !slices.Equal(grid.NumberRegions(t.Regions), grid.NumberRegions(other.Regions)):
		t.Err = errors.New("the puzzle has two different region maps; want one")
	case t.Candidates != nil && other.Candidates != nil && !slices.Equal(t.Candidates, other.Candidates):
		t.Err = errors.New("the puzzle has two different sets of pencilmarks; want one")
	}
	t.Box = grid.Box{Rows: cmp.Or(t.Box.Rows, other.Box.Rows), Cols: cmp.Or(t.Box.Cols, other.Box.Cols)}
	t.sides = grid.Box{Rows: cmp.Or(t.sides.Rows, other.sides.Rows), Cols: cmp.Or(t.sides.Cols, other.sides.Cols)}
	t.Rules |= other.Rules
	t.isJigsaw = t.isJigsaw || other.isJigsaw
	t.Regions = longer(t.Regions, other.Regions)
	t.Candidates = longer(t.Candidates, other.Candidates)
	t.stranger = longer(t.stranger, other.stranger)
	t.hint.add(other.hint)
}

func longer[T any](a, b []T) []T {
	if len(b) > len(a) {
		return b
	}
	return a
}

func (r *Record) isFull() bool { return r.Cells != nil && !slices.Contains(r.Cells, 0) }

// isAside reports whether the grid is no puzzle if one stands beside it: it is
// full, or is a region map, sound or not.
func (r *Record) isAside() bool { return r.isFull() || looksLikeMap(r.labels) }

// asAside returns what an aside without a name says of the puzzle beside it.
func (r *Record) asAside() Terms {
	if isMap(r.labels) {
		return r.asMap()
	}
	usual, _ := grid.DefaultBox(sizeOf(len(r.labels)))
	if usual.Size() != 0 && isSolution(r.labels, usual, nil) {
		return Terms{}
	}
	return Terms{stranger: r.labels}
}

// asMap returns the regions of a grid that is known to be their map.
func (r *Record) asMap() Terms {
	if _, err := grid.CheckRegions(r.labels); err != nil {
		return Terms{Err: err}
	}
	return Terms{Regions: grid.NumberRegions(r.labels)}
}

// finish adds the caller's terms, and checks that all of them suit the grid.
func (r *Record) finish(options Terms) {
	if r.sides.Size() == r.Size {
		r.add(Terms{Box: r.sides})
	}
	r.add(options)
	if r.Err == nil {
		r.Err = r.settle(options.Box != grid.Box{})
	}
	if r.Err != nil {
		*r = Record{Line: r.Line, Terms: Terms{Err: r.Err}}
	}
}

func (r *Record) settle(insistsOnBox bool) error {
	n := r.Size
	usual, noBox := grid.DefaultBox(n)
	switch {
	case r.Box.Rows == 0 && r.Box.Cols == 0:
		r.Box = usual
	case r.Box.Rows == 0:
		r.Box.Rows = n / r.Box.Cols
	case r.Box.Cols == 0:
		r.Box.Cols = n / r.Box.Rows
	}
	if r.Regions == nil && (r.isJigsaw || noBox != nil && r.Box == usual) {
		return fmt.Errorf("this %dx%[1]d jigsaw has no regions; want their map beside it, or --regions", n)
	}
	puzzle := grid.Puzzle{Box: r.Box, Cells: r.Cells, Candidates: r.Candidates, Rules: r.Rules, Regions: r.Regions}
	if err := puzzle.Resolve(); err != nil {
		return err
	}
	// Files draw or state the usual boxes by habit, even for a jigsaw.
	if puzzle.Box != r.Box && (insistsOnBox || r.Box != usual) {
		return fmt.Errorf("the puzzle has both %v boxes and a region map; want one of them", r.Box)
	}
	// Shorter text is a serial number or the like.
	if 2*len(r.stranger) > n*n && (len(r.stranger) != n*n || !isSolution(r.stranger, puzzle.Box, puzzle.Regions)) {
		return errors.New(`the grid beside the puzzle is neither a solution nor a map of connected regions; want it named "solution" or "regions"`)
	}
	if err := r.hint.check(&puzzle); err != nil {
		return err
	}
	if r.Regions != nil {
		r.Box = grid.Box{}
	}
	// Programs keep no pencilmarks for a given.
	if r.Cells != nil && slices.Contains(r.Candidates, 0) {
		r.Candidates = slices.Clone(r.Candidates)
		for cell, digit := range r.Cells {
			r.Candidates[cell] = cmp.Or(r.Candidates[cell], 1<<digit>>1)
		}
	}
	return nil
}

// isSolution reports whether each row, column, box and region has every label once.
func isSolution(labels []uint8, box grid.Box, regions []uint8) bool {
	n := box.Size()
	var rows, columns, boxes [grid.MaxSize]uint64
	for cell, number := range grid.NumberRegions(labels) {
		row, column := cell/n, cell%n
		bit := uint64(1) << number
		house := row/box.Rows*box.Rows + column/box.Cols
		if regions != nil {
			house = int(regions[cell])
		}
		if int(number) >= n || (rows[row]|columns[column]|boxes[house])&bit != 0 {
			return false
		}
		rows[row] |= bit
		columns[column] |= bit
		boxes[house] |= bit
	}
	return true
}
