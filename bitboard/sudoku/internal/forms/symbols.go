package forms

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	minSize    = 4
	maxSize    = 64
	blankMarks = ".*_-?"
	markCells  = 9 * 81 // in a line of pencilmarks
)

// Each alphabet is a part of one of these.
var (
	alphanumerics = strings.Split("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", "")
	numerals      = func() (all [maxSize + 1]string) {
		for i := range all {
			all[i] = strconv.Itoa(i)
		}
		return all
	}()
)

// isSize reports whether a grid with n cells in a row can have boxes.
func isSize(n int) bool {
	for rows := 2; rows*rows <= n && n <= maxSize; rows++ {
		if n%rows == 0 {
			return true
		}
	}
	return false
}

// sizeOf returns the size of a puzzle with this many cells, or 0 if none has.
func sizeOf(cells int) int {
	if n := int(math.Sqrt(float64(cells))); n*n == cells && isSize(n) {
		return n
	}
	return 0
}

// A symbol is what a cell says before its alphabet is known.
type symbol struct {
	kind  symbolKind
	value int // of a letter, from 10 for A
}

type symbolKind uint8

const (
	unknown symbolKind = iota
	blank
	number
	letter
)

var letterX = symbol{letter, 'x' - 'a' + 10}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func symbolOf(cell string) symbol {
	switch {
	case len(cell) == 1 && isDigit(cell[0]):
		return symbol{number, int(cell[0] - '0')}
	case len(cell) == 1 && isLetter(cell[0]):
		return symbol{letter, int(cell[0]|0x20-'a') + 10}
	case len(cell) <= 2 && strings.Trim(cell, blankMarks) == "":
		return symbol{kind: blank}
	}
	switch cell {
	case "-1", "null", "None", "nil", "NaN", "nan", "NA":
		return symbol{kind: blank}
	}
	// Data frames write whole numbers as "5.0" or "5.".
	digits := strings.TrimSuffix(strings.TrimSuffix(cell, ".0"), ".")
	if len(digits) <= 2 && isDigit(cell[0]) {
		if value, err := strconv.Atoi(digits); err == nil {
			return symbol{number, value}
		}
	}
	return symbol{}
}

// An alphabet says which symbols stand for 1 to its size.
type alphabet struct {
	symbols []string
	first   int // the value of the symbol for 1
	letters bool
}

// alphabetOf picks the alphabet that the cells of one puzzle are written in.
func alphabetOf(cells []string, size int) (alphabet, error) {
	if size <= 9 {
		return alphabet{symbols: numerals[1 : size+1], first: 1}, nil
	}
	var blanks, zeros, digits, numbers, letters, xs, top int
	for _, cell := range cells {
		switch s := symbolOf(cell); {
		case s.kind == blank:
			blanks++
		case s == letterX:
			xs++
		case s.kind == letter:
			letters, top = letters+1, max(top, s.value)
		case s.value > 9:
			numbers, top = numbers+1, max(top, s.value)
		case s.value > 0:
			digits, top = digits+1, max(top, s.value)
		case s.kind == number:
			zeros++
		}
	}
	first := 1
	switch {
	case zeros > 0 && (blanks > 0 || xs > size || zeros <= size && top == size-1):
		first = 0
	case letters > 0 && digits+numbers == 0:
		first = 10
	}
	switch {
	case letters <= numbers:
		return alphabet{symbols: numerals[first%10:][:size], first: first % 10}, nil
	case first+size > len(alphanumerics):
		return alphabet{}, fmt.Errorf("there are too few letters for a %dx%[1]d grid; want numbers with spaces between them", size)
	case first+size > letterX.value && xs > size:
		return alphabet{}, fmt.Errorf("the letter X is a symbol of a %dx%[1]d grid, but stands in %d cells; want . for a blank", size, xs)
	}
	return alphabet{alphanumerics[first:][:size], first, true}, nil
}

// digit returns what a cell holds, from 1, or 0 for a blank.
func (a alphabet) digit(cell string) (digit uint8, ok bool) {
	s := symbolOf(cell)
	index := s.value - a.first
	if (s.kind == number || s.kind == letter && a.letters) && 0 <= index && index < len(a.symbols) {
		return uint8(index + 1), true
	}
	return 0, s.kind == blank || s == letterX || s == symbol{number, 0}
}

