package queens_test

import (
	"encoding/binary"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/qtally/qtally/bitboard/queens"
)

func encodeUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestReadBoard(t *testing.T) {
	const picture = "#Q.\n...\nX..\n"
	want := queens.Board{N: 3, Placed: []queens.Square{at(0, 1)}, Blocked: []queens.Square{at(0, 0), at(2, 0)}}
	for name, text := range map[string]string{
		"plain":               picture,
		"no last newline":     strings.TrimSpace(picture),
		"lower case":          strings.ToLower(picture),
		"CRLF":                strings.ReplaceAll(picture, "\n", "\r\n"),
		"CR":                  strings.ReplaceAll(picture, "\n", "\r"),
		"spaced":              "\n  # Q . \n\n.\t.\t.\nX\u00a0. .\n \n",
		"UTF-8 with a BOM":    "\ufeff" + picture,
		"UTF-16LE with a BOM": encodeUTF16("\ufeff"+picture, binary.LittleEndian),
		"UTF-16BE with a BOM": encodeUTF16("\ufeff"+picture, binary.BigEndian),
		"UTF-16LE":            encodeUTF16(picture, binary.LittleEndian),
		"UTF-16BE":            encodeUTF16(picture, binary.BigEndian),
	} {
		if got, err := queens.ReadBoard(strings.NewReader(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, want)
		}
	}
}

func TestReadBoardErrors(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"", "empty"},
		{" \n\n", "empty"},
		{"...\r\n\r\n..\r\n...", "line 3: the row has length 2, but the one on line 1 has length 3"},
		{"..\n...", "line 2: the row has length 3"},
		{"..\n..\n..", "line 3: too many rows"},
		{"...\n...\n", "line 2: the picture ends after 2 of 3 rows"},
		{"..\n. o", "line 2: character 3 is 'o'; want Q"},
		{"# a comment\n..\n..", "line 1: character 3 is 'a'"},
		{"..\n.\xff", "line 2: character 2 is not text"},
		{encodeUTF16("..\n..", binary.LittleEndian)[:9], "line 2: character 2 is not text"},
		{strings.Repeat(".", 33), "line 1: the row is too long"},
		{"." + strings.Repeat(" ", 1<<20), "too long for a picture"},
	} {
		if _, err := queens.ReadBoard(strings.NewReader(test.text)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.40q: error %v, want %q", test.text, err, test.want)
		}
	}
	broken := errors.New("broken")
	if _, err := queens.ReadBoard(io.MultiReader(strings.NewReader("."), iotest.ErrReader(broken))); err != broken {
		t.Errorf("error %v, want the reader's", err)
	}
}

func TestObstacle(t *testing.T) {
	for picture, want := range map[string]string{
		"... ... ...":         "",
		".Q.. .... .... ....": "",
		"Q.. ... ..Q":         "the queens at 0,0 and 2,2 attack each other",
		"..Q .Q. ...":         "the queens at 0,2 and 1,1 attack each other",
		"QXQ ... ...":         "the queens at 0,0 and 0,2 attack each other",
		"... XXX ...":         "every square of row 1 is blocked",
		"..X ..X ..X":         "every square of column 2 is blocked",
		".Q. ... ...":         "every square of row 1 is attacked or blocked",
		"... .XX .XX":         "the free squares cannot give each row a column of its own",
	} {
		board, err := queens.ReadBoard(strings.NewReader(strings.ReplaceAll(picture, " ", "\n")))
		if got := board.Obstacle(); err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", picture, got, err, want)
		}
	}
	square := []queens.Square{at(1, 2)}
	board := queens.Board{N: 8, Placed: square, Blocked: square}
	if got, want := board.Obstacle(), "the queen at 1,2 stands on a blocked square"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
