package forms

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

func startOfXML(head []string) int {
	if !opensXML(strings.TrimSpace(lastLine(head))) {
		return -1
	}
	return len(head) - 1
}

func opensXML(text string) bool {
	return len(text) > 1 && text[0] == '<' && (isLetter(text[1]) || text[1] == '?' || text[1] == '!')
}

// An xmlDecoder reads the games of an OpenSudoku file. The attributes and
// children of an element are its keys.
type xmlDecoder struct {
	in     *input
	tokens *xml.Decoder
	unread []byte // of the current line
	before int    // lines above the XML
	depth  int
}

func decodeXML(in *input) {
	x := &xmlDecoder{in: in, before: in.number}
	x.tokens = xml.NewDecoder(x)
	x.tokens.Strict = false
	// The bytes are text already, so the declared encoding no longer holds.
	x.tokens.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	findRecords(in, true, x.children)
}

// Read gives one line at a time, so that no token waits for more than it needs.
func (x *xmlDecoder) Read(p []byte) (int, error) {
	if len(x.unread) == 0 {
		if !x.in.scan() {
			return 0, io.EOF
		}
		if err := checkLine(x.in.line); err != nil {
			return 0, fmt.Errorf("line %d: %w", x.in.number, err)
		}
		x.unread = append(slices.Clip(x.in.line), '\n')
	}
	n := copy(p, x.unread)
	x.unread = x.unread[n:]
	return n, nil
}

// children visits what an element holds, and reports whether its end came.
func (x *xmlDecoder) children(visit func(node)) bool {
	for x.in.err == nil {
		line, _ := x.tokens.InputPos()
		token, err := x.tokens.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = fmt.Errorf("line %d: %s; want well-formed XML, saved as UTF-8", x.before+syntax.Line, syntax.Msg)
		}
		switch token := token.(type) {
		case xml.StartElement:
			x.visitElement(x.before+line, token.Copy(), visit)
		case xml.CharData:
			text := strings.TrimSpace(string(token))
			if text != "" {
				visit(node{line: x.before + line, text: text})
			}
		case xml.Comment:
			x.in.noteComment(string(token))
		case xml.EndElement:
			return true
		case nil:
			if err == io.EOF {
				return x.in.err == nil
			}
			x.in.stop(err)
		}
	}
	return false
}

func (x *xmlDecoder) visitElement(line int, element xml.StartElement, visit func(node)) {
	if x.depth == maxDepth {
		x.in.stop(fmt.Errorf("line %d: the elements are nested too deeply", line))
		return
	}
	name := element.Name.Local
	x.depth++
	visit(node{line: line, key: name, items: func(visit func(node)) bool {
		isEmpty := len(element.Attr) == 0
		if strings.EqualFold(name, "game") {
			visit(node{key: "puzzle", record: new(x.in.parseGame(line, element.Attr))})
		}
		for _, attribute := range element.Attr {
			visit(node{line: line, key: attribute.Name.Local, text: attribute.Value})
		}
		ended := x.children(func(child node) {
			isEmpty = false
			visit(child)
		})
		// <diagonal/> is there to say so, but <cages/> lists none.
		named := rulesIn(nameOf(name))
		if isEmpty && named.isWhole && named.Rules != 0 {
			visit(node{line: line, text: "true"})
		}
		return ended
	}})
	x.depth--
}

func (p parser) parseGame(line int, attributes []xml.Attr) Record {
	at := slices.IndexFunc(attributes, func(a xml.Attr) bool { return isOneOf(a.Name.Local, "data", "cells_data") })
	if at < 0 {
		return failure(line, "the game has no puzzle; want a data attribute with its cells")
	}
	data := attributes[at].Value
	if saved, ok := strings.CutPrefix(data, "version:"); ok {
		return p.parseSavedGame(line, words(saved, "| \r\n"))
	}
	return p.parseField(line, spacesAsDots(data))
}

// parseSavedGame reads a version number and then, for each cell, its value, the
// player's notes and whether it is editable. Later versions have more notes.
// The givens are the cells that are not editable.
func (p parser) parseSavedGame(line int, values []string) Record {
	perCell := len(values) / 81
	if perCell < 3 || len(values) != 1+81*perCell {
		return failure(line, "the saved game has %d values; want its version, and then a value, notes and 0 or 1 for each of 81 cells", len(values))
	}
	var givens []string
	for cell := range slices.Chunk(values[1:], perCell) {
		editable := cell[perCell-1]
		switch editable {
		case "0":
			givens = append(givens, cell[0])
		case "1":
			givens = append(givens, ".")
		default:
			return failure(line, "cell %d of the saved game ends in %s; want 0 for a given, or 1", len(givens)+1, quote(editable))
		}
	}
	return p.parseCells(line, givens)
}
