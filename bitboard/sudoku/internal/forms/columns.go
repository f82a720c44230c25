package forms

import (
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

// termsBeside returns what the fields of a record say of its puzzle, which has this size.
func (c *columns) termsBeside(fields []string, size int) Terms {
	terms, _ := termsOfWords(c.names[c.puzzle]) // its name may be "diagonal puzzle"
	for column := 0; column < len(fields); column++ {
		if column == c.puzzle {
			continue
		}
		span := c.spanAt(column, len(fields))
		if span == size || span == size*size {
			terms.add(c.termsOfSpan(column, strings.Join(fields[column:][:span], " ")))
			if c.roles[column] != noRole {
				column += span - 1
				continue
			}
		}
		terms.add(c.termsOfField(column, fields[column]))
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
func (c *columns) spanAt(start, fields int) int {
	if start > 0 && start-1 != c.puzzle && c.stems[start-1] == c.stems[start] {
		return 0
	}
	end := start + 1
	for end < fields && end != c.puzzle && c.stems[end] == c.stems[start] {
		end++
	}
	return end - start
}

// termsOfSpan reads a value that has a column for each cell or each row.
func (c *columns) termsOfSpan(column int, value string) Terms {
	if c.roles[column] != noRole {
		return termsOf(c.roles[column], c.names[column], value)
	}
	other := parser{}.parseField(0, value)
	if !isBalanced(other.labels) { // any figures of the cells
		return Terms{}
	}
	return other.asAside()
}

func (c *columns) termsOfField(column int, field string) Terms {
	r, name := c.roles[column], c.names[column]
	if isJSONObject(field) {
		return termsOfJSON(name, field)
	}
	var terms Terms
	if c.hasHeader {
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
