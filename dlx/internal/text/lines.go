package text

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFileSize = 1 << 30

var (
	errFileSize = errors.New("the file is too long; want at most 1 GiB")
	errNotText  = errors.New("a zero byte is not text; save the file as UTF-8, or as UTF-16 with a byte-order mark")
)

// isLongFile reports whether r is a file that can be refused without reading it.
func isLongFile(r io.Reader) bool {
	file, isFile := r.(interface{ Stat() (fs.FileInfo, error) })
	if !isFile {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Size() > maxFileSize
}

// A guardedReader stops when its context is done or its source is too long.
type guardedReader struct {
	ctx    context.Context
	source io.Reader
	left   int64
}

func (g *guardedReader) Read(p []byte) (int, error) {
	if g.ctx.Err() != nil {
		return 0, context.Cause(g.ctx)
	}
	n, err := g.source.Read(p)
	g.left -= int64(n)
	if g.left < 0 {
		return 0, errFileSize
	}
	return n, err
}

// A line is one that is neither blank nor a comment, without its outer spaces.
type line struct {
	text   []byte
	number int
}

// A lineScanner reads lines with any line ending.
type lineScanner struct {
	*bufio.Scanner
	number   int // of the line last read, or being read
	searched int // bytes of an unfinished line that are known not to end it

	// separator is set by a first line such as Excel's "sep=;". It gives later
	// lines commas between their cells, and points in their numbers.
	separator *strings.Replacer
}

var separatorLine = regexp.MustCompile(`^"?(?i:sep)=(.)"?[,;\s]*$`)

func newLineScanner(r io.Reader, longest int) *lineScanner {
	decoded := transform.NewReader(bufio.NewReaderSize(r, 64<<10), unicode.BOMOverride(transform.Nop))
	s := &lineScanner{Scanner: bufio.NewScanner(decoded)}
	s.Buffer(nil, longest)
	s.Split(s.split)
	return s
}

// next returns the next line that is not blank or a comment, or nil if the
// input has ended or failed. The line is valid until the next call.
func (s *lineScanner) next() []byte {
	if s.Err() != nil {
		return nil
	}
	// After a failure, Scan still returns the start of a line that it has.
	for s.number++; s.Scan() && s.Err() == nil; s.number++ {
		line := s.Bytes()
		if s.separator != nil {
			line = []byte(s.separator.Replace(string(line)))
		} else if s.number == 1 && separatorLine.Match(line) {
			s.separator = strings.NewReplacer(string(separatorLine.FindSubmatch(line)[1]), ",", ",", ".")
			continue
		}
		line = bytes.TrimSpace(line)
		if len(line) > 0 && !isComment(line) {
			return line
		}
	}
	return nil
}

// split resumes where it stopped, unlike [bufio.ScanLines], which takes
// quadratic time on a line that arrives in many pieces.
func (s *lineScanner) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := s.searched
	for end < len(data) && !endsText[data[end]] {
		end++
	}
	s.searched = 0
	rest := data[end:]
	switch {
	case len(data) == 0:
		return 0, nil, nil
	case !atEOF && (len(rest) == 0 || string(rest) == "\r"):
		s.searched = end
		return 0, nil, nil
	case len(rest) == 0:
		return end, data, nil
	case rest[0] == 0:
		return 0, nil, fmt.Errorf("line %d: %w", s.number, errNotText)
	case bytes.HasPrefix(rest, []byte("\r\n")):
		return end + 2, data[:end], nil
	}
	return end + 1, data[:end], nil
}

var endsText = [256]bool{0: true, '\n': true, '\r': true}
