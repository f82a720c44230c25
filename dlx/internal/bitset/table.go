package bitset

import (
	"cmp"
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/qtally/qtally/dlx/internal/model"
)

// The largest problem for the bitset engine. Its table grows as the square of
// the options, and its path as the square of the items.
const (
	maxOptions    = 1 << 16
	maxItems      = 1 << 13
	maxTraitWords = 256 // beyond this the engine does without a cache
)

// Takes reports whether the engine can search a matrix of this shape.
func Takes(s model.Shape) bool {
	return s.Options <= maxOptions && s.Primaries <= maxItems
}

// BeatsLinks compares the work at a node near the root: words to scan against
// links to change. Bitsets gain further down, as their frames narrow.
func BeatsLinks(s model.Shape) bool {
	const wordsPerLink = 256 // measured on queens, dominoes and Sudoku
	return float64(s.Primaries*widthFor(s.Options)) <= wordsPerLink*s.LinksPerNode()
}

// Bytes returns the memory of a table, and of each of its engines.
func Bytes(s model.Shape) (table, each int64) {
	frameBytes := func(options int) int64 { return 8 * int64(s.Primaries+options) * int64(widthFor(options)) }
	if s.Multiplicities {
		return frameBytes(s.Options), int64(s.Depth+1) * int64(20*s.Primaries+16*widthFor(s.Options)+300)
	}
	keyWords := min(maxTraitWords, wordsFor(s.Primaries+s.Entries))
	position := int64(2*s.Primaries + 8*(widthFor(s.Options)+2*keyWords) + 200)
	stack := 8 * 65 * int64(s.Primaries+levelHeader)
	return frameBytes(s.Options) + int64(8*s.Primaries*keyWords),
		int64(s.Primaries+1)*position + stack + 2*frameBytes(min(s.Options/narrowFactor, maxNarrowOptions))
}

// A Table is a problem as sets of options. Threads share it.
type Table struct {
	frame
	items   []int32 // the problem's number for each primary item
	options []int32 // and for each option

	// With multiplicities a table has these, and no traits.
	bounds   []openItem // the primary items at the root
	roomBits int        // a power of two, and enough for any item's room

	// A trait is a primary item, or a secondary item with or without a color.
	// The primary items come first.
	traits      []int32 // of all options, end to end
	traitStarts []int32 // where those of each option start, and then the end
	keyWords    int
	reach       []uint64 // for each primary item, the traits that can block its options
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

func subtract(set, other []uint64) {
	for i, word := range other[:len(set)] {
		set[i] &^= word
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

// upTo fills list with the multiples of stride, from 0.
func upTo(list []int32, stride int) []int32 {
	for i := range list {
		list[i] = int32(i * stride)
	}
	return list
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

// NewTable returns the table of a matrix that the engine takes.
func NewTable(ctx context.Context, matrix model.Matrix) (*Table, error) {
	m, err := matrix.WithIndex(ctx)
	if err != nil {
		return nil, err
	}
	t := &Table{options: m.Kept, traitStarts: []int32{0}}
	for i, b := range m.Items() {
		if b.IsPrimary() {
			t.items = append(t.items, int32(i))
		}
	}
	t.reset(len(t.items), len(m.Kept))
	t.origin = upTo(make([]int32, len(m.Kept)), 1)
	for i, item := range t.items {
		for _, u := range m.Uses(item) {
			setBit(t.rows[i*t.width:], u.Place)
		}
	}
	if err := t.addConflicts(ctx, m); err != nil {
		return nil, err
	}
	if m.Shape().Multiplicities {
		t.addBounds(m)
		return t, nil
	}
	return t, t.addTraits(ctx, m)
}

func (t *Table) addBounds(m *model.Indexed) {
	t.roomBits = 1
	for i, item := range t.items {
		b := m.Items()[item]
		t.bounds = append(t.bounds, openItem{number: int32(i), need: b.Low, room: b.High})
		for b.High>>t.roomBits != 0 {
			t.roomBits *= 2
		}
	}
	for option := range int32(len(t.options)) {
		setBit(t.conflictsOf(option), option)
	}
}

// addConflicts makes the options of each item rule each other out, unless they
// give it the same color or it has room for several.
func (t *Table) addConflicts(ctx context.Context, m *model.Indexed) error {
	all, others := make([]uint64, t.width), make([]uint64, t.width)
	round := 0
	for item := range int32(m.NumItems()) {
		uses := m.Uses(item)
		if len(uses) == 0 || m.Items()[item].High > 1 {
			continue
		}
		clear(all)
		for _, u := range uses {
			setBit(all, u.Place)
		}
		for group := range byColor(uses) {
			copy(others, all)
			for _, u := range group {
				if u.Color != 0 {
					others[u.Place>>6] &^= 1 << (u.Place & 63)
				}
			}
			for _, u := range group {
				if err := model.Interrupted(ctx, round); err != nil {
					return err
				}
				round++
				unite(t.conflictsOf(u.Place), others)
			}
		}
	}
	return nil
}

// addTraits prepares the cache keys. It leaves keyWords zero if they would be
// too long.
func (t *Table) addTraits(ctx context.Context, m *model.Indexed) error {
	type run struct{ first, end int32 }
	ofItem := map[int32]run{}
	number := map[model.Entry]int32{}
	for i, item := range t.items {
		number[model.Entry{Item: item}] = int32(i)
	}
	for i, b := range m.Items() {
		uses := m.Uses(int32(i))
		if !b.IsPrimary() && len(uses) > 0 {
			first := int32(len(number))
			for group := range byColor(uses) {
				number[model.Entry{Item: int32(i), Color: group[0].Color}] = int32(len(number))
			}
			if len(number) > 64*maxTraitWords {
				return nil
			}
			ofItem[int32(i)] = run{first, int32(len(number))}
		}
	}
	t.keyWords = wordsFor(len(number))
	if len(ofItem) > 0 {
		t.reach = make([]uint64, len(t.items)*t.keyWords)
	}
	for round, option := range m.Kept {
		if err := model.Interrupted(ctx, round); err != nil {
			return err
		}
		// An option dies with any of its primary items, so one can answer for it.
		owner := int32(len(number))
		for _, entry := range m.Option(option) {
			trait := number[entry]
			t.traits = append(t.traits, trait)
			owner = min(owner, trait)
		}
		t.traitStarts = append(t.traitStarts, int32(len(t.traits)))
		if t.reach == nil {
			continue
		}
		reach := t.reach[int(owner)*t.keyWords:]
		for _, entry := range m.Option(option) {
			r := ofItem[entry.Item]
			if !hasBit(reach, r.first) {
				for trait := r.first; trait < r.end; trait++ {
					setBit(reach, trait)
				}
			}
		}
	}
	return nil
}

// byColor sorts uses, and yields those of each color.
func byColor(uses []model.Use) iter.Seq[[]model.Use] {
	slices.SortFunc(uses, func(a, b model.Use) int { return cmp.Compare(a.Color, b.Color) })
	return func(yield func([]model.Use) bool) {
		for start, end := 0, 1; start < len(uses); end++ {
			if end < len(uses) && uses[end].Color == uses[start].Color {
				continue
			}
			if !yield(uses[start:end]) {
				return
			}
			start = end
		}
	}
}
