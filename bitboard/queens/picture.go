package queens

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxPictureBytes = 1 << 20
	legend          = "want Q for a queen, X or # for a blocked square and . for a free one"
)

// ReadBoard reads a picture of a board, one row a line: Q is a placed queen,
// X or # a blocked square, and . a free one. The picture must be square.
//
// Letter case, spaces and blank lines do not matter. The text may be UTF-8 or
// UTF-16, with any line ending. There are no comments, as # is a square.
func ReadBoard(r io.Reader) (Board, error) {
	text, err := readText(r)
	if err != nil {
		return Board{}, err
	}
	var board Board
	rows, firstLine, lastLine := 0, 0, 0
	for i, line := range strings.Split(text, "\n") {
		width, err := board.readRow(rows, line)
		switch {
		case err != nil:
			return Board{}, fmt.Errorf("line %d: %w", i+1, err)
		case width == 0:
			continue
		case rows == 0:
			board.N, firstLine = width, i+1
		case width != board.N:
			return Board{}, fmt.Errorf("line %d: the row has length %d, but the one on line %d has length %d; want rows of equal length",
				i+1, width, firstLine, board.N)
		case rows == board.N:
			return Board{}, fmt.Errorf("line %d: too many rows for a board of width %d; want one square picture", i+1, board.N)
		}
		rows, lastLine = rows+1, i+1
	}
	if rows == 0 {
		return Board{}, errors.New("the picture is empty; " + legend)
	}
	if rows < board.N {
		return Board{}, fmt.Errorf("line %d: the picture ends after %d of %d rows; want as many rows as columns", lastLine, rows, board.N)
	}
	return board, nil
}

// readRow adds the queens and blocks of one line, and returns its number of squares.
func (b *Board) readRow(row int, line string) (width int, err error) {
	for i, char := range []rune(line) {
		switch {
		case unicode.IsSpace(char):
			continue
		case char == 'Q' || char == 'q':
			b.Placed = append(b.Placed, Square{row, width})
		case char == 'X' || char == 'x' || char == '#':
			b.Blocked = append(b.Blocked, Square{row, width})
		case char == utf8.RuneError || char == 0:
			return 0, fmt.Errorf("character %d is not text; want UTF-8 or UTF-16", i+1)
		case char != '.':
			return 0, fmt.Errorf("character %d is %q; %s", i+1, char, legend)
		}
		if width++; width > MaxN {
			return 0, fmt.Errorf("the row is too long; want at most %d squares", MaxN)
		}
	}
	return width, nil
}

// readText returns all of r as UTF-8, with every line ended by "\n".
func readText(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxPictureBytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > maxPictureBytes {
		return "", fmt.Errorf("over 1 MiB is too long for a picture; want at most %d rows of %d squares", MaxN, MaxN)
	}
	// A picture starts with an ASCII character, so UTF-16 without a byte
	// order mark gives itself away by a zero byte.
	encoding := utf.UTF8
	if len(data) >= 2 && data[0] == 0 {
		encoding = utf.UTF16(utf.BigEndian, utf.IgnoreBOM)
	} else if len(data) >= 2 && data[1] == 0 {
		encoding = utf.UTF16(utf.LittleEndian, utf.IgnoreBOM)
	}
	text, _, err := transform.String(utf.BOMOverride(encoding.NewDecoder()), string(data))
	lineEnds := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")
	return lineEnds.Replace(text), err
}
