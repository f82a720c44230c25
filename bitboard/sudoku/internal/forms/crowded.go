package forms

import (
	"fmt"
	"slices"
	"strings"
)

// Puzzles run together when a line end is lost. The answer for one of them, or
// for a large grid made of all, would be a misread.

// rejectCrowded makes an error of a line with several puzzles, and reports
// whether it did. Full grids do not count, as they are solutions.
func (r *Reader) rejectCrowded(line string) bool {
	parts := words(withoutRemark(line), separators+quotes)
	if areRows(parts) {
		return false
	}
	parts = slices.DeleteFunc(parts, func(word string) bool { return !looksWhole(word) || strings.Trim(word, "-*_") == "" })
	if len(parts) < 2 {
		return false
	}
	longest := len(slices.MaxFunc(parts, func(a, b string) int { return len(a) - len(b) }))
	puzzles := 0
	for _, word := range parts {
		if (len(word) == longest || len(word) > maxSize && 3*len(word) > longest) && r.isPosed(word) {
			puzzles++
		}
	}
	if puzzles > 1 {
		r.reject(fmt.Errorf("found %d puzzles on one line; want one a line, or a header that names the column \"puzzle\"", puzzles))
	}
	return puzzles > 1
}

// isPosed reports whether a word is a puzzle with blanks, if a damaged one.
func (r *Reader) isPosed(word string) bool {
	if record := r.word(0, word); record.Err == nil {
		return !record.isFull()
	}
	return len(word) > maxSize && countCells(word) == len(word) && strings.ContainsAny(word, ".0")
}

// gluedSize returns the size of the puzzles that a grid seems to be made of, or
// 0. Such a grid has only their digits, and repeats them in its rows.
func gluedSize(cells []uint8, size int) int {
	small := int(slices.Max(cells))
	if small == size || !isSize(small) || size%small != 0 {
		return 0
	}
	repeats := 0
	for row := range slices.Chunk(cells, size) {
		var seen [maxSize + 1]bool
		for _, digit := range row {
			if digit != 0 && seen[digit] {
				repeats++
			}
			seen[digit] = true
		}
	}
	if repeats < decisiveVotes {
		return 0
	}
	return small
}
