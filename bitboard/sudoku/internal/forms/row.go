package forms

import (
	"slices"
	"strings"
)

// A row is a line of cells that is too short to be sure to be a whole puzzle.
type row struct {
	line   int
	cells  []string
	spaced bool // whether the cells stood apart
	gap    bool // whether a blank line or a comment came before
}

// isRow reports whether the cells could be a sound row or puzzle.
func (w row) isRow() bool {
	n := len(w.cells)
	if n < minSize {
		return false
	}
	letters := 0
	var seen [100]bool
	for _, cell := range w.cells {
		switch s := symbolOf(cell); {
		case s.kind == unknown:
			return false
		case s.kind == letter && s != letterX && !w.spaced:
			// A word of a title repeats its letters, or goes too far in the alphabet.
			if letters++; n <= 9 || s.value >= n+10 || seen[s.value] && n <= maxSize {
				return false
			}
			seen[s.value] = true
		}
	}
	return w.spaced || n != len("2006-01-02") || !isLabel(strings.Join(w.cells, ""))
}

func (w row) all(text string) bool {
	return !slices.ContainsFunc(w.cells, func(cell string) bool { return strings.Trim(cell, text) != "" })
}

// isDashes reports whether the row may as well be a ruler.
func (w row) isDashes() bool {
	return !w.isEmpty() && (w.all("-") || !isSize(len(w.cells)) && w.all("_*"))
}

// isEmpty reports whether the row has nothing but delimiters.
func (w row) isEmpty() bool { return w.all("") }

// vote weighs whether 16, 36 or 64 cells are a small puzzle (above 0), which
// repeats its digits, or a row of a large one (below 0), which has higher ones.
func (w row) vote() int {
	small := sizeOf(len(w.cells))
	if small == 0 {
		return -len(w.cells)
	}
	var seen [9]bool
	repeats, high := 0, 0
	for _, cell := range w.cells {
		switch s := symbolOf(cell); {
		case s.value > small && s != letterX:
			high++
		case s.kind == number && s.value > 0:
			if seen[s.value] {
				repeats++
			}
			seen[s.value] = true
		}
	}
	return repeats - 2*high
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
