package forms

import (
	"math"
	"slices"
	"strings"
)

// There are three ways to write which digits the cells of a 9x9 puzzle may
// still hold: pencilmarks, candidate grids and HoDoKu's library format.

// arePencilmarks tells pencilmarks from a 27x27 grid, which has as many cells.
func arePencilmarks(cells []string) bool { return countAbove(cells, 9) < 9 }

func pencilmarkRecord(line int, marks Terms) Record {
	return Record{Line: line, Size: 9, Symbols: numerals[1:10], Terms: marks}
}

// parsePencilmarks reads size places for each cell, each blank or with its digit.
func parsePencilmarks(places []string, size int) Terms {
	candidates := make([]uint64, size*size)
	for i, place := range places {
		digit := i%size + 1
		s := symbolOf(place)
		switch {
		case s == symbol{number, digit} || digit > 9 && !isBlank(place):
			candidates[i/size] |= 1 << (digit - 1)
		case !isBlank(place) && s != letterX:
			return refusal("pencilmark %d of %d is %s; want %d or a dot", i+1, len(places), quote(place), digit)
		}
	}
	return Terms{Candidates: candidates}
}

// marksOf reads what a key calls pencilmarks: places, or each cell's digits.
// A cell that lists none may hold any. A short value is a count or the like.
func marksOf(value string) Terms {
	if len(value) < minSize*minSize {
		return Terms{}
	}
	cells := words(value, spacers)
	root := int(math.Round(math.Cbrt(float64(len(value)))))
	if len(cells) == 1 && isSize(root) && root*root*root == len(value) {
		return parsePencilmarks(strings.Split(value, ""), root)
	}
	size := sizeOf(len(cells))
	candidates := make([]uint64, len(cells))
	for i, cell := range cells {
		candidates[i] = candidatesOf(cell)
		if isBlank(cell) {
			candidates[i] = 1<<size - 1
		}
	}
	if size == 0 || size > 9 || slices.Contains(candidates, 0) {
		return refusal("the pencilmarks %s cannot be read; want a place for each digit of each cell, or each cell's rising digits", quote(value))
	}
	return Terms{Candidates: candidates}
}

// candidatesOf returns the digits in a cell of a candidate grid, or 0 unless
// they rise. Forums point at cells with signs and letters, as in "*27" or "27a".
func candidatesOf(cell string) (digits uint64) {
	for _, c := range []byte(strings.TrimFunc(cell, isPointer)) {
		if c < '1' || c > '9' || digits>>(c-'1') != 0 {
			return 0
		}
		digits |= 1 << (c - '1')
	}
	return digits
}

func isPointer(c rune) bool {
	return c <= 'z' && isLetter(byte(c)) || strings.ContainsRune("*#^@%+", c)
}

// areCandidates reports whether most cells list digits, and some list several.
// A blank shows that such a cell is rather two that have lost their space.
func areCandidates(cells []string) bool {
	several := func(cell string) bool { digits := candidatesOf(cell); return digits&(digits-1) != 0 }
	unfit := func(cell string) bool { return isBlank(cell) || cell[0] == '0' || looksWhole(cell) }
	return !slices.ContainsFunc(cells, unfit) && slices.ContainsFunc(cells, several) &&
		2*count(cells, func(cell string) bool { return candidatesOf(cell) != 0 }) > len(cells)
}

// isCandidateRow accepts the words of nine cells, perhaps after a label. It does
// not mistake "12,,3," and so on, from a larger grid whose blanks are empty.
func isCandidateRow(line string, words []string) bool {
	if len(words) != 9 && len(words) != 10 || !areCandidates(words) {
		return false
	}
	cells, spaced := splitCells(line)
	return !spaced || len(cells) <= 10
}

func parseCandidates(cells []string, lineOf func(row int) int) Record {
	record := pencilmarkRecord(lineOf(0), Terms{Candidates: make([]uint64, 81)})
	for i, cell := range cells {
		record.Candidates[i] = candidatesOf(cell)
		if record.Candidates[i] == 0 {
			return failure(lineOf(i/9), "%s in row %d, column %d is not a list of candidates; want rising digits, such as 278", quote(cell), i/9+1, i%9+1)
		}
	}
	return record
}

// HoDoKu's format is :technique:digits:cells:deleted candidates:, and then the
// step that the technique finds, which is not applied here.
var hodoku = lazyRegexp(`(?:^|[\s,;|"\x27]):[\w-]*:[^:]*:([^:]{16,})(?::([^:]*))?`)

// parseHoDoKu reads text if it has a puzzle in HoDoKu's library format.
func (p parser) parseHoDoKu(line int, text string) (record Record, ok bool) {
	if strings.Count(text, ":") < 3 {
		return Record{}, false
	}
	match := hodoku().FindStringSubmatch(text)
	if match == nil || !looksWhole(strings.ReplaceAll(match[1], "+", "")) {
		return Record{}, false
	}
	record = p.parseWord(line, strings.TrimSpace(match[1]))
	for deleted := range strings.FieldsSeq(match[2]) {
		switch {
		case record.Err != nil:
		case len(record.Cells) != 81 || len(deleted) != 3 || strings.Trim(deleted, "123456789") != "":
			record = failure(line, "%s is not a deleted candidate; want its digit, row and column in a 9x9 grid, such as 711", quote(deleted))
		default:
			if record.Candidates == nil {
				record.Candidates = slices.Repeat([]uint64{1<<9 - 1}, 81)
			}
			digit, row, column := deleted[0]-'1', deleted[1]-'1', deleted[2]-'1'
			record.Candidates[9*row+column] &^= 1 << digit
		}
	}
	return record, true
}
