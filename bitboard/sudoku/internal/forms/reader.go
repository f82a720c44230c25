// Package forms reads Sudoku puzzles in the forms that people save them in.
//
// No file declares its form, so each line is judged by its content and by the
// lines before it. A line is one of these:
//
//   - a whole puzzle, alone or as a field among others (fields.go);
//   - a row, which waits until its neighbors make a grid of it (grid.go);
//   - the start of nested lists or of XML (lists.go, xml.go);
//   - a comment, a ruler or a title, which is skipped (titles.go);
//   - damaged, and so a record with an error (also adjacent.go, crowded.go).
//
// A cell is the text of one square. Cells become numbers only once their whole
// puzzle is known, since its alphabet decides what they mean (symbols.go).
// The commonest form bypasses all this (plain.go).
package forms

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

// A Record is a puzzle, or the reason why some text is not one.
type Record struct {
	Line    int      // where it starts, or where its fault is; from 1
	Size    int      // cells in a row
	Cells   []uint8  // by rows, with 0 for a blank
	Marks   []uint64 // instead of Cells: bit d-1 is set if a cell may hold d
	Symbols []string // how the text writes 1 to Size
	Err     error
}

// A Reader reads records from a stream, in constant memory.
type Reader struct {
	lines lineReader
	size  int // of every puzzle, or 0 if the text decides

	plain Record   // reused for each plain line
	ready []Record // found, but not yet returned
	err   error    // what follows them

	rows  []row // waiting to become a grid
	votes int   // of those rows; see row.vote
	table table
	lists lists
	xml   *gameReader

	found    bool   // whether there has been a record
	lineSize int    // of the last puzzle, if it was on one line
	gap      bool   // whether a blank line or a comment has come since
	title    string // the first word of the last title
	titles   titleRun
	suspects []suspect
}

// NewReader returns a reader of puzzles with size cells in a row, or of any
// size if that is 0.
func NewReader(r io.Reader, size int) *Reader {
	return &Reader{
		lines: lineReader{source: r},
		size:  size,
		plain: Record{Size: 9, Cells: make([]uint8, 81), Symbols: numerals[1:10]},
	}
}

// Next returns a record that is valid until the next call. Its error is io.EOF
// after the last record, or says why the rest of the stream cannot be read.
func (r *Reader) Next() (*Record, error) {
	for len(r.ready) == 0 {
		switch {
		case r.err != nil:
			return nil, r.err
		case r.xml != nil:
			r.readGame()
		case r.lists.rest != "":
			r.scanLists()
		case r.expectsPlain() && r.takeBare(), r.readLine():
			return &r.plain, nil
		}
	}
	record := &r.ready[0]
	r.ready = r.ready[1:]
	return record, nil
}

// readLine takes in one line, and reports whether it has filled r.plain.
func (r *Reader) readLine() bool {
	line, err := r.lines.next()
	switch {
	case err == errLongLine:
		r.reject(err)
	case err != nil:
		r.finish(err)
	case r.expectsPlain() && r.takePlain(line):
		return true
	default:
		r.take(string(line))
	}
	return false
}

func (r *Reader) take(line string) {
	if strings.Contains(line, "\x00") {
		if r.found || r.table.delimiter != 0 {
			r.reject(errNotText)
		} else {
			r.err = fmt.Errorf("line %d: %w", r.lines.number, errNotText)
		}
		return
	}
	line = toASCII(line)
	text := strings.TrimSpace(line)
	if r.lists.endedBy(text) {
		r.endLists()
	}
	switch {
	case r.lists.open() || opensList(text):
		r.startListLine(line)
	case strings.Trim(text, "]})") == "" || isComment(text):
		r.gap = true
		r.makeGrids(false)
	case !r.found && len(r.rows) == 0 && opensXML(text):
		r.xml = newGameReader(text, &r.lines)
	case r.takeFields(line):
	default:
		r.takeCells(line)
	}
}

// takeCells takes a line in which no single field is a puzzle.
func (r *Reader) takeCells(line string) {
	line = withoutRemark(line)
	cells, spaced := splitCells(line)
	next := row{line: r.lines.number, cells: cells, spaced: spaced}
	switch {
	case isRuler(line):
	case !next.isRow() && isTitle(line) && !r.continuesGrid(next):
		r.takeTitle(line, next)
	case len(cells) > maxSize:
		r.emitLine(r.puzzle(next.line, cells))
	default:
		r.takeRow(next)
	}
}

func (r *Reader) finish(err error) {
	if err == io.EOF {
		r.endLists()
		r.makeGrids(true)
		if !r.found {
			err = errNoPuzzle
		}
	}
	r.err = err
}

var errNoPuzzle = errors.New("no puzzle found; want one a line, grids, CSV, nested lists or OpenSudoku XML")

func (r *Reader) emit(record Record) {
	r.ready, r.found, r.suspects = append(r.ready, record), true, nil
}

// emitLine emits a record that has a line to itself, after the waiting rows.
func (r *Reader) emitLine(record Record) {
	r.lineSize = max(r.lineSize, record.Size)
	r.makeGrids(true)
	r.emit(record)
	if r.gap = false; record.Err == nil {
		r.lineSize = record.Size
	}
}

// reject makes an error of the current line.
func (r *Reader) reject(err error) {
	r.emitLine(Record{Line: r.lines.number, Err: err})
}
