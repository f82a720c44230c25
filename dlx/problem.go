package dlx

import (
	"errors"
	"fmt"
	"iter"
)

// The limits of a problem.
const (
	maxItems   = 10_000_000
	maxEntries = 1 << 29 // over all options; a file of 1 GiB has fewer
)

// A Problem is a set of items and a list of options. The zero value is an
// empty problem, ready to be built. Any number of searches may share a
// problem, as long as nothing is added to it meanwhile.
//
// A problem has at most ten million items.
// Names serve only messages and the text format, and may be empty.
type Problem struct {
	items      []bounds
	itemNames  nameList
	colorNames nameList
	entries    []Item  // of all options, end to end
	ends       []int32 // where each option's entries end

	seenIn   []uint32 // for each item, the last call of AddOption that had it
	attempts uint32
	err      error // the first fault in adding an item

	wholeBytes int64 // if this is a part of a problem, the memory of that one
}

// bounds say how many options of a solution have a primary item.
// They are zero for a secondary item.
type bounds struct{ low, high int32 }

func (b bounds) isPrimary() bool { return b.high != 0 }

// An Item is something for options to cover, perhaps with a color.
// It belongs to the problem that made it.
type Item struct {
	number int32 // from 1, so that the zero Item is none
	color  Color
}

// A Color lets options share a secondary item, if they all give it the same
// one. The zero Color is none.
type Color struct {
	number int32 // from 1
}

// With returns the item with a color, for use in an option.
func (i Item) With(color Color) Item { return Item{i.number, color} }

func (i Item) index() int { return int(i.number) - 1 }

// AddPrimary adds an item that a solution covers exactly once.
func (p *Problem) AddPrimary(name string) Item { return p.addItem(name, bounds{1, 1}) }

// AddSecondary adds an item that a solution covers at most once, or any number
// of times with one color.
func (p *Problem) AddSecondary(name string) Item { return p.addItem(name, bounds{}) }

// AddBounded adds a primary item that a solution covers from low to high times.
// It wants 0 <= low <= high and high >= 1.
func (p *Problem) AddBounded(name string, low, high int) (Item, error) {
	if low < 0 || low > high || high < 1 {
		return Item{}, fmt.Errorf("item %q cannot be covered from %d to %d times: want 0 <= low <= high and high >= 1", name, low, high)
	}
	// No item is in as many options as this, so larger bounds mean the same.
	const most = maxEntries + 1
	return p.addItem(name, bounds{int32(min(low, most)), int32(min(high, most))}), nil
}

func (p *Problem) addItem(name string, b bounds) Item {
	if len(p.items) == maxItems {
		p.err = fmt.Errorf("too many items: a problem has at most %d", maxItems)
		return Item{}
	}
	p.items = append(p.items, b)
	p.seenIn = append(p.seenIn, 0)
	p.itemNames.add(name)
	return Item{number: int32(len(p.items))}
}

// AddColor adds a color, which differs from all others whatever its name.
func (p *Problem) AddColor(name string) Color {
	p.colorNames.add(name)
	return Color{int32(p.colorNames.len())}
}

var errNoPrimary = errors.New("an option needs a primary item")

// AddOption adds an option, or refuses it and leaves the problem as it was.
// Options are numbered from 0 as they are added, and equal options are
// different options. One needs a primary item, no item twice, and colors on
// secondary items only.
func (p *Problem) AddOption(items ...Item) error {
	if p.err != nil {
		return p.err
	}
	if len(p.entries)+len(items) > maxEntries {
		return fmt.Errorf("the options are too long: together they have at most %d items", maxEntries)
	}
	p.attempts++
	hasPrimary := false
	for _, item := range items {
		i := item.index()
		switch {
		case i < 0 || i >= len(p.items) || int(item.color.number) > p.colorNames.len():
			return errors.New("an option has an item or a color that was not added to this problem")
		case p.seenIn[i] == p.attempts:
			return fmt.Errorf("item %q is twice in one option", p.itemNames.at(i))
		case p.items[i].isPrimary() && item.color != Color{}:
			return fmt.Errorf("primary item %q has a color: only secondary items can", p.itemNames.at(i))
		}
		p.seenIn[i] = p.attempts
		hasPrimary = hasPrimary || p.items[i].isPrimary()
	}
	if !hasPrimary {
		return errNoPrimary
	}
	p.entries = append(p.entries, items...)
	p.ends = append(p.ends, int32(len(p.entries)))
	return nil
}

// NumItems returns the number of items, primary and secondary.
func (p *Problem) NumItems() int { return len(p.items) }

// NumOptions returns the number of options.
func (p *Problem) NumOptions() int { return len(p.ends) }

// Option yields the name of each item of option i, and the name of its color
// or "". It yields nothing if there is no such option.
func (p *Problem) Option(i int) iter.Seq2[string, string] {
	return func(yield func(item, color string) bool) {
		if i < 0 || i >= len(p.ends) {
			return
		}
		for _, item := range p.option(i) {
			color := ""
			if item.color != (Color{}) {
				color = p.colorNames.at(int(item.color.number) - 1)
			}
			if !yield(p.itemNames.at(item.index()), color) {
				return
			}
		}
	}
}

func (p *Problem) option(i int) []Item { return span(p.entries, p.ends, i) }

// Obstacle says why the problem has no solution, if the reason is plain: a
// primary item is in too few options. Otherwise it returns "".
func (p *Problem) Obstacle() string {
	uses := make([]int32, len(p.items))
	for _, item := range p.entries {
		uses[item.index()]++
	}
	for i, b := range p.items {
		switch {
		case uses[i] >= b.low:
		case uses[i] == 0:
			return fmt.Sprintf("item %q is in no option", p.itemNames.at(i))
		default:
			return fmt.Sprintf("item %q needs %d options but is in only %d", p.itemNames.at(i), b.low, uses[i])
		}
	}
	return ""
}

// A nameList holds many short names without a pointer for each.
type nameList struct {
	text []byte
	ends []int
}

func (l *nameList) add(name string) {
	l.text = append(l.text, name...)
	l.ends = append(l.ends, len(l.text))
}

func (l *nameList) len() int        { return len(l.ends) }
func (l *nameList) at(i int) string { return string(span(l.text, l.ends, i)) }

// span returns the i-th of the runs that lie end to end in all.
func span[T byte | int32 | Item | use, N int | int32](all []T, ends []N, i int) []T {
	if i == 0 {
		return all[:ends[0]]
	}
	return all[ends[i-1]:ends[i]]
}
