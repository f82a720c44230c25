package forms

import (
	"cmp"
	"slices"
	"strings"
)

// A gridBuilder makes grids of rows. Rows wait until it is clear where their
// grid ends, since one more row would make it an error.
type gridBuilder struct {
	parser
	emit      func(Record)
	onlyGrids bool // whether no row may be a small puzzle

	bands     []row // before the last gap, and too few for a grid
	rows      []row // since the last gap
	smallness int   // of both
	above     byte  // for the next row

	lastSize int // of the last puzzle
	lineSize int // the same if it stood on one line, or 0
}

func (g *gridBuilder) isEmpty() bool { return len(g.bands)+len(g.rows) == 0 }

func (g *gridBuilder) waiting() []row {
	return withSpacesAsBlanks(withoutRulers(slices.Concat(g.bands, g.rows)))
}

// restart makes these rows the only ones that wait.
func (g *gridBuilder) restart(rows []row) {
	g.bands, g.rows = nil, rows
	g.smallness = totalSmallness(rows)
}

// lacks reports whether a grid is unfinished and as wide as the row.
func (g *gridBuilder) lacks(next row) bool {
	width := commonWidth(g.rows)
	return len(g.rows) > 0 && len(next.cells) == width && len(withoutMargins(g.waiting(), g.size))%width != 0
}

// takesAsLabels reports whether a row may belong to the region map of the grid
// before it. It is then neither a word nor a small puzzle.
func (g *gridBuilder) takesAsLabels(next *row) bool {
	width := g.lastSize
	open := commonWidth(g.rows)
	if isSize(open) && (g.smallness < 0 || g.rows[0].isDashes()) {
		width = open
	}
	if len(next.cells) != width || !next.isOfMap() {
		return false
	}
	next.smallness = -width
	return true
}

func (g *gridBuilder) ruler(line string) {
	g.above = '-'
	if strings.Contains(line, "==") {
		g.above = '='
	}
}

func (g *gridBuilder) add(next row) {
	next.above = g.above
	g.above = 0
	if !next.isDashes() && !next.isEmpty() {
		if len(g.bands)+len(g.rows) == 1 && slices.Concat(g.bands, g.rows)[0].isCountAbove(next) {
			g.restart(nil)
		}
		if g.isUnlike(next) {
			g.flush()
		}
		g.smallness += next.smallness
	}
	isWhole := g.size != 0 && len(next.cells) == g.size*g.size
	if isWhole && !next.isDashes() && !g.onlyGrids {
		g.flush()
		g.emitEach([]row{next})
		return
	}
	g.rows = append(g.rows, next)
	switch {
	case g.size == 0 && g.smallness >= decisive && !g.onlyGrids:
		g.flush()
	case len(g.bands)+len(g.rows) >= maxWaiting:
		g.emitOlderHalf()
	}
}

// isCountAbove tells the number of puzzles from the first row of a grid.
func (w row) isCountAbove(next row) bool {
	return w.mayBeCount && (len(w.cells) != len(next.cells) || next.spaced != w.spaced || countAbove(w.cells, len(w.cells)) > 0)
}

// isUnlike reports whether a small puzzle on one line meets a narrower grid.
func (g *gridBuilder) isUnlike(next row) bool {
	before := g.rows
	if len(before) == 0 {
		before = g.bands
	}
	if len(before) == 0 || before[len(before)-1].isDashes() {
		return false
	}
	wide, narrow, smallness := len(before[len(before)-1].cells), len(next.cells), g.smallness
	if wide < narrow {
		wide, narrow, smallness = narrow, wide, next.smallness
	}
	return sizeOf(wide) != 0 && smallness >= 0 && narrow <= 9 && isSize(narrow) && !next.hasBars()
}

// gap ends a grid, unless that has so few rows that only a band can have ended.
func (g *gridBuilder) gap() {
	g.above = cmp.Or(g.above, '-')
	if len(g.rows) == 0 {
		return
	}
	all := g.waiting()
	width := commonWidth(all)
	followsCount := len(g.bands) == 1 && g.bands[0].mayBeCount && len(g.rows) == width
	if len(all) > width+1 || followsCount {
		g.emitRun(g.bands)
		g.bands = nil
	}
	g.bands = slices.Concat(g.bands, g.rows)
	g.rows = nil
	all = g.waiting()
	if len(all) >= max(commonWidth(all), minSize) {
		g.flush()
	}
}

// flush makes records of all waiting rows.
func (g *gridBuilder) flush() {
	g.gap()
	bands := g.bands
	g.restart(nil)
	g.emitRun(bands)
}

