package forms

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxCells   = maxSize * maxSize
	delimiters = "\t,;|"               // between the fields of a table
	separators = delimiters + " :#=()" // between a puzzle and other text
	quotes     = `"'`
)

// words splits text, but stops once there are too many words for any puzzle.
func words(text, separators string) []string {
	var found []string
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(separators, c) }) {
		if found = append(found, word); len(found) > maxCells {
			break
		}
	}
	return found
}

func characters(text string) []string {
	return strings.SplitN(text, "", maxCells+1)
}

// splitCells returns the cells of a line, and whether they stood apart.
func splitCells(line string) (cells []string, spaced bool) {
	for _, delimiter := range []byte(delimiters) {
		if cells := delimitedCells(line, delimiter); cells != nil {
			return cells, true
		}
	}
	parts := words(line, delimiters+quotes+" !:")
	if len(parts) == 0 || !areGroups(parts) {
		return parts, true
	}
	return characters(strings.Join(parts, "")), false
}

// areGroups reports whether each word is several cells, as in "53. .7. ...".
func areGroups(words []string) bool {
	if len(words) >= minSize && !slices.ContainsFunc(words, isUnknown) {
		return false
	}
	return !slices.ContainsFunc(words, func(word string) bool { return len(word) != len(words[0]) })
}

// areRows reports whether the words are the rows of one grid.
func areRows(words []string) bool {
	return len(words) >= minSize && len(words[0]) == len(words) && areGroups(words)
}

func isUnknown(cell string) bool { return symbolOf(cell).kind == unknown }

// delimitedCells returns the fields of a line if each is one cell, where an
// empty one is a blank.
func delimitedCells(line string, delimiter byte) []string {
	if delimiter == '|' {
		line = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "|"), "|")
	}
	cells, _ := splitFields(line, delimiter)
	strange := 0
	for _, cell := range cells {
		if isUnknown(cell) {
			strange++
		}
	}
	if len(cells) < minSize || strange > 1 || strange == 1 && len(cells) < 9 {
		return nil
	}
	// If blanks have a mark, then a last empty field is only a last delimiter.
	last := len(cells) - 1
	if slices.Index(cells, "") == last && (sizeOf(last) > 8 || slices.ContainsFunc(cells[:last], isBlank)) {
		return cells[:last]
	}
	return cells
}

func isBlank(cell string) bool {
	s := symbolOf(cell)
	return s.kind == blank || s == symbol{number, 0}
}

// splitFields splits a line of CSV, and reports whether it ends within quotes.
// It is more lenient than encoding/csv, which would also take the lines after
// a stray quote for a part of that field.
func splitFields(line string, delimiter byte) (fields []string, open bool) {
	start := 0
	add := func(end int) {
		fields = append(fields, strings.Trim(strings.TrimPrefix(line[start:end], `="`), quotes+" \t"))
		start = end + 1
	}
	for i := 0; i < len(line) && len(fields) <= maxCells; i++ {
		switch {
		case line[i] == '"':
			open = !open
		case line[i] == delimiter && !open:
			add(i)
		}
	}
	add(len(line))
	return fields, open
}

func isComment(text string) bool {
	return text[0] == '#' && !startsWithSheetError(text) && !hasHashBlanks(text) || text[0] == '%' || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "```")
}

// hasHashBlanks tells a 9x9 puzzle with # for a blank from a comment.
func hasHashBlanks(text string) bool {
	return len(text) == 81 && strings.Trim(text, "#123456789") == "" && strings.Contains(strings.Trim(text, "#"), "#")
}

// withoutRemark drops a comment from the end of a line.
func withoutRemark(line string) string {
	line, _, _ = strings.Cut(line, " #")
	line, _, _ = strings.Cut(line, " //")
	return line
}

// startsWithSheetError finds a spreadsheet's word for a value that it has lost.
func startsWithSheetError(text string) bool {
	return slices.ContainsFunc([]string{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!", "#ERROR!"},
		func(word string) bool { return strings.HasPrefix(text, word) })
}

// isRuler reports whether a line is a ruler and could not be a row of blanks.
func isRuler(line string) bool {
	return strings.Trim(line, "-+=|*.:'!~ \t") == "" &&
		(strings.ContainsAny(line, "+=~") || strings.Contains(line, "--") && strings.ContainsAny(line, "*.:'"))
}

// countCells counts the characters that a 9x9 puzzle may have.
func countCells(word string) (n int) {
	for _, c := range []byte(word) {
		if isDigit(c) || c|0x20 == 'x' || strings.IndexByte(blankMarks, c) >= 0 {
			n++
		}
	}
	return n
}

// looksWhole reports whether a word is meant as a puzzle, sound or not.
func looksWhole(word string) bool {
	cells := countCells(word)
	return len(word) >= 16 && 4*cells >= 3*len(word) || len(word) > maxSize && 3*cells >= len(word) && !strings.ContainsAny(word, "/ ")
}

// isExponent accepts the likes of "4.3E+80".
func isExponent(word string) bool {
	mantissa, exponent, _ := strings.Cut(strings.ToUpper(word[:min(len(word), 32)]), "E+")
	return mantissa != "" && exponent != "" && strings.Trim(mantissa+exponent, "0123456789.,") == ""
}

// quote returns text for a message, cut short if it is long.
func quote(text string) string {
	const longest = 40
	if text = strings.TrimSpace(text); len(text) > longest {
		return fmt.Sprintf("%.*q...", longest, text)
	}
	return strconv.Quote(text)
}
