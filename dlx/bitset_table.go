package dlx

import (
	"context"
	"iter"
	"math/bits"
)

// The largest problem for the bitset engine. Its table grows as the square of
// the options, and its path as the square of the items.
const (
	maxBitsetOptions = 1 << 16
	maxBitsetItems   = 1 << 13
	maxTraitWords    = 256 // beyond this the engine does without a cache
)

// A table is a problem as sets of options. Threads share it.
type table struct {
	frame
	items   []int32 // the problem's number for each primary item
	options []int32 // and for each option

	// A trait is a primary item, or a secondary item with or without a color.
	// The primary items come first.
	traits    []int32 // of all options, end to end
	traitEnds []int32
	keyWords  int
	reach     []uint64 // for each primary item, the traits that can block its options
}

// A frame numbers some options from 0, and holds sets of them as rows of bits.
type frame struct {
	width     int      // words in a row
	rows      []uint64 // for each item its options; then conflicts
	conflicts []uint64 // for each option, those that it rules out, and itself
	origin    []int32  // each option's number in the table
}

func wordsFor(bits int) int        { return (bits + 63) / 64 }
func setBit(set []uint64, i int32) { set[i>>6] |= 1 << (i & 63) }
func hasBit(set []uint64, i int32) bool {
	return set[i>>6]&(1<<(i&63)) != 0
}

func unite(set, other []uint64) {
	for i, word := range other[:len(set)] {
		set[i] |= word
	}
}

// members yields the bits of a set.
func members(set []uint64) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range set {
			for ; word != 0; word &= word - 1 {
				if !yield(int32(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// fill makes set hold the numbers below n.
func fill(set []uint64, n int) {
	for i := range set {
		set[i] = 1<<min(64, max(0, n-64*i)) - 1
	}
}

// widthFor returns the width of a frame of so many options.
func widthFor(options int) int {
	width := max(1, wordsFor(options))
	if width > maxUnrolledWidth {
		width = (width + widthStep - 1) / widthStep * widthStep
	}
	return width
}

// reset makes the frame's rows empty.
func (f *frame) reset(items, options int) {
	f.width = widthFor(options)
	f.rows = append(f.rows[:0], make([]uint64, (items+options)*f.width)...)
	f.conflicts = f.rows[items*f.width:]
}

func (f *frame) conflictsOf(option int32) []uint64 {
	return f.conflicts[int(option)*f.width:][:f.width]
}

func newTable(ctx context.Context, m matrix) (*table, error) {
	t := &table{options: m.kept}
	for i, b := range m.items {
		if b.isPrimary() {
			t.items = append(t.items, int32(i))
		}
	}
	t.reset(len(t.items), len(m.kept))
	t.origin = upTo(make([]int32, len(m.kept)), 1)
	index, err := newItemIndex(ctx, m)
	if err != nil {
		return nil, err
	}
	for i, item := range t.items {
		for _, u := range index.of(item) {
			setBit(t.rows[i*t.width:], u.option)
		}
	}
	if err := t.addConflicts(ctx, m, index); err != nil {
		return nil, err
	}
	return t, t.addTraits(ctx, m, index)
}

// addConflicts makes the options of each item rule each other out, unless they
// give it the same color.
func (t *table) addConflicts(ctx context.Context, m matrix, index itemIndex) error {
	all, others := make([]uint64, t.width), make([]uint64, t.width)
	round := 0
	for item := range int32(len(m.items)) {
		uses := index.of(item)
		if len(uses) == 0 {
			continue
		}
		clear(all)
		for _, u := range uses {
			setBit(all, u.option)
		}
		for group := range byColor(uses) {
			copy(others, all)
			for _, u := range group {
				if u.color != 0 {
					others[u.option>>6] &^= 1 << (u.option & 63)
				}
			}
			for _, u := range group {
				if err := interrupted(ctx, round); err != nil {
					return err
				}
				round++
				unite(t.conflictsOf(u.option), others)
			}
		}
	}
	return nil
}

// addTraits prepares the cache keys. It leaves keyWords zero if they would be
// too long.
func (t *table) addTraits(ctx context.Context, m matrix, index itemIndex) error {
	type run struct{ first, end int32 }
	ofItem := map[int]run{}
	number := map[Item]int32{}
	for i, item := range t.items {
		number[Item{number: item + 1}] = int32(i)
	}
	for i, b := range m.items {
		if uses := index.of(int32(i)); !b.isPrimary() && len(uses) > 0 {
			first := int32(len(number))
			for group := range byColor(uses) {
				number[Item{int32(i + 1), Color{group[0].color}}] = int32(len(number))
			}
			if len(number) > 64*maxTraitWords {
				return nil
			}
			ofItem[i] = run{first, int32(len(number))}
		}
	}
	t.keyWords = wordsFor(len(number))
	if len(ofItem) > 0 {
		t.reach = make([]uint64, len(t.items)*t.keyWords)
	}
	for round, option := range m.kept {
		if err := interrupted(ctx, round); err != nil {
			return err
		}
		// An option dies with any of its primary items, so one can answer for it.
		owner := int32(len(number))
		for _, item := range m.option(int(option)) {
			trait := number[item]
			t.traits, owner = append(t.traits, trait), min(owner, trait)
		}
		t.traitEnds = append(t.traitEnds, int32(len(t.traits)))
		if t.reach == nil {
			continue
		}
		reach := t.reach[int(owner)*t.keyWords:]
		for _, item := range m.option(int(option)) {
			if r := ofItem[item.index()]; !hasBit(reach, r.first) {
				for trait := r.first; trait < r.end; trait++ {
					setBit(reach, trait)
				}
			}
		}
	}
	return nil
}