// decode makes a record of size*size cells; lineOf gives the line of a row.
func (r *Reader) decode(cells []string, size int, lineOf func(row int) int) Record {
	record := Record{Line: lineOf(0), Size: size, Cells: make([]uint8, len(cells))}
	if r.size != 0 && size != r.size {
		return Record{Line: record.Line, Err: fmt.Errorf("the puzzle is %dx%[1]d; want %dx%[2]d, as the box shape says", size, r.size)}
	}
	alphabet, err := alphabetOf(cells, size)
	if err != nil {
		return Record{Line: record.Line, Err: err}
	}
	for i, cell := range cells {
		var ok bool
		if record.Cells[i], ok = alphabet.digit(cell); !ok {
			return Record{Line: lineOf(i / size), Err: fmt.Errorf("%s in row %d, column %d is not a symbol of a %dx%[4]d grid; want %s to %s, or . for a blank",
				quote(cell), i/size+1, i%size+1, size, alphabet.symbols[0], alphabet.symbols[size-1])}
		}
	}
	if small := gluedSize(record.Cells, size); small != 0 && r.size == 0 {
		return Record{Line: record.Line, Err: fmt.Errorf(
			"these cells look like %dx%[1]d puzzles run together; want them apart, or a box shape (--box) for one %dx%[2]d grid", small, size)}
	}
	record.Symbols = alphabet.symbols
	return record
}

// puzzle makes a record of cells that should be a whole puzzle.
func (r *Reader) puzzle(line int, cells []string) Record {
	if len(cells) == markCells && (r.size == 9 || r.size == 0 && looksMarked(cells)) {
		return pencilmarks(line, cells)
	}
	if size := sizeOf(len(cells)); size != 0 {
		return r.decode(cells, size, func(int) int { return line })
	}
	return Record{Line: line, Err: r.wrongLength(len(cells))}
}

func (r *Reader) wrongLength(cells int) error {
	found := fmt.Sprintf("found %d cells", cells)
	if cells > maxCells {
		found = fmt.Sprintf("found over %d cells", maxCells)
	}
	if size := max(r.size, r.lineSize); size != 0 {
		return fmt.Errorf("%s; want %d for a %dx%[3]d puzzle", found, size*size, size)
	}
	return fmt.Errorf("%s; want 81 for a 9x9 puzzle, 729 for pencilmarks, or a whole grid from 4x4 to 64x64", found)
}

// word makes a record of a puzzle with one character to a cell.
func (r *Reader) word(line int, text string) Record {
	if isExponent(text) {
		return Record{Line: line, Err: fmt.Errorf("%s is a number that a spreadsheet has rounded; want every cell, so save the column as text", quote(text))}
	}
	record := r.puzzle(line, characters(text))
	// Such a puzzle has no room for "10", even if it has no letter yet.
	if n := record.Size; 9 < n && n < len(alphanumerics) && len(record.Symbols[n-1]) > 1 {
		record.Symbols = alphanumerics[slices.Index(alphanumerics, record.Symbols[0]):][:n]
	}
	return record
}

// looksMarked tells pencilmarks from a 27x27 grid, which has as many cells.
func looksMarked(cells []string) bool {
	large := 0
	for _, cell := range cells {
		if s := symbolOf(cell); s.value > 9 && s != letterX {
			large++
		}
	}
	return large < 9
}

// pencilmarks reads nine places for each cell, each blank or with its digit.
func pencilmarks(line int, places []string) Record {
	record := Record{Line: line, Size: 9, Marks: make([]uint64, 81), Symbols: numerals[1:10]}
	digits := alphabet{symbols: record.Symbols, first: 1}
	for i, place := range places {
		digit, ok := digits.digit(place)
		if want := i%9 + 1; !ok || digit != 0 && int(digit) != want {
			return Record{Line: line, Err: fmt.Errorf("pencilmark %d of 729 is %s; want %d or a dot", i+1, quote(place), want)}
		}
		record.Marks[i/9] |= 1 << digit >> 1
	}
	return record
}
