package forms

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	delimiters = "\t,;|" // between the fields of a table
	brackets   = "()[]{}"
	quotes     = `"'`
	spacers    = delimiters + brackets + quotes + " :!\r\n" // between cells
	separators = delimiters + brackets + quotes + " :#="    // between a puzzle and other text
)

// words splits text, but stops once there are too many words for any puzzle.
func words(text, separators string) (found []string) {
	var separates [256]bool
	for _, c := range []byte(separators) {
		separates[c] = true
	}
	for start, end := 0, 0; start < len(text) && len(found) <= 2*maxCells; start = end + 1 {
		for end = start; end < len(text) && !separates[text[end]]; {
			end++
		}
		if end > start {
			found = append(found, text[start:end])
		}
	}
	return found
}

func characters(text string) []string {
	return strings.SplitN(text, "", 2*maxCells+1)
}

// narrowBoxes matches "12|..|34|56", which has too few cells for any to be 12.
var narrowBoxes = lazyRegexp(`^\|?[\w.]{2}(\|[\w.]{2}){3,7}\|?$`)

// splitCells returns the cells of a line, and whether they stood apart.
func splitCells(line string) (cells []string, spaced bool) {
	if strings.Contains(line, "|") && narrowBoxes().MatchString(line) {
		return characters(strings.ReplaceAll(line, "|", "")), false
	}
	for _, delimiter := range []byte(delimiters) {
		cells := delimitedCells(line, delimiter)
		if cells != nil {
			return cells, true
		}
	}
	cells = words(line, spacers)
	if len(cells) == 0 || !areGroups(cells) {
		return cells, true
	}
	return characters(strings.Join(cells, "")), false
}

// areGroups reports whether each word is several cells, as in "53. .7. ...".
func areGroups(words []string) bool {
	if len(words) >= minSize && !slices.ContainsFunc(words, isUnknown) {
		return false
	}
	return !slices.ContainsFunc(words, func(word string) bool { return len(word) != len(words[0]) })
}

// delimitedCells returns the fields of a line if each is one cell, where an
// empty one is a blank.
func delimitedCells(line string, delimiter byte) []string {
	if delimiter == '|' {
		line = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "|"), "|")
	}
	if strings.IndexByte(line, delimiter) < 0 {
		return nil
	}
	cells, _ := splitFields(line, delimiter)
	strange := count(cells, isUnknown)
	if len(cells) < minSize || strange > 1 || strange == 1 && (len(cells) < 9 || strings.ContainsAny(line, brackets)) {
		return nil
	}
	// If blanks have a symbol, then a last empty field is only a last delimiter.
	last := len(cells) - 1
	if slices.Index(cells, "") == last && (sizeOf(last) > 8 || slices.ContainsFunc(cells[:last], isBlank)) {
		return cells[:last]
	}
	return cells
}

// splitFields splits a line of CSV, and reports whether it ends within quotes.
// It is more lenient than encoding/csv, which would also take the lines after
// a stray quote for the rest of that field.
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

// spacesAsDots puts a dot for each space, if text has only digits besides, and
// is then exactly a puzzle or a row of up to nine cells.
func spacesAsDots(text string) string {
	n := len(text)
	if (sizeOf(n) != 0 || n <= 9 && isSize(n)) && strings.Trim(text, "123456789 ") == "" {
		return strings.ReplaceAll(text, " ", ".")
	}
	return text
}

// withBlanksAsDots applies spacesAsDots wherever spaces cannot be padding: to
// quoted strings, and to fields as long as a 9x9 puzzle.
func withBlanksAsDots(line string) string {
	if !strings.Contains(line, " ") || len(line) < 81 && !strings.ContainsAny(line, quotes) {
		return line
	}
	for _, field := range words(line, delimiters+quotes) {
		dotted := spacesAsDots(field)
		if dotted == field || len(field) < 9 {
			continue
		}
		inQuotes := strings.Contains(line, `"`+field+`"`) || strings.Contains(line, "'"+field+"'")
		if inQuotes || len(field) == 81 && strings.TrimSpace(field) != "" {
			line = strings.Replace(line, field, dotted, 1)
		}
	}
	return line
}

// countCells counts the characters that a 9x9 puzzle may have.
func countCells(word string) (n int) {
	for _, c := range []byte(word) {
		if isDigit(c) || c == '.' || c|0x20 == 'x' || strings.IndexByte(blanks, c) >= 0 {
			n++
		}
	}
	return n
}

func isAllCells(word string) bool { return countCells(word) == len(word) }

// looksWhole reports whether a word is meant as a puzzle, sound or not.
func looksWhole(word string) bool {
	cells := countCells(word)
	isMostlyCells := len(word) >= minSize*minSize && 4*cells >= 3*len(word) && isUnknown(word)
	return isMostlyCells || len(word) > maxSize && 3*cells >= len(word) && !strings.ContainsAny(word, "/ ")
}

// isRounded accepts what a spreadsheet makes of 81 digits, such as "4.3E+80".
func isRounded(word string) bool {
	mantissa, exponent, _ := strings.Cut(strings.ToUpper(word[:min(len(word), 32)]), "E+")
	return mantissa != "" && exponent != "" && strings.Trim(mantissa+exponent, "0123456789.,") == "" && isUnknown(word)
}

// quote returns text for a message, cut short if it is long.
func quote(text string) string {
	const longest = 40
	text = strings.TrimSpace(text)
	if len(text) > longest {
		return fmt.Sprintf("%.*q...", longest, text)
	}
	return strconv.Quote(text)
}
