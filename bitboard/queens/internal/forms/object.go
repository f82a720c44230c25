package forms

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The keys of a JSON object. Any other might change the problem, so it is refused.
var (
	rowsKeys = []string{"board", "rows", "grid"}
	sizeKeys = []string{"n", "size"}
	noteKeys = []string{"name", "title", "id", "comment", "description"}
)

// readObject reads a JSON object that holds a list of rows.
func readObject(text string) (board Board, err error) {
	var whole json.RawMessage
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &whole)); ok {
		return Board{}, errorAt(lineOf(text, int(syntax.Offset)), "%v; want one JSON object", syntax)
	}
	var sizes []statedSize
	decoder := json.NewDecoder(strings.NewReader(text))
	_, _ = decoder.Token() // the text is valid, so the decoder cannot fail
	line, counted := 1, 0
	for err == nil && decoder.More() {
		var value json.RawMessage
		token, _ := decoder.Token()
		_ = decoder.Decode(&value)
		key := strings.ToLower(fmt.Sprint(token))
		start := int(decoder.InputOffset()) - len(value)
		line += strings.Count(text[counted:start], "\n")
		counted = start
		switch {
		case slices.Contains(rowsKeys, key) && board.N > 0:
			err = errorAt(line, "%q is a second board; want one in a file", key)
		case slices.Contains(rowsKeys, key):
			board, err = readList(strings.Repeat("\n", line-1) + string(value))
		case slices.Contains(sizeKeys, key):
			sizes = append(sizes, statedSize{strings.Trim(string(value), `"`), line})
		case !slices.Contains(noteKeys, key):
			err = errorAt(line, `unknown key %.20q; want the rows under "board", and perhaps "n" and "name"`, token)
		}
	}
	if err != nil {
		return Board{}, err
	}
	if board.N == 0 {
		return Board{}, errors.New(`the JSON object has no board; want one such as {"board": [".Q", ".."]}`)
	}
	return board, board.checkSizes(sizes...)
}
