package color

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"
)

// A symmetry says which terms W * B stand for their images under the eight
// symmetries of the board, and with what weight. Each mask has a key, and a
// term is counted when Re is its own key and no limited mask has a higher one.
type symmetry struct {
	*board
	kind symmetryKind
}

type symmetryKind int

const (
	asymmetric symmetryKind = iota // every term is counted, once
	evenSize                       // Ro, Ce and Co are limited
	oddSize                        // Ce is limited, and must be its own key
)

func newSymmetry(open []uint32) symmetry {
	s := symmetry{board: newBoard(open)}
	switch {
	case s.n == 0 || !isSymmetric(open):
		s.kind = asymmetric
	case s.n%2 == 0:
		s.kind = evenSize
	default:
		s.kind = oddSize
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

// key returns the key of a mask, or 0 if masks of its parity are not limited.
func (s symmetry) key(parity int, m mask) mask {
	switch {
	case s.kind == evenSize && parity == even:
		return min(m, s.not(even, m))
	case s.kind == evenSize:
		return s.key(even, s.reverse(odd, m))
	case s.kind == oddSize && parity == even:
		return min(m, s.reverse(even, m))
	}
	return 0
}

// weight returns the weight of the term for a row set, Ce and Co, none of
// whose keys may exceed Re. Co matters only if its key ties with Re.
func (s symmetry) weight(rows rowSet, ce mask, coTies bool) uint64 {
	re := rows[even]
	switch s.kind {
	case evenSize:
		return 8 >> count(s.key(odd, rows[odd]) == re, s.key(even, ce) == re || coTies)
	case oddSize:
		return 1 << count(re != s.reverse(even, re), ce != s.reverse(even, ce), ce != re)
	}
	return 1
}

// count returns how many of the conditions hold.
func count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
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
	for parity, half := range s.half {
		for m := range uint(1) << half {
			size := bits.OnesCount(m)
			bySize[parity][size] = append(bySize[parity][size], mask(m))
		}
		for _, masks := range bySize[parity] {
			slices.SortStableFunc(masks, func(a, b mask) int {
				return cmp.Compare(s.key(parity, a), s.key(parity, b))
			})
		}
	}
	var classes []class
	for k := s.n % 2; k <= s.half[even]; k++ {
		all := bySize[even][k]
		c := class{k: k, evenRows: all, cells: all, oddLines: bySize[odd][k-s.n%2]}
		if s.kind != asymmetric {
			c.evenRows = slices.DeleteFunc(slices.Clone(all), func(m mask) bool { return s.key(even, m) != m })
		}
		if s.kind == oddSize {
			c.cells = c.evenRows
		}
		classes = append(classes, c)
	}
	return classes
}

// admitted returns the start of masks, a list of a class, that is counted with re.
func (s symmetry) admitted(parity int, masks []mask, re mask) []mask {
	return masks[:sort.Search(len(masks), func(i int) bool { return s.key(parity, masks[i]) > re })]
}

// untied returns how many of some admitted masks Co do not tie with re.
// Those that do are the last, and at most two.
func (s symmetry) untied(lanes []mask, re mask) int {
	n := len(lanes)
	for s.kind == evenSize && n > 0 && s.key(odd, lanes[n-1]) == re {
		n--
	}
	return n
}
