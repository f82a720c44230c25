package dlx

import (
	"cmp"
	"context"
	"iter"
	"slices"
)

// An itemIndex lists the options of each item.
type itemIndex struct {
	uses []use
	ends []int32
}

// A use is an item in an option, which goes by its place among those kept.
type use struct{ option, color int32 }

func newItemIndex(ctx context.Context, m matrix) (itemIndex, error) {
	next := make([]int32, len(m.items))
	for round, option := range m.kept {
		if err := interrupted(ctx, round); err != nil {
			return itemIndex{}, err
		}
		for _, item := range m.option(int(option)) {
			next[item.index()]++
		}
	}
	total := int32(0)
	for i, n := range next {
		next[i], total = total, total+n
	}
	uses := make([]use, total)
	for place, option := range m.kept {
		if err := interrupted(ctx, place); err != nil {
			return itemIndex{}, err
		}
		for _, item := range m.option(int(option)) {
			uses[next[item.index()]] = use{int32(place), item.color.number}
			next[item.index()]++
		}
	}
	return itemIndex{uses, next}, nil
}

func (x itemIndex) of(item int32) []use { return span(x.uses, x.ends, int(item)) }

// byColor sorts uses, and yields those of each color.
func byColor(uses []use) iter.Seq[[]use] {
	slices.SortFunc(uses, func(a, b use) int { return cmp.Compare(a.color, b.color) })
	return func(yield func([]use) bool) {
		for start, end := 0, 1; start < len(uses); end++ {
			if end < len(uses) && uses[end].color == uses[start].color {
				continue
			}
			if !yield(uses[start:end]) {
				return
			}
			start = end
		}
	}
}
