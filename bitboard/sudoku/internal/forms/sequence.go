package forms

import (
	"bytes"
	"slices"
	"strings"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// A sequence passes the decoders' records on to the caller. It holds each back
// until the next shows that no region map or setting follows it.
type sequence struct {
	options Terms
	yield   func(*Record) bool
	onStop  func()
	stopped bool

	held    *Record
	plain   *Record // finished, and reused for each plain puzzle
	puzzles int     // records so far, good or bad

	lastHadBoxes bool // of the record before the held one

	// drain, if not nil, makes a decoder put the records that it has kept back.
	drain func()

	headings [onMarks + 1]heading
	heading  Terms // all of those combined
	lastLine int   // of the last heading
	usedLine int   // of the last heading that a puzzle has followed
	titles   int   // without terms, since the last puzzle
}

// A heading is stated above a puzzle, and holds until the next on its subject.
type heading struct {
	Terms
	line int

	title     string // its text, if it has no key
	subtitles int    // other titles between it and its first puzzle
}

type subject int

const (
	onRules subject = iota
	onHints
	onBox
	onRegions
	onMarks
)

func subjectOf(t Terms) subject {
	switch {
	case t.hint.source != "":
		return onHints
	case t.Candidates != nil:
		return onMarks
	case t.Regions != nil:
		return onRegions
	case t.Box != grid.Box{} || t.sides != grid.Box{}:
		return onBox
	}
	return onRules
}

func newSequence(options Terms, yield func(*Record) bool, onStop func()) *sequence {
	s := &sequence{options: options, yield: yield, onStop: onStop}
	s.combineHeadings()
	return s
}

// put takes the next record, or a region map.
func (s *sequence) put(record Record) {
	// Equal rows of digits are a well-known grid without a solution, rather than
	// a map of the columns.
	n := sizeOf(len(record.labels))
	if isMap(record.labels) && (record.Err != nil || !bytes.Equal(record.labels[:n*n-n], record.labels[n:])) {
		s.state(record.Line, record.asMap(), true)
		return
	}
	s.advance()
	record.add(s.heading)
	s.held = &record
}

// putPlain is put for a plain puzzle, if s.plain has no Err.
func (s *sequence) putPlain(line int, cells *[81]uint8) {
	s.advance()
	*(*[81]uint8)(s.plain.Cells) = *cells
	s.plain.Line = line
	s.held = s.plain
}

// advance makes room for the next record.
func (s *sequence) advance() {
	s.release()
	s.puzzles++
	s.usedLine = s.lastLine
	s.titles = 0
}

// state takes terms that have a line to themselves. They belong to the puzzle
// that they trail, unless the text puts their subject above its puzzles.
func (s *sequence) state(line int, terms Terms, trails bool) {
	subject := subjectOf(terms)
	old := s.headings[subject]
	standsAbove := old.line != 0
	if s.puzzles > 0 && !standsAbove && (trails || subject >= onRegions) {
		s.amend(line, terms)
		return
	}
	if old.line > s.usedLine {
		terms.add(old.Terms)
	}
	s.headings[subject] = heading{Terms: terms, line: line}
	s.lastLine = line
	s.combineHeadings()
}

// noteSetting takes a line that is no record, and reports whether it had terms.
// Only one with a key can belong to the puzzle above it.
func (s *sequence) noteSetting(line int, text string, mayTrail bool) bool {
	terms, stated := termsOfLine(text)
	if !stated {
		return false
	}
	s.state(line, terms, mayTrail && hasKey(text))
	if s.headings[onRules].line == line && !hasKey(text) {
		s.headings[onRules].title = text
	}
	return true
}

func hasKey(line string) bool { return strings.ContainsAny(strings.TrimRight(line, ": "), "=:") }

// noteTitle takes a title without terms. "Sudoku X" holds past "Grid 02" if it stood
// above "Grid 01". But a title that may take its place leaves only a hint of it, and
// one such as "Sudoku 2" ends it.
func (s *sequence) noteTitle(text string) {
	rules := &s.headings[onRules]
	if rules.title == "" || hasKey(text) || roleOf(text) != noRole {
		return
	}
	s.titles++
	name := nameOf(text)
	switch {
	case rules.line > s.usedLine:
		rules.subtitles++
	case s.titles <= rules.subtitles:
		return
	case strings.Contains(name, "sudoku") && rulesIn(name).rest == "":
		*rules = heading{line: rules.line}
	default:
		*rules = heading{Terms: rules.asHint(rules.title), line: rules.line}
	}
	s.combineHeadings()
}

func (s *sequence) combineHeadings() {
	s.unpackPlain()
	s.heading = Terms{}
	for _, h := range s.headings {
		s.heading.add(h.Terms)
	}
	s.plain = &Record{Size: 9, Cells: make([]uint8, 81), Symbols: numerals[1:10], Terms: s.heading}
	s.plain.finish(s.options)
}

// amend adds terms to the last puzzle.
func (s *sequence) amend(line int, terms Terms) {
	s.unpackPlain()
	switch {
	case s.held == nil && terms.isEmpty():
	case s.held == nil:
		s.put(tooLate(line))
	case terms.Regions != nil && s.held.isFull() && s.lastHadBoxes:
		s.held.add(refusal("the region map on line %d follows a full grid, perhaps the last puzzle's solution; want it directly after its puzzle", line))
	default:
		s.held.add(terms)
	}
}

func tooLate(line int) Record {
	return failure(line, "this rule or region map came after its puzzle was answered without it; want it sent with the puzzle, or before it")
}

// unpackPlain makes the held record one that can be changed.
func (s *sequence) unpackPlain() {
	if s.held != nil && s.held == s.plain {
		s.held = &Record{Line: s.plain.Line, Size: 9, Cells: slices.Clone(s.plain.Cells), Symbols: s.plain.Symbols, Terms: s.heading}
	}
}

func (s *sequence) release() {
	record := s.held
	if record == nil || s.stopped {
		return
	}
	s.held = nil
	if record != s.plain {
		record.finish(s.options)
	}
	s.lastHadBoxes = record.Box.Rows != 0
	if !s.yield(record) {
		s.stopped = true
		s.onStop()
	}
}

// end releases the last record. Terms below the only puzzle are its own, and so is a
// comment below the last one.
func (s *sequence) end() {
	isUnused := func(h heading) bool { return h.line > s.usedLine && !h.isEmpty() }
	unused := slices.DeleteFunc(slices.Clone(s.headings[:]), func(h heading) bool { return !isUnused(h) })
	switch {
	case s.puzzles == 0 || len(unused) == 0:
	case s.puzzles == 1 || len(unused) == 1 && isUnused(s.headings[onHints]):
		s.amend(s.lastLine, s.heading)
	default:
		s.put(failure(s.lastLine, "no puzzle follows this rule or setting; want it above the puzzles that it holds for"))
	}
	s.release()
}
