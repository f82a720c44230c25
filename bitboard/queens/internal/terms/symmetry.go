package terms

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"
)

// A Symmetry says which terms W * B stand for their images under the eight
// symmetries of the board, and with what weight.
//
// Each mask has a key. A term is counted when its row set leads its images
// (chain.go) and the keys of its columns do not exceed that of Re.
type Symmetry struct {
	*Board
	Kind SymmetryKind
	Keys [2][]Mask // by parity; zero where masks are not limited
	// By parity: a name for each mask's orbit. Lists of masks are in this order,
	// and are cut only between orbits. It is the key, wherever masks have keys.
	orbits [2][]Mask
}

// A SymmetryKind says which symmetries a plan makes use of.
type SymmetryKind int

// The kinds of board.
const (
	Asymmetric SymmetryKind = iota // every term is counted, once
	OddSize                        // Ce is limited, and must be its own key
	EvenSize                       // Ro, Ce and Co are limited
	EvenOpen                       // EvenSize on an open board, where row sets form chains
	OddOpen                        // the same for OddSize, from plan 2 on
)

func newSymmetry(open []uint32, version Version) Symmetry {
	s := Symmetry{Board: newBoard(open)}
	hasClosed := slices.ContainsFunc(open, func(row uint32) bool { return bits.OnesCount32(row) < s.N })
	switch {
	case s.N == 0 || !isSymmetric(open):
		s.Kind = Asymmetric
	case s.N%2 == 1 && (hasClosed || version == Plan1):
		s.Kind = OddSize
	case s.N%2 == 1:
		s.Kind = OddOpen
	case hasClosed:
		s.Kind = EvenSize
	default:
		s.Kind = EvenOpen
	}
	for parity, half := range s.Half {
		s.Keys[parity] = make([]Mask, 1<<half)
		for m := range s.Keys[parity] {
			s.Keys[parity][m] = s.findKey(parity, Mask(m))
		}
	}
	s.orbits = s.Keys
	if s.Kind == OddOpen {
		s.Keys[Odd] = make([]Mask, 1<<s.Half[Odd])
	}
	return s
}

// IsOpen reports whether the plan makes use of shifts, which need every square open.
func (s *Symmetry) IsOpen() bool { return s.Kind == EvenOpen || s.Kind == OddOpen }

// isSymmetric tries a flip and the transposition, which generate all eight.
func isSymmetric(open []uint32) bool {
	for row := range open {
		if open[row] != open[len(open)-1-row] {
			return false
		}
		for column := range row {
			if open[row]>>column&1 != open[column]>>row&1 {
				return false
			}
		}
	}
	return true
}

// findKey returns the least Re that a symmetry can make of a mask.
func (s *Symmetry) findKey(parity int, m Mask) Mask {
	switch {
	case s.Kind == OddSize && parity == Even:
		return min(m, s.Reverse(Even, m))
	case s.Kind == EvenSize && parity == Even:
		return min(m, s.Not(Even, m))
	case s.Kind == EvenSize:
		return s.Keys[Even][s.Reverse(Odd, m)]
	case s.IsOpen():
		key := m
		for range s.Half[parity] {
			m = s.rotate(parity, m)
			reversed := s.Reverse(parity, m)
			key = min(key, m, reversed)
			if s.Kind == EvenOpen {
				key = min(key, s.Not(parity, m), s.Not(parity, reversed))
			}
		}
		return key
	}
	return 0
}

// ColumnWeight returns the weight that a term has for its columns, in a chain
// whose leader has this Re. It is zero if other terms stand for this one.
func (s *Symmetry) ColumnWeight(re, ce, co Mask) uint64 {
	limit, highest := s.Keys[Even][re], max(s.Keys[Even][ce], s.Keys[Odd][co])
	if highest > limit {
		return 0
	}
	return s.MirrorWeight(ce) << oneIf(highest < limit)
}

// MirrorWeight is the part of that weight which comes from mirroring an odd
// board. On an even one the mirror exchanges the colors, and so acts on row sets.
func (s *Symmetry) MirrorWeight(ce Mask) uint64 {
	if s.Kind != OddSize && s.Kind != OddOpen {
		return 1
	}
	return uint64(1 + cmp.Compare(s.Reverse(Even, ce), ce))
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// A Class is the masks that go with k white queens in the even rows,
// each list in order of orbit and then of value.
type Class struct {
	K       int
	Rows    [2][]Mask // Re, only those that are their own keys if there are keys; and Ro
	Columns [2][]Mask // Ce and Co
}

// classes returns every class, in order of k.
func (s *Symmetry) classes() []Class {
	var bySize [2][MaxLines + 1][]Mask
	for parity, orbits := range s.orbits {
		for m := range orbits {
			size := Mask(m).Size()
			bySize[parity][size] = append(bySize[parity][size], Mask(m))
		}
		for _, masks := range bySize[parity] {
			slices.SortFunc(masks, func(a, b Mask) int { return cmp.Or(cmp.Compare(orbits[a], orbits[b]), cmp.Compare(a, b)) })
		}
	}
	var classes []Class
	for k := s.N % 2; k <= s.Half[Even]; k++ {
		all := [2][]Mask{bySize[Even][k], bySize[Odd][k-s.N%2]}
		c := Class{K: k, Rows: all, Columns: all}
		if s.Kind != Asymmetric {
			c.Rows[Even] = Keep(all[Even], func(m Mask) bool { return s.Keys[Even][m] == m })
		}
		if s.Kind == OddSize {
			c.Columns[Even] = c.Rows[Even]
		}
		classes = append(classes, c)
	}
	return classes
}

// Keep returns a new list of the masks that pass a test.
func Keep(masks []Mask, test func(Mask) bool) []Mask {
	return slices.DeleteFunc(slices.Clone(masks), func(m Mask) bool { return !test(m) })
}

// Admitted returns the start of a run of a class's columns that is counted with re.
func (s *Symmetry) Admitted(parity int, masks []Mask, re Mask) []Mask {
	return masks[:sort.Search(len(masks), func(i int) bool { return s.Keys[parity][masks[i]] > s.Keys[Even][re] })]
}

// OrbitEnd returns the first place in a class's list, from i on, that has not
// the orbit of the place before.
func (s *Symmetry) OrbitEnd(parity int, masks []Mask, i int) int {
	for i > 0 && i < len(masks) && s.orbits[parity][masks[i]] == s.orbits[parity][masks[i-1]] {
		i++
	}
	return i
}
