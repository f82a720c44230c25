package frontier

import (
	"math/bits"
	"slices"

	"github.com/qtally/qtally/dlx/internal/model"
)

// A field is the bits of a key that say what has been done to an item. It is laid
// out so that an option fits if the key has none of some bits, whatever the item:
//
//   - An item that is covered at most once has one bit.
//   - So has one that is covered at least once, but no option minds that bit.
//   - Any other primary item has a counter, which starts so high that its top bit
//     comes on when the item is full.
//   - Each color of a secondary item sets half of its bits, and minds the other
//     half. No such code lies within another, so two colors always clash.
//     An option without a color sets and minds them all.
type field struct {
	at        int32 // its first bit in the key
	size      int
	low, high uint64 // for a primary item
	unbounded bool   // whether any number of options from 1 will do
	colors    []int32
	codes     []uint64 // for each of colors
	left      int      // the item's options that are not yet decided
}

// An effect is what an option does to a field: it needs the bits of clash to be
// off, turns those of set on, and adds add.
type effect struct{ clash, set, add uint64 }

func newField(m *model.Indexed, item int32) field {
	b, uses := m.Items()[item], len(m.Uses(item))
	switch {
	case b.Low == 1 && int(b.High) >= uses:
		return field{left: uses, size: 1, low: 1, high: 1, unbounded: true}
	case b.IsPrimary():
		high := uint64(min(int(b.High), uses))
		return field{left: uses, size: 1 + bits.Len64(high-1), low: uint64(b.Low), high: high}
	}
	f := field{left: uses, size: 1, colors: m.Colors(item)}
	for len(f.codes) < len(f.colors) {
		f.size++
		f.codes = f.codes[:0]
		for code := uint64(0); code < 1<<f.size && len(f.codes) < len(f.colors); code++ {
			if bits.OnesCount64(code) == f.size/2 {
				f.codes = append(f.codes, code)
			}
		}
	}
	return f
}

func (f *field) all() uint64 { return 1<<f.size - 1 }
func (f *field) top() uint64 { return 1 << (f.size - 1) }

// start returns the value of the field before any option.
func (f *field) start() uint64 {
	if f.high == 0 {
		return 0
	}
	return f.top() - f.high
}

func (f *field) effect(color int32) effect {
	switch {
	case f.unbounded:
		return effect{set: 1}
	case f.high > 0:
		return effect{clash: f.top(), add: 1}
	case color == 0:
		return effect{clash: f.all(), set: f.all()}
	}
	i, _ := slices.BinarySearch(f.colors, color)
	return effect{clash: f.all() &^ f.codes[i], set: f.codes[i]}
}

// mayFallShort reports whether the options that are left cannot alone reach the lower bound.
func (f *field) mayFallShort() bool { return uint64(f.left) < f.low }

// slack returns what then brings the top bit on, if they can with those already taken.
func (f *field) slack() uint64 { return f.high - (f.low - uint64(f.left)) }

// A layout gives out the bits of the key. No field lies across two words.
type layout struct {
	end  int
	free [64][]int32 // by size, where the fields that are out of use start
}

func (l *layout) take(size int) (start int32) {
	free := l.free[size]
	if len(free) > 0 {
		l.free[size] = free[:len(free)-1]
		return free[len(free)-1]
	}
	if l.end%64+size > 64 {
		l.end += 64 - l.end%64
	}
	l.end += size
	return int32(l.end - size)
}

func (l *layout) release(start int32, size int) { l.free[size] = append(l.free[size], start) }
