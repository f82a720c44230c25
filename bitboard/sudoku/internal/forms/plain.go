package forms

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
)

// takePlain fills r.plain if the line starts with a 9x9 puzzle and neither
// the rest of it nor the lines before it could give that another meaning.
func (r *Reader) takePlain(line []byte) bool {
	if len(line) < 81 || len(r.rows) > 0 || r.lists.open() || r.size != 0 && r.size != 9 {
		return false
	}
	cells := (*[81]uint8)(r.plain.Cells)
	if !decodePlain(cells, (*[81]byte)(line)) {
		return false
	}
	if rest := line[81:]; len(rest) > 0 {
		// A full grid may be the solution of a puzzle further on.
		if r.table.column > 0 || strings.IndexByte(separators, rest[0]) < 0 ||
			bytes.IndexByte(rest, '"') >= 0 || !slices.Contains(cells[:], 0) {
			return false
		}
	}
	r.plain.Line, r.found, r.lineSize, r.gap = r.lines.number, true, 9, false
	r.table.quoted = false
	return true
}

// decodePlain converts digits and dots, eight at a time, and reports whether
// the text has nothing else.
func decodePlain(cells *[81]uint8, text *[81]byte) bool {
	const each = 0x0101010101010101
	var wrong uint64
	convert := func(at int) {
		word := binary.LittleEndian.Uint64(text[at:]) ^ '0'*each
		dots := word >> 4 & each // or other bytes that are no digits
		dots = dots<<8 - dots
		word ^= dots & (('.' ^ '0') * each)
		wrong |= word&dots | (word|(word+(0x80-10)*each))&(0x80*each)
		binary.LittleEndian.PutUint64(cells[at:], word)
	}
	for at := 0; at <= 72; at += 8 {
		convert(at)
	}
	convert(73)
	return wrong == 0
}
