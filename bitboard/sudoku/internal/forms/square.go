package forms

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// A parser makes a record of the text of one grid. It keeps no state.
type parser struct {
	size int // that every puzzle must have, or 0
}

// parseField reads a string that should be a grid and nothing else, however
// its cells are spaced.
func (p parser) parseField(line int, text string) Record {
	if record, ok := p.parsePlain(line, text); ok {
		return record
	}
	if record, ok := p.parseHoDoKu(line, text); ok {
		return record
	}
	if record, ok := p.parseDrawing(line, text); ok {
		return record
	}
	text = strings.Join(slices.DeleteFunc(words(text, "\r\n"), isRuler), " ")
	if strings.ContainsAny(text, spacers) && !isRounded(text) {
		cells, spaced := splitCells(text)
		if spaced && len(cells) >= minSize {
			return p.parseCells(line, cells)
		}
		if len(cells) >= minSize*minSize {
			text = strings.Join(cells, "")
		}
	}
	record := p.parseWord(line, text)
	if record.Err != nil && !looksWhole(text) && !isRounded(text) {
		record.Err = notAPuzzle(line, text).Err
	}
	return record
}

func notAPuzzle(line int, text string) Record {
	return failure(line, "%s is not a puzzle; want all its cells, such as 81 digits and dots", quote(text))
}

// parseWord reads a grid with one character to a cell.
func (p parser) parseWord(line int, word string) Record {
	if record, ok := p.parsePlain(line, word); ok {
		return record
	}
	if isRounded(word) {
		return failure(line, "%s is a number that a spreadsheet has rounded; want every cell, so save the column as text", quote(word))
	}
	// HoDoKu writes + before a digit that was placed while solving.
	if len(word)-strings.Count(word, "+") == 81 {
		word = strings.ReplaceAll(word, "+", "")
	}
	record := p.parseCells(line, characters(word))
	// Such a puzzle has no room for "10", even if it has no letter yet.
	n := record.Size
	if 9 < n && n < len(alphanumerics) && len(record.Symbols[n-1]) > 1 {
		record.Symbols = alphanumerics[slices.Index(alphanumerics, record.Symbols[0]):][:n]
	}
	return record
}

// parseCells reads all the cells of a grid from one line. Its region map may follow them.
func (p parser) parseCells(line int, cells []string) Record {
	n := len(cells)
	if n == 9*81 && (p.size == 9 || p.size == 0 && arePencilmarks(cells)) {
		return pencilmarkRecord(line, parsePencilmarks(cells, 9))
	}
	if sizeOf(n) != 0 {
		return p.parseSquare(cells, func(int) int { return line })
	}
	if n%2 == 0 && sizeOf(n/2) != 0 && isMap(labelsOf(cells[n/2:])) {
		record := p.parseCells(line, cells[:n/2])
		record.add(Terms{Regions: grid.NumberRegions(cells[n/2:])})
		return record
	}
	record := wrongLength(line, n, p.size)
	record.labels = labelsOf(cells)
	return record
}

// wrongLength refuses some cells where a puzzle of this size, or any if it is 0, should be.
func wrongLength(line, cells, size int) Record {
	over := ""
	if cells > maxCells {
		over, cells = "over ", maxCells
	}
	if size != 0 {
		return failure(line, "found %s%d cells; want %d for a %dx%[4]d puzzle", over, cells, size*size, size)
	}
	return failure(line, "found %s%d cells; want 81 for a 9x9 puzzle, 729 for pencilmarks, or a whole grid from 4x4 to 64x64", over, cells)
}

// parseSquare reads as many cells as some size has. lineOf gives a row's line.
func (p parser) parseSquare(cells []string, lineOf func(row int) int) Record {
	record := p.parseDigits(cells, lineOf)
	if record.Candidates == nil {
		record.labels = labelsOf(cells)
	}
	return record
}

func (p parser) parseDigits(cells []string, lineOf func(row int) int) Record {
	line, size := lineOf(0), sizeOf(len(cells))
	if p.size != 0 && size != p.size {
		return failure(line, "the puzzle is %dx%[1]d; want %dx%[2]d, as the box shape or the regions say", size, p.size)
	}
	if size == 9 && areCandidates(cells) {
		return parseCandidates(cells, lineOf)
	}
	alphabet, err := alphabetOf(cells, size)
	if err != nil {
		return failure(line, "%w", err)
	}
	digits := make([]uint8, len(cells))
	for i, cell := range cells {
		digit, ok := alphabet.digit(cell)
		if !ok {
			return failure(lineOf(i/size), "%s in row %d, column %d is not a symbol of a %dx%[4]d grid; want %s to %s, or . for a blank",
				quote(cell), i/size+1, i%size+1, size, alphabet.symbols[0], alphabet.symbols[size-1])
		}
		digits[i] = digit
	}
	// Puzzles run together when line ends are lost. The large grid that they
	// make has only their digits, and repeats them in its rows.
	small := int(slices.Max(digits))
	if p.size == 0 && small < size && isSize(small) && size%small == 0 && countRepeats(cells, size) >= decisive {
		return failure(line, "these cells look like %dx%[1]d puzzles run together; want them apart, or a box shape (--box) for one %dx%[2]d grid", small, size)
	}
	return Record{Line: line, Size: size, Cells: digits, Symbols: alphabet.symbols}
}

// labelsOf returns a cell's own byte, or one above ASCII for a longer text.
func labelsOf(cells []string) []uint8 {
	var longer []string
	labels := make([]uint8, len(cells))
	for i, cell := range cells {
		if len(cell) <= 1 {
			labels[i] = cmp.Or(cell, ".")[0]
			continue
		}
		at := slices.Index(longer, cell)
		if at < 0 && len(longer) < 127 {
			at = len(longer)
			longer = append(longer, cell)
		}
		labels[i] = uint8(255 - max(at, 0))
	}
	return labels
}

// isBalanced reports whether n labels stand in n cells each.
func isBalanced(labels []uint8) bool {
	if len(labels) == 0 || bytes.Count(labels, labels[:1]) != sizeOf(len(labels)) {
		return false
	}
	_, err := grid.CheckRegions(labels)
	return err == nil
}

func isMap(labels []uint8) bool { return isBalanced(labels) && grid.Connected(labels) }

// looksLikeMap also accepts a map that is damaged, or whose regions are in
// pieces. Unlike a puzzle, it repeats labels in a row, and none is as common
// as a blank.
func looksLikeMap(labels []uint8) bool {
	if isBalanced(labels) {
		return !isSolution(labels, grid.Box{Rows: 1, Cols: sizeOf(len(labels))}, nil)
	}
	if len(labels) < minSize*minSize-1 || 4*countRuns(labels) < len(labels) {
		return false
	}
	var cells [256]int
	for _, label := range labels {
		cells[label]++
	}
	commonest := slices.Max(cells[:])
	return commonest*commonest < 4*len(labels)
}

// countRuns counts the labels that equal the one before them and are no blanks.
func countRuns(labels []uint8) (n int) {
	for i := 1; i < len(labels); i++ {
		if labels[i] == labels[i-1] && labels[i] != '0' && labels[i] != '.' && strings.IndexByte(blanks, labels[i]) < 0 {
			n++
		}
	}
	return n
}
