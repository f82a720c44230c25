package dlx

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"unicode"
)

// Write writes a problem in the text format that [Read] describes. The options
// keep their numbers. If the format cannot take the name of some item, or two
// items share one, all items are named by their position, from 0. The same
// goes for colors.
//
// Knuth's programs take names of up to 8 characters and colors of one.
func Write(w io.Writer, p *Problem) error {
	if p == nil || !slices.ContainsFunc(p.items, bounds.isPrimary) {
		return errors.New("the text format needs a problem with a primary item")
	}
	if p.err != nil {
		return p.err
	}
	out := textWriter{
		Writer: bufio.NewWriter(w),
		items:  writableNames(&p.itemNames, isItemName),
		colors: writableNames(&p.colorNames, func(name []byte) bool { return len(name) > 0 }),
	}
	out.writeItems(p.items)
	for i := range p.NumOptions() {
		out.writeOption(p.option(i))
	}
	return out.Flush()
}

// writableNames returns the names if they are distinct, valid words, and
// otherwise numbers in their place.
func writableNames(names *nameList, valid func([]byte) bool) *nameList {
	index := newNameIndex(names, names.len())
	for i := range names.len() {
		name := span(names.text, names.ends, i)
		slot := index.slot(name)
		if *slot != 0 || !valid(name) || !isWord(name) {
			return numberedNames(names.len())
		}
		*slot = int32(i + 1)
	}
	return names
}

// isWord reports whether a name would be read back whole and unchanged.
func isWord(name []byte) bool {
	for _, byteOrderMark := range []string{"\xef\xbb\xbf", "\xfe\xff", "\xff\xfe"} {
		if bytes.HasPrefix(name, []byte(byteOrderMark)) {
			return false
		}
	}
	return !bytes.ContainsFunc(name, func(char rune) bool { return char == 0 || char == escape || unicode.IsSpace(char) })
}

func numberedNames(count int) *nameList {
	names := new(nameList)
	for i := range count {
		names.add(strconv.Itoa(i))
	}
	return names
}

// A textWriter leaves any error for Flush to return.
type textWriter struct {
	*bufio.Writer
	items, colors *nameList
}

func (w textWriter) writeItems(items []bounds) {
	separator := ""
	for i, b := range items {
		if !b.isPrimary() {
			continue
		}
		w.WriteString(separator)
		separator = " "
		if b.low != b.high {
			fmt.Fprint(w, b.low, colon, b.high, bar)
		} else if b.high != 1 {
			fmt.Fprint(w, b.high, bar)
		}
		w.WriteString(w.items.at(i))
	}
	separator = " " + bar + " "
	for i, b := range items {
		if !b.isPrimary() {
			w.WriteString(separator + w.items.at(i))
			separator = " "
		}
	}
	w.WriteByte('\n')
}

func (w textWriter) writeOption(option []Item) {
	for i, item := range option {
		if i > 0 {
			w.WriteByte(' ')
		}
		w.WriteString(w.items.at(item.index()))
		if item.color != (Color{}) {
			w.WriteString(colon + w.colors.at(int(item.color.number)-1))
		}
	}
	w.WriteByte('\n')
}
