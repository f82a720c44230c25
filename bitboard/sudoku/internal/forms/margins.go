package forms

import (
	"math"
	"slices"
)

// withoutMargins strips what a spreadsheet puts around and between grids:
// labels of rows and columns, and empty ones. The size is 0 if it is unknown.
func withoutMargins(rows []row, size int) []row {
	if len(rows) == 0 {
		return nil
	}
	rows = withoutEmptyColumns(withoutLabels(rows), size)
	width := commonWidth(rows)
	var grids []row
	// One empty row after each grid shows where it lies, even if its own rows are empty.
	for grid := range slices.Chunk(rows, width+1) {
		if len(grid) < width || len(grid) > width && !grid[width].isEmpty() {
			grids = nil
			break
		}
		grids = append(grids, grid[:width]...)
	}
	if len(grids) > width {
		return grids
	}
	grids = nil
	for _, top := range placeRows(rows, width) {
		grids = append(grids, rows[top:][:width]...)
	}
	if grids == nil {
		return rows
	}
	return grids
}

func withoutEmptyColumns(rows []row, size int) []row {
	const widestMargin = 3
	width := commonWidth(rows)
	// Cropping to any size would make an 8x8 grid of a 9x9 that lacks a row.
	root := int(math.Sqrt(float64(min(len(rows), width))))
	if size == 0 && 3 <= root && root <= 5 {
		size = root * root
	}
	margin := width - size
	isLargerGrid := margin == widestMargin && len(rows) == width // 12x12 rather than 9x9
	isRagged := func(w row) bool { return len(w.cells) != width }
	if size == 0 || margin <= 0 || margin > widestMargin || isLargerGrid || slices.ContainsFunc(rows, isRagged) {
		return rows
	}
	isEmptyColumn := func(i int) bool { return !slices.ContainsFunc(rows, func(w row) bool { return w.cells[i] != "" }) }
	left := place(width, size, isEmptyColumn)
	fitsOnlyUncropped := len(rows)%width == 0 && placeRows(rows, size) == nil
	if len(left) != 1 || fitsOnlyUncropped {
		return rows
	}
	return crop(rows, left[0], left[0]+size)
}

func placeRows(rows []row, size int) (tops []int) {
	return place(len(rows), size, func(i int) bool { return rows[i].isEmpty() })
}

// place returns where each grid starts among rows or columns, so that only empty
// ones lie around and between the grids. It returns nil unless there is just one way.
func place(lines, size int, isEmpty func(int) bool) (starts []int) {
	for at, free := 0, 0; at < lines; at++ {
		if isEmpty(at) {
			continue
		}
		start := min(at, lines-size)
		end := start + size
		if start < free || start > free && isEmpty(end-1) || end < lines && !isEmpty(end) {
			return nil
		}
		starts = append(starts, start)
		at = end
		free = end
	}
	return starts
}

func crop(rows []row, from, to int) []row {
	rows = slices.Clone(rows)
	for i := range rows {
		rows[i].cells = rows[i].cells[from:to]
	}
	return rows
}

func withoutLabels(rows []row) []row {
	header, width := rows[0].cells, commonWidth(rows)
	if len(header) > 0 && isBlank(header[0]) && len(header) == len(rows) {
		header = header[1:]
	}
	namesColumns := isSequence(header) && len(header) == len(rows)-1
	isTitle := len(rows) == width+1 && 2*len(header) <= width // such as "2024"
	if namesColumns || isTitle {
		rows = rows[1:]
	}
	var labels []string
	for _, w := range rows {
		if len(w.cells) != len(rows)+1 {
			return rows
		}
		labels = append(labels, w.cells[0])
	}
	if isSequence(labels) {
		return crop(rows, 1, len(rows)+1)
	}
	return rows
}

// isSequence reports whether cells count up from 0, 1 or A, as labels do.
func isSequence(cells []string) bool {
	for i, cell := range cells {
		first, s := symbolOf(cells[0]), symbolOf(cell)
		if s.kind < number || s.value != first.value+i || first.value > 1 && first != (symbol{letter, 10}) {
			return false
		}
	}
	return len(cells) >= minSize
}
