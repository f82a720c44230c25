package model

import (
	"context"
	"slices"
)

// An Indexed is a matrix that also lists the options of each item.
type Indexed struct {
	Matrix
	uses    []Use // of all items, end to end
	useEnds []int32
}

// A Use is an item in the option at some place of a matrix.
type Use struct{ Place, Color int32 }

// WithIndex returns the matrix with the options of each item.
func (m Matrix) WithIndex(ctx context.Context) (*Indexed, error) {
	next := make([]int32, m.NumItems())
	for round, option := range m.Kept {
		if err := Interrupted(ctx, round); err != nil {
			return nil, err
		}
		for _, entry := range m.Option(option) {
			next[entry.Item]++
		}
	}
	total := int32(0)
	for i, n := range next {
		next[i] = total
		total += n
	}
	uses := make([]Use, total)
	for place, option := range m.Kept {
		if err := Interrupted(ctx, place); err != nil {
			return nil, err
		}
		for _, entry := range m.Option(option) {
			uses[next[entry.Item]] = Use{int32(place), entry.Color}
			next[entry.Item]++
		}
	}
	return &Indexed{m, uses, next}, nil
}

// Uses returns the uses of an item, in the order of their places.
func (m *Indexed) Uses(item int32) []Use { return span(m.uses, m.useEnds, int(item)) }

// Binds reports whether some choice of options could break the rule of an item.
func (m *Indexed) Binds(item int32) bool {
	b, uses := m.items[item], m.Uses(item)
	if b.IsPrimary() {
		return b.Low > 0 || int(b.High) < len(uses)
	}
	return len(uses) > 1 && slices.ContainsFunc(uses, func(u Use) bool { return u.Color == 0 || u.Color != uses[0].Color })
}

// Colors returns the colors that options give an item, in order.
func (m *Indexed) Colors(item int32) (colors []int32) {
	for _, u := range m.Uses(item) {
		if u.Color != 0 {
			colors = append(colors, u.Color)
		}
	}
	slices.Sort(colors)
	return slices.Compact(colors)
}
