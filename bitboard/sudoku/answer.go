package sudoku

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
)

// A Record is one entry of a batch: a puzzle, or the reason there is none.
type Record struct {
	Puzzle Puzzle
	Err    error

	// Where the record came from. [CountAll] only hands these back.
	File string
	Line int
}

// ErrTimeout is the error of an [Answer] whose puzzle ran out of time.
var ErrTimeout = errors.New("the puzzle ran out of time")

// An Answer is the outcome for one record of a batch.
type Answer struct {
	// Record is a copy of the record, with the puzzle's Box filled in. Its Err
	// is also set if the puzzle is not well formed or could not be counted,
	// as with [ErrTimeout]. Only Index and Elapsed have a meaning then.
	Record

	Index int // the record's position in the batch, from 0

	// Count is the number of solutions. If that needs more than 64 bits, Count
	// is the largest uint64 and Big, otherwise nil, is the number.
	Count uint64
	Big   *big.Int
	Exact bool // false if Count reached the limit, so that there may be more

	// Solution is one solution, by rows, if there is any and it was asked for.
	// Otherwise it is nil.
	Solution []uint8

	// Puzzles that [Lanes] searches together get even shares of these two.
	Elapsed time.Duration
	Nodes   uint64

	// These are as in [Result].
	Tries, Backtracks uint64
	Algorithm         Algorithm
	Kernel            kernel.Level
	Threads           int
}

// AppendCount appends the number of solutions to text, in decimal.
func (a *Answer) AppendCount(text []byte) []byte {
	if a.Big != nil {
		return a.Big.Append(text, 10)
	}
	return strconv.AppendUint(text, a.Count, 10)
}

// setCount records a number of solutions that may have passed a limit.
func (a *Answer) setCount(count, limit uint64) {
	if a.Count, a.Exact = count, limit == 0 || count < limit; !a.Exact {
		a.Count = limit
	}
}

func (a *Answer) setBigCount(count *big.Int, limit uint64) {
	switch {
	case count.IsUint64():
		a.setCount(count.Uint64(), limit)
	case limit != 0:
		a.setCount(limit, limit)
	default:
		a.Count, a.Big, a.Exact = math.MaxUint64, new(big.Int).Set(count), true
	}
}

// keepFirst copies the first solution that it is given, if the answer has room
// for one.
func (a *Answer) keepFirst(solution []uint8) {
	if len(a.Solution) == 0 && cap(a.Solution) != 0 {
		a.Solution = append(a.Solution, solution...)
	}
}
