package forms

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

const (
	minSize  = grid.MinSize
	maxSize  = grid.MaxSize
	maxCells = maxSize * maxSize
	blanks   = ".*_-?"
)

// Each alphabet is a slice of one of these.
var (
	alphanumerics = strings.Split("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", "")
	numerals      = func() (all [maxSize + 1]string) {
		for i := range all {
			all[i] = strconv.Itoa(i)
		}
		return all
	}()
)

func isSize(n int) bool { return minSize <= n && n <= maxSize }

// hasBoxes reports whether a grid with n cells in a row can do without regions.
func hasBoxes(n int) bool {
	_, err := grid.DefaultBox(n)
	return err == nil
}

// sizeOf returns the size of a puzzle with this many cells, or 0 if none has.
func sizeOf(cells int) int {
	n := int(math.Sqrt(float64(cells)))
	if n*n == cells && isSize(n) {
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
	case cell == "." || len(cell) <= 2 && strings.Trim(cell, blanks) == "":
		return symbol{kind: blank}
	}
	switch cell {
	case "-1", "null", "None", "nil", "NaN", "nan", "NA", "<>":
		return symbol{kind: blank}
	}
	if len(cell) == 2 && isDigit(cell[0]) && isDigit(cell[1]) {
		return symbol{number, int(cell[0]-'0')*10 + int(cell[1]-'0')}
	}
	if len(cell) > 32 || !strings.ContainsAny(cell[:min(len(cell), 3)], ".eE") || !float().MatchString(cell) {
		return symbol{}
	}
	value, _ := strconv.ParseFloat(cell, 64)
	switch {
	case value == -1:
		return symbol{kind: blank}
	case value >= 0 && value == math.Trunc(value):
		return symbol{number, int(value)}
	}
	return symbol{}
}

// float matches how data frames and NumPy write whole numbers: "5.", "5.0", "1.200e+01".
var float = lazyRegexp(`^-?\d\d?(\.0{0,6}|(\.\d0*)?[eE]\+0[01])$`)

func isUnknown(cell string) bool { return symbolOf(cell).kind == unknown }

func isBlank(cell string) bool {
	s := symbolOf(cell)
	return s.kind == blank || s == symbol{number, 0}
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
	var dots, zeros, digits, numbers, letters, xs, top int
	for _, cell := range cells {
		s := symbolOf(cell)
		switch {
		case s.kind == blank:
			dots++
		case s == letterX:
			xs++
			continue
		case s.kind == letter:
			letters++
		case s.value > 9:
			numbers++
		case s.value > 0:
			digits++
		case s.kind == number:
			zeros++
		}
		top = max(top, s.value)
	}
	first := 1
	switch {
	case zeros > 0 && (dots > 0 || xs > size || zeros <= size && top == size-1):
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

// countRepeats counts the cells whose symbol stands earlier in their row.
func countRepeats(cells []string, width int) (repeats int) {
	for row := range slices.Chunk(cells, width) {
		var seen [100]bool
		for _, cell := range row {
			s := symbolOf(cell)
			if s.value > 0 && s != letterX {
				if seen[s.value] {
					repeats++
				}
				seen[s.value] = true
			}
		}
	}
	return repeats
}

// countAbove counts the cells whose symbol is too high for a grid of this size.
func countAbove(cells []string, size int) int {
	return count(cells, func(cell string) bool {
		s := symbolOf(cell)
		return s.value > size && s != letterX
	})
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}
