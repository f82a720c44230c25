package forms

import (
	"fmt"
	"slices"
)

// One repeated digit may be a clash in a row; more settle the matter.
const decisiveVotes = 2

// takeRow lets a row wait for its grid, unless it proves to be a small puzzle,
// or a damaged one among puzzles that stand one to a line.
func (r *Reader) takeRow(next row) {
	width, small := len(next.cells), sizeOf(len(next.cells))
	amongLines := r.lineSize != 0 && len(r.rows) == 0 && !r.gap
	switch {
	case next.isDashes() && amongLines && small != r.lineSize, next.isEmpty() && amongLines:
		return
	case small != 0 && !next.isDashes() && (small == r.size || amongLines && small == r.lineSize):
		r.emitLine(r.puzzle(next.line, next.cells))
		return
	case amongLines && !next.spaced && width != 9 && (next.vote() < decisiveVotes || small == 8):
		r.reject(r.wrongLength(width))
		return
	}
	next.gap, r.gap = r.gap, false
	r.rows = append(r.rows, next)
	if !next.isDashes() && !next.isEmpty() {
		r.votes += next.vote()
	}
	switch {
	case r.votes >= decisiveVotes && r.size == 0:
		r.makeGrids(true)
	case len(r.rows) >= maxWaitingRows:
		r.makeRoom()
	}
}

// continuesGrid reports whether a line that has words is in the middle of a
// grid and as wide as that, so that it must be one of its rows.
func (r *Reader) continuesGrid(next row) bool {
	if len(r.rows) == 0 || r.gap {
		return false
	}
	width := commonWidth(r.rows)
	return len(next.cells) == width && len(withoutRulers(r.rows))%width != 0
}

// makeGrids turns the waiting rows into records. Unless they are the last of
// their kind, those that are too few for a grid go on waiting.
func (r *Reader) makeGrids(last bool) {
	for len(r.rows) > 0 {
		end, complete := groupEnd(r.rows)
		if !complete && !last {
			return
		}
		group := withoutRulers(r.rows[:end])
		r.rows = r.rows[end:]
		if len(group) > 0 {
			r.emitGroup(group)
		}
	}
	r.rows, r.votes = nil, 0
}

// groupEnd returns how many rows belong together: those up to the first gap,
// and past further gaps, as between bands, while they fit in one grid.
func groupEnd(rows []row) (end int, complete bool) {
	for end < len(rows) {
		next := end + 1
		for next < len(rows) && !rows[next].gap {
			next++
		}
		joined := withoutRulers(rows[:next])
		width := commonWidth(joined)
		if end > 0 && len(joined) > width+1 {
			return end, true
		}
		if end = next; len(joined) >= max(width, minSize) {
			return end, true
		}
	}
	return end, false
}

// commonWidth returns the number of cells in most of the first rows.
func commonWidth(rows []row) int {
	var tally [maxSize + 1]int
	width := 1
	for _, w := range rows[:min(len(rows), maxSize)] {
		n := len(w.cells)
		if tally[n]++; n > 0 && tally[n] > tally[width] {
			width = n
		}
	}
	return width
}

// withoutRulers drops rows of dashes, unless a dash is the grid's blank.
func withoutRulers(rows []row) []row {
	others := slices.DeleteFunc(slices.Clone(rows), row.isDashes)
	if len(others) == len(rows) {
		return rows
	}
	has := func(test func(string) bool) bool {
		return slices.ContainsFunc(others, func(w row) bool { return slices.ContainsFunc(w.cells, test) })
	}
	width := commonWidth(others)
	if len(others) == 0 {
		width = commonWidth(rows)
	}
	wide := slices.DeleteFunc(slices.Clone(rows), func(w row) bool { return w.isDashes() && len(w.cells) != width })
	dashBlanks := has(func(cell string) bool { return cell == "-" })
	if dashBlanks && (len(others)%width != 0 || len(wide)%width == 0) || !has(isBlank) && len(wide) == width {
		return wide
	}
	return others
}

func (r *Reader) emitGroup(rows []row) {
	width, votes := commonWidth(rows), 0
	for _, w := range rows {
		votes += w.vote()
	}
	if small := sizeOf(width); small != 0 && r.size == 0 && votes >= 0 {
		if votes == 0 && len(rows)%width == 0 {
			r.emit(Record{Line: rows[0].line, Err: fmt.Errorf(
				"these %d lines could be %dx%[2]d puzzles or rows of a %dx%[3]d grid; want a box shape (--box) to settle it", len(rows), small, width)})
			return
		}
		r.emitEach(rows)
		return
	}
	grids := withoutMargins(rows, r.size)
	size := commonWidth(grids)
	switch {
	case isSize(size) && len(grids)%size == 0 && mostlyClash(grids, size):
		r.emit(shiftedRecord(grids))
	case isSize(size) && len(grids)%size == 0:
		for grid := range slices.Chunk(grids, size) {
			r.emit(r.grid(grid))
		}
		r.lineSize = 0
	case !slices.ContainsFunc(rows, func(w row) bool { return !w.isEmpty() }):
	case len(rows) == 1 || r.lineSize != 0 && (width != 9 || len(rows) < minSize):
		r.emitEach(rows)
	case !isSize(width):
		r.emit(Record{Line: rows[0].line, Err: fmt.Errorf("rows of %d cells make no Sudoku grid; want 9, or another number from 4 to 64 that is not prime", width)})
	default:
		r.emit(Record{Line: rows[0].line, Err: fmt.Errorf("the grid has %d rows of %d cells, up to line %d; want %[2]d rows", len(rows), width, rows[len(rows)-1].line)})
	}
}

// emitEach takes each row for a whole puzzle.
func (r *Reader) emitEach(rows []row) {
	for _, w := range rows {
		record := r.puzzle(w.line, w.cells)
		if len(w.cells) < r.lineSize*r.lineSize && w.vote() < decisiveVotes {
			record = Record{Line: w.line, Err: r.wrongLength(len(w.cells))}
		}
		if r.emit(record); record.Err == nil {
			r.lineSize = record.Size
		}
	}
}

func (r *Reader) grid(rows []row) Record {
	size := len(rows)
	cells := make([]string, 0, size*size)
	for i, w := range rows {
		if len(w.cells) < size || !(row{cells: w.cells[size:]}).isEmpty() {
			return Record{Line: w.line, Err: fmt.Errorf("row %d has %d cells; want %d, as in the other rows", i+1, len(w.cells), size)}
		}
		cells = append(cells, w.cells[:size]...)
	}
	return r.decode(cells, size, func(row int) int { return rows[row].line })
}
