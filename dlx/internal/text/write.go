package text

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/qtally/qtally/dlx/internal/model"
)

// Write writes a problem in Knuth's format. Names that it cannot take give way to
// numbers.
func Write(w io.Writer, p *model.Problem) error {
	if !slices.ContainsFunc(p.Items(), model.Bounds.IsPrimary) {
		return errors.New("the text format needs a problem with a primary item")
	}
	if p.Err() != nil {
		return p.Err()
	}
	itemName := namer(p.ItemNames(), isItemName)
	colorName := namer(p.ColorNames(), func(name []byte) bool { return len(name) > 0 })
	out := bufio.NewWriter(w) // which leaves any error for Flush to return
	out.Write(itemLine(p, itemName))
	var words []string
	for i := range int32(p.NumOptions()) {
		words = words[:0]
		for _, entry := range p.Option(i) {
			word := itemName(int(entry.Item))
			if entry.Color != 0 {
				word += colon + colorName(int(entry.Color)-1)
			}
			words = append(words, word)
		}
		fmt.Fprintln(out, strings.Join(words, " "))
	}
	return out.Flush()
}

// namer returns what to write for each name: itself if all are distinct, valid words,
// and otherwise its number.
func namer(names *model.Names, valid func([]byte) bool) func(int) string {
	index := newNameIndex(names, names.Len())
	for i := range names.Len() {
		name := names.At(i)
		slot := index.slot(name)
		if *slot != 0 || !valid(name) || !isWord(name) {
			return strconv.Itoa
		}
		*slot = int32(i + 1)
	}
	return func(i int) string { return string(names.At(i)) }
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

func itemLine(p *model.Problem, itemName func(int) string) []byte {
	var primary, secondary []byte
	for i, b := range p.Items() {
		name := itemName(i)
		low, high := p.GivenBounds(i)
		switch {
		case !b.IsPrimary():
			secondary = fmt.Appendf(secondary, " %s", name)
		case low != high:
			primary = fmt.Appendf(primary, " %d:%d|%s", low, high, name)
		case high != 1:
			primary = fmt.Appendf(primary, " %d|%s", high, name)
		default:
			primary = fmt.Appendf(primary, " %s", name)
		}
	}
	primary = primary[len(" "):]
	if secondary != nil || passesForOtherForm(primary) {
		primary = append(primary, " "+bar...)
	}
	return fmt.Appendf(primary, "%s\n", secondary)
}
