// Package learn searches Sudoku grids of any size by clause learning.
//
// Sources: Marques-Silva and Sakallah's GRASP for learning, Moskewicz and
// others' Chaff for watches and activities, Audemard and Simon's Glucose for
// glue, and Gebser and others for listing solutions without storing them.
//
// A candidate is a digit in a cell. A group is a set of candidates of which a
// solution has exactly one: those of a cell, or those of a digit in a row, a
// column or a box or region. A literal says that a candidate is placed, or removed. The
// trail lists the literals that hold; each decision starts a level of it. A
// clause is a set of literals of which one must hold.
//
//  1. Prune the grid by singles and matchings, and number what is left.
//  2. Decide on a literal, and propagate through the groups and the clauses.
//  3. At a conflict, learn a clause that rules its cause out, and jump back.
//  4. Now and then restart, and forget the clauses that serve least.
//  5. At a solution, rule it out and go on.
//
// Groups are never spelled out as clauses. Each is a word with a bit for every
// member that is not removed, so a single shows as a word with one bit.
package learn

import (
	"context"
	"math/bits"
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/prune"
)

// A literal is twice a candidate's number, plus one if it is removed.
type literal int32

func placed(candidate int32) literal  { return literal(2 * candidate) }
func removed(candidate int32) literal { return literal(2*candidate + 1) }

func (l literal) candidate() int32 { return int32(l >> 1) }
func (l literal) isRemoval() bool  { return l&1 != 0 }
func (l literal) not() literal     { return l ^ 1 }

// kinds is the number of groups that a candidate is in.
const kinds = 1 + grid.UsualHouses

type candidate struct {
	group [kinds]uint16
	slot  [kinds]uint8 // its position among each group's members
	cell  uint16
	digit uint8
}

// A Solver holds the working memory of one thread, and reuses it from puzzle to
// puzzle. The zero value is ready to use.
type Solver struct {
	// Memory, if not zero, is a budget in bytes. The solver forgets clauses to keep
	// within it, but takes [LeastMemory] in any case.
	Memory int64

	pruned   prune.Grid
	solution []uint8

	candidates []candidate
	members    []literal // the placements of each group, end to end
	firstOf    []int32   // where each group starts in members
	live       []uint64  // each group's members that are not removed
	removals   []literal // each candidate's removal, to serve as a reason
	groupOf    []int32   // scratch for number
	firstIn    []int32   // each open cell's first candidate
	hasRules   bool      // see variant.go

	holds      []bool   // by literal
	origins    []origin // by candidate
	trail      []literal
	propagated int // how much of the trail has had its consequences drawn
	levels     []level
	clash      [2]literal
	floor      int // restarts and jumps keep this many levels

	clauses  clauses
	analysis analysis
	order    order

	nodes     uint64
	conflicts int
}

// Nodes returns how many decisions the last search made.
func (s *Solver) Nodes() uint64 { return s.nodes }

// Search passes each solution to yield, in a reused slice, until that returns
// false. The error is [context.Cause] of a done ctx.
func (s *Solver) Search(ctx context.Context, p *grid.Puzzle, yield func([]uint8) bool) error {
	s.nodes, s.conflicts = 0, 0
	if !s.pruned.Load(p) {
		return nil
	}
	s.number()
	s.holds = zeroed(s.holds, 2*len(s.candidates))
	s.origins = zeroed(s.origins, len(s.candidates))
	s.trail = slices.Grow(s.trail[:0], len(s.candidates))
	s.propagated = 0
	s.levels = s.levels[:0]
	s.floor = 0
	s.clauses.reset(len(s.candidates), s.clauseBytes(p.Box))
	s.analysis.reset(len(s.candidates))
	s.order.reset(p.Box, s.candidates)
	s.addRules(s.pruned.Layout)
	return s.search(ctx, yield)
}

// number lists the candidates of the open cells, and the groups they are in.
func (s *Solver) number() {
	g, size := &s.pruned, s.pruned.Layout.Size
	s.solution = zeroed(s.solution, len(g.Digits))
	s.groupOf = zeroed(s.groupOf, kinds*len(g.Digits))
	s.firstIn = zeroed(s.firstIn, len(g.Digits))
	most := 0 // growing by steps would leave four times as much garbage
	for _, digits := range g.Digits {
		most += bits.OnesCount64(digits)
	}
	s.candidates, s.live = slices.Grow(s.candidates[:0], most), s.live[:0]
	for cell, digits := range g.Digits {
		if isSingle(digits) {
			s.solution[cell] = uint8(bits.Len64(digits))
			continue
		}
		s.firstIn[cell] = int32(len(s.candidates))
		for ; digits != 0; digits &= digits - 1 {
			d, h := bits.TrailingZeros64(digits), g.Layout.HousesOf(cell)
			c := candidate{cell: uint16(cell), digit: uint8(d + 1)}
			ofDigit := func(house uint16) int { return len(g.Digits) + int(house)*size + d }
			for kind, key := range [kinds]int{cell, ofDigit(h[0]), ofDigit(h[1]), ofDigit(h[2])} {
				known := &s.groupOf[key] // the group's number, plus one
				if *known == 0 {
					s.live = append(s.live, 0)
					*known = int32(len(s.live))
				}
				group := *known - 1
				c.group[kind], c.slot[kind] = uint16(group), uint8(bits.Len64(s.live[group]))
				s.live[group] = s.live[group]<<1 | 1
			}
			s.candidates = append(s.candidates, c)
		}
	}
	s.firstOf = zeroed(s.firstOf, len(s.live)+1)
	for group, live := range s.live {
		s.firstOf[group+1] = s.firstOf[group] + int32(bits.Len64(live))
	}
	s.members = zeroed(s.members, kinds*len(s.candidates))
	s.removals = slices.Grow(s.removals[:0], len(s.candidates))
	for i, c := range s.candidates {
		s.removals = append(s.removals, removed(int32(i)))
		for kind, group := range c.group {
			s.membersOf(group)[c.slot[kind]] = placed(int32(i))
		}
	}
}

func (s *Solver) membersOf(group uint16) []literal {
	return s.members[s.firstOf[group]:s.firstOf[group+1]]
}

// isSingle reports whether a set has at most one element.
func isSingle(set uint64) bool { return set&(set-1) == 0 }

// zeroed returns n zero values, in the memory of s if that is enough.
func zeroed[T comparable](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/4)
	}
	clear(s[:n])
	return s[:n]
}
