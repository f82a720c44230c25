package dlx

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"
)

// ReadOptions adjust [Read]. The zero value is ready to use.
type ReadOptions struct {
	// Memory, if above zero, is the most bytes that the problem may take.
	Memory int64

	// Dropped, if not nil, is called for each option that is left out because
	// it has no primary item, with its line and the number of options kept
	// before it.
	Dropped func(line, kept int)
}

// Read reads a problem in the text format of Knuth's DLX1, DLX2 and DLX3.
//
// The first line names the items: the primary ones, then "|" and the secondary
// ones. There, "2|A" asks for A exactly twice and "1:3|A" one to three times.
// Each later line is an option, where "x:c" gives the secondary item x the
// color c. Blank lines and lines that start with "|" or "//" are skipped.
//
// Names and colors may have any length. The text may be UTF-8, or UTF-16 with
// a byte order mark, with any line ending, and up to 1 GiB long.
func Read(ctx context.Context, r io.Reader, opts ReadOptions) (*Problem, error) {
	if err := checkFileSize(r); err != nil {
		return nil, err
	}
	if opts.Memory <= 0 {
		opts.Memory = math.MaxInt64
	}
	lines := newLineScanner(&guardedReader{ctx, r, maxFileSize}, int(min(opts.Memory/growth, math.MaxInt)))
	p := parser{problem: new(Problem), colors: map[string]Color{}, opts: opts}
	for line := lines.next(); line != nil; line = lines.next() {
		if err := p.parseLine(line, lines.number); err != nil {
			return nil, fmt.Errorf("line %d: %w", lines.number, err)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("line %d: %w", lines.number, p.tooLittleMemory(opts.Memory))
	case err != nil:
		return nil, err
	case p.itemLine == 0:
		return nil, errors.New("no items; want a line that names the items, and then a line for each option")
	}
	return p.problem, nil
}

// A parser builds a problem line by line.
type parser struct {
	problem *Problem
	opts    ReadOptions

	itemLine   int   // the number of the line that names the items; 0 before it
	itemMemory int64 // what that line and its items take
	items      nameIndex
	pastTheBar bool
	colors     map[string]Color
	option     []Item // reused from line to line
}

func (p *parser) parseLine(line []byte, number int) error {
	if bytes.IndexByte(line, escape) >= 0 {
		return errors.New("an escape character, as in a terminal's color codes; want plain text")
	}
	if p.itemLine == 0 {
		p.itemLine = number
		return p.parseItems(line)
	}
	err := p.parseOption(line)
	if !errors.Is(err, errNoPrimary) {
		return cmp.Or(err, p.checkMemory())
	}
	if p.opts.Dropped != nil {
		p.opts.Dropped(number, p.problem.NumOptions())
	}
	return nil
}

func (p *parser) parseItems(line []byte) error {
	items := 0
	for word := range bytes.FieldsSeq(line) {
		if string(word) != bar {
			items++
		}
	}
	if items > maxItems {
		return fmt.Errorf("%d items are too many; want at most %d", items, maxItems)
	}
	p.itemMemory = int64(items)*bytesPerItem + int64(len(line))*growth
	if err := p.checkMemory(); err != nil {
		return err
	}
	p.problem.reserveItems(items, len(line))
	p.items = newNameIndex(&p.problem.itemNames, items)
	for word := range bytes.FieldsSeq(line) {
		if err := p.parseItem(word); err != nil {
			return err
		}
	}
	return nil
}

// reserveItems makes room for items, which spares copying millions of them.
func (p *Problem) reserveItems(items, nameBytes int) {
	p.items = slices.Grow(p.items, items)
	p.seenIn = slices.Grow(p.seenIn, items)
	p.itemNames.ends = slices.Grow(p.itemNames.ends, items)
	p.itemNames.text = slices.Grow(p.itemNames.text, nameBytes)
}

// parseItem takes one word of the first line.
func (p *parser) parseItem(word []byte) error {
	if rest, ok := bytes.CutPrefix(word, []byte(bar)); ok {
		if p.pastTheBar {
			return errors.New(`a second "|"; want the primary items, one "|" and the secondary items`)
		}
		if p.pastTheBar = true; len(rest) == 0 {
			return nil
		}
		return p.parseItem(rest)
	}
	if p.pastTheBar && bytes.Contains(word, []byte(bar)) {
		return fmt.Errorf(`secondary item %s has a "|"; want bounds on primary items only`, quote(word))
	}
	name, low, high, err := cutBounds(word)
	if err != nil {
		return err
	}
	if isComment(name) {
		return fmt.Errorf(`item %s starts like a comment; want a comment on a line of its own, and no name that starts with "|" or "//"`, quote(name))
	}
	if !isItemName(name) {
		return fmt.Errorf(`%s is not an item; want a name without ":" or "|", and any bounds before it as in 2|A or 1:3|A`, quote(word))
	}
	slot := p.items.slot(name)
	if *slot != 0 {
		return fmt.Errorf("item %s is named twice; want each item once in the first line", quote(name))
	}
	var item Item
	if p.pastTheBar {
		item = p.problem.AddSecondary(string(name))
	} else {
		item, err = p.problem.AddBounded(string(name), low, high)
	}
	*slot = item.number
	return err
}

// cutBounds splits "LOW:HIGH|NAME", "TIMES|NAME" or "NAME".
func cutBounds(word []byte) (name []byte, low, high int, err error) {
	prefix, name, found := bytes.Cut(word, []byte(bar))
	if !found {
		return word, 1, 1, nil
	}
	from, to, isRange := bytes.Cut(prefix, []byte(colon))
	if !isRange {
		to = from
	}
	least, lowErr := strconv.ParseUint(string(from), 10, strconv.IntSize-1)
	most, highErr := strconv.ParseUint(string(to), 10, strconv.IntSize-1)
	switch err := cmp.Or(lowErr, highErr); {
	case errors.Is(err, strconv.ErrRange):
		return nil, 0, 0, fmt.Errorf("a bound in %s is too large; want less than 2^%d", quote(word), strconv.IntSize-1)
	case err != nil:
		return nil, 0, 0, fmt.Errorf(`%s has no bounds before its "|"; want 2|A or 1:3|A, or a space before the "|" that ends the primary items`, quote(word))
	}
	return name, int(least), int(most), nil
}

func (p *parser) parseOption(line []byte) error {
	p.option = p.option[:0]
	for word := range bytes.FieldsSeq(line) {
		name, color, hasColor := bytes.Cut(word, []byte(colon))
		item := Item{number: *p.items.slot(name)}
		switch {
		case item.number == 0 && isComment(word):
			return fmt.Errorf("%s is inside an option; want a comment on a line of its own", quote(word))
		case item.number == 0:
			return fmt.Errorf("unknown item %s; want one that line %d names", quote(name), p.itemLine)
		case hasColor && len(color) == 0:
			return fmt.Errorf(`%s has no color after its ":"; want ITEM or ITEM:COLOR`, quote(word))
		case hasColor:
			item = item.With(p.color(color))
		}
		// An option longer than this repeats an item, which AddOption reports.
		if p.option = append(p.option, item); len(p.option) > p.problem.NumItems() {
			break
		}
	}
	return p.problem.AddOption(p.option...)
}

func (p *parser) color(name []byte) Color {
	color, known := p.colors[string(name)]
	if !known {
		color = p.problem.AddColor(string(name))
		p.colors[string(name)] = color
	}
	return color
}

// About what each part of a problem takes while it is read, apart from names.
const (
	bytesPerItem   = 36
	bytesPerColor  = 64
	bytesPerOption = 4
	bytesPerEntry  = 8

	growth = 3 // a slice that grows takes this many times its length for a moment
)

// checkMemory returns an error if the problem has outgrown the budget.
func (p *parser) checkMemory() error {
	q := p.problem
	growing := int64(len(q.colorNames.text)) + int64(len(p.colors))*bytesPerColor +
		int64(len(q.ends))*bytesPerOption + int64(len(q.entries))*bytesPerEntry
	if need := p.itemMemory + growth*growing; need > p.opts.Memory {
		return p.tooLittleMemory(need)
	}
	return nil
}

func (p *parser) tooLittleMemory(need int64) error {
	return fmt.Errorf("%w: the budget is %s, and the file needs %s up to here, and more for the rest and for the search",
		ErrMemory, humanize.IBytes(uint64(p.opts.Memory)), humanize.IBytes(uint64(need)))
}
