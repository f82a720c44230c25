package forms

import (
	"cmp"
	"strings"
)

// A mix says how the puzzles of free text may be laid out.
type mix int

const (
	linesAndGrids mix = iota
	onlyLines
	onlyGrids
)

// A textDecoder reads free text. Each line is a puzzle, a row of a grid, a gap,
// a ruler, a setting or a title.
type textDecoder struct {
	in        *input
	mix       mix
	grids     gridBuilder
	titles    titles
	titleRole role   // of the last title, which may call the next grid a region map
	successor string // the title that would go on with a series, though it looks like a rule
}

func startOfText([]string) int { return 0 }

func decodeText(m mix) func(*input) {
	return func(in *input) {
		t := &textDecoder{in: in, mix: m, titles: titles{in: in}}
		t.grids = gridBuilder{parser: in.parser, emit: t.put, onlyGrids: m == onlyGrids}
		for in.scan() {
			if !t.takePlain() {
				t.take()
			}
		}
		if in.err == nil { // or the last grid may be cut short
			t.titles.settle()
			t.grids.flush()
		}
	}
}

// takePlain takes the line, and the run of lines after it, if they are plain.
func (t *textDecoder) takePlain() bool {
	var cells [81]uint8
	nothingWaits := t.grids.isEmpty() && len(t.titles.waiting) == 0 && t.titleRole == noRole
	if !nothingWaits || t.mix == onlyGrids || t.in.plain.Err != nil || !decodePlainLine(&cells, t.in.line) {
		return false
	}
	t.in.putPlain(t.in.number, &cells)
	t.in.takeRun()
	t.grids.lineSize, t.grids.lastSize = 9, 9
	t.titles.forget()
	return true
}

func (t *textDecoder) take() {
	number := t.in.number
	if err := checkLine(t.in.line); err != nil {
		t.putLine(failure(number, "%w", err))
		return
	}
	line := t.in.text()
	cells := words(line, spacers)
	switch {
	case isGap(strings.TrimSpace(line)):
		t.titles.afterGap = true
		t.grids.gap()
		t.in.noteComment(line)
	case isRuler(withoutRemark(line)):
		t.grids.ruler(line)
	case isCandidateRow(line, cells):
		t.takeRow(row{line: number, cells: cells, spaced: true, smallness: -9})
	default:
		t.takeContent(number, line)
	}
}

func (t *textDecoder) takeContent(number int, whole string) {
	record, lead, found := t.in.parseLine(number, whole)
	if found && t.mix != onlyGrids {
		t.titles.lead = lead
		t.putLine(record)
		return
	}
	line := withoutRemark(whole)
	t.in.noteComment(whole[len(line):])
	next := newRow(number, line)
	isRow := t.grids.takesAsLabels(&next) || next.isSound() || t.grids.lacks(next)
	switch {
	case !isRow && t.takeWords(number, line):
	case len(next.cells) <= maxSize:
		next.mayBeCount = t.in.puzzles == 0 && t.grids.isEmpty() && countLine().MatchString(line)
		t.takeRow(next)
	case t.mix == onlyGrids:
		t.putLine(failure(number, "found a line of %d cells; want one row of a grid, as --form says", len(next.cells)))
	default:
		t.putLine(t.in.parseCells(number, next.cells))
	}
}

// takeWords takes a line if it is a setting or a title.
func (t *textDecoder) takeWords(number int, line string) bool {
	_, stated := termsOfLine(line)
	bare := strings.Trim(line, " \t:.")
	if bare == t.successor {
		stated = false
		t.successor = ""
	}
	if !stated && !isTitle(line) {
		return false
	}
	t.grids.flush()
	if stated {
		return t.in.noteSetting(number, line, !t.titles.afterGap)
	}
	t.successor = cmp.Or(successorOf(bare), t.successor)
	t.titleRole = roleOf(line)
	if t.titleRole == regionsRole || t.titleRole == layoutRole {
		line += ":" // which makes it a title even among lines
	}
	t.titles.take(line, t.grids.lineSize)
	return true
}

// countLine matches a number of puzzles that is too long to pass for a title.
var countLine = lazyRegexp(`^\s*[1-9]\d{3,7}[\s,;]*$`)

// takeRow lets a row wait for its grid, unless the line before was a whole
// puzzle and this is plainly another, sound or not.
func (t *textDecoder) takeRow(next row) {
	width, lineSize := len(next.cells), t.grids.lineSize
	amongLines := t.mix == onlyLines || t.mix == linesAndGrids && lineSize != 0 && t.grids.isEmpty() && !t.titles.afterGap
	isLikeLast := sizeOf(width) == lineSize
	isFiller := next.mayBeCount || next.isEmpty() || next.isDashes() && !isLikeLast
	switch {
	case amongLines && isFiller:
	case t.mix == onlyLines, amongLines && isLikeLast && !next.isDashes():
		t.putLine(t.in.parseCells(next.line, next.cells))
	case amongLines && !next.spaced && !hasBoxes(width) && width != lineSize:
		t.putLine(wrongLength(next.line, width, lineSize))
	case amongLines && width < minSize && looksWhole(next.cells[width-1]):
		t.putLine(wrongLength(next.line, len(next.cells[width-1]), lineSize))
	default:
		t.titles.forget()
		t.grids.add(next)
	}
}

// putLine puts a record that has a line to itself, after the waiting rows.
func (t *textDecoder) putLine(record Record) {
	t.titles.settle()
	t.grids.lineSize = max(t.grids.lineSize, record.Size)
	t.grids.flush()
	t.grids.emitLine(record)
}

func (t *textDecoder) put(record Record) {
	if t.titleRole == regionsRole && record.isAside() || t.titleRole == layoutRole && looksLikeMap(record.labels) {
		t.in.state(record.Line, record.asMap(), true)
	} else {
		t.in.put(record)
	}
	t.titleRole = noRole
}
