package text

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"github.com/qtally/qtally/dlx/internal/model"
)

// A dimacsReader reads the formats that are modeled on DIMACS. Items are numbered
// from 1, and a line that starts with the word "c" is a comment.
//
// miniexact has "p xc PRIMARY SECONDARY" and "p xcc PRIMARY SECONDARY". An option
// ends at a 0, not with its line, and -C after an item gives it the color C.
//
// The benchmarks of alg-lab have "p ec ITEMS", and "s ITEM..." for each option.
// A comment above them gives the size, as in "c n = 3, m = 7".
type dimacsReader struct {
	builder
	header   int // its line; 0 before it
	hasSets  bool
	sizes    []statedSize
	options  int // including those that are dropped
	lastLine int
}

// A statedSize is what some line says that the file holds.
type statedSize struct{ line, items, options int }

var (
	dimacsHeader = regexp.MustCompile(`^p\s+(xcc?|ec)(\s+-?\d+)*$`)
	sizeComment  = regexp.MustCompile(`^c\s+n\s*=\s*(\d+),\s*m\s*=\s*(\d+)$`)
)

func isDIMACSComment(l line) bool { return string(firstWord(l.text)) == "c" }

func (r *dimacsReader) readLine(l line) error {
	switch {
	case isDIMACSComment(l):
		size := sizeComment.FindSubmatch(l.text)
		if size != nil && r.options == 0 {
			r.sizes = append(r.sizes, statedSize{l.number, number(size[1]), number(size[2])})
		}
		return nil
	case r.header == 0:
		return r.readHeader(l)
	case string(firstWord(l.text)) == "p":
		return fmt.Errorf("a second header, after that of line %d; want one problem in a file", r.header)
	case r.hasSets:
		return r.readSet(l)
	}
	return r.readNumbers(l)
}

func (r *dimacsReader) readHeader(l line) error {
	words := bytes.Fields(l.text)
	r.header = l.number
	r.hasSets = string(words[1]) == "ec"
	primary, second := -1, -1
	if len(words) > 2 {
		primary = number(words[2])
	}
	if len(words) == 4 {
		second = number(words[3])
	}
	switch {
	case primary > 0 && r.hasSets && len(words) == 3:
		return r.addNumberedItems(1, primary, 0)
	case primary > 0 && r.hasSets && second >= 0:
		r.sizes = append(r.sizes, statedSize{l.number, primary, second})
		return r.addNumberedItems(1, primary, 0)
	case primary > 0 && second >= 0:
		return r.addNumberedItems(1, primary, second)
	}
	return fmt.Errorf(`%s is no header; want "p xc PRIMARY SECONDARY", the same with xcc, or "p ec ITEMS", with 1 to %d items`, quote(l.text), model.MaxItems)
}

// readSet reads a line of "p ec".
func (r *dimacsReader) readSet(l line) error {
	kind := firstWord(l.text)
	if string(kind) != "s" {
		return fmt.Errorf(`a line of "p ec" starts with %s; want "s" and the items of an option, or "c" and a comment`, quote(kind))
	}
	for word := range bytes.FieldsSeq(l.text[1:]) {
		if err := r.addEntry(word); err != nil {
			return err
		}
	}
	return r.endOption(l.number)
}

// readNumbers reads a line of "p xc" or "p xcc".
func (r *dimacsReader) readNumbers(l line) (err error) {
	r.lastLine = l.number
	for word := range bytes.FieldsSeq(l.text) {
		switch {
		case string(word) == "0":
			err = r.endOption(l.number)
		case word[0] == '-':
			err = r.addColor(word)
		default:
			err = r.addEntry(word)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *dimacsReader) addEntry(word []byte) error {
	item, items := number(word), r.problem.NumItems()
	if item < 1 || item > items {
		return fmt.Errorf("unknown item %s; want a number from 1 to %d, as line %d says", quote(word), items, r.header)
	}
	if len(r.option) == items {
		return errors.New("an option is longer than the list of items; want each item at most once in it")
	}
	r.option = append(r.option, model.Entry{Item: int32(item - 1)})
	return nil
}

func (r *dimacsReader) addColor(word []byte) error {
	color, last := number(word[1:]), len(r.option)-1
	if color < 1 || last < 0 || r.option[last].Color != 0 {
		return fmt.Errorf("%s is not the color of an item; want one negative number after a secondary item", quote(word))
	}
	r.option[last].Color = r.color(strconv.AppendInt(nil, int64(color), 10))
	return nil
}

func (r *dimacsReader) endOption(line int) error {
	err := r.addOption(line)
	r.option = r.option[:0]
	r.options++
	return err
}

func (r *dimacsReader) finish() (*model.Problem, error) {
	if len(r.option) > 0 {
		return nil, fmt.Errorf("line %d: the file ends inside an option; want a 0 after each", r.lastLine)
	}
	for _, size := range r.sizes {
		if size.items != r.problem.NumItems() || size.options != r.options {
			return nil, fmt.Errorf("line %d: the size is given as %d items and %d options, but the file has %d and %d; want them to agree",
				size.line, size.items, size.options, r.problem.NumItems(), r.options)
		}
	}
	return r.problem, nil
}

// number returns the value of a word of digits, or -1 if it is none or is huge.
func number(word []byte) int {
	n, err := strconv.ParseUint(string(word), 10, 30)
	if err != nil {
		return -1
	}
	return int(n)
}
