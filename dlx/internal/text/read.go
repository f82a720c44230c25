// Package text reads and writes exact-cover problems.
//
// [Read] recognizes the form of a file from its first lines, and then one reader
// takes it all: that of Knuth's format, of a 0/1 matrix, or of the formats that are
// modeled on DIMACS.
package text

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/qtally/qtally/dlx/internal/model"
)

// Options adjust [Read], as dlx.ReadOptions describes.
type Options struct {
	Memory  int64
	Dropped func(line, kept int)
	Warn    func(message string)
}

// A reader makes a problem from the lines of one form.
type reader interface {
	readLine(line) error
	finish() (*model.Problem, error)
}

// Read reads a problem in any form.
func Read(ctx context.Context, r io.Reader, opts Options) (*model.Problem, error) {
	if isLongFile(r) {
		return nil, errFileSize
	}
	if opts.Memory <= 0 {
		opts.Memory = math.MaxInt64
	}
	lines := newLineScanner(&guardedReader{ctx, r, maxFileSize}, int(min(opts.Memory/growth, math.MaxInt)))
	head := readHead(lines)
	var form reader = &matrixReader{builder: newBuilder(opts)}
	if lines.separator == nil {
		form = recognize(head, opts)
	}
	for _, l := range head {
		if err := feed(form, l); err != nil {
			return nil, err
		}
	}
	for text := lines.next(); text != nil; text = lines.next() {
		if err := feed(form, line{text, lines.number}); err != nil {
			return nil, err
		}
	}
	err := lines.Err()
	switch {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("line %d: %w", lines.number, tooLittleMemory(opts.Memory, opts.Memory))
	case err != nil:
		return nil, err
	}
	return form.finish()
}

func feed(r reader, l line) error {
	if bytes.IndexByte(l.text, escape) >= 0 {
		return fmt.Errorf("line %d: an escape character, as in a terminal's color codes; want plain text", l.number)
	}
	if err := r.readLine(l); err != nil {
		return fmt.Errorf("line %d: %w", l.number, err)
	}
	return nil
}

// readHead returns enough lines to tell the form: two, and more of a short start.
func readHead(lines *lineScanner) (head []line) {
	const headBytes, commentBytes = 4096, 1 << 20
	onlyComments := true // a DIMACS header may yet follow
	for size := 0; size < headBytes || len(head) < 2 || onlyComments && size < commentBytes; {
		text := lines.next()
		if text == nil {
			break
		}
		head = append(head, line{bytes.Clone(text), lines.number})
		size += len(text)
		onlyComments = onlyComments && isDIMACSComment(head[len(head)-1])
	}
	return head
}

// recognize returns the reader for the head of a file. Items may have any names,
// so some files are right in two forms. Knuth's comes first, unless the first
// line would name an item that no option has, which nobody means.
func recognize(head []line, opts Options) reader {
	knuth, matrix := &knuthReader{builder: newBuilder(opts)}, &matrixReader{builder: newBuilder(opts)}
	start := slices.IndexFunc(head, func(l line) bool { return !isDIMACSComment(l) })
	hasHeader := start >= 0 && dimacsHeader.Match(head[start].text)
	isList := opensList(slices.DeleteFunc(slices.Clone(head), isRemark))
	possible, headless := hasRows(head)
	if !hasHeader && !isList && !possible {
		return knuth
	}
	silent := Options{Memory: opts.Memory}
	asKnuth := linesTaken(&knuthReader{builder: newBuilder(silent)}, head)
	hasItemP := func(l line) bool { return slices.Contains(strings.Fields(string(l.text)), "p") }
	switch {
	case hasHeader && (asKnuth < len(head) || !slices.ContainsFunc(head[1:], hasItemP)):
		return &dimacsReader{builder: newBuilder(opts)}
	case isList && (asKnuth < len(head) || len(head) == 1):
		return matrix
	}
	asMatrix := linesTaken(&matrixReader{builder: newBuilder(silent)}, head)
	// Almost any first line passes for names, so that alone is no lead.
	if asKnuth < len(head) && max(asMatrix, 1) >= asKnuth {
		return matrix
	}
	if asMatrix == len(head) && headless && opts.Warn != nil {
		opts.Warn(fmt.Sprintf(`line %d: took %s for the names of the items, but it could be a row of a 0/1 matrix; `+
			`end the line with " |" if they are names, or put a line of names above it if it is a row`, head[0].number, quote(head[0].text)))
	}
	return knuth
}

// linesTaken returns how many lines a reader takes before its first error.
func linesTaken(r reader, lines []line) int {
	for i, l := range lines {
		if r.readLine(l) != nil {
			return i
		}
	}
	return len(lines)
}

// passesForOtherForm reports whether a line of item names could be taken for the
// start of another form.
func passesForOtherForm(names []byte) bool {
	return dimacsHeader.Match(names) || separatorLine.Match(names) || opensList([]line{{text: names}})
}
