package forms

import (
	"errors"
	"slices"
	"strings"
)

const maxDepth = 64

// lists is the state of a scan of JSON, or of Python's lists and dictionaries.
// The scan finds rows and whole puzzles, and cares little for other syntax.
type lists struct {
	rest   string // of the current line
	frames []frame
	cells  []string // of the innermost list
	line   int      // of the first of those

	start      int  // the line that opened the outermost list
	amongLines bool // whether puzzles before it stood one to a line
}

// A frame is an open list or object.
type frame struct {
	object  bool
	key     string // of an object's current value
	ignored bool   // whether it is within a solution
	posed   bool   // whether its last item was a puzzle with blanks
}

func (l *lists) open() bool { return len(l.frames) > 0 }

// opensList accepts "[[5, 3", "{" and "grid = np.array([", but neither a
// section such as "[Puzzle]" nor a label such as "[12]".
func opensList(text string) bool {
	at := strings.IndexAny(text, "[{")
	if at < 0 || isComment(text) {
		return false
	}
	before, after := strings.TrimSpace(text[:at]), strings.TrimSpace(text[at+1:])
	if before != "" && (!isLetter(before[0]) || !strings.ContainsAny(before[len(before)-1:], "=(:")) {
		return false
	}
	item, _, closed := strings.Cut(after, "]")
	if first := words(item, " ,"); text[at] == '[' && len(first) > 0 && !strings.ContainsAny(item, `[{("'`) {
		return !isUnknown(first[0]) && (!closed || len(first) >= minSize)
	}
	return true
}

func (r *Reader) startListLine(line string) {
	// In JSON Lines, a broken record must not take the next one with it.
	if strings.HasPrefix(line, "{") {
		r.closeLists()
	}
	if !r.lists.open() {
		r.lists.start, r.lists.amongLines = r.lines.number, r.lineSize != 0
	}
	r.lists.rest = line
}

// scanLists goes on in the current line until it has a record.
func (r *Reader) scanLists() {
	l := &r.lists
	for l.rest != "" && len(r.ready) == 0 {
		c, length := l.rest[0], 1
		switch {
		case c == '#' || strings.HasPrefix(l.rest, "//"):
			length = len(l.rest)
		case len(l.frames) == maxDepth:
			l.frames, length = nil, len(l.rest)
			r.reject(errors.New("the lists are nested too deeply; want rows within a grid"))
		case c == '[' || c == '{' || c == '(':
			r.openFrame(c == '{')
		case c == ']' || c == '}' || c == ')':
			r.closeFrame()
		case c == '"' || c == '\'':
			length = r.scanString()
		case strings.IndexByte(" \t,:;=", c) < 0:
			if length = strings.IndexAny(l.rest, " \t,:;=[]{}()"); length < 0 {
				length = len(l.rest)
			}
			r.takeItem(l.rest[:length], l.rest[length:])
		}
		l.rest = l.rest[length:]
	}
}

// scanString takes the string that the rest of the line starts with, and
// returns its length.
func (r *Reader) scanString() int {
	rest := r.lists.rest
	for i := 1; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case rest[0]:
			r.takeItem(strings.TrimSpace(strings.ReplaceAll(rest[1:i], `\n`, " ")), rest[i+1:])
			return i + 1
		}
	}
	if !r.lists.inSolution() {
		r.lists.cells, r.rows = nil, nil
		r.reject(errors.New("a string is cut short; want its closing quote on the same line"))
	}
	r.lists.frames = nil
	return len(rest)
}

func (l *lists) inSolution() bool {
	return l.open() && (l.top().ignored || namesSolution(l.top().key))
}

func (l *lists) top() *frame { return &l.frames[len(l.frames)-1] }

