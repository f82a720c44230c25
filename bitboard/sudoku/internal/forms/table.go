package forms

import (
	"bytes"
	"slices"
	"strings"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// columns is the shape of a table's records.
type columns struct {
	delimiter byte
	names     []string // empty ones if there is no header
	stems     []string // the names without their numbers
	roles     []role
	puzzle    int // which column has the puzzles
	hasHeader bool
	hasTerms  bool // whether a column's name states any
}

func newColumns(delimiter byte, names []string, puzzle int) columns {
	c := columns{delimiter: delimiter, names: names, puzzle: puzzle}
	for _, name := range names {
		c.stems = append(c.stems, nameOf(name))
		c.roles = append(c.roles, roleOf(name))
		c.hasHeader = c.hasHeader || name != ""
	}
	c.hasTerms = slices.Max(c.roles) > solutionRole
	return c
}

func startOfTable(head []string) int {
	_, start := columnsOfHead(head)
	return start
}

// columnsOfHead reads the header that ends a head, or the record that does. A
// line above that record is its header if it has a name with a role. Without a
// header, any line above may be a record that lacks its puzzle.
func columnsOfHead(head []string) (c columns, start int) {
	if c, ok := columnsOfHeader(lastLine(head)); ok {
		return c, len(head) - 1
	}
	c, ok := columnsOfRecord(lastLine(head))
	if !ok {
		return newColumns(',', []string{""}, 0), -1
	}
	for at, line := range head[:len(head)-1] {
		names, _ := splitFields(line, c.delimiter)
		named := newColumns(c.delimiter, names, c.puzzle)
		if len(names) == len(c.names) && !isPaddedTitle(names) && slices.Max(named.roles) != noRole {
			c, start = named, at
		}
	}
	return c, start
}

// columnsOfHeader reads a line if it names a column of puzzles.
func columnsOfHeader(line string) (columns, bool) {
	for _, delimiter := range []byte(delimiters) {
		names, _ := splitFields(line, delimiter)
		best := slices.MaxFunc(names, func(a, b string) int { return rankOf(a) - rankOf(b) })
		if len(names) > 1 && rankOf(best) > 0 && (len(names) < minSize || !isPaddedTitle(names)) && isTitle(line) {
			return newColumns(delimiter, names, slices.Index(names, best)), true
		}
	}
	return columns{}, false
}

func isHeader(line string) bool {
	_, ok := columnsOfHeader(line)
	return ok
}

// columnsOfRecord reads a line if just one of several fields is a puzzle with blanks.
func columnsOfRecord(line string) (columns, bool) {
	for _, delimiter := range []byte(delimiters) {
		fields, _ := splitFields(withoutRemark(line), delimiter)
		if len(fields) < 2 {
			continue
		}
		grids, _ := parser{}.gridsAmong(0, fields, "")
		hasOnePuzzle := len(grids) > 0 && grids[0].rank <= marksRank && (len(grids) == 1 || grids[1].rank > puzzleRank)
		if hasOnePuzzle && !strings.ContainsAny(grids[0].word, separators) {
			return newColumns(delimiter, make([]string, len(fields)), slices.Index(fields, grids[0].word)), true
		}
	}
	return columns{}, false
}

// isPaddedTitle accepts a title that a spreadsheet has saved as a whole row.
func isPaddedTitle(fields []string) bool {
	return fields[0] != "" && !label().MatchString(fields[0]) && !slices.ContainsFunc(fields[1:], hasContent)
}

// hasContent is false for an empty field, and for one of a Markdown ruler.
func hasContent(field string) bool { return len(field) == 81 || strings.Trim(field, "-:") != "" }

// A tableDecoder reads the records of a table.
type tableDecoder struct {
	columns
	in       *input
	titles   titles
	lineSize int // of the last puzzle in its column, or 0 before the first
}

func decodeTable(in *input) {
	t := tableDecoder{in: in, titles: titles{in: in}}
	t.columns, _ = columnsOfHead(peekHead(in))
	for in.scan() {
		if t.takePlain(in.line) {
			continue
		}
		line, err := in.text(), checkLine(in.line)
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
	longest := longestName
	if t.hasHeader && len(before)+len(after) <= maxSize {
		longest = maxSize
	}
	if !statesNothing(before, longest) || !statesNothing(after, longest) {
		return false
	}
	t.in.putPlain(t.in.number, &cells)
	t.titles.afterGap = false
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
		t.lineSize, t.titles.afterGap = record.Size, false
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

// termsBeside returns what the fields of a record say of its puzzle, which has this size.
func (t *tableDecoder) termsBeside(fields []string, size int) Terms {
	terms, _ := termsOfWords(t.names[t.puzzle]) // its name may be "diagonal puzzle"
	for column := 0; column < len(fields); column++ {
		if column == t.puzzle {
			continue
		}
		span := t.spanAt(column, len(fields))
		if span == size || span == size*size {
			terms.add(t.termsOfSpan(column, strings.Join(fields[column:][:span], " ")))
			if t.roles[column] != noRole {
				column += span - 1
				continue
			}
		}
		terms.add(t.termsOfField(column, fields[column]))
	}
	// A map of connected regions needs no names, even with a column for each cell.
	if len(fields) > size*size {
		labels := labelsOf(fields)
		for start := range len(fields) - size*size + 1 {
			window := labels[start:][:size*size]
			if isMap(window) {
				terms.add(Terms{Regions: grid.NumberRegions(window)})
			}
		}
	}
	return terms
}

// spanAt counts the columns that start here and differ only in their numbers, such as
// "region1" to "region81".
func (t *tableDecoder) spanAt(start, fields int) int {
	if start > 0 && start-1 != t.puzzle && t.stems[start-1] == t.stems[start] {
		return 0
	}
	end := start + 1
	for end < fields && end != t.puzzle && t.stems[end] == t.stems[start] {
		end++
	}
	return end - start
}

// termsOfSpan reads a value that has a column for each cell or each row.
func (t *tableDecoder) termsOfSpan(column int, value string) Terms {
	if t.roles[column] != noRole {
		return termsOf(t.roles[column], t.names[column], value)
	}
	other := parser{}.parseField(0, value)
	if !isBalanced(other.labels) { // any figures of the cells
		return Terms{}
	}
	return other.asAside()
}

func (t *tableDecoder) termsOfField(column int, field string) Terms {
	r, name := t.roles[column], t.names[column]
	if isJSONObject(field) {
		return termsOfJSON(name, field)
	}
	var terms Terms
	if t.hasHeader {
		terms = termsOf(r, name, field)
	} else {
		terms, _ = termsOfLine(field)
	}
	if r == noRole && len(field) >= minSize*minSize-1 {
		other := parser{}.parseField(0, field)
		terms.add(other.besidePuzzle())
	}
	return terms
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
