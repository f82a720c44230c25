package text

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/qtally/qtally/dlx/internal/model"
)

// A matrixReader reads a matrix of 0s and 1s, with an option to a row and an item
// to a column. One line above it may name the columns or give its size, and each
// row may start with a label.
type matrixReader struct {
	builder
	lists      listJoiner
	lastLine   int
	heading    line // the line above the first row, if any
	firstRow   int  // its line; 0 before it
	columns    int
	labelled   bool
	firstLabel string // unless it looks like a cell
	rows       int
	wantRows   int // if the heading is a size
}

// hasRows reports whether some line of the head is a row that fits the first line,
// and whether the first is one itself.
func hasRows(head []line) (found, headless bool) {
	head = slices.DeleteFunc(slices.Clone(head), isNote)
	if len(head) == 0 {
		return false, false
	}
	widest := 0
	for i, l := range head {
		row := firstRow(l)
		if !isRow(row) {
			continue
		}
		if i == 0 {
			return true, true
		}
		widest = max(widest, len(row))
	}
	// A row has about a word for each name, which spares most of Knuth's files a second reading.
	names := 0
	for range bytes.FieldsFuncSeq(head[0].text, isSeparator) {
		names++
		if names > widest+2 {
			return false, false
		}
	}
	return widest > 0, false
}

// isNote reports whether a line is one that a matrix may have anywhere: a remark,
// or nothing but punctuation.
func isNote(l line) bool {
	return isRemark(l) || !bytes.ContainsFunc(l.text, func(c rune) bool { return !isSeparator(c) })
}

// isRemark reports whether a line is a comment as NumPy and Octave write them.
func isRemark(l line) bool { return bytes.HasPrefix(l.text, []byte("# ")) }

func isSeparator(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,;"'()[]{}`, c) }

// rowsOf yields the words of each row of a line. A closing bracket ends a row, and
// so does a semicolon with other separators before it, as in MATLAB's [1 0; 0 1].
// A row may also be one run of digits, which then are its words.
func rowsOf(text []byte) iter.Seq[[][]byte] {
	return func(yield func([][]byte) bool) {
		ends := ")]}"
		before, _, hasSemicolon := bytes.Cut(text, []byte(";"))
		if hasSemicolon {
			words := bytes.FieldsFunc(before, isSeparator)
			if len(words) > 1 && isCell(words[0]) {
				ends += ";"
			}
		}
		for row := range bytes.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(ends, c) }) {
			words := bytes.FieldsFunc(row, isSeparator)
			if len(words) == 1 && len(bytes.Trim(words[0], "01")) == 0 {
				words = bytes.Split(words[0], nil)
			}
			if len(words) > 0 && !yield(words) {
				return
			}
		}
	}
}

func firstRow(l line) [][]byte {
	// A line of names may be far too long to split for nothing.
	seen := 0
	for word := range bytes.FieldsFuncSeq(l.text, isSeparator) {
		seen++
		if seen < 3 {
			continue
		}
		if !isCell(word) && len(bytes.Trim(word, "01")) > 0 {
			return nil
		}
		break
	}
	for row := range rowsOf(l.text) {
		return row
	}
	return nil
}

// isRow reports whether words are cells, perhaps after a label.
func isRow(words [][]byte) bool {
	if len(words) > 2 {
		words = words[1:]
	}
	return len(words) > 0 && !slices.ContainsFunc(words, func(word []byte) bool { return !isCell(word) })
}

// isCell reports whether a word is 0 or 1, also as 1., 1.000e+00 or True.
func isCell(word []byte) bool {
	if len(word) == 1 {
		return word[0] == '0' || word[0] == '1'
	}
	return longCell.Match(word)
}

func isOne(cell []byte) bool { return cell[0] == '1' || cell[0] == 't' || cell[0] == 'T' }

var (
	longCell  = regexp.MustCompile(`^(?i:[01](\.0*)?(e\+?0+)?|true|false)$`)
	emptyCell = regexp.MustCompile(`(^|[,;])\s*[,;][\s"]*[01]`)
)

func (r *matrixReader) readLine(l line) error {
	if isRemark(l) {
		return nil
	}
	r.lastLine = l.number
	rows, err := r.lists.join(l.text)
	if err != nil {
		return err
	}
	need := growth * int64(len(r.lists.pending))
	if need > r.opts.Memory {
		return tooLittleMemory(r.opts.Memory, need)
	}
	return r.readRows(line{rows, l.number})
}

