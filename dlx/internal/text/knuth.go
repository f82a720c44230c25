package text

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/qtally/qtally/dlx/internal/model"
)

// A knuthReader reads the format of Knuth's DLX1, DLX2 and DLX3.
type knuthReader struct {
	builder
	itemLine int // the number of the line that names the items; 0 before it
}

func (r *knuthReader) readLine(l line) error {
	if r.itemLine == 0 {
		r.itemLine = l.number
		return r.addItems(l.text)
	}
	r.option = r.option[:0]
	for word := range bytes.FieldsSeq(l.text) {
		name, color, hasColor := cutColor(word)
		entry := model.Entry{Item: *r.items.slot(name) - 1}
		switch {
		case entry.Item < 0 && isComment(word):
			return fmt.Errorf("%s is inside an option; want a comment on a line of its own", quote(word))
		case entry.Item < 0:
			return fmt.Errorf("unknown item %s; want one that line %d names", quote(name), r.itemLine)
		case hasColor && len(color) == 0:
			return fmt.Errorf(`%s has no color after its ":"; want ITEM or ITEM:COLOR`, quote(word))
		case hasColor:
			entry.Color = r.color(color)
		}
		r.option = append(r.option, entry)
		if len(r.option) > r.problem.NumItems() {
			break // it repeats an item, which addOption reports
		}
	}
	return r.addOption(l.number)
}

// cutColor is [bytes.Cut] at the colon, without the call that costs more than a
// short word.
func cutColor(word []byte) (name, color []byte, found bool) {
	for i, char := range word {
		if char == colon[0] {
			return word[:i], word[i+1:], true
		}
	}
	return word, nil, false
}

func (r *knuthReader) finish() (*model.Problem, error) {
	if r.itemLine == 0 {
		return nil, errors.New("no items; want a line that names the items, and then a line for each option")
	}
	return r.problem, nil
}
