package forms

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// A titleRun is a run of titles that have the same number of characters.
type titleRun struct{ line, width, lines int }

// A suspect is a title before the first record. If a table with no header
// follows, it may prove to be a record whose puzzle is missing.
type suspect struct {
	line int
	text string
}

const maxSuspects = 1 << 10

// rejectSuspects makes an error of each suspect that has the table's columns,
// and nothing in that of the puzzles. A spreadsheet pads a true title to the
// same width, but that has only words, in its first column.
func (r *Reader) rejectSuspects() {
	t := &r.table
	if r.found || t.named || !t.proven {
		return
	}
	for _, s := range r.suspects {
		fields, _ := splitFields(s.text, t.delimiter)
		if len(fields) == t.columns && fields[t.column] == "" && (isLabel(fields[0]) || slices.ContainsFunc(fields[1:], hasContent)) {
			r.emit(Record{Line: s.line, Err: t.errNoPuzzle()})
		}
	}
}

// takeTitle skips a line of words. Among puzzles that stand one to a line it
// is more likely a damaged record, unless it looks like the titles before it.
func (r *Reader) takeTitle(line string, w row) {
	r.makeGrids(true)
	if r.titles.formsGrid(w) {
		r.emit(Record{Line: r.titles.line, Err: fmt.Errorf(
			"these %d lines look like a grid, but %s is no row; want digits, and . or 0 for a blank", len(w.cells), quote(line))})
		return
	}
	word := firstWord(line)
	familiar := r.title != "" && (r.gap || word == r.title)
	header := r.table.readHeader(line)
	switch {
	case isLost(line):
		r.reject(lostPuzzle(line))
	case r.lineSize == 0 || header || familiar || strings.HasSuffix(strings.TrimSpace(line), ":"):
		r.title, r.gap = word, true
		if !r.found && len(r.suspects) < maxSuspects && strings.ContainsAny(line, delimiters) {
			r.suspects = append(r.suspects, suspect{w.line, line})
		}
	default:
		r.reject(fmt.Errorf("%s is not a puzzle; want %d cells, or # before a comment", quote(line), r.lineSize*r.lineSize))
	}
}

// formsGrid adds a title, and reports whether the run has become a square.
func (t *titleRun) formsGrid(w row) bool {
	const smallest = 9 // four words of four letters may well be words
	if len(w.cells) != t.width || w.line != t.line+t.lines || t.lines == t.width {
		*t = titleRun{line: w.line, width: len(w.cells)}
	}
	if w.spaced {
		return false
	}
	t.lines++
	return t.lines == t.width && t.width >= smallest && isSize(t.width)
}

// isLost reports whether text is what programs write for a missing value.
func isLost(text string) bool {
	text = strings.TrimSpace(text)
	return text == `""` || startsWithSheetError(text) ||
		slices.Contains([]string{"n/a", "null", "none", "nil", "undefined", "missing", `\n`}, strings.ToLower(strings.Trim(text, quotes)))
}

func lostPuzzle(text string) error {
	return fmt.Errorf("%s stands in place of a puzzle; want all its cells, such as 81 digits and dots", quote(text))
}

// isFragment reports whether a word is a part of a puzzle, such as "2....1..".
func isFragment(word string) bool {
	return countCells(word) == len(word) && strings.Count(word, ".") >= minSize && strings.ContainsAny(strings.Trim(word, "."), ".")
}

// isTitle reports whether a line that is no row has words, a date, or a few
// numbers such as a size, rather than cells gone wrong.
func isTitle(line string) bool {
	parts := words(line, separators+quotes)
	if slices.ContainsFunc(parts, func(word string) bool { return looksWhole(word) || isExponent(word) || isFragment(word) }) {
		return false
	}
	if len(parts) < minSize && !strings.Contains(line, "|") && !slices.ContainsFunc(parts, func(word string) bool { return !isLabel(word) }) {
		return true
	}
	letters, cells := 0, 0
	for _, word := range parts {
		if isUnknown(word) && strings.ContainsFunc(word, isWordLetter) {
			letters += len(word) - countCells(word)
		} else {
			cells++
		}
	}
	return letters >= 2 && 2*letters > cells
}

func isWordLetter(c rune) bool { return unicode.IsLetter(c) && c|0x20 != 'x' }

// isLabel accepts the likes of "12", "3.", "9x9" and "2024-11-05".
func isLabel(word string) bool {
	if _, err := time.Parse(time.DateOnly, word); err == nil {
		return true
	}
	rows, columns, _ := strings.Cut(strings.TrimSuffix(word, "."), "x")
	_, err := strconv.ParseUint(rows+columns, 10, 16)
	return err == nil && len(rows) < minSize
}

// firstWord returns a line's first letters, or "0" if it starts otherwise.
func firstWord(line string) string {
	line = strings.TrimSpace(line)
	if end := strings.IndexFunc(line+" ", func(c rune) bool { return !unicode.IsLetter(c) }); end > 0 {
		return line[:end]
	}
	return "0"
}
