package forms

import (
	"bytes"
	"slices"
	"strings"
)

func startOfTable(head []string) int {
	_, start := columnsOfHead(head)
	return start
}

// A tableDecoder reads the records of a table.
type tableDecoder struct {
	columns
	in       *input
	titles   titles
	lineSize int // of the last puzzle in its column, or 0 before the first

	// harmless has recent fields without a hint, by their length. Most recur, as "easy" does.
	harmless [maxSize + 1][]byte
}

func decodeTable(in *input) {
	t := tableDecoder{in: in, titles: titles{in: in}}
	t.columns, _ = columnsOfHead(peekHead(in))
	for in.scan() {
		if t.takePlain(in.line) {
			continue
		}
		line := in.text()
		err := checkLine(in.line)
		switch {
		case err != nil:
			in.put(failure(in.number, "%w", err))
		case isGap(strings.TrimSpace(line)):
			t.titles.afterGap = true
			in.noteComment(line)
		default:
			t.take(line)
		}
	}
}

// takePlain takes a record without quotes whose puzzle is plain, if no other field can have terms.
func (t *tableDecoder) takePlain(line []byte) bool {
	if t.lineSize == 0 || t.hasTerms || t.in.plain.Err != nil || len(line) < 81 || len(line) > maxLine || mayStartComment(line[0]) {
		return false
	}
	start := 0
	for range t.puzzle {
		end := bytes.IndexByte(line[start:], t.delimiter)
		if end < 0 {
			return false
		}
		start += end + 1
	}
	var cells [81]uint8
	if len(line) < start+81 || !decodePlain(&cells, (*[81]byte)(line[start:])) {
		return false
	}
	before, after := line[:start], line[start+81:]
	endsField := len(after) == 0 || after[0] == t.delimiter && bytes.IndexByte(line, '"') < 0
	if !endsField || bytes.Count(line, []byte{t.delimiter}) != len(t.names)-1 {
		return false
	}
	if (len(after) == 82 || len(after) > 82 && after[82] == t.delimiter) && t.roles[t.puzzle+1] == solutionRole {
		after = after[82:]
	}
	isBrief := t.hasHeader && len(before)+len(after) <= maxSize
	isHarmless := isBrief && t.hintsNothing(before) && t.hintsNothing(after)
	if !isHarmless && !(statesNothing(before) && statesNothing(after)) {
		return false
	}
	t.in.putPlain(t.in.number, &cells)
	t.titles.afterGap = false
	return true
}

// hintsNothing is a quick test for fields that are too short for a map, and whose
// columns have no roles. It reports whether [termsOfUnknown] surely finds nothing.
func (t *tableDecoder) hintsNothing(fields []byte) bool {
	for at := 0; at < len(fields); at++ {
		if fields[at] < 'A' || fields[at] == t.delimiter {
			continue
		}
		start := at
		for at < len(fields) && fields[at] != t.delimiter {
			at++
		}
		text, recent := fields[start:at], &t.harmless[at-start]
		if bytes.Equal(text, *recent) {
			continue
		}
		if mayHint(text) {
			return false
		}
		*recent = append((*recent)[:0], text...)
	}
	return true
}

func mayStartComment(c byte) bool { return c <= ' ' || c == '#' || c == '%' || c == '/' }

func (t *tableDecoder) take(line string) {
	number := t.in.number
	line, fields := t.completeRecord(line)
	text := withoutRemark(line)
	commented := termsOfComment(line[len(text):])
	if commented.hint.source != "" { // any other # may be a field's own
		fields, _ = splitFields(text, t.delimiter)
	}
	if !slices.ContainsFunc(fields, hasContent) || t.hasHeader && slices.Equal(fields, t.names) {
		return
	}
	for len(fields) > len(t.names) && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	record := failure(number, "the record has no puzzle; want one in column %d", t.puzzle+1)
	if t.puzzle < len(fields) && fields[t.puzzle] != "" {
		record = t.in.parseField(number, fields[t.puzzle])
	}
	if record.Err == nil && len(fields) <= len(t.names) {
		record.add(commented)
		record.add(t.termsBeside(fields, record.Size))
		t.in.put(record)
		t.lineSize = record.Size
		t.titles.afterGap = false
		return
	}
	if header, ok := columnsOfHeader(line); ok {
		t.columns, t.lineSize = header, 0
		return
	}
	// A header may mislead, as when "puzzle" is the column of their numbers.
	other, ok := columnsOfRecord(line)
	if ok && t.lineSize == 0 && len(other.names) == len(t.names) && other.delimiter == t.delimiter && other.puzzle != t.puzzle {
		t.puzzle = other.puzzle
		t.take(line)
		return
	}
	t.takeMisfit(line, fields, record)
}

// takeMisfit takes a line that has no puzzle in its column, or too many fields.
// The record is what that column gave.
func (t *tableDecoder) takeMisfit(line string, fields []string, record Record) {
	fits := len(fields) == len(t.names)
	elsewhere, _, found := t.in.parseLine(record.Line, line)
	if !found && (!fits || statesTerms(fields[0]) || isPaddedTitle(fields)) && t.in.noteSetting(record.Line, line, false) {
		return
	}
	isCut := t.puzzle > 0 && len(fields) == t.puzzle+1 && fields[t.puzzle] != "" && isAllCells(fields[t.puzzle])
	isHeading := t.lineSize == 0 && (!t.hasHeader && fits && fields[t.puzzle] != "" || isPaddedTitle(fields))
	switch {
	case !found && (!fits || isHeading) && !isCut && mayPrecedePuzzles(strings.TrimSpace(line)):
		t.titles.take(line, t.lineSize)
	case fits || !found && record.Err != nil || len(fields) > 1 && elsewhere.isFull():
		t.in.put(record)
	// Fields that have shifted would lose their names.
	case !found || len(fields) > 1 && elsewhere.Err == nil && t.hasTerms:
		t.in.put(failure(record.Line, "the record has %d fields; want %d, as in the header", len(fields), len(t.names)))
	default:
		t.in.put(elsewhere)
	}
}

// completeRecord adds the next lines while a quoted field goes on in them. A
// line that is a record by itself shows that the quote was a stray one.
func (t *tableDecoder) completeRecord(line string) (whole string, fields []string) {
	fields, open := splitFields(line, t.delimiter)
	for lines := 1; open && lines < maxWaiting && len(line) < maxLine && t.in.scan(); lines++ {
		next := toASCII(string(t.in.line))
		own, _ := splitFields(next, t.delimiter)
		if len(own) == len(t.names) && looksWhole(own[t.puzzle]) || checkLine(t.in.line) != nil {
			t.in.putBack(string(t.in.line))
			break
		}
		line += "\n" + next
		fields, open = splitFields(line, t.delimiter)
	}
	return line, fields
}
