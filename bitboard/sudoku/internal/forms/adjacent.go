package forms

import (
	"fmt"
	"slices"
)

// Among grids with nothing between them, a missing row shifts all that follow.
// That shows when the rows do not add up, or in columns that repeat a digit, so
// up to this many rows wait before the older half is answered.
const maxWaitingRows = 1024

// makeRoom turns the older half of the waiting rows into records.
func (r *Reader) makeRoom() {
	rows := withoutRulers(r.rows)
	width := commonWidth(rows)
	period := width
	if _, divided := withoutDividers(rows[:len(rows)-len(rows)%(width+1)], width); divided {
		period++
	}
	older := len(rows) / 2 / period * period
	if older == 0 {
		older = len(rows)
	}
	if r.rows = rows[:older:older]; period == width && r.mustBeGrid(rows) && fitBetterShifted(rows[older:], width) {
		r.emit(shiftedRecord(r.rows))
	} else {
		r.makeGrids(true)
	}
	r.rows = rows[older:]
}

// mustBeGrid reports whether the rows cannot be small puzzles instead.
func (r *Reader) mustBeGrid(rows []row) bool {
	width := commonWidth(rows)
	return isSize(width) && (sizeOf(width) == 0 || r.size != 0 || r.votes < 0)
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
	for grid := range slices.Chunk(rows, size) {
		var columns [maxSize]uint64
		var down, across uint64
		for _, w := range grid {
			var seen uint64
			for i, cell := range w.cells {
				if s := symbolOf(cell); s.value > 0 && s != letterX {
					bit := uint64(1) << (s.value % 64)
					down, across = down|columns[i]&bit, across|seen&bit
					columns[i], seen = columns[i]|bit, seen|bit
				}
			}
		}
		if down != 0 && across == 0 {
			grids++
		}
	}
	return grids
}

func shiftedRecord(rows []row) Record {
	return Record{Line: rows[0].line, Err: fmt.Errorf(
		"the grids up to line %d seem to be shifted by a missing or extra row; want a blank line after each grid", rows[len(rows)-1].line)}
}
