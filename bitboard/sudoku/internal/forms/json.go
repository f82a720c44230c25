package forms

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// startOfJSON includes the assignments above the first list, such as "n = 9;".
func startOfJSON(head []string) int {
	if !opensJSON(strings.TrimSpace(lastLine(head))) {
		return -1
	}
	first := slices.IndexFunc(head, setting().MatchString)
	if first >= 0 {
		return first
	}
	return len(head) - 1
}

// listStart matches a bracket, alone or after the likes of "grid = np.array(".
var listStart = lazyRegexp(`^(?:[A-Za-z_][^"']*?(?:[=(:]|array\dd\([^\[]*)\s*)?([\[{])\|?(.*)`)

// opensJSON accepts "[[5, 3", "{" and "x = [|", but neither a section such as
// "[Puzzle]" nor a label such as "[12]".
func opensJSON(text string) bool {
	if strings.HasPrefix(text, `"`) { // a string of JSON differs from quoted text only in its escapes
		return strings.Contains(text, `\`) && json.Valid([]byte(text))
	}
	match := listStart().FindStringSubmatch(text[:min(len(text), 1<<10)])
	if match == nil {
		return false
	}
	inside, _, closed := strings.Cut(withoutRemark(match[2]), "]")
	items := words(inside, " \t,")
	return match[1] == "{" || len(items) == 0 || strings.ContainsAny(inside, `[{("'%`) ||
		!isUnknown(items[0]) && (!closed || len(items) >= minSize)
}

// A jsonDecoder reads JSON, and the literals of Python, MiniZinc, C and
// JavaScript. These cannot be told from JSON at their start, since the first
// difference may be a comma before the last bracket. So it takes any bracket
// for any other, and commas for spaces.
type jsonDecoder struct {
	in      *input
	isField bool // whether the text is one field of a record, rather than a file

	text string // the current line
	rest string // of that line
	err  error  // in the current outermost value

	token, before string // the last two
	depth         int
	outermost     string // open bracket
	start         int    // its line
	loose         int    // cells outside any list since the last one
}

var errOpen = errors.New("a list or object starts here and never ends; want its closing bracket")

func decodeJSON(in *input) {
	j := &jsonDecoder{in: in}
	findRecords(in, false, func(visit func(node)) bool {
		for j.items("", visit); j.err != nil && in.err == nil; j.items("", visit) {
			line := j.start
			if j.err != errOpen { // reading goes on at the next line
				line = in.number
				j.rest = ""
			}
			visit(node{record: new(failure(line, "%w", j.err))})
			j.err = nil
		}
		return in.err == nil
	})
}

// isJSONObject accepts a field that is an object, or a list of them.
func isJSONObject(field string) bool {
	return strings.HasPrefix(strings.TrimLeft(field, "[ \n"), "{")
}

// termsOfJSON reads a field that is JSON itself.
func termsOfJSON(key, field string) Terms {
	_, quoted, _ := strings.Cut(field, `"`)
	if strings.HasPrefix(quoted, `"`) { // as CSV writes quotes
		field = strings.ReplaceAll(field, `""`, `"`)
	}
	in := &input{lineReader: &lineReader{unread: []byte(field), sourceErr: io.EOF}}
	j := &jsonDecoder{in: in, isField: true}
	var terms Terms
	j.items("", func(value node) {
		value, _ = value.load()
		value.key = key
		terms.add(value.allTerms())
	})
	return terms
}

// items visits the values up to the end of what this token opened: a bracket,
// "call" for the arguments of a function, "|" for a row of MiniZinc, or nothing
// for the file. It reports whether that end came.
func (j *jsonDecoder) items(opener string, visit func(node)) bool {
	key := ""
	for j.next() {
		item := node{line: j.in.number, key: key}
		token := j.token
		switch {
		case token == "]" || token == ")" || token == "}" || token == "|]" || token == "|":
			if opener == "|" || opener != "" && token != "|" {
				return true
			}
		case token == "[" || token == "(" || token == "{" || token == "[|":
			j.visitList(item, visit)
			key = ""
		case token == ":" || token == "=":
			key = cmp.Or(j.unquote(j.before), token)
		case token == `"` || token == "'":
			if opener != "" {
				j.err = errors.New("a string is cut short; want its closing quote")
			}
		// A key is no value, nor is a function's name or a range such as array2d's 1..9.
		case j.peek() == ':' || j.peek() == '=' || strings.HasPrefix(j.rest, "(") && !isQuoted(token):
		case opener == "call" && !isQuoted(token) && strings.Contains(token, ".."):
		default:
			item.text = j.unquote(token)
			key = ""
			if opener == "" && item.key == "" && len(item.text) <= maxSize && !looksWhole(item.text) {
				j.checkLoose(item.text, visit)
			} else if j.err == nil {
				visit(item)
			}
		}
	}
	if opener != "" && j.err == nil {
		j.err = errOpen
	}
	return false
}

// visitList visits the list or object that the last token opens.
func (j *jsonDecoder) visitList(list node, visit func(node)) {
	opener := j.token
	switch {
	case j.depth == 0:
		j.outermost = opener
		j.start = list.line
		j.loose = 0
	case j.depth == maxDepth:
		j.err = errors.New("the lists are nested too deeply")
		return
	case j.startsNextRecord():
		j.err = errOpen
		j.rest = j.text
		return
	}
	if opener == "(" && j.before != "" && isLetter(j.before[0]) {
		opener = "call"
	}
	list.items = func(visit func(node)) bool { return j.items(opener, visit) }
	if opener == "[|" {
		list.items = func(visit func(node)) bool {
			for j.err == nil && j.token != "|]" && j.token != "]" {
				j.skipSpace()
				visit(node{line: j.in.number, items: func(visit func(node)) bool { return j.items("|", visit) }})
			}
			return j.err == nil
		}
	}
	j.depth++
	visit(list)
	j.depth--
}

// startsNextRecord reports whether the last token shows that the line before, in
// JSON Lines, was cut short. That record must not swallow this one.
func (j *jsonDecoder) startsNextRecord() bool {
	startsObject := j.token == "{" && len(j.rest) == len(j.text)-1 && strings.Contains(j.rest, ":")
	return startsObject && j.outermost == "{" && j.in.number == j.start+1 && !strings.Contains("[}:", j.before)
}

// checkLoose takes a word outside the lists. Titles and code may stand there,
// but cells are a puzzle that would be lost. They give one error between lists.
func (j *jsonDecoder) checkLoose(word string, visit func(node)) {
	const fewest = minSize * minSize
	if j.loose >= fewest || !isAllCells(word) || !strings.ContainsAny(word, "0123456789.") {
		return
	}
	line := strings.TrimSpace(withoutRemark(j.text[:min(len(j.text), maxTitle)]))
	hasOnlyCells := strings.HasPrefix(line, word) && !strings.ContainsAny(line, brackets) && !mayPrecedePuzzles(line)
	j.loose += len(word)
	if j.loose >= fewest || hasOnlyCells || isFragment(word) {
		j.loose = fewest
		visit(node{record: new(failure(j.in.number, "there are cells outside the lists; want one form in a file, or --form to name another"))})
	}
}

// next moves to the next token, and reports whether there is one.
func (j *jsonDecoder) next() bool {
	if j.err != nil || !j.skipSpace() {
		return false
	}
	if len(j.text) > maxLine {
		j.err = errLongLine
		return false
	}
	j.before, j.token = j.token, firstToken(j.rest)
	j.rest = j.rest[len(j.token):]
	return true
}

// peek returns the first byte of the next token on this line, or 0.
func (j *jsonDecoder) peek() byte {
	rest := strings.TrimLeft(j.rest, " \t")
	if rest != "" {
		return rest[0]
	}
	return 0
}

// skipSpace skips spaces, commas and comments, and reports whether text follows.
func (j *jsonDecoder) skipSpace() bool {
	for inComment := false; ; {
		j.rest = strings.TrimLeft(j.rest, " \t,;\x1a")
		switch {
		case j.rest == "":
			if !j.in.scan() {
				return false
			}
			j.text = string(j.in.line)
			j.rest = j.text
		case inComment || strings.HasPrefix(j.rest, "/*"):
			_, rest, ended := strings.Cut(j.rest, "*/")
			j.rest, inComment = rest, !ended
		case j.rest[0] == '#' || j.rest[0] == '%' || strings.HasPrefix(j.rest, "//"):
			if !j.isField {
				j.in.noteComment(j.rest)
			}
			j.rest = ""
		case j.rest[0] > '~' && toASCII(firstToken(j.rest)) != firstToken(j.rest): // as with curly quotes
			j.rest = toASCII(j.rest)
		default:
			return true
		}
	}
}

// firstToken returns the bracket, sign, string or word that text starts with.
// Of a string that does not end, it returns only the quote.
func firstToken(text string) string {
	switch {
	case strings.HasPrefix(text, "[|") || strings.HasPrefix(text, "|]"):
		return text[:2]
	case isQuoted(text):
		for i := 1; i < len(text); i++ {
			if text[i] == text[0] {
				return text[:i+1]
			} else if text[i] == '\\' {
				i++
			}
		}
		return text[:1]
	}
	end := strings.IndexAny(text, delimiters+brackets+quotes+" :=")
	if end >= 0 {
		return text[:max(end, 1)]
	}
	return text
}

func isQuoted(text string) bool { return text[0] == '"' || text[0] == '\'' }

var requote = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\'`, `'`, `"`, `\"`, "\t", `\t`)

// unquote returns what a string says, and any other token as it is.
func (j *jsonDecoder) unquote(token string) string {
	if len(token) < 2 || !isQuoted(token) {
		return token
	}
	text := token[1 : len(token)-1]
	if strings.Contains(text, `\`) {
		if err := json.Unmarshal([]byte(`"`+requote.Replace(text)+`"`), &text); err != nil {
			j.err = fmt.Errorf("%v; want well-formed JSON", err)
		}
	}
	return text
}
