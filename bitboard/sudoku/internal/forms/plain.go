package forms

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
)

// expectsPlain reports whether the lines so far let the next be a 9x9 puzzle.
func (r *Reader) expectsPlain() bool {
	return len(r.rows) == 0 && !r.lists.open() && (r.size == 0 || r.size == 9)
}

// takeBare fills r.plain if the next line is a 9x9 puzzle and nothing else. It
// needs no search for the line's end, since no cell looks like one.
func (r *Reader) takeBare() bool {
	l := &r.lines
	if len(l.unread) <= 81 || l.unread[81] != '\n' || l.afterCR || !r.decodeAt(l.unread) {
		return false
	}
	l.unread = l.unread[82:]
	l.number++
	r.notePlain()
	return true
}

// takePlain fills r.plain if the line starts with a 9x9 puzzle, or has one in
// the table's column, and the rest could not give that another meaning.
func (r *Reader) takePlain(line []byte) bool {
	if len(r.suspects) != 0 || len(line) > 81 && (bytes.IndexByte(line, '"') >= 0 || r.table.column > 0 && !isDigit(line[0]) && !isLetter(line[0])) {
		return false
	}
	whole := line
	for range r.table.column {
		_, line, _ = bytes.Cut(line, []byte{r.table.delimiter})
	}
	if len(line) < 81 || !r.decodeAt(line) {
		return false
	}
	// A full grid may be the solution of a puzzle further on.
	if len(line) > 81 && (strings.IndexByte(separators, line[81]) < 0 || !slices.Contains(r.plain.Cells, 0)) {
		return false
	}
	if !r.hasOnePuzzle(whole, line[81:]) {
		return false
	}
	r.table.proven = r.table.delimiter != 0
	r.notePlain()
	return true
}

// hasOnePuzzle reports whether a line plainly has no other 9x9 puzzle than the
// one that rest follows.
func (r *Reader) hasOnePuzzle(line, rest []byte) bool {
	spare := len(line) - 81
	if t := &r.table; spare <= maxSize || t.named && bytes.Count(line, []byte{t.delimiter}) == t.columns-1 {
		return true
	}
	var solution [81]uint8
	return len(rest) > 81 && spare-81 <= maxSize && decodePlain(&solution, (*[81]byte)(rest[1:])) && bytes.IndexByte(solution[:], 0) < 0
}

func (r *Reader) decodeAt(text []byte) bool {
	return decodePlain((*[81]uint8)(r.plain.Cells), (*[81]byte)(text))
}

func (r *Reader) notePlain() {
	r.plain.Line, r.found, r.lineSize, r.gap, r.table.quoted = r.lines.number, true, 9, false, false
}

const eachByte = 0x0101010101010101

// decodePlain converts digits and dots, and reports whether the text has
// nothing else. Constant offsets spare the checks of bounds.
func decodePlain(cells *[81]uint8, text *[81]byte) bool {
	wrong := decodeEight(cells[0:], text[0:]) | decodeEight(cells[8:], text[8:]) | decodeEight(cells[16:], text[16:])
	wrong |= decodeEight(cells[24:], text[24:]) | decodeEight(cells[32:], text[32:]) | decodeEight(cells[40:], text[40:])
	wrong |= decodeEight(cells[48:], text[48:]) | decodeEight(cells[56:], text[56:]) | decodeEight(cells[64:], text[64:])
	wrong |= decodeEight(cells[72:], text[72:]) | decodeEight(cells[73:], text[73:])
	return wrong&(0x80*eachByte) == 0
}

// decodeEight converts eight cells at once. Its result has the top bit of a
// byte set if any is neither a digit nor a dot.
func decodeEight(cells, text []byte) uint64 {
	word := binary.LittleEndian.Uint64(text) ^ '0'*eachByte
	dots := word >> 4 & eachByte // or other bytes that are no digits
	word ^= dots * ('.' ^ '0')
	binary.LittleEndian.PutUint64(cells, word)
	// A digit must be below 10, and a dot below 1.
	return word | (word + (0x80-10)*eachByte + 9*dots)
}
