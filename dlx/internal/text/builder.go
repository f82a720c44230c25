package text

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/dustin/go-humanize"

	"github.com/qtally/qtally/dlx/internal/model"
)

// A builder makes a problem from the words of a file, within a memory budget.
type builder struct {
	problem *model.Problem
	opts    Options

	itemMemory int64 // what the items and their line take
	items      nameIndex
	pastTheBar bool
	colors     map[string]int32
	option     []model.Entry // reused from line to line
}

func newBuilder(opts Options) builder {
	return builder{problem: new(model.Problem), opts: opts, colors: map[string]int32{}}
}

// addItems adds the items that a line names, with their bounds.
func (b *builder) addItems(line []byte) error {
	items := 0
	for word := range bytes.FieldsSeq(line) {
		if string(word) != bar {
			items++
		}
	}
	if err := b.reserveItems(items, len(line)); err != nil {
		return err
	}
	b.items = newNameIndex(b.problem.ItemNames(), items)
	for word := range bytes.FieldsSeq(line) {
		if err := b.addItem(word); err != nil {
			return err
		}
	}
	return nil
}

// addNumberedItems adds items whose names count up from first.
func (b *builder) addNumberedItems(first, primary, secondary int) error {
	items := primary + secondary
	if err := b.reserveItems(items, min(items, model.MaxItems)*len(strconv.Itoa(items))); err != nil {
		return err
	}
	for i := range items {
		bounds := model.Once()
		if i >= primary {
			bounds = model.Bounds{}
		}
		b.problem.AddItem(strconv.Itoa(first+i), bounds)
	}
	return nil
}

func (b *builder) reserveItems(items, nameBytes int) error {
	if items > model.MaxItems {
		return fmt.Errorf("%d items are too many; want at most %d", items, model.MaxItems)
	}
	b.itemMemory = int64(items)*bytesPerItem + int64(nameBytes)*growth
	if err := b.checkMemory(); err != nil {
		return err
	}
	b.problem.ReserveItems(items, nameBytes)
	return nil
}

// addItem takes one word of the first line.
func (b *builder) addItem(word []byte) error {
	rest, startsWithBar := bytes.CutPrefix(word, []byte(bar))
	if startsWithBar {
		if b.pastTheBar {
			return errors.New(`a second "|"; want the primary items, one "|" and the secondary items`)
		}
		b.pastTheBar = true
		if len(rest) == 0 {
			return nil
		}
		return b.addItem(rest)
	}
	if b.pastTheBar && bytes.Contains(word, []byte(bar)) {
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
	slot := b.items.slot(name)
	if *slot != 0 {
		return fmt.Errorf("item %s is named twice; want each item once in the first line", quote(name))
	}
	var item int32
	if b.pastTheBar {
		item = b.problem.AddItem(string(name), model.Bounds{})
	} else {
		item, err = b.problem.AddBounded(string(name), low, high)
	}
	*slot = item + 1
	return err
}

// cutBounds splits "LOW:HIGH|NAME", ":HIGH|NAME", "TIMES|NAME" or "NAME".
func cutBounds(word []byte) (name []byte, low, high int, err error) {
	prefix, name, found := bytes.Cut(word, []byte(bar))
	if !found {
		return word, 1, 1, nil
	}
	from, to, isRange := bytes.Cut(prefix, []byte(colon))
	if !isRange {
		to = from
	} else if len(from) == 0 {
		from = []byte("0")
	}
	least, lowErr := strconv.ParseUint(string(from), 10, strconv.IntSize-1)
	most, highErr := strconv.ParseUint(string(to), 10, strconv.IntSize-1)
	err = cmp.Or(lowErr, highErr)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return nil, 0, 0, fmt.Errorf("a bound in %s is too large; want less than 2^%d", quote(word), strconv.IntSize-1)
	case err != nil:
		return nil, 0, 0, fmt.Errorf(`%s has no bounds before its "|"; want 2|A or 1:3|A, or a space before the "|" that ends the primary items`, quote(word))
	}
	return name, int(least), int(most), nil
}

func (b *builder) color(name []byte) int32 {
	color, known := b.colors[string(name)]
	if !known {
		color = b.problem.AddColor(string(name))
		b.colors[string(name)] = color
	}
	return color
}

// addOption adds b.option, or drops it if it has no primary item.
func (b *builder) addOption(line int) error {
	err := b.problem.AddOption(b.option...)
	if err == nil {
		return b.checkMemory()
	}
	if !errors.Is(err, model.ErrNoPrimary) {
		return err
	}
	if b.opts.Dropped != nil {
		b.opts.Dropped(line, b.problem.NumOptions())
	}
	return nil
}

// About what each piece of a problem takes while it is read, apart from names.
const (
	bytesPerItem   = 36
	bytesPerColor  = 64
	bytesPerOption = 4
	bytesPerEntry  = 8

	growth = 3 // a slice that grows takes this many times its length for a moment
)

// checkMemory returns an error if the problem has outgrown the budget.
func (b *builder) checkMemory() error {
	p := b.problem
	growing := p.ColorNames().Bytes() + int64(len(b.colors))*bytesPerColor +
		int64(p.NumOptions())*bytesPerOption + int64(p.NumEntries())*bytesPerEntry
	need := b.itemMemory + growth*growing
	if need > b.opts.Memory {
		return tooLittleMemory(b.opts.Memory, need)
	}
	return nil
}

func tooLittleMemory(budget, need int64) error {
	return fmt.Errorf("%w: the budget is %s, and the file needs %s up to here, and more for the rest and for the search",
		model.ErrMemory, humanize.IBytes(uint64(budget)), humanize.IBytes(uint64(need)))
}
