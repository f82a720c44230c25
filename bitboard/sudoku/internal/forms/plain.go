package forms

import (
	"bytes"
	"encoding/binary"
)

// A plain puzzle is 81 digits and dots. Large files have little else, so the
// functions here read it in place and without allocating. They give the same
// records as the general code, and leave every unclear line to that.

func (p parser) parsePlain(line int, text string) (record Record, ok bool) {
	if len(text) != 81 || p.size != 0 && p.size != 9 {
		return Record{}, false
	}
	record = Record{Line: line, Size: 9, Cells: make([]uint8, 81), Symbols: numerals[1:10], labels: []byte(text)}
	return record, decodePlain((*[81]uint8)(record.Cells), (*[81]byte)(record.labels))
}

// takeRun takes the coming lines, after a plain puzzle was put, if they are a run.
// The last is held back, as any puzzle is.
func (in *input) takeRun() {
	if len(in.unread) > 0 {
		return
	}
	grids, plain := in.source.takeRun(), in.plain
	if len(grids) == 0 {
		return
	}
	plain.Following = grids[:len(grids)-1]
	in.release()
	plain.Following = nil
	in.number += len(grids)
	in.puzzles += len(grids) - 1
	in.putPlain(in.number, &grids[len(grids)-1])
}

// decodePlainLine decodes a line that starts with a plain puzzle, if the rest
// can only be a name, a rating or a solution.
func decodePlainLine(cells *[81]uint8, line []byte) bool {
	if len(line) < 81 || len(line) > maxLine || !decodePlain(cells, (*[81]byte)(line)) {
		return false
	}
	rest := line[81:]
	return len(rest) == 0 || isSeparator[rest[0]] && bytes.IndexByte(cells[:], 0) >= 0 && statesNothing(rest)
}

var isSeparator = func() (table [256]bool) {
	for _, c := range []byte(separators) {
		table[c] = true
	}
	return table
}()

// statesNothing reports whether text beside a plain puzzle surely has no terms.
func statesNothing(text []byte) bool {
	inWords := 0 // 81 bytes may be a map with spaces in it
	for len(text) > 0 {
		if text[0] == '{' {
			return false
		}
		if isSeparator[text[0]] {
			text = text[1:]
			continue
		}
		if isPlainSolution(text) {
			text = text[81:]
			continue
		}
		end := 1
		for end < len(text) && !isSeparator[text[end]] {
			end++
		}
		word, rest := text[:end], bytes.TrimPrefix(text[end:], []byte(" "))
		isKey := len(rest) > 0 && (rest[0] == '=' || rest[0] == ':')
		isRating := string(word) == "ED" || !isLetter(word[0])
		inWords += end
		if end > 81/2 || inWords >= 81 || !isRating && (isKey || mayNameRule(word)) {
			return false
		}
		text = rest
	}
	return true
}

// isPlainSolution reports whether text starts with a valid 9x9 grid.
func isPlainSolution(text []byte) bool {
	if len(text) < 81 {
		return false
	}
	// Each row of a box adds its three digits to a word with a field for each of
	// their columns. The fields are then folded for the rows and the boxes.
	const all, field = 0x3fe, 16
	cells := (*[81]byte)(text)
	fold := func(word uint64) uint16 { return uint16(word | word>>field | word>>(2*field)) }
	triple := func(at int) uint64 {
		return uint64(digitBit[cells[at]]) | uint64(digitBit[cells[at+1]])<<field | uint64(digitBit[cells[at+2]])<<(2*field)
	}
	var columns [3]uint64
	seen := uint16(all)
	for band := 0; band < 81; band += 27 {
		var rows [3]uint64
		for stack := range 3 {
			a, b, c := triple(band+3*stack), triple(band+3*stack+9), triple(band+3*stack+18)
			rows[0], rows[1], rows[2] = rows[0]|a, rows[1]|b, rows[2]|c
			columns[stack] |= a | b | c
			seen &= fold(a | b | c)
		}
		seen &= fold(rows[0]) & fold(rows[1]) & fold(rows[2])
	}
	return seen == all && columns[0]&columns[1]&columns[2] == all|all<<field|all<<(2*field)
}

var digitBit = [256]uint16{'1': 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 5, 1 << 6, 1 << 7, 1 << 8, 1 << 9}

const eachByte = 0x0101010101010101

// decodePlain converts digits and dots. It reports whether the text has nothing
// else, and is surely no region map. Constant offsets spare the checks of bounds.
func decodePlain(cells *[81]uint8, text *[81]byte) bool {
	wrong := decodeEight(cells[0:], text[0:]) | decodeEight(cells[8:], text[8:]) | decodeEight(cells[16:], text[16:])
	wrong |= decodeEight(cells[24:], text[24:]) | decodeEight(cells[32:], text[32:]) | decodeEight(cells[40:], text[40:])
	wrong |= decodeEight(cells[48:], text[48:]) | decodeEight(cells[56:], text[56:]) | decodeEight(cells[64:], text[64:])
	wrong |= decodeEight(cells[72:], text[72:])
	last := uint(text[80]) - '0' // a whole word, so that the choice needs no branch
	if text[80] == '.' {
		last = 0
	}
	cells[80] = uint8(last)
	return wrong&(0xf0*eachByte) == 0 && last <= 9 && !mayBeMap(text)
}

// mayBeMap looks at two opposite corners, which no connected region of nine
// cells can join. In a map, one of them is thus not 0, and has its label next
// to it. In a puzzle, that would be a clash. A branch on the blanks would often
// be mispredicted, so the digits are compared as bits.
func mayBeMap(t *[81]byte) bool {
	return digitBit[t[0]]&(digitBit[t[1]]|digitBit[t[9]])|digitBit[t[80]]&(digitBit[t[79]]|digitBit[t[71]]) != 0
}

// decodeEight converts eight cells at once. Its result has one of the top four
// bits of a byte set if any cell is neither a digit nor a dot.
//
// ASCII has the dot, the slash and the digits in a row. Counted from the dot,
// every other byte loses 2, so a zero becomes 0 and a slash becomes negative.
func decodeEight(cells, text []byte) uint64 {
	word := binary.LittleEndian.Uint64(text) - '.'*eachByte
	twos := (word + 15*eachByte) >> 3 & (2 * eachByte)
	binary.LittleEndian.PutUint64(cells, word-twos)
	word -= twos
	return word | (word + 6*eachByte) // 10 and above reach bit 4
}
