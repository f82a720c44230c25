package forms

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// isRuler reports whether a line is a ruler and could not be a row of blanks.
func isRuler(line string) bool {
	return strings.Trim(line, "-+=|*.:'!~ \t") == "" &&
		(strings.ContainsAny(line, "+=~") || strings.Contains(line, "--") && strings.ContainsAny(line, "*.:'"))
}

// withoutRulers drops rows of dashes, unless a dash is the grid's blank.
func withoutRulers(rows []row) []row {
	if !slices.ContainsFunc(rows, row.isDashes) {
		return rows
	}
	without := func(isRuler func(row) bool) (kept []row) {
		var above byte
		for _, w := range rows {
			if isRuler(w) {
				above = '-'
			} else {
				w.above = cmp.Or(w.above, above)
				above = 0
				kept = append(kept, w)
			}
		}
		return kept
	}
	others := without(row.isDashes)
	width := commonWidth(others)
	if len(others) == 0 {
		width = commonWidth(rows)
	}
	wide := without(func(w row) bool { return w.isDashes() && len(w.cells) != width })
	hasDashBlanks := hasCell(others, func(cell string) bool { return cell == "-" })
	addsUpOnlyWithout := len(others)%width == 0 && len(wide)%width != 0
	areOnlyBlanks := !hasCell(others, isBlank) && len(wide) == width
	isEmptyGrid := len(wide) >= width && count(wide[:width], row.isDashes) == width
	if hasDashBlanks && !addsUpOnlyWithout || areOnlyBlanks || isEmptyGrid {
		return wide
	}
	return others
}

func hasCell(rows []row, test func(string) bool) bool {
	return slices.ContainsFunc(rows, func(w row) bool { return slices.ContainsFunc(w.cells, test) })
}

// withSpacesAsBlanks reads framed grids that leave a blank's place empty, as
// py-sudoku draws them. It leaves any other rows as they are.
func withSpacesAsBlanks(rows []row) []row {
	hasBlank := func(w row) bool { return slices.ContainsFunc(words(w.text, spacers), isBlank) }
	if len(rows) == 0 || !strings.Contains(rows[0].text, "| ") || slices.ContainsFunc(rows, hasBlank) {
		return rows
	}
	for cellWidth := 1; cellWidth <= 2; cellWidth++ {
		filled := slices.Clone(rows)
		fits := true
		for i, w := range rows {
			filled[i] = newRow(w.line, fillPlaces(w.text, cellWidth))
			filled[i].above = w.above
			n := len(filled[i].cells)
			fits = fits && isSize(n) && n == len(filled[0].cells) && len(rows)%n == 0
		}
		if fits {
			return filled
		}
	}
	return rows
}

// fillPlaces makes "| . 5 . |" of "|   5   |". It returns nothing unless a space
// stands on both sides of each place of this width.
func fillPlaces(text string, width int) string {
	filled := ""
	for box := range strings.SplitSeq(strings.Trim(strings.TrimSpace(text), "|"), "|") {
		for ; len(box) > width && box[0] == ' '; box = box[1+width:] {
			filled += " " + cmp.Or(strings.TrimSpace(box[1:1+width]), ".")
		}
		if box != " " {
			return ""
		}
		filled += " |"
	}
	return filled
}

// drawnBox returns the box that the lines in a grid show, if they show one.
func drawnBox(rows []row) Terms {
	n := len(rows)
	var light, heavy uint64
	bars := make([]uint64, n)
	for i, w := range rows {
		lines := w.bars() & (1<<n - 2)
		if lines != 1<<n-2 { // lines around every cell show nothing
			bars[i] = lines
		}
		if i > 0 && w.above != 0 {
			light |= 1 << i
		}
		if i > 0 && w.above == '=' {
			heavy |= 1 << i
		}
	}
	// One row may lack a bar by a slip. Other differences draw a jigsaw.
	usual := slices.MaxFunc(bars, func(a, b uint64) int { return bits.OnesCount64(a) - bits.OnesCount64(b) })
	if count(bars, func(b uint64) bool { return b != usual }) > 1 && slices.ContainsFunc(rows, row.hasBars) {
		return refusal("the bars in this grid differ from row to row, as in a jigsaw; want the same in every row, and any regions as a map")
	}
	box := grid.Box{Rows: cmp.Or(period(heavy, n), period(light, n)), Cols: period(usual, n)}
	square, _ := grid.DefaultBox(n)
	// A lone line through the middle of a 16x16 grid is only a help to the eye.
	if box.Size() == n || box.Size() == 0 && square.Rows != square.Cols {
		return Terms{Box: box}
	}
	return Terms{}
}

// period returns k if the lines cut n cells into several groups of k, and k is above 1.
func period(lines uint64, n int) int {
	k := bits.TrailingZeros64(lines)
	if k < 2 || k >= n || n%k != 0 {
		return 0
	}
	for at := k; at < n; at += k {
		lines ^= 1 << at
	}
	if lines != 0 {
		return 0
	}
	return k
}

func (w row) hasBars() bool { return strings.ContainsAny(w.text, "|!") }

// bars has bit i set if a line, or a space between groups, has i cells to its
// right. Counting from there leaves out a row's label.
func (w row) bars() (lines uint64) {
	dividers := "|!"
	switch {
	case !w.hasBars() && !w.spaced && strings.Contains(w.text, " "):
		dividers = " "
	case !w.hasBars() || slices.Contains(w.cells, ""): // an empty cell cannot be counted
		return 0
	}
	cells := 0
	for _, group := range slices.Backward(words(w.text, dividers)) {
		parts := words(group, spacers)
		if w.spaced {
			cells += len(parts)
		} else {
			cells += len(strings.Join(parts, ""))
		}
		lines |= 1 << cells
	}
	return lines
}

// parseDrawing reads a string whose lines are the rows of one grid.
func (p parser) parseDrawing(line int, text string) (record Record, ok bool) {
	if strings.Count(text, "\n") < minSize-1 {
		return Record{}, false
	}
	grids := 0
	builder := gridBuilder{parser: p, onlyGrids: true, emit: func(r Record) { record, grids = r, grids+1 }}
	for _, text := range words(text, "\r\n") {
		next := newRow(line, text)
		if isRuler(text) {
			builder.ruler(text)
		} else if len(next.cells) <= maxSize {
			builder.add(next)
		}
	}
	builder.flush()
	return record, grids == 1 && record.labels != nil
}
