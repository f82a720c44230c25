package forms

import (
	"slices"
	"strings"
	"unicode"
)

var (
	// label matches the likes of "12", "3.", "9x9" and "2024-11-05".
	label = lazyRegexp(`^(\d{1,3}(x\d\d?)?\.?|\d{4}-\d\d-\d\d)$`)
	// setting matches "n = 9;", "x =" and "x = array2d(1..9, 1..9,".
	setting = lazyRegexp(`^[A-Za-z][^=]*=(.{0,15}|\s*array\dd.*)$`)
	// missingValue matches what programs and spreadsheets write for a lost value.
	missingValue = lazyRegexp(`^(?i:["']?(n/a|null|none|nil|undefined|missing|\\n|)["']?$|#(DIV/0!|N/A|NAME\?|(NULL|NUM|REF|SPILL|VALUE|ERROR)!))`)
	// firstWord matches a title's first letters, or nothing if it starts otherwise.
	firstWord = lazyRegexp(`^\pL*`)
	// serial matches what differs among "Puzzle 9: " and "Puzzle 10: ".
	serial = lazyRegexp(` *\d+`)
)

// titles skips lines of words, unless they are more likely damaged records.
type titles struct {
	in       *input
	waiting  []title // since the last cells; a puzzle may yet show that they are cut lines
	last     string
	lead     string // what stood before the last puzzle on its line
	afterGap bool   // whether a gap or a title has come since the last cells
}

type title struct {
	line int
	text string // at most maxTitle bytes of it
}

const maxTitle = 256

// take takes a line of words. Among puzzles of lineSize that stand one to a
// line it is an error, unless it looks like the titles before it.
func (t *titles) take(line string, lineSize int) {
	text := strings.TrimSpace(line)
	familiar := t.last != "" && (areAlike(text, t.last) || t.afterGap && !areLabels(text))
	if missingValue().MatchString(text) {
		t.settle()
		t.in.put(notAPuzzle(t.in.number, text))
		return
	}
	t.in.noteTitle(text)
	switch {
	case lineSize == 0 || familiar || isHeader(line) || strings.HasSuffix(text, ":"):
		if len(t.waiting) == maxWaiting {
			t.settle()
		}
		t.last = strings.Clone(text[:min(len(text), maxTitle)])
		t.afterGap = true
		t.waiting = append(t.waiting, title{t.in.number, t.last})
	default:
		t.settle()
		t.in.put(failure(t.in.number, "%s is not a puzzle; want %d cells, or # before a comment", quote(text), lineSize*lineSize))
	}
}

// settle makes errors of the waiting titles that start like the nearest
// puzzle's line, as "[1] 2." does before "[2] 7.9....3." and so on.
func (t *titles) settle() {
	for _, title := range t.waiting {
		if isCutAfter(t.lead, title.text) {
			t.in.put(failure(title.line, "%s seems to be a puzzle's line that was cut short; want all its cells, or # before a comment", quote(title.text)))
		}
	}
	t.waiting, t.afterGap = nil, false
}

// forget accepts the waiting titles, since a grid follows them.
func (t *titles) forget() {
	t.waiting = nil
	t.lead = ""
	t.afterGap = false
}

// shapeOf returns the start of a line with 1 for each number.
func shapeOf(text string) string {
	return serial().ReplaceAllString(strings.TrimLeft(text, " \t"), "1")
}

// isCutAfter reports whether a title is shaped like lead and a few cells.
// After a bare number these must start like a puzzle, since "3 3" is a size.
func isCutAfter(lead, title string) bool {
	if strings.TrimSpace(lead) == title { // a heading that the puzzle's line repeats
		return false
	}
	lead = strings.TrimRight(shapeOf(lead[:min(len(lead), maxTitle)]), " \t"+quotes)
	rest, ok := strings.CutPrefix(shapeOf(title), lead)
	rest = strings.TrimLeft(rest, " \t"+quotes)
	if lead == "" || !ok || !isAllCells(rest) {
		return false
	}
	return lead != "1" || strings.Contains(title, " 0") || strings.Contains(title, " ") && strings.Contains(rest, ".")
}

// areAlike reports whether two titles start with the same word or, if they
// start with none, differ only in their numbers.
func areAlike(a, b string) bool {
	word := firstWord().FindString(a)
	return word == firstWord().FindString(b) && (word != "" || !areLabels(a) || shapeOf(a) == shapeOf(b))
}

// successorOf returns the title that follows one such as "Sudoku IX", "Puzzle XIV" or
// "Sudoku W", whose numeral is also the name of a rule. For other titles it returns nothing.
func successorOf(title string) string {
	for _, step := range [][2]string{{"IX", "X"}, {"XIV", "XV"}, {" W", " X"}} {
		stem, ok := strings.CutSuffix(title, step[0])
		if ok {
			return stem + step[1]
		}
	}
	return ""
}

// areLabels reports whether a line has only a date, or a few numbers such as a size.
func areLabels(line string) bool {
	all := words(line, separators)
	return len(all) < minSize && !strings.Contains(line, "|") && count(all, label().MatchString) == len(all)
}

// mayPrecedePuzzles accepts a line that says nothing of the form: a title, a
// ruler, a spreadsheet's empty row, or a setting such as "n = 9;".
func mayPrecedePuzzles(text string) bool {
	return isTitle(text) || isRuler(text) || strings.Trim(text, delimiters+quotes+" -*") == "" ||
		setting().MatchString(text) || countLine().MatchString(text)
}

// isGap reports whether trimmed text is empty, a comment, or closing brackets.
func isGap(text string) bool {
	if strings.HasPrefix(text, "# ") {
		return true
	}
	if strings.HasPrefix(text, "#") {
		hasHashBlanks := len(text) == 81 && strings.Trim(text, "#123456789") == "" && strings.Contains(strings.Trim(text, "#"), "#")
		return !hasHashBlanks && !missingValue().MatchString(text)
	}
	return strings.Trim(text, "]})") == "" || text[0] == '%' || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "```")
}

// withoutRemark drops a comment from the end of a line.
func withoutRemark(line string) string {
	line, _, _ = strings.Cut(line, " #")
	line, _, _ = strings.Cut(line, " //")
	return line
}

// isTitle reports whether a line has words or labels, rather than cells gone wrong.
func isTitle(line string) bool {
	all := words(line, separators)
	if slices.ContainsFunc(all, func(word string) bool { return looksWhole(word) || isRounded(word) || isFragment(word) }) {
		return false
	}
	if areLabels(line) {
		return true
	}
	letters, cells := 0, 0
	for _, word := range all {
		if isUnknown(word) && strings.ContainsFunc(word, func(c rune) bool { return unicode.IsLetter(c) && c|0x20 != 'x' }) {
			letters += len(word) - countCells(word)
		} else {
			cells++
		}
	}
	return letters >= 2 && 2*letters > cells
}

// isFragment reports whether a word is a piece of a puzzle, such as "2....1..",
// or a row in strange symbols, such as "2oooo1ooo".
func isFragment(word string) bool {
	if len(word) == 9 && strings.ContainsFunc(word, func(c rune) bool {
		return (c == '.' || unicode.IsLetter(c)) && strings.Count(word, string(c)) > minSize
	}) {
		return true
	}
	return isAllCells(word) && strings.Count(word, ".") >= minSize && strings.Contains(strings.Trim(word, "."), ".")
}