// emitRun makes records of rows that belong together.
func (g *gridBuilder) emitRun(rows []row) {
	rows = withSpacesAsBlanks(withoutRulers(rows))
	width := commonWidth(rows)
	isMargin := count(rows, row.isEmpty) == len(rows) && (!isSize(width) || len(rows)%width != 0)
	if isMargin || len(rows) == 1 && rows[0].mayBeCount {
		return
	}
	line, last := rows[0].line, rows[len(rows)-1].line
	smallness := totalSmallness(rows)
	mayBeSmall := sizeOf(width) != 0 && g.size == 0 && !g.onlyGrids && smallness >= 0
	mayBeCutLines := len(rows) == 1 || g.lineSize != 0 && (width != 9 || len(rows) < minSize)
	grids := withoutMargins(rows, g.size)
	size := commonWidth(grids)
	addsUp := isSize(size) && len(grids)%size == 0
	switch {
	case mayBeSmall && smallness == 0 && len(rows)%width == 0:
		g.emit(failure(line, "these %d lines could be %dx%[2]d puzzles or rows of a %dx%[3]d grid; want --form lines, --form grids or --box to settle it",
			len(rows), sizeOf(width), width))
	case mayBeSmall:
		g.emitEach(rows)
	case addsUp && mostlyClash(grids, size):
		g.emit(shifted(grids))
	case addsUp:
		for grid := range slices.Chunk(grids, size) {
			g.emit(g.parseGrid(grid))
		}
		g.lastSize, g.lineSize = size, 0
	case mayBeCutLines && !g.onlyGrids:
		g.emitEach(rows)
	case !isSize(width):
		g.emit(failure(line, "rows of %d cells make no Sudoku grid; want 9, or another number from 4 to 64", width))
	case len(rows) > width && len(rows)-count(rows, row.isEmpty) < width:
		g.emit(failure(line, "it is unclear which empty rows up to line %d belong to the grid; want just its %d rows, or 0 for a blank", last, width))
	default:
		g.emit(failure(line, "the grid has %d rows of %d cells, up to line %d; want %[2]d rows", len(rows), width, last))
	}
}

// emitEach takes each row for a whole puzzle. After a larger puzzle it is more
// likely a cut one, unless it repeats digits. A cut of 49 or 64 cells does that too.
func (g *gridBuilder) emitEach(rows []row) {
	for _, w := range rows {
		record := g.parseCells(w.line, w.cells)
		n := len(w.cells)
		isWhole := record.Regions != nil || isMap(record.labels) || w.smallness >= decisive && (record.Err == nil || n <= 36)
		if n < g.lineSize*g.lineSize && !isWhole {
			record = wrongLength(w.line, n, g.lineSize)
		}
		g.emitLine(record)
	}
}

// emitLine emits a record that stood on one line.
func (g *gridBuilder) emitLine(record Record) {
	if record.Err == nil {
		g.lastSize, g.lineSize = record.Size, record.Size
	}
	g.emit(record)
}

func (p parser) parseGrid(rows []row) Record {
	size := len(rows)
	cells := make([]string, 0, size*size)
	for i, w := range rows {
		if len(w.cells) < size || !(row{cells: w.cells[size:]}).isEmpty() {
			return failure(w.line, "row %d has %d cells; want %d, as in the other rows", i+1, len(w.cells), size)
		}
		cells = append(cells, w.cells[:size]...)
	}
	record := p.parseSquare(cells, func(row int) int { return rows[row].line })
	record.add(drawnBox(rows))
	return record
}

// emitOlderHalf makes room in a long run of grids with nothing between them.
// There a missing row shifts all that follow, which shows in the newer half.
func (g *gridBuilder) emitOlderHalf() {
	rows := g.waiting()
	width := commonWidth(rows)
	period := width
	whole := rows[:len(rows)-len(rows)%(width+1)]
	if len(withoutMargins(whole, width)) == len(whole)/(width+1)*width {
		period++ // an empty row follows each grid
	}
	half := cmp.Or(len(rows)/2/period*period, len(rows))
	older, newer := rows[:half], rows[half:]
	if period == width && isSize(width) && totalSmallness(rows) < 0 && fitBetterShifted(newer, width) {
		g.emit(shifted(older))
	} else {
		g.emitRun(older)
	}
	g.restart(newer)
}

func shifted(rows []row) Record {
	return failure(rows[0].line, "the grids up to line %d seem to be shifted by a missing or extra row; want a blank line after each grid", rows[len(rows)-1].line)
}

// fitBetterShifted reports whether fewer grids clash if they start at a later row.
func fitBetterShifted(rows []row, size int) bool {
	span := max(len(rows)/size-1, 0) * size
	clashes := countClashing(rows[:span], size)
	for offset := 1; offset < size && clashes > 1; offset++ {
		if 2*countClashing(rows[offset:][:span], size) < clashes {
			return true
		}
	}
	return false
}

// mostlyClash reports whether rows that do add up still seem to be shifted.
func mostlyClash(rows []row, size int) bool {
	const fewest = 4
	clashes := countClashing(rows, size)
	return clashes >= fewest && 2*clashes > len(rows)/size
}

// countClashing counts the grids that repeat a symbol in a column, but in no
// row: a shift cannot spoil a row.
func countClashing(rows []row, size int) (grids int) {
	byRow, byColumn := make([]string, size*size), make([]string, size*size)
	for grid := range slices.Chunk(rows, size) {
		clear(byRow)
		clear(byColumn)
		for r, w := range grid {
			for c, cell := range w.cells[:min(len(w.cells), size)] {
				byRow[r*size+c], byColumn[c*size+r] = cell, cell
			}
		}
		if countRepeats(byColumn, size) > 0 && countRepeats(byRow, size) == 0 {
			grids++
		}
	}
	return grids
}
