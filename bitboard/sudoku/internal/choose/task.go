package choose

import (
	"math"
	"math/big"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/parallel"
)

// A Task is a puzzle on its route. Until it is settled, its result has the
// solutions that are known so far.
type Task struct {
	Puzzle grid.Puzzle
	Result
}

// Reset starts the task on another puzzle, and keeps the memory of its solution.
func (t *Task) Reset(p *grid.Puzzle) { *t = Task{*p, Result{Solution: t.Solution[:0]}} }

// A Result is a count, and how the last step made it.
type Result struct {
	// Count is the largest uint64 if the number needs Big, which is otherwise nil.
	Count uint64
	Big   *big.Int
	Exact bool // false if there may be more solutions

	// Solution is appended to, if the options ask for one and there is any.
	Solution []uint8

	parallel.Effort // only textbook searches have more than Nodes

	Algorithm Algorithm
	Kernel    kernel.Level
	Threads   int
}

// BigCount returns the count as a number that the caller may keep.
func (r *Result) BigCount() *big.Int {
	if r.Big != nil {
		return r.Big
	}
	return new(big.Int).SetUint64(r.Count)
}

// setCount records the outcome of a search that may have reached most solutions.
func (r *Result) setCount(count, most uint64) {
	r.Count, r.Exact = count, most == 0 || count < most
	if !r.Exact {
		r.Count = most
	}
}

func (r *Result) setBigCount(count *big.Int, most uint64) {
	switch {
	case count.IsUint64():
		r.setCount(count.Uint64(), most)
	case most != 0:
		r.setCount(most, most)
	default:
		r.Count = math.MaxUint64
		r.Big = new(big.Int).Set(count)
		r.Exact = true
	}
}

// isSettled reports whether the count is complete, or has reached the limit.
func (r *Result) isSettled(limit uint64) bool { return r.Exact || limit != 0 && r.Count >= limit }
