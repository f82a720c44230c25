package forms

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxLine = 16 << 20

var (
	errLongLine = errors.New("the line is too long; want at most 16 MiB")
	errNotText  = errors.New("found NUL bytes; want text saved as UTF-8 or with a byte-order mark, and a spreadsheet saved as CSV")
)

// checkLine says why no reader can use a line, if that is so.
func checkLine(line []byte) error {
	switch {
	case bytes.IndexByte(line, 0) >= 0:
		return errNotText
	case len(line) > maxLine:
		return errLongLine
	}
	return nil
}

// A lineReader reads lines with any line ending. Unlike a [bufio.Scanner], it
// goes on after a line that is too long, of which it keeps enough for
// [checkLine], and it does not wait for the byte after a CR.
type lineReader struct {
	line   []byte // valid until the next scan
	number int    // of that line
	unread []byte // the text after it, as far as it has arrived
	err    error  // why the lines ended early

	source    *runReader
	sourceErr error // what follows unread
	buffer    []byte
	afterCR   bool // whether the last line ended in CR with nothing yet after it
}

func newLineReader(source io.Reader, opts *Options) *lineReader {
	buffered := bufio.NewReaderSize(source, 64<<10)
	start, err := buffered.Peek(1)
	if err != nil {
		return &lineReader{source: newRunReader(nil, opts), sourceErr: err}
	}
	source = buffered
	if start[0] >= utf8.RuneSelf { // ASCII is spared the two copies that a transform makes
		source = transform.NewReader(buffered, utf.BOMOverride(transform.Nop))
	}
	return &lineReader{source: newRunReader(source, opts)}
}

// scan moves to the next line, and reports whether there is one.
func (l *lineReader) scan() bool {
	end := lineEnd(l.unread, 0)
	for end == len(l.unread) && l.sourceErr == nil {
		end = min(end, maxLine+1)
		l.fill(l.unread[:end])
		end = lineEnd(l.unread, end)
	}
	line, rest := l.unread[:end], l.unread[end:]
	switch {
	case bytes.HasPrefix(rest, []byte("\r\n")):
		l.unread = rest[2:]
	case len(rest) > 0:
		l.unread = rest[1:]
		l.afterCR = l.afterCR || string(rest) == "\r"
	case l.sourceErr != io.EOF: // the failure may have cut the line
		l.stop(l.sourceErr)
		return false
	case len(line) == 0:
		return false
	default:
		l.unread = nil
	}
	l.line = line
	l.number++
	return true
}

// text returns the line as the decoders of cells want it.
func (l *lineReader) text() string { return withBlanksAsDots(toASCII(string(l.line))) }

// lineEnd returns the index of the first CR or LF, or the length of the text.
func lineEnd(text []byte, from int) int {
	// Short steps, or a file without LF would be searched again for each line.
	const step = 256
	for ; from < len(text); from += step {
		piece := text[from:min(from+step, len(text))]
		end := bytes.IndexByte(piece, '\n')
		if end >= 0 {
			piece = piece[:end]
		}
		cr := bytes.IndexByte(piece, '\r')
		if cr >= 0 {
			end = cr
		}
		if end >= 0 {
			return from + end
		}
	}
	return len(text)
}

// fill reads what follows the start of a line.
func (l *lineReader) fill(start []byte) {
	const room = 4 << 10
	if len(l.buffer) < len(start)+room {
		l.buffer = make([]byte, min(2*(len(start)+room), maxLine+1+room))
	}
	if len(start) > 0 && &start[0] != &l.buffer[0] {
		copy(l.buffer, start)
	}
	n, err := l.source.Read(l.buffer[len(start):])
	l.unread, l.sourceErr = l.buffer[:len(start)+n], err
	if l.afterCR && n > 0 {
		l.unread = bytes.TrimPrefix(l.unread, []byte("\n"))
		l.afterCR = false
	}
}

// putBack makes the last lines that were scanned come again.
func (l *lineReader) putBack(lines ...string) {
	if len(lines) > 0 && l.err == nil {
		l.unread = append([]byte(strings.Join(lines, "\n")+"\n"), l.unread...)
		l.number -= len(lines)
	}
}

// stop ends the lines.
func (l *lineReader) stop(err error) {
	if l.err == nil {
		l.unread, l.err, l.sourceErr = nil, err, err
	}
}

// toASCII undoes what word processors and web pages do to a puzzle.
func toASCII(line string) string {
	const dosEOF = '\x1a'
	if !strings.ContainsFunc(line, func(c rune) bool { return c > '~' || c == dosEOF }) {
		return line
	}
	return strings.Map(func(c rune) rune {
		switch {
		case unicode.Is(unicode.Cf, c) || c == dosEOF: // invisible
			return -1
		case unicode.Is(unicode.Zs, c):
			return ' '
		case strings.ContainsRune("·•□", c):
			return '.'
		case strings.ContainsRune("−–─", c):
			return '-'
		case strings.ContainsRune("━═", c):
			return '='
		case strings.ContainsRune("│┃║┆┊", c):
			return '|'
		case strings.ContainsRune("“”", c):
			return '"'
		case strings.ContainsRune("‘’", c):
			return '\''
		case '\u2500' <= c && c <= '\u257f': // the other box drawings
			return '+'
		case '！' <= c && c <= '～':
			return c - '！' + '!'
		}
		return c
	}, strings.ReplaceAll(line, "…", "..."))
}
