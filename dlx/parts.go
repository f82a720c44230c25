package dlx

import (
	"math"
	"slices"
)

// A part is a set of options that has no binding item in common with the rest.
// An item binds if some choice of options could break its rule. A problem's
// count is the product of those of its parts.
type part struct {
	places []int32 // of the options, among those kept
	items  []int32 // those that bind
}

// A splitter finds the parts of a matrix.
type splitter struct {
	matrix
	index itemIndex
}

// binds reports whether an item restricts the choice of options at all.
func (s splitter) binds(item int32) bool {
	b, uses := s.items[item], s.index.of(item)
	if b.isPrimary() {
		return b.low > 0 || int(b.high) < len(uses)
	}
	return len(uses) > 1 && slices.ContainsFunc(uses, func(u use) bool { return u.color == 0 || u.color != uses[0].color })
}

// parts yields each part, found by a flood from its first option. An item that
// needs an option and has none comes first, as a part without options.
func (s splitter) parts(yield func(part) bool) {
	for item := range int32(len(s.items)) {
		if len(s.index.of(item)) == 0 && s.binds(item) && !yield(part{items: []int32{item}}) {
			return
		}
	}
	reached, seen := make([]bool, len(s.kept)), make([]bool, len(s.items))
	places, items := make([]int32, 0, len(s.kept)), make([]int32, 0, len(s.items))
	reach := func(place int32) {
		if !reached[place] {
			reached[place], places = true, append(places, place)
		}
	}
	for first := range int32(len(s.kept)) {
		places, items = places[len(places):], items[len(items):]
		reach(first)
		for i := 0; i < len(places); i++ {
			for _, entry := range s.option(int(s.kept[places[i]])) {
				item := int32(entry.index())
				if !seen[item] && s.binds(item) {
					items = append(items, item)
					for _, u := range s.index.of(item) {
						reach(u.option)
					}
				}
				seen[item] = true
			}
		}
		if len(places)+len(items) > 0 && !yield(part{places, items}) {
			return
		}
	}
}

// isWhole reports whether a part has every option and every primary item.
func (s splitter) isWhole(p part) bool {
	for item, b := range s.items {
		if b.isPrimary() && !s.binds(int32(item)) {
			return false
		}
	}
	return len(p.places) == len(s.kept)
}

// freeChoice reports whether the solutions of a part are simply all sets of
// low to high options. They are if each item is in every option, with no color.
func (s splitter) freeChoice(p part) (low, high int, free bool) {
	high = math.MaxInt
	for _, item := range p.items {
		b, uses := s.items[item], s.index.of(item)
		if len(uses) < len(p.places) || slices.ContainsFunc(uses, func(u use) bool { return u.color != 0 }) {
			return 0, 0, false
		}
		low, high = max(low, int(b.low)), min(high, max(1, int(b.high)))
	}
	return low, high, true
}

// extract returns a part as a problem, with items and options in their order.
func (s splitter) extract(p part) *Problem {
	slices.Sort(p.items)
	slices.Sort(p.places)
	q := &Problem{wholeBytes: problemBytes(s.Problem)}
	for _, item := range p.items {
		q.items = append(q.items, s.items[item])
	}
	for _, place := range p.places {
		hasPrimary := false
		for _, entry := range s.option(int(s.kept[place])) {
			if i, binds := slices.BinarySearch(p.items, int32(entry.index())); binds {
				q.entries = append(q.entries, Item{int32(i + 1), entry.color})
				hasPrimary = hasPrimary || q.items[i].isPrimary()
			}
		}
		// The search reaches an option only through a primary item.
		if !hasPrimary {
			q.items = append(q.items, bounds{0, 1})
			q.entries = append(q.entries, Item{number: int32(len(q.items))})
		}
		q.ends = append(q.ends, int32(len(q.entries)))
	}
	return q
}