// takeItem takes a number, a name or a string, given the text after it.
func (r *Reader) takeItem(item, after string) {
	l := &r.lists
	after = strings.TrimLeft(after, " \t")
	switch {
	case !l.open():
		if looksWhole(item) {
			r.emitLine(r.field(item))
		}
	case l.top().object && strings.HasPrefix(after, ":"):
		l.top().key = strings.Clone(item[:min(len(item), 64)])
	case l.inSolution() || strings.HasPrefix(after, "("):
	case l.top().object && l.top().key != "":
		named := nameRank(l.top().key) > 0
		if record := r.field(item); record.Err == nil && (named || len(item) > maxSize) ||
			len(item) > maxSize && looksWhole(item) || named && !isLabel(item) {
			r.emitLine(record)
		}
	case len(item) > maxSize && (looksWhole(item) || sizeOf(len(item)) != 0) || isExponent(item):
		r.takeListed(r.field(item))
	case item == "" && len(l.frames) == 1 && l.top().posed:
		r.takeStrings()
		r.reject(lostPuzzle(item))
	case len(l.cells) <= maxCells:
		if len(l.cells) == 0 {
			l.line = r.lines.number
		}
		l.cells = append(l.cells, strings.Clone(item[:min(len(item), maxSize)]))
		if len(l.cells) == maxWaitingRows && isUnknown(item) {
			r.takeStrings()
		}
	}
}

// takeListed emits a puzzle of a list, but not the solution of a pair.
func (r *Reader) takeListed(record Record) {
	l := &r.lists
	inPair := len(l.frames) > 1 && !l.frames[len(l.frames)-2].object
	if inPair {
		l.cells = nil
	} else {
		r.takeStrings()
	}
	if !inPair || !l.top().posed || !record.isFull() {
		r.emitLine(record)
	}
	l.top().posed = !record.isFull()
}

func (r *Reader) openFrame(object bool) {
	l := &r.lists
	if len(l.cells) >= minSize { // a row was never closed
		r.endRow()
		r.makeGrids(true)
	}
	l.cells = nil
	l.frames = append(l.frames, frame{object: object, ignored: l.inSolution()})
}

func (r *Reader) closeFrame() {
	l := &r.lists
	switch {
	case !l.open():
		return
	case len(l.cells) == 0:
		r.makeGrids(true)
	case l.top().posed && len(l.frames) > 1:
		l.cells = nil // a puzzle's name or rating
	default:
		r.endRow()
	}
	l.frames = l.frames[:len(l.frames)-1]
}

// endRow takes the items of an innermost list.
func (r *Reader) endRow() {
	l := &r.lists
	cells := l.cells
	unknowns := len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !isUnknown(cell) }))
	owner := frame{}
	if len(l.frames) > 1 {
		owner = l.frames[len(l.frames)-2]
	}
	switch {
	case 2*unknowns > len(cells) && (owner.object || len(r.rows) == 0):
		r.takeStrings()
		r.makeGrids(true)
	case len(cells) > maxSize || owner.object && nameRank(owner.key) > 0:
		r.emitLine(r.puzzle(l.line, cells))
	case owner.object: // such as "box": [3, 3]
	default:
		r.takeRow(row{line: l.line, cells: cells, spaced: true})
	}
	l.cells = nil
}

// takeStrings takes each item for a row or a small puzzle, unless it is a word.
func (r *Reader) takeStrings() {
	for _, item := range r.lists.cells {
		cells, spaced := splitCells(item)
		if next := (row{line: r.lists.line, cells: cells, spaced: spaced}); len(cells) <= maxSize && (next.isRow() || len(r.rows) > 0 || r.lineSize != 0 && !isTitle(item)) {
			r.takeRow(next)
		}
	}
	r.lists.cells = nil
}

func (r *Reader) closeLists() {
	for r.lists.open() {
		r.closeFrame()
	}
}

// endedBy reports whether a line is a bare puzzle like those before the lists,
// which shows that their opening bracket was a stray one.
func (l *lists) endedBy(text string) bool {
	return l.amongLines && len(text) > maxSize && countCells(text) == len(text)
}

// endLists reports lists that are left open.
func (r *Reader) endLists() {
	if !r.lists.open() {
		return
	}
	r.closeLists()
	r.makeGrids(true)
	if !slices.ContainsFunc(r.ready, func(record Record) bool { return record.Err != nil }) {
		r.emitLine(Record{Line: r.lists.start, Err: errors.New("a list starts here and never ends; want a closing bracket")})
	}
}
