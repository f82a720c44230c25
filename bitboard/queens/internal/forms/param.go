package forms

import (
	"errors"
	"fmt"
)

// maxParamBytes is low, since the parsed values take many times the text.
const maxParamBytes = 8 << 20

// A paramList is a list that a parameter file may give.
type paramList struct {
	name   string
	length string // the name of the number that may state its length
	add    func(*paramBoard, value) error
}

// These are the parameters of the models of CSPLib problems 079 (n-queens
// completion, and excluded diagonals) and 080 (blocked n-queens). The models
// do count init from 0 and blocks from 1.
var paramLists = []paramList{
	{"init", "given_queens", (*paramBoard).addQueen},
	{"blocks", "blocked_squares", (*paramBoard).addBlock},
	{"diags", "numdiags", (*paramBoard).addDiagonal},
	{"sumdiags", "numsum", (*paramBoard).addSum},
	{"diffdiags", "numdiff", (*paramBoard).addDifference},
}

// A paramBoard is a board, and its excluded diagonals.
type paramBoard struct {
	Board
	rising  [2 * MaxN]bool // by row + column
	falling [2 * MaxN]bool // by row - column + N - 1
}

// readParam reads a parameter file in the Essence' language.
func readParam(text string) (Board, error) {
	if len(text) > maxParamBytes {
		return Board{}, fmt.Errorf("over %d MiB is too long for a parameter file; want a picture of the board", maxParamBytes>>20)
	}
	params, err := parseParams(text)
	if err != nil {
		return Board{}, err
	}
	n, found := params["n"]
	if !found {
		return Board{}, errors.New("the parameter file gives no size; want a line such as: letting n = 8")
	}
	if !n.isBetween(1, MaxN) {
		return Board{}, errorAt(n.line, "n is no size that can be read; want a number from 1 to %d", MaxN)
	}
	b := paramBoard{Board: Board{N: n.number}}
	for _, list := range paramLists {
		elements, err := list.elements(params)
		if err != nil {
			return Board{}, err
		}
		for _, element := range elements {
			if err := list.add(&b, element); err != nil {
				return Board{}, err
			}
		}
	}
	for row := range b.N {
		for col := range b.N {
			if b.rising[row+col] || b.falling[row-col+b.N-1] {
				b.Blocked = append(b.Blocked, at(row, col))
			}
		}
	}
	return b.Board, nil
}

// parseParams refuses a name that it does not know, since to skip it would be
// to count another board than was meant.
func parseParams(text string) (map[string]value, error) {
	lettings, err := parseLettings(text)
	if err != nil {
		return nil, err
	}
	known := map[string]bool{"n": true}
	for _, list := range paramLists {
		known[list.name], known[list.length] = true, true
	}
	params := make(map[string]value)
	for _, l := range lettings {
		if !known[l.name] {
			return nil, errorAt(l.line, "unknown parameter %.20q; want n, and init, blocks, diags, sumdiags or diffdiags", l.name)
		}
		if first, repeated := params[l.name]; repeated {
			return nil, errorAt(l.line, "%s was already given on line %d; want one board in a file", l.name, first.line)
		}
		params[l.name] = l.value
	}
	return params, nil
}

// elements returns what the file gives for the list, if anything.
func (l paramList) elements(params map[string]value) ([]value, error) {
	v, given := params[l.name]
	length, stated := params[l.length]
	switch {
	case given && !v.isList:
		return nil, errorAt(v.line, "%s is a number; want a list in square brackets", l.name)
	case !stated:
		return v.list, nil
	case l.name == "diags" && length.isBetween(0, len(v.list)):
		return v.list[:length.number], nil // CSPLib defines an instance for each start of this list
	case !length.isBetween(len(v.list), len(v.list)):
		return nil, errorAt(length.line, "%s does not match the list %s; want its length, %d", l.length, l.name, len(v.list))
	}
	return v.list, nil
}

func (v value) isBetween(low, high int) bool { return !v.isList && low <= v.number && v.number <= high }

// square reads a pair whose rows and columns count from base.
func (b *paramBoard) square(v value, list string, base int) (Square, error) {
	if len(v.list) != 2 {
		return Square{}, errorAt(v.line, "%s holds something that is no square; want pairs of a row and a column, as in [[1, 6], [2, 3]]", list)
	}
	row, col, last := v.list[0], v.list[1], base+b.N-1
	if !row.isBetween(base, last) || !col.isBetween(base, last) {
		return Square{}, errorAt(v.line, "[%d, %d] is off the board; want %d to %d in %s, as CSPLib counts init from 0 and blocks from 1",
			row.number, col.number, base, last, list)
	}
	return at(row.number-base, col.number-base), nil
}

func (b *paramBoard) addQueen(v value) error {
	s, err := b.square(v, "init", 0)
	b.Placed = append(b.Placed, s)
	return err
}

func (b *paramBoard) addBlock(v value) error {
	s, err := b.square(v, "blocks", 1)
	b.Blocked = append(b.Blocked, s)
	return err
}

func (b *paramBoard) addDiagonal(v value) error {
	if len(v.list) != 2 || !v.list[0].isBetween(0, 2*b.N-2) || !v.list[1].isBetween(0, 1) {
		return errorAt(v.line, "diags holds something that is no diagonal; want pairs of a number from 0 to %d, and 1 for a sum or 0 for a difference", 2*b.N-2)
	}
	index := v.list[0].number
	if v.list[1].number == 1 {
		b.rising[index] = true
	} else {
		b.falling[index] = true
	}
	return nil
}

func (b *paramBoard) addSum(v value) error {
	if !v.isBetween(0, 2*b.N-2) {
		return errorAt(v.line, "sumdiags holds something that is no diagonal; want a row plus a column, from 0 to %d", 2*b.N-2)
	}
	b.rising[v.number] = true
	return nil
}

// addDifference takes the column minus the row, the opposite of what diags has.
func (b *paramBoard) addDifference(v value) error {
	if !v.isBetween(1-b.N, b.N-1) {
		return errorAt(v.line, "diffdiags holds something that is no diagonal; want a column minus a row, from %d to %d", 1-b.N, b.N-1)
	}
	b.falling[b.N-1-v.number] = true
	return nil
}
