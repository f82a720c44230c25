package lanes

import (
	"math/bits"
	"unsafe"
)

// maxWidth is the most lanes that any kernels have.
const maxWidth = 512

// A lane searches a subtree of one puzzle, depth first.
type lane struct {
	puzzle  int32
	guesses uint16 // that its search has yet to hear of
	depth   uint16 // of its stack
}

// slot returns where the first segment of a lane's node lies in the transposed
// planes. Each further segment lies width later.
func slot(lane, width uint) uint { return lane%segmentBits*(width/segmentBits) + lane/segmentBits }

func (s *Solver) get(lane int, n *node) {
	planes := s.planes[slot(uint(lane), uint(s.width)):]
	for i := range n {
		n[i] = planes[i*s.width]
	}
}

func (s *Solver) put(lane int, n *node) {
	p, w := s.planes[slot(uint(lane), uint(s.width)):], s.width
	p[0], p[w], p[2*w], p[3*w], p[4*w], p[5*w] = n[0], n[1], n[2], n[3], n[4], n[5]
}

// A row has the same segment of every lane's node. As a type parameter, it makes
// the distances between a node's segments constant, which push and pop need: they
// are the hottest Go code. For the same reason they never look at a lane's search.
type row interface {
	[128]segment | [256]segment | [maxWidth]segment
}

// stackers returns push and pop for a width.
func stackers(width int) (push, pop func(s *Solver, word int, lanes uint64)) {
	switch width {
	case 128:
		return pushLanes[[128]segment], popLanes[[128]segment]
	case 256:
		return pushLanes[[256]segment], popLanes[[256]segment]
	}
	return pushLanes[[maxWidth]segment], popLanes[[maxWidth]segment]
}

// pushLanes puts aside a copy of the node in some lanes of a word, for the second
// outcome of its guess.
func pushLanes[Row row](s *Solver, word int, lanes uint64) {
	rows := (*[len(node{})]Row)(unsafe.Pointer(&s.planes[0]))
	width, stacks := uint(len(rows[0])), s.stacks
	for ; lanes != 0; lanes &= lanes - 1 {
		i := uint(64*word+bits.TrailingZeros64(lanes)) % width
		l, at := &s.lanes[i], slot(i, width)
		if int(l.depth) >= len(stacks) { // room for all 81 levels would cost a short batch most of its time
			stacks = append(stacks, make([]node, width))
			s.stacks = stacks
		}
		n := &stacks[l.depth][i]
		l.depth++
		l.guesses++
		n[0] = rows[0][at]
		n[1] = rows[1][at]
		n[2] = rows[2][at]
		n[3] = rows[3][at]
		n[4] = rows[4][at]
		n[5] = rows[5][at]
	}
}

// popLanes gives some lanes of a word the node that they put aside last. It marks
// them in second, unless they have none.
func popLanes[Row row](s *Solver, word int, lanes uint64) {
	rows := (*[len(node{})]Row)(unsafe.Pointer(&s.planes[0]))
	width, stacks, popped := uint(len(rows[0])), s.stacks, lanes
	for ; lanes != 0; lanes &= lanes - 1 {
		i := uint(64*word+bits.TrailingZeros64(lanes)) % width
		l, at := &s.lanes[i], slot(i, width)
		if l.depth == 0 {
			popped ^= lanes & -lanes
			continue
		}
		l.depth--
		n := &stacks[l.depth][i]
		rows[0][at] = n[0]
		rows[1][at] = n[1]
		rows[2][at] = n[2]
		rows[3][at] = n[3]
		rows[4][at] = n[4]
		rows[5][at] = n[5]
	}
	s.second[word] = popped
}

// steal gives an idle lane the oldest node, and so the most work, from the
// next stack that has one.
func (s *Solver) steal(thief int) bool {
	for range s.width {
		i := s.donor
		s.donor++
		if s.donor == s.width {
			s.donor = 0
		}
		if l := &s.lanes[i]; l.depth > 0 {
			s.lanes[thief].puzzle = l.puzzle
			s.searches[l.puzzle].spread = true
			s.put(thief, &s.stacks[0][i])
			s.second[thief/64] |= 1 << (thief % 64)
			l.depth--
			for depth := range l.depth {
				s.stacks[depth][i] = s.stacks[depth+1][i]
			}
			return true
		}
	}
	return false
}
