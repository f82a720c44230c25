package dlx

// A step is one branch of the tree. It keeps the solutions in which option is
// the lowest-numbered option of item, leaving aside those of earlier steps; or,
// for noOption, in which the item has no further option.
type step struct{ item, option int32 }

const noOption = -1

// An engine stands at a node of the tree, at first the root.
// It belongs to one goroutine.
type engine interface {
	// retreat goes back to the given depth on the path from the root.
	retreat(depth int)

	// move retreats to depth and takes a step from there. It reports false,
	// and stays at depth, if the step is not possible.
	move(depth int, s step) bool

	// branches appends the steps that lead on from the node, in order.
	// There are none at a dead end or a solution.
	branches(steps []step) (_ []step, solved bool)

	// count returns the number of solutions at or below the node, and stays
	// there. The result means nothing if the meter has stopped.
	count() tally

	// list calls visit with each solution, as a new slice in any order.
	// The engine must be at the root and have no cache.
	list(visit func([]int))

	meter() *meter
}

// A matrix is a problem without the options that preprocessing removed.
type matrix struct {
	*Problem
	kept []int32 // option numbers, in order
}

func wholeMatrix(p *Problem) matrix {
	return matrix{p, upTo(make([]int32, p.NumOptions()), 1)}
}

// upTo fills list with the multiples of stride, from 0.
func upTo(list []int32, stride int) []int32 {
	for i := range list {
		list[i] = int32(i * stride)
	}
	return list
}
