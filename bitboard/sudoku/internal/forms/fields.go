package forms

import (
	"fmt"
	"slices"
	"strings"
)

// A table is what a header, or the records so far, say about a file's columns.
type table struct {
	delimiter       byte // 0 if there is no table
	columns, column int  // how many there are, and which has the puzzles
	named           bool // whether a header says so
	proven          bool // whether a puzzle has been found there
	quoted          bool // whether a field goes on in the next line
	owed            bool // whether that record has yet to show its puzzle
}

// nameRank says how surely a column or key of this name has puzzles, from 0.
func nameRank(name string) int {
	name = strings.TrimSuffix(strings.ToLower(name), "s")
	return 1 + slices.Index([]string{"board", "grid", "sudoku", "problem", "question", "quizze", "quiz", "puzzle"}, name)
}

func namesSolution(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "solution") || strings.Contains(name, "solved") || strings.Contains(name, "answer")
}

// readHeader reports whether a line names a column of puzzles, and notes which.
func (t *table) readHeader(line string) bool {
	for _, delimiter := range []byte(delimiters) {
		names, _ := splitFields(line, delimiter)
		best := slices.MaxFunc(names, func(a, b string) int { return nameRank(a) - nameRank(b) })
		if len(names) > 1 && nameRank(best) > 0 {
			*t = table{delimiter: delimiter, columns: len(names), column: slices.Index(names, best), named: true}
			return true
		}
	}
	return false
}

// learn notes the column that a puzzle was found in.
func (t *table) learn(line, puzzle string) {
	for _, delimiter := range []byte(delimiters) {
		fields, _ := splitFields(line, delimiter)
		if column := slices.Index(fields, puzzle); column >= 0 && len(fields) > 1 {
			t.delimiter, t.columns, t.column, t.proven = delimiter, len(fields), column, true
			return
		}
	}
}

func (t *table) errNoPuzzle() error {
	return fmt.Errorf("the record has no puzzle; want one in column %d", t.column+1)
}

// takeFields takes a line if it is a record of the table, or has a word that
// is a puzzle.
func (r *Reader) takeFields(line string) bool {
	t := &r.table
	var fields []string
	continued := t.quoted
	if t.delimiter != 0 {
		fields, t.quoted = splitFields(line, t.delimiter)
		if !slices.ContainsFunc(fields, hasContent) {
			return true
		}
		if continued = continued && len(fields) != t.columns; continued {
			t.quoted = !t.quoted
		}
	}
	if !continued && !t.quoted && (!t.named || len(fields) != t.columns) && r.rejectCrowded(line) {
		return true
	}
	var own Record // what the puzzles' column has
	if !continued && len(fields) > max(t.column, 1) {
		own = r.field(fields[t.column])
		if own.Err != nil && !slices.Contains(fields[1:], "") && isTitle(line) && t.readHeader(line) {
			return true
		}
		if own.Err == nil || t.proven && len(fields) == t.columns {
			t.proven, t.owed = true, false
			r.emitLine(own)
			return true
		}
	}
	record, word := r.bestWord(line)
	switch {
	case word != "" && (own.Err == nil || !record.isFull()):
		if record.Err == nil && !t.proven {
			t.learn(line, word)
			r.rejectSuspects()
		}
		r.emitLine(record)
	case t.quoted:
		t.owed = t.owed || !continued
		return true
	case continued && t.owed:
		r.reject(t.errNoPuzzle())
	case continued:
	case own.Err != nil && (len(fields) == t.columns || word != ""):
		r.emitLine(own)
	default:
		return false
	}
	t.owed = false
	return true
}

// hasContent is false for an empty field, and for a part of a Markdown ruler.
func hasContent(field string) bool { return len(field) == 81 || strings.Trim(field, "-:") != "" }

// field makes a record of text that should be a puzzle and nothing else.
func (r *Reader) field(text string) Record {
	line := r.lines.number
	if len(text) == 81 && (r.size == 0 || r.size == 9) {
		if cells := new([81]uint8); decodePlain(cells, (*[81]byte)([]byte(text))) {
			return Record{Line: line, Size: 9, Cells: cells[:], Symbols: numerals[1:10]}
		}
	}
	if cells, spaced := splitCells(strings.Trim(text, "[]")); spaced && len(cells) >= minSize {
		return r.puzzle(line, cells)
	} else if !isExponent(text) && len(cells) >= minSize*minSize {
		text = strings.Join(cells, "")
	}
	record := r.word(line, text)
	if record.Err != nil && !looksWhole(text) && !isExponent(text) {
		record.Err = fmt.Errorf("%s is not a puzzle; want all its cells, such as 81 digits and dots", quote(text))
	}
	return record
}

func (r Record) isFull() bool { return r.Cells != nil && !slices.Contains(r.Cells, 0) }

// bestWord finds the puzzle among a line's words, which may also be a name, a
// rating or a solution. It returns no word if the line may be a row instead.
func (r *Reader) bestWord(line string) (best Record, bestWord string) {
	line = withoutRemark(line)
	parts := words(line, separators+quotes)
	if isRuler(line) || areRows(parts) {
		return Record{}, ""
	}
	for _, word := range parts {
		if sizeOf(len(word)) == 0 || len(word) <= maxSize && (len(parts) == 1 || !looksWhole(word)) {
			continue
		}
		record := r.word(r.lines.number, word)
		if record.Err == nil && (len(word) > len(bestWord) || len(word) == len(bestWord) && best.isFull() && !record.isFull()) {
			best, bestWord = record, word
		}
	}
	// A solution or a short number must not stand in for a damaged puzzle.
	for _, word := range parts {
		damaged := looksWhole(word) && (len(word) > maxSize || len(parts) > 1 && len(r.rows) == 0 && strings.Trim(word, "-*") != "")
		switch {
		case word == bestWord || strings.Trim(word, "-*_") == "":
		case bestWord == "" && (damaged && (len(word) > maxSize || r.lineSize != 0) || isExponent(word)),
			damaged && len(word) > 2*len(bestWord) && bestWord != "",
			best.isFull() && (isExponent(word) || damaged && 2*len(word) > len(bestWord) && sizeOf(len(word)) == 0),
			best.isFull() && damaged && r.word(0, word).Err != nil && len(word) == len(bestWord):
			return r.word(r.lines.number, word), word
		}
	}
	return best, bestWord
}
