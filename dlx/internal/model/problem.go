// Package model holds an exact-cover problem in flat arrays, for the other
// internal packages to read. Items and options are numbered from 0, and colors
// from 1.
package model

import (
	"errors"
	"fmt"
	"slices"
)

// The limits of a problem.
const (
	MaxItems   = 10_000_000
	maxEntries = 1 << 29 // over all options; a file of 1 GiB has fewer
)

// A Problem is a set of items and a list of options. The zero value is empty.
// The slices that its methods return are its own, and must not be changed.
type Problem struct {
	items      []Bounds
	itemNames  Names
	colorNames Names
	entries    []Entry // of all options, end to end
	ends       []int32 // where each option's entries end

	largeBounds map[int][2]int // as they were given, for the items whose Bounds cannot hold them

	seenIn   []uint32 // for each item, the last call of AddOption that had it
	attempts uint32
	err      error // the first fault in adding an item

	wholeBytes int64 // if this is a component of a problem, the memory of that one
}

// Bounds say how many options of a solution have a primary item.
// They are zero for a secondary item.
type Bounds struct{ Low, High int32 }

// Once returns the bounds of an item that is covered exactly once.
func Once() Bounds { return Bounds{1, 1} }

// IsPrimary reports whether the bounds are those of a primary item.
func (b Bounds) IsPrimary() bool { return b.High != 0 }

// An Entry is an item in an option. Its color is 0 if it has none.
type Entry struct{ Item, Color int32 }

// AddItem adds an item and returns its number. If there is no room it returns
// -1, and [Problem.Err] reports that from then on.
func (p *Problem) AddItem(name string, b Bounds) int32 {
	if len(p.items) == MaxItems {
		p.err = fmt.Errorf("too many items: a problem has at most %d", MaxItems)
		return -1
	}
	p.items = append(p.items, b)
	p.seenIn = append(p.seenIn, 0)
	p.itemNames.add(name)
	return int32(len(p.items) - 1)
}

// AddBounded is AddItem for a primary item whose bounds have yet to be checked.
func (p *Problem) AddBounded(name string, low, high int) (int32, error) {
	if low < 0 || low > high || high < 1 {
		return -1, fmt.Errorf("item %q cannot be covered from %d to %d times: want 0 <= low <= high and high >= 1", name, low, high)
	}
	// No item is in as many options as this, so larger bounds mean the same.
	const most = maxEntries + 1
	if high > most {
		if p.largeBounds == nil {
			p.largeBounds = map[int][2]int{}
		}
		p.largeBounds[len(p.items)] = [2]int{low, high}
	}
	return p.AddItem(name, Bounds{int32(min(low, most)), int32(min(high, most))}), nil
}

// GivenBounds returns the bounds of an item as they were given, however large.
func (p *Problem) GivenBounds(item int) (low, high int) {
	given, isLarge := p.largeBounds[item]
	if isLarge {
		return given[0], given[1]
	}
	return int(p.items[item].Low), int(p.items[item].High)
}

// ReserveItems makes room for items, which spares copying millions of them.
func (p *Problem) ReserveItems(items, nameBytes int) {
	p.items = slices.Grow(p.items, items)
	p.seenIn = slices.Grow(p.seenIn, items)
	p.itemNames.ends = slices.Grow(p.itemNames.ends, items)
	p.itemNames.text = slices.Grow(p.itemNames.text, nameBytes)
}

// AddColor adds a color and returns its number.
func (p *Problem) AddColor(name string) int32 {
	p.colorNames.add(name)
	return int32(p.colorNames.Len())
}

// ErrNoPrimary refuses an option that no search could reach.
var ErrNoPrimary = errors.New("an option needs a primary item")

// AddOption adds an option, or refuses it and leaves the problem as it was.
func (p *Problem) AddOption(option ...Entry) error {
	if p.err != nil {
		return p.err
	}
	if len(p.entries)+len(option) > maxEntries {
		return fmt.Errorf("the options are too long: together they have at most %d items", maxEntries)
	}
	p.attempts++
	hasPrimary := false
	for _, entry := range option {
		i := int(entry.Item)
		switch {
		case i < 0 || i >= len(p.items) || int(entry.Color) > p.colorNames.Len():
			return errors.New("an option has an item or a color that was not added to this problem")
		case p.seenIn[i] == p.attempts:
			return fmt.Errorf("item %q is twice in one option", p.itemNames.At(i))
		case p.items[i].IsPrimary() && entry.Color != 0:
			return fmt.Errorf("primary item %q has a color: only secondary items can", p.itemNames.At(i))
		}
		p.seenIn[i] = p.attempts
		hasPrimary = hasPrimary || p.items[i].IsPrimary()
	}
	if !hasPrimary {
		return ErrNoPrimary
	}
	p.entries = append(p.entries, option...)
	p.ends = append(p.ends, int32(len(p.entries)))
	return nil
}

// NumItems returns the number of items, primary and secondary.
func (p *Problem) NumItems() int { return len(p.items) }

// NumOptions returns the number of options.
func (p *Problem) NumOptions() int { return len(p.ends) }

// NumEntries returns the length of all options together.
func (p *Problem) NumEntries() int { return len(p.entries) }

// Items returns the bounds of each item.
func (p *Problem) Items() []Bounds { return p.items }

// Option returns the entries of an option.
func (p *Problem) Option(i int32) []Entry { return span(p.entries, p.ends, int(i)) }

// ItemNames returns the names of the items.
func (p *Problem) ItemNames() *Names { return &p.itemNames }

// ColorNames returns the names of the colors, of which color 1 has name 0.
func (p *Problem) ColorNames() *Names { return &p.colorNames }

// Err returns the first fault in adding an item.
func (p *Problem) Err() error { return p.err }

// Obstacle says why the problem has no solution, if the reason is plain: a
// primary item is in too few options. Otherwise it returns "".
func (p *Problem) Obstacle() string {
	item, options := p.Whole().ShortItem()
	if item < 0 {
		return ""
	}
	if options == 0 {
		return fmt.Sprintf("item %q is in no option", p.itemNames.At(item))
	}
	low, _ := p.GivenBounds(item)
	return fmt.Sprintf("item %q needs %d options but is in only %d", p.itemNames.At(item), low, options)
}
