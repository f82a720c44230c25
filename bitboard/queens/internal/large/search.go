package large

import "context"

// A search walks the tree below a node, depth first.
type search struct {
	brancher
	ctx     context.Context
	choices []square // of every node on the path
	columns []int    // of the queens on the path, by row
	nodes   uint64   // how many it has reached

	// The search stops when found returns false, or once it has reached maxNodes.
	found    func() bool
	maxNodes uint64

	// order, if not nil, arranges the choices of a node.
	order func(node, []square)
}

const (
	unlimited    = ^uint64(0)
	pollInterval = 1 << 8 // the nodes between looks at the context
)

func newSearch(ctx context.Context, n int) *search {
	return &search{ctx: ctx, columns: make([]int, n), maxNodes: unlimited}
}

// explore reports whether it went through the whole tree below n.
func (s *search) explore(n node) bool {
	s.nodes++
	polls := s.nodes%pollInterval == 0 || len(n.squares) > ManySquares
	if s.nodes > s.maxNodes || polls && s.ctx.Err() != nil {
		return false
	}
	if n.isSolved() {
		return s.found()
	}
	start := len(s.choices)
	s.choices = s.appendChoices(s.choices, n)
	choices := s.choices[start:]
	if s.order != nil && len(choices) > 1 {
		s.order(n, choices)
	}
	whole := true
	for i := 0; i < len(choices) && whole; i++ {
		whole = s.explore(s.place(n, choices[i]))
	}
	s.choices = s.choices[:start]
	return whole
}

func (s *search) place(n node, queen square) node {
	s.columns[queen.row()] = queen.col()
	return n.child(queen)
}

// placeForced returns the root of a grid, with the queens that have no choice placed.
func (s *search) placeForced(g *Grid) node {
	copy(s.columns, g.queenIn)
	n := newNode(g)
	for !n.isSolved() && s.ctx.Err() == nil {
		choices := s.appendChoices(nil, n)
		if len(choices) != 1 {
			break
		}
		n = s.place(n, choices[0])
	}
	return n
}

// count returns the number of solutions below n, or less if it is stopped.
// They are found one at a time, so 64 bits last for centuries.
func (s *search) count(n node) (solutions uint64) {
	s.found = func() bool { solutions++; return true }
	s.explore(n)
	return solutions
}
