package forms

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
)

// What Python and NumPy put around a list, and says nothing about its squares.
var (
	listOpening = regexp.MustCompile(`^\s*(\w+\s*=\s*)?([\w.]*array\(\s*)?\[`)
	listClosing = regexp.MustCompile(`^[\s,]*(shape=\(\d+,( \d+)?\)[\s,]*)?(dtype\s*=\s*[^\s,)]+\s*)?\)?;?\s*$`)
)

// readList reads a list of rows, as JSON, Python and NumPy write it. A row is a
// string of symbols, or a list of cells.
func readList(text string) (Board, error) {
	start, end := listOpening.FindStringIndex(text), strings.LastIndex(text, "]")+1
	if start == nil {
		return Board{}, errorAt(lineOf(text, len(text)-len(strings.TrimLeft(text, "\n"))), `the board is no list; want its rows, as in [".Q", ".."]`)
	}
	if end == 0 {
		end = len(text)
	}
	if !listClosing.MatchString(text[end:]) {
		return Board{}, errorAt(lineOf(text, end), "%.20q follows the last closed list; want one whole list of rows", strings.TrimSpace(text[end:]))
	}
	scanner := listScanner{text: text[start[1]-1 : end], line: lineOf(text, start[1])}
	rows, err := scanner.rows()
	if err != nil {
		return Board{}, errorAt(scanner.line, "%v", err)
	}
	if err := checkShape(rows); err != nil {
		return Board{}, err
	}
	return boardOf(rows), nil
}

type listScanner struct {
	text string // what is left
	line int
}

// An element is a string or a bare word in a list.
type element struct {
	text string
	line int
}

// rows takes each innermost list for a row, unless there is only one.
func (s *listScanner) rows() (rows []row, err error) {
	var list []element
	depth, listDepth := 0, 0
	for token := s.next(); token != ""; token = s.next() {
		switch {
		case token == "...":
			return nil, errors.New(`"..." stands for squares that were left out in printing; want the whole board`)
		case len(rows) > MaxN || len(list) > MaxN:
			return nil, fmt.Errorf("the list is too long; want at most %d rows of as many squares", MaxN)
		case token == "[" && len(list) == 0:
			depth++
		case token == "[" || depth == 0 || token != "]" && listDepth != 0 && depth != listDepth:
			return nil, fmt.Errorf("%.20q is out of place; want a list of strings, or a list of lists of squares", token)
		case token != "]":
			list = append(list, element{unquote(token), s.line})
			listDepth = depth
		case len(rows) == 0 && !strings.Contains(s.text, "[") && len(list) > 0:
			rows, err = s.stringRows(list)
			list = nil
			depth--
		case len(list) > 0:
			rows = append(rows, row{line: list[0].line})
			err = rows[len(rows)-1].addCells(texts(list))
			list = list[:0]
			depth--
		default:
			depth--
		}
		if err != nil {
			return nil, err
		}
	}
	if depth > 0 {
		return nil, errors.New("the file ends inside a list; want a ] for each [")
	}
	return rows, nil
}

func (s *listScanner) stringRows(list []element) ([]row, error) {
	rows := make([]row, len(list))
	for i, e := range list {
		rows[i].line = e.line
		if err := rows[i].addSymbols(e.text); err != nil {
			s.line = e.line
			return nil, fmt.Errorf("in string %d, %w", i+1, err)
		}
	}
	return rows, nil
}

func texts(list []element) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, e := range list {
			if !yield(e.text) {
				return
			}
		}
	}
}

// next returns a bracket, a string with its quotes or a bare word, or "" at the end.
func (s *listScanner) next() string {
	const gaps = ", \t\n\u00a0"
	rest := strings.TrimLeft(s.text, gaps)
	s.line += strings.Count(s.text[:len(s.text)-len(rest)], "\n")
	length := strings.IndexAny(rest, gaps+"[]")
	switch {
	case length < 0:
		length = len(rest)
	case rest[0] == '"' || rest[0] == '\'':
		length = strings.IndexByte(rest[1:], rest[0]) + 2
	}
	length = min(max(length, 1), len(rest))
	s.text = rest[length:]
	return rest[:length]
}

func unquote(token string) string {
	if token == "null" || token == "None" {
		return ""
	}
	text := strings.Trim(token, `"'`)
	if unescaped, err := strconv.Unquote(`"` + text + `"`); err == nil {
		return unescaped
	}
	return text
}