func (r *matrixReader) readRows(l line) error {
	if isNote(l) {
		return nil
	}
	if r.firstRow == 0 && r.heading.number == 0 && !isRow(firstRow(l)) {
		r.heading = l
		return nil
	}
	if emptyCell.Match(l.text) {
		return errors.New("a row of a 0/1 matrix has an empty cell; want 0 or 1 in each")
	}
	for words := range rowsOf(l.text) {
		if r.firstRow == 0 {
			if !isRow(words) {
				return fmt.Errorf("%s is no row of a 0/1 matrix; want only 0 and 1, below at most one line of names", quote(l.text))
			}
			r.firstRow = l.number
			if err := r.addColumns(words); err != nil {
				return err
			}
		}
		if err := r.addRow(words, l.number); err != nil {
			return err
		}
	}
	return nil
}

// addColumns adds the items, given the first row.
func (r *matrixReader) addColumns(row [][]byte) error {
	names := bytes.FieldsFunc(r.heading.text, isSeparator)
	r.columns, r.labelled = len(row), !isCell(row[0])
	if r.labelled {
		r.columns--
	}
	r.wantRows = rowsOfSize(names, r.columns)
	if r.wantRows > 0 || len(names) == 0 {
		return r.addNumberedItems(0, r.columns, 0)
	}
	named := len(slices.DeleteFunc(slices.Clone(names), func(name []byte) bool { return string(name) == bar }))
	switch {
	case r.labelled && named == r.columns+1: // the labels have a name too
		names = names[1:]
	case !r.labelled && named == r.columns-1 && strings.ContainsRune(`,;"`, rune(r.heading.text[0])): // the labels are numbers
		r.columns, r.labelled = named, true
	case named != r.columns:
		return fmt.Errorf("a row of a 0/1 matrix has %d columns, but line %d names %d; want a name for each, or the numbers of rows and columns", r.columns, r.heading.number, named)
	}
	return r.addItems(bytes.Join(names, []byte(" ")))
}

// rowsOfSize returns the number of rows if the words are the size of a matrix with
// so many columns, in either order, and otherwise 0. Over two columns, different
// numbers are names.
func rowsOfSize(words [][]byte, columns int) int {
	if len(words) != 2 {
		return 0
	}
	a, errA := strconv.Atoi(string(words[0]))
	b, errB := strconv.Atoi(string(words[1]))
	if errA != nil || errB != nil || a != columns && b != columns || columns == 2 && a != b {
		return 0
	}
	return a + b - columns
}

func (r *matrixReader) addRow(words [][]byte, line int) error {
	if r.labelled {
		if r.rows == 0 && !isCell(words[0]) {
			r.firstLabel = string(words[0])
		} else if r.firstLabel != "" && isCell(words[0]) {
			return fmt.Errorf("this row of a 0/1 matrix has no label, but line %d starts with %s; want a label on every row or on none", r.firstRow, quote([]byte(r.firstLabel)))
		}
		words = words[1:]
	}
	r.option = r.option[:0]
	for column, word := range words {
		if !isCell(word) {
			return fmt.Errorf("%s is in a 0/1 matrix; want only 0 and 1, with an option to a row", quote(word))
		}
		if isOne(word) {
			r.option = append(r.option, model.Entry{Item: int32(column)})
		}
	}
	if len(words) != r.columns {
		return fmt.Errorf("a row of a 0/1 matrix has %d columns; want %d, as in line %d", len(words), r.columns, r.firstRow)
	}
	r.rows++
	return r.addOption(line)
}

func (r *matrixReader) finish() (*model.Problem, error) {
	if r.lists.depth > 0 {
		return nil, fmt.Errorf("line %d: the file ends inside a list; want a closing bracket for each opening one", r.lastLine)
	}
	if r.firstRow == 0 {
		return nil, fmt.Errorf("line %d: the 0/1 matrix has no row; want only 0 and 1, below at most one line of names", max(r.lastLine, 1))
	}
	if r.wantRows > 0 && r.rows != r.wantRows {
		return nil, fmt.Errorf("line %d: the size of the 0/1 matrix says %d rows, but it has %d", r.heading.number, r.wantRows, r.rows)
	}
	if !slices.ContainsFunc(r.problem.Items(), model.Bounds.IsPrimary) {
		return nil, fmt.Errorf("line %d: the 0/1 matrix has no primary column; want at least one", r.firstRow)
	}
	return r.problem, nil
}
