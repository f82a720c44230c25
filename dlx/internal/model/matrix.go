package model

import (
	"context"
	"slices"
)

// A Matrix is a problem without the options that preprocessing removed.
// An option's place is its position in Kept.
type Matrix struct {
	*Problem
	Kept []int32 // option numbers, in order
}

// Whole returns the matrix that has every option.
func (p *Problem) Whole() Matrix {
	kept := make([]int32, p.NumOptions())
	for i := range kept {
		kept[i] = int32(i)
	}
	return Matrix{p, kept}
}

// At returns the entries of the option at a place.
func (m Matrix) At(place int32) []Entry { return m.Option(m.Kept[place]) }

// Removed returns how many options the matrix lacks.
func (m Matrix) Removed() int { return m.NumOptions() - len(m.Kept) }

// Extract returns a problem without names that has just the given items and the
// options at the given places. Both lists must increase.
func (m Matrix) Extract(items, places []int32) *Problem {
	p := &Problem{wholeBytes: m.Bytes()}
	for _, item := range items {
		p.items = append(p.items, m.items[item])
	}
	for _, place := range places {
		hasPrimary := false
		for _, entry := range m.At(place) {
			i, wanted := slices.BinarySearch(items, entry.Item)
			if wanted {
				p.entries = append(p.entries, Entry{int32(i), entry.Color})
				hasPrimary = hasPrimary || p.items[i].IsPrimary()
			}
		}
		// A search reaches an option only through a primary item.
		if !hasPrimary {
			p.entries = append(p.entries, Entry{Item: int32(len(p.items))})
			p.items = append(p.items, Bounds{0, 1})
		}
		p.ends = append(p.ends, int32(len(p.entries)))
	}
	return p
}

// Restricted returns a problem without names that has other bounds, and only the
// given options.
func (m Matrix) Restricted(items []Bounds, options []int32) *Problem {
	p := &Problem{items: items, wholeBytes: m.Bytes()}
	for _, option := range options {
		p.entries = append(p.entries, m.Option(option)...)
		p.ends = append(p.ends, int32(len(p.entries)))
	}
	return p
}

// ShortItem returns an item that is in fewer options than it needs, and the number
// of those. The item is -1 if there is none.
func (m Matrix) ShortItem() (item, options int) {
	uses := make([]int32, len(m.items))
	for _, option := range m.Kept {
		for _, entry := range m.Option(option) {
			uses[entry.Item]++
		}
	}
	for i, b := range m.items {
		if uses[i] < b.Low {
			return i, int(uses[i])
		}
	}
	return -1, 0
}

// Reordered returns the matrix with its items renumbered: first the given ones, in
// that order, and then the rest.
func (m Matrix) Reordered(first []int32) Matrix {
	p := &Problem{ends: m.ends, entries: slices.Clone(m.entries), wholeBytes: m.Bytes()}
	numbers := make([]int32, len(m.items)) // from 1
	add := func(item int32) {
		if numbers[item] == 0 {
			p.items = append(p.items, m.items[item])
			numbers[item] = int32(len(p.items))
		}
	}
	for _, item := range first {
		add(item)
	}
	for item := range int32(len(m.items)) {
		add(item)
	}
	for i := range p.entries {
		p.entries[i].Item = numbers[p.entries[i].Item] - 1
	}
	return Matrix{p, m.Kept}
}

// A Shape is the size of a matrix, by which an algorithm is chosen.
type Shape struct {
	Items, Primaries, Options, Entries int
	Depth                              int // the most steps on a path of a search
	Multiplicities                     bool
}

// LinksPerNode is about how many entries taking an option rules out, near the root.
func (s Shape) LinksPerNode() float64 {
	length := float64(s.Entries) / float64(max(1, s.Options))
	return length * length * float64(s.Entries) / float64(max(1, s.Items))
}

// Shape measures the matrix.
func (m Matrix) Shape() Shape {
	s := Shape{Items: len(m.items), Options: len(m.Kept)}
	for _, b := range m.items {
		if b.IsPrimary() {
			s.Primaries++
			s.Depth += int(b.High)
			s.Multiplicities = s.Multiplicities || b != Once()
		}
	}
	for _, option := range m.Kept {
		s.Entries += len(m.Option(option))
	}
	s.Depth = min(s.Depth, s.Options+s.Primaries)
	return s
}

// Interrupted returns the cause of a done ctx, but looks only in some rounds of
// a loop over a matrix.
func Interrupted(ctx context.Context, round int) error {
	if round%256 != 0 || ctx.Err() == nil {
		return nil
	}
	return context.Cause(ctx)
}
