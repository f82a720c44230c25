package reduce

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/qtally/qtally/dlx/internal/model"
)

// A component is a set of options that has no binding item in common with the
// rest. An item binds if some choice of options could break its rule.
// A problem's count is the product of those of its components.
type component struct {
	places []int32 // of the options, among those kept
	items  []int32 // those that bind
}

// A splitter finds the components of a matrix.
type splitter struct{ *model.Indexed }

// A Factoring is a count as the product of a number and of components that
// have yet to be searched.
type Factoring struct {
	Known Product // of the components that need no search

	splitter splitter
	rest     []component // the smallest first
}

// Split finds the components of a matrix, and counts those that need no search.
func Split(ctx context.Context, m model.Matrix) (*Factoring, error) {
	indexed, err := m.WithIndex(ctx)
	if err != nil {
		return nil, err
	}
	s := splitter{indexed}
	f := &Factoring{splitter: s}
	for c := range s.components {
		count := s.countAtOnce(ctx, c)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if count == nil {
			f.rest = append(f.rest, c)
			continue
		}
		f.Known.Times(count)
		if f.Known.IsZero() {
			f.rest = nil
			break
		}
	}
	slices.SortStableFunc(f.rest, func(a, b component) int { return cmp.Compare(len(a.places), len(b.places)) })
	return f, nil
}

// IsWhole reports whether nothing was gained: the matrix is its only component.
func (f *Factoring) IsWhole() bool { return len(f.rest) == 1 && f.splitter.isWhole(f.rest[0]) }

// Len returns the number of components that need a search.
func (f *Factoring) Len() int { return len(f.rest) }

// Problem returns those components, from one number up to another, as one problem
// with items and options in their order. The smallest has number 0.
func (f *Factoring) Problem(from, end int) *model.Problem {
	var all component
	for _, c := range f.rest[from:end] {
		all.items = append(all.items, c.items...)
		all.places = append(all.places, c.places...)
	}
	slices.Sort(all.items)
	slices.Sort(all.places)
	return f.splitter.Extract(all.items, all.places)
}

// components yields each component, found by a flood from its first option. An item that
// needs an option and has none comes first, as a component without options.
func (s splitter) components(yield func(component) bool) {
	for item := range int32(s.NumItems()) {
		if len(s.Uses(item)) == 0 && s.Binds(item) && !yield(component{items: []int32{item}}) {
			return
		}
	}
	reached, seen := make([]bool, len(s.Kept)), make([]bool, s.NumItems())
	places, items := make([]int32, 0, len(s.Kept)), make([]int32, 0, s.NumItems())
	reach := func(place int32) {
		if !reached[place] {
			reached[place] = true
			places = append(places, place)
		}
	}
	for first := range int32(len(s.Kept)) {
		places, items = places[len(places):], items[len(items):]
		reach(first)
		for i := 0; i < len(places); i++ {
			for _, entry := range s.At(places[i]) {
				item := entry.Item
				if !seen[item] && s.Binds(item) {
					items = append(items, item)
					for _, u := range s.Uses(item) {
						reach(u.Place)
					}
				}
				seen[item] = true
			}
		}
		if len(places)+len(items) > 0 && !yield(component{places, items}) {
			return
		}
	}
}

// isWhole reports whether a component has every option and every primary item.
func (s splitter) isWhole(c component) bool {
	for item, b := range s.Items() {
		if b.IsPrimary() && !s.Binds(int32(item)) {
			return false
		}
	}
	return len(c.places) == len(s.Kept)
}

// countAtOnce returns the count of a component, or nil if that needs a search. If each
// item is in every option, with no color, the solutions are all sets of the right sizes.
func (s splitter) countAtOnce(ctx context.Context, c component) *big.Int {
	low, high := 0, len(c.places)
	for _, item := range c.items {
		b, uses := s.Items()[item], s.Uses(item)
		if len(uses) < len(c.places) || slices.ContainsFunc(uses, func(u model.Use) bool { return u.Color != 0 }) {
			return s.countByKind(ctx, c)
		}
		low, high = max(low, int(b.Low)), min(high, max(1, int(b.High)))
	}
	return subsets(ctx, len(c.places), low, high)
}
