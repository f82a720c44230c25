package forms

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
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
	return text[0] == '#' && !startsWithSheetError(text) || text[0] == '%' || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "```")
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

// isTitle reports whether a line that is no row has words, a date, or a few
// numbers such as a size, rather than cells gone wrong.
func isTitle(line string) bool {
	parts := words(line, separators+quotes)
	if slices.ContainsFunc(parts, func(word string) bool { return looksWhole(word) || isExponent(word) }) {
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

// firstWord returns a line's first letters, or "0" if it starts otherwise.
func firstWord(line string) string {
	line = strings.TrimSpace(line)
	if end := strings.IndexFunc(line+" ", func(c rune) bool { return !unicode.IsLetter(c) }); end > 0 {
		return line[:end]
	}
	return "0"
}

// quote returns text for a message, cut short if it is long.
func quote(text string) string {
	const longest = 40
	if text = strings.TrimSpace(text); len(text) > longest {
		return fmt.Sprintf("%.*q...", longest, text)
	}
	return strconv.Quote(text)
}
