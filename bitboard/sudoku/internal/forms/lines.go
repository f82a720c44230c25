package forms

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxLine    = 16 << 20
	bufferSize = 64 << 10
)

var (
	errLongLine = errors.New("the line is too long; want at most 16 MiB")
	errNotText  = errors.New("a zero byte is not text; want UTF-8 or UTF-16, and a spreadsheet saved as CSV")
)

// A lineReader reads lines with any line ending. Unlike a [bufio.Scanner], it
// goes on after a line that is too long, and hands out a line that ends in CR
// without waiting for the next byte.
type lineReader struct {
	source  io.Reader
	buffer  []byte
	unread  []byte // the end of buffer's content
	err     error  // what follows unread
	afterCR bool
	number  int // of the last line
}

// next returns a line that is valid until the next call.
func (l *lineReader) next() ([]byte, error) {
	searched, tooLong := 0, false
	for {
		if l.afterCR && len(l.unread) > 0 {
			if l.afterCR = false; l.unread[0] == '\n' {
				l.unread = l.unread[1:]
			}
		}
		end := lineEnd(l.unread, searched)
		line, ended := l.unread[:end], end < len(l.unread)
		tooLong = tooLong || end > maxLine
		switch {
		case ended:
			l.afterCR, l.unread = l.unread[end] == '\r', l.unread[end+1:]
		case l.err == nil:
			if tooLong {
				l.unread = nil
			}
			searched = len(l.unread)
			l.fill()
			continue
		case l.err == io.EOF && (end > 0 || tooLong):
			l.unread = nil
		default:
			return nil, l.err
		}
		if l.number++; tooLong {
			return nil, errLongLine
		}
		return line, nil
	}
}

// lineEnd returns the index of the first CR or LF, or the length of the text.
func lineEnd(text []byte, from int) int {
	// Short steps, or a file without LF would be searched again for each line.
	const step = 256
	for ; from < len(text); from += step {
		part := text[from:min(from+step, len(text))]
		lf := bytes.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			return from + cr
		}
		if lf >= 0 {
			return from + lf
		}
	}
	return len(text)
}

func (l *lineReader) fill() {
	kept := len(l.unread)
	switch {
	case l.buffer == nil:
		l.buffer = make([]byte, bufferSize)
		if l.source, l.err = decoded(l.source); l.err != nil {
			return
		}
	case kept == len(l.buffer):
		l.buffer = make([]byte, min(4*kept, maxLine+1))
	}
	if kept > 0 && &l.unread[0] != &l.buffer[0] {
		copy(l.buffer, l.unread)
	}
	n, err := l.source.Read(l.buffer[kept:])
	l.unread, l.err = l.buffer[:kept+n], err
}

// decoded returns the source as UTF-8. Puzzles are ASCII, so UTF-16 without a
// byte order mark gives itself away by a zero byte.
func decoded(source io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(source)
	start, err := buffered.Peek(2)
	order := unicode.LittleEndian
	switch {
	case err != nil && err != io.EOF:
		return nil, err
	case len(start) < 2 || start[0] != 0 && start[1] != 0 && start[0] < 0xfe:
		return buffered, nil
	case start[0] == 0:
		order = unicode.BigEndian
	}
	return transform.NewReader(buffered, unicode.UTF16(order, unicode.UseBOM).NewDecoder()), nil
}

// toASCII undoes what word processors and web pages do to a puzzle.
func toASCII(line string) string {
	if !strings.ContainsFunc(line, func(c rune) bool { return c > '~' || c == '\x1a' }) {
		return line
	}
	return strings.Map(func(c rune) rune {
		switch {
		case strings.ContainsRune("\ufeff\u200b\u200e\u200f\u2060\x1a", c): // marks without width, and DOS's end of file
			return -1
		case strings.ContainsRune("\u00a0\u2007\u2009\u202f\u3000", c):
			return ' '
		case strings.ContainsRune("·•□", c):
			return '.'
		case strings.ContainsRune("−–─━═", c):
			return '-'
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
