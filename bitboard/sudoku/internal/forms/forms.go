// Package forms reads Sudoku puzzles in the forms that people save them in.
//
// [Read] recognizes the form once, from the head of the text, and runs that
// form's decoder. The decoders know nothing of each other:
//
//	xml.go, json.go   give a tree of values, in which tree.go finds the records
//	table.go          takes a record from each row of CSV and the like (columns.go)
//	text.go           takes records from lines (line.go) and from grids (grids.go)
//
// A decoder only finds the pieces of a record. What they mean is decided in one
// place each, so that no form can drop what another would apply:
//
//	square.go     cells become a puzzle, a full grid or a region map
//	keys.go       a named value becomes terms: rules, a box, regions or pencilmarks
//	              (rules.go and regions.go read the values)
//	hints.go      a rule in a comment or under an unknown key is demanded, not applied
//	record.go     the terms of a record are combined, or refused
//	sequence.go   a map or a setting joins the puzzle that it stands next to
//
// The commonest lines bypass all this (plain.go, runs.go, gather.go).
//
// A cell is the text of one square. A title is a line of words, a ruler is a
// line drawn between rows, and a gap is an empty line or a comment.
package forms

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A form is a way to write puzzles.
type form struct {
	name string

	// start returns the line of the head at which the form starts, or -1 if the
	// text has another form.
	start func(head []string) int

	decode func(in *input)
}

// forms is in the order of recognition. Any text is "text", so those after it must be asked for.
var forms = []form{
	{"xml", startOfXML, decodeXML},
	{"json", startOfJSON, decodeJSON},
	{"csv", startOfTable, decodeTable},
	{"text", startOfText, decodeText(linesAndGrids)},
	{"lines", startOfText, decodeText(onlyLines)},
	{"grids", startOfText, decodeText(onlyGrids)},
}

// Names returns the names that [Options.Form] takes.
func Names() (names []string) {
	for _, f := range forms {
		names = append(names, f.name)
	}
	return names
}

// Options adjust a read.
type Options struct {
	Form  string // or empty, to recognize it
	Terms Terms  // of every puzzle; a box or regions also give its size

	// MayStall says that the source's writer may wait for an answer before it
	// sends more. No record then waits long for the text after it.
	MayStall bool

	Memory int64 // of the process, which bounds how far ahead the text is read
}

// maxWaiting bounds the lines or rows that wait for later text to show what
// they are, so that memory stays constant.
const maxWaiting = 1024

var (
	errStopped  = errors.New("no more records are wanted")
	errNoPuzzle = errors.New("no puzzle found; want one a line, grids, CSV, JSON, lists of Python or MiniZinc, or OpenSudoku XML")
)

// An input is what every decoder works on: lines come in, and records go out.
type input struct {
	*lineReader
	*sequence
	parser
}

// Read calls yield with each record, which is valid during that call, until it
// returns false. The error says why the rest of the text cannot be read.
func Read(source io.Reader, opts Options, yield func(*Record) bool) error {
	if opts.Form != "" && !slices.Contains(Names(), opts.Form) {
		return fmt.Errorf("unknown form %q; choose from %s", opts.Form, strings.Join(Names(), ", "))
	}
	in := &input{parser: parser{size: max(opts.Terms.Box.Size(), sizeOf(len(opts.Terms.Regions)))}}
	gathered := gatherer{yield: yield}
	put := yield
	if !opts.MayStall {
		put = func(record *Record) bool { return gathered.put(record, record == in.plain) }
	}
	in.sequence = newSequence(opts.Terms, put, func() { in.stop(errStopped) })
	if opts.MayStall {
		source = &impatientReader{source: source, owed: in.sequence, patience: firstPatience}
	}
	in.lineReader = newLineReader(source, &opts)

	recognize(in, opts.Form).decode(in)
	in.end()
	switch {
	case in.stopped || !gathered.flush():
		return nil
	case in.err == nil && in.puzzles == 0:
		return errNoPuzzle
	}
	return in.err
}

// recognize returns the form with this name or, if that is empty, the text's
// own. It moves to the line at which the form starts.
func recognize(in *input, name string) form {
	head := peekHead(in)
	isWanted := func(f form) bool { return f.name == name || name == "" && f.start(head) >= 0 }
	chosen := forms[slices.IndexFunc(forms, isWanted)]
	for _, title := range head[:max(chosen.start(head), 0)] {
		in.scan()
		if title == "" {
			in.noteComment(in.text())
		} else if !in.noteSetting(in.number, title, false) {
			in.noteTitle(title)
		}
	}
	return chosen
}

// peekHead returns the lines up to the first that shows the form, with nothing
// for a gap, and leaves them to be scanned again. It never looks past the first
// puzzle, so a pipe does not stall.
func peekHead(in *input) (head []string) {
	var scanned []string
	inComment, settled := false, false
	for !settled && len(head) < maxWaiting && in.scan() {
		line := in.text()
		text := strings.TrimSpace(line)
		switch {
		case checkLine(in.line) == errNotText:
			in.stop(fmt.Errorf("line %d: %w", in.number, errNotText))
			return nil
		case inComment || strings.HasPrefix(text, "/*"):
			inComment = !strings.Contains(text, "*/")
			line = ""
		case isGap(text):
			line = ""
		default:
			settled = opensXML(text) || opensJSON(text) || isHeader(line) || !mayPrecedePuzzles(text)
		}
		if line != "" || head != nil {
			head = append(head, line)
			scanned = append(scanned, string(in.line))
		} else {
			in.noteComment(text)
		}
	}
	in.putBack(scanned...)
	return head
}

// noteComment takes a comment on the current line.
func (in *input) noteComment(text string) {
	terms := termsOfComment(text)
	if terms.hint.source != "" {
		in.state(in.number, terms, false)
	}
}

// lastLine returns the line of a head that shows its form.
func lastLine(head []string) string {
	if len(head) == 0 {
		return ""
	}
	return head[len(head)-1]
}

// lazyRegexp compiles an expression when it is first used. Compiling them all
// would add half a millisecond to the start of every command.
func lazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
