package forms

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

var errLongElement = errors.New("an XML element is too long or too deep; want OpenSudoku's <game data=...>")

func opensXML(text string) bool {
	return len(text) > 1 && text[0] == '<' && (isLetter(text[1]) || text[1] == '?' || text[1] == '!')
}

// A gameReader reads the games of an OpenSudoku file.
type gameReader struct {
	*xml.Decoder
	lines  *lineReader
	unread []byte // of the current line, whose end is still to come too
	before int    // lines before the XML
	budget int    // bytes that the current token may still take
	depth  int
}

func newGameReader(first string, lines *lineReader) *gameReader {
	g := &gameReader{lines: lines, unread: []byte(first + "\n"), before: lines.number - 1}
	g.Decoder = xml.NewDecoder(g)
	g.Strict = false
	// Puzzles are ASCII in whatever encoding the file claims.
	g.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	return g
}

// Read gives the decoder the lines.
func (g *gameReader) Read(p []byte) (int, error) {
	if len(g.unread) == 0 {
		line, err := g.lines.next()
		if err != nil {
			return 0, err
		}
		g.unread = append([]byte(strings.ToValidUTF8(string(line), "?")), '\n')
	}
	n := copy(p, g.unread)
	if g.unread, g.budget = g.unread[n:], g.budget-n; g.budget < 0 || g.depth > maxDepth {
		return 0, errLongElement
	}
	return n, nil
}

// readGame reads one token, which may be a game.
func (r *Reader) readGame() {
	g := r.xml
	line, _ := g.InputPos()
	line += g.before
	g.budget = maxLine
	token, err := g.Token()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: %s; want well-formed XML", syntax.Line+g.before, syntax.Msg)
	} else if err == errLongElement || err == errLongLine {
		err = fmt.Errorf("line %d: %w", line, err)
	}
	if err != nil {
		r.finish(err)
	}
	switch element := token.(type) {
	case xml.EndElement:
		g.depth--
	case xml.StartElement:
		if g.depth++; strings.EqualFold(element.Name.Local, "game") {
			record := r.game(element)
			record.Line = line
			r.emit(record)
		}
	}
}

func (r *Reader) game(element xml.StartElement) Record {
	for _, attribute := range element.Attr {
		if strings.EqualFold(attribute.Name.Local, "data") {
			return r.field(strings.Join(strings.Fields(attribute.Value), " "))
		}
	}
	return Record{Err: errors.New("the game has no puzzle; want a data attribute with its cells")}
}
