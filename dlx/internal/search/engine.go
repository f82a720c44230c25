// Package search is what the exact-cover engines have in common: the interface
// by which a plan drives them, the meter that stops them, and the cache of
// subproblems.
package search

// A Step is one branch of the tree. It keeps the solutions in which Option is
// the lowest-numbered option of Item, leaving aside those of earlier steps; or,
// for [NoOption], in which the item has no further option.
type Step struct{ Item, Option int32 }

// NoOption is the option of a step that closes its item.
const NoOption = -1

// A Rule says which open item to branch on. It has the values of dlx.Branch.
type Rule int

const (
	Fewest Rule = iota // the one with the least [Urgency], and the first in a tie
	First              // the first
)

// Degree returns the number of branches on an open item that has so many live options.
// An item that needs k more options cannot start with one of its last k-1, and one that
// needs none has a branch for taking none.
func Degree(live, need int32) int32 { return max(0, live+1-max(0, need)) }

// Urgency orders the items of a problem with multiplicities, for the rule [Fewest]. It
// is the degree, but a choice for an item that needs no more options comes last: that
// would divide the search, and bring no dead end nearer.
func Urgency(degree, need int32) int32 {
	const last = 1 << 30
	if need <= 0 && degree > 1 {
		return last + degree
	}
	return degree
}

// Rank orders items by degree, and then by number.
func Rank(item, degree int32) uint64 { return uint64(degree)<<32 | uint64(uint32(item)) }

// Unrank undoes [Rank].
func Unrank(rank uint64) (item, degree int32) { return int32(rank), int32(rank >> 32) }

// An Engine stands at a node of the tree, at first the root.
// It belongs to one goroutine.
type Engine interface {
	// Retreat goes back to the given depth on the path from the root.
	Retreat(depth int)

	// Move retreats to depth and takes a step from there. It reports false,
	// and stays at depth, if the step is not possible.
	Move(depth int, s Step) bool

	// Branches appends the steps that lead on from the node, in order.
	// There are none at a dead end or a solution.
	Branches(steps []Step) (_ []Step, solved bool)

	// Count returns the number of solutions at or below the node, and stays
	// there. The result means nothing if the meter has stopped.
	//
	// If found is not nil, it is called with each solution, as a new slice in any
	// order. The engine must then be at the root and have no cache.
	Count(found func([]int)) Count

	Meter() *Meter
}
