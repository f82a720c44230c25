package color

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"
)

// A symmetry says which terms W * B stand for their images under the eight
// symmetries of the board, and with what weight.
//
// Each mask has a key. A term is counted when its row set leads its images
// (chain.go) and the keys of its columns do not exceed Re.
type symmetry struct {
	*board
	kind symmetryKind
	keys [2][]mask // by parity; zero where masks are not limited
}

type symmetryKind int

const (
	asymmetric symmetryKind = iota // every term is counted, once
	oddSize                        // Ce is limited, and must be its own key
	evenSize                       // Ro, Ce and Co are limited
	cyclic                         // evenSize on an open board, where row sets form chains
)

func newSymmetry(open []uint32) symmetry {
	s := symmetry{board: newBoard(open)}
	switch {
	case s.n == 0 || !isSymmetric(open):
		s.kind = asymmetric
	case s.n%2 == 1:
		s.kind = oddSize
	case slices.ContainsFunc(open, func(row uint32) bool { return bits.OnesCount32(row) < s.n }):
		s.kind = evenSize
	default:
		s.kind = cyclic
	}
	for parity, half := range s.half {
		s.keys[parity] = make([]mask, 1<<half)
		for m := range s.keys[parity] {
			s.keys[parity][m] = s.findKey(parity, mask(m))
		}
	}
	return s
}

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
func (s symmetry) findKey(parity int, m mask) mask {
	switch {
	case s.kind == oddSize && parity == even:
		return min(m, s.reverse(even, m))
	case s.kind == evenSize && parity == even:
		return min(m, s.not(even, m))
	case s.kind == evenSize:
		return s.keys[even][s.reverse(odd, m)]
	case s.kind == cyclic:
		key := m
		for range s.half[parity] {
			m = s.rotate(m)
			reversed := s.reverse(parity, m)
			key = min(key, m, s.not(parity, m), reversed, s.not(parity, reversed))
		}
		return key
	}
	return 0
}

// columnWeight returns the weight that a term has for its columns, whose keys
// must not exceed Re. Co matters only if its key ties with Re.
func (s symmetry) columnWeight(re, ce mask, coTies bool) uint64 {
	switch s.kind {
	case asymmetric:
		return 1
	case oddSize:
		return 1 << (oneIf(ce != re) + oneIf(ce != s.reverse(even, ce)))
	}
	return 2 >> oneIf(coTies || s.keys[even][ce] == re)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// A class is the masks that go with k white queens in the even rows,
// each list in order of key and then of value.
type class struct {
	k        int
	evenRows []mask // Re
	cells    []mask // Ce
	oddLines []mask // Ro, and also Co
}

// classes returns every class, in order of k.
func (s symmetry) classes() []class {
	var bySize [2][maxHalf + 1][]mask
	for parity, keys := range s.keys {
		for m := range keys {
			size := mask(m).size()
			bySize[parity][size] = append(bySize[parity][size], mask(m))
		}
		for _, masks := range bySize[parity] {
			slices.SortFunc(masks, func(a, b mask) int { return cmp.Or(cmp.Compare(keys[a], keys[b]), cmp.Compare(a, b)) })
		}
	}
	var classes []class
	for k := s.n % 2; k <= s.half[even]; k++ {
		all := bySize[even][k]
		c := class{k: k, evenRows: all, cells: all, oddLines: bySize[odd][k-s.n%2]}
		if s.kind != asymmetric {
			c.evenRows = slices.DeleteFunc(slices.Clone(all), func(m mask) bool { return s.keys[even][m] != m })
		}
		if s.kind == oddSize {
			c.cells = c.evenRows
		}
		classes = append(classes, c)
	}
	return classes
}

// admitted returns the start of a run of a class's masks that is counted with re.
func (s symmetry) admitted(parity int, masks []mask, re mask) []mask {
	return masks[:sort.Search(len(masks), func(i int) bool { return s.keys[parity][masks[i]] > re })]
}

// untied returns how many of some admitted masks Co do not tie with re.
// Those that do are the last.
func (s symmetry) untied(lanes []mask, re mask) int {
	if s.kind == asymmetric || s.kind == oddSize {
		return len(lanes)
	}
	return sort.Search(len(lanes), func(i int) bool { return s.keys[odd][lanes[i]] == re })
}
