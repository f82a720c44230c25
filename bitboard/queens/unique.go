package queens

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math/big"
	"slices"

	"github.com/qtally/qtally/bitboard/queens/internal/backtrack"
	"github.com/qtally/qtally/parallel"
)

// Unique returns the number of solutions up to rotation and reflection on the
// open board of size n, given the number of all. Of the options it uses Threads
// and Progress.
func Unique(ctx context.Context, n int, total *big.Int, opts Options) (*big.Int, error) {
	result, err := UniqueResult(ctx, n, total, opts)
	return result.Count, err
}

// UniqueResult is like [Unique], and also gives the Total, HalfTurn and
// QuarterTurn of a [Result]. It does not know how the total was counted, so the
// fields that say what ran are zero.
func UniqueResult(ctx context.Context, n int, total *big.Int, opts Options) (Result, error) {
	opts, err := opts.resolve(Board{N: n})
	if err == nil {
		err = Board{N: n}.checkCountable()
	}
	if err != nil {
		return Result{}, err
	}
	if total == nil {
		return Result{}, errors.New("the total is nil")
	}
	return countUnique(ctx, n, Result{Count: total, Exact: true}, opts.forJob())
}

// symmetries is the number of rotations and reflections of a square.
const symmetries = 8

// countUnique turns a count of all solutions into a count of their classes. By
// Burnside's lemma that is the mean, over the symmetries, of the solutions that
// each leaves unchanged.
func countUnique(ctx context.Context, n int, r Result, opts parallel.Options) (Result, error) {
	r.Total = new(big.Int).Set(r.Count)
	if n <= 1 {
		// Every symmetry leaves such a board unchanged.
		r.HalfTurn, r.QuarterTurn = new(big.Int).Set(r.Count), new(big.Int).Set(r.Count)
		return r, nil
	}
	var err error
	r.HalfTurn, r.QuarterTurn, err = countTurns(ctx, n, opts)
	if err != nil {
		return Result{}, err
	}
	sum := selfSymmetric(r.HalfTurn, r.QuarterTurn)
	unique, remainder := new(big.Int).QuoRem(sum.Add(sum, r.Total), big.NewInt(symmetries), new(big.Int))
	if remainder.Sign() != 0 {
		return Result{}, fmt.Errorf("internal error: the total %v does not split into symmetry classes", r.Total)
	}
	r.Count = unique
	return r, nil
}

// countTurns counts the solutions that a half turn leaves unchanged, and those
// that a quarter turn does. It needs n > 1.
func countTurns(ctx context.Context, n int, opts parallel.Options) (half, quarter *big.Int, err error) {
	halfRun, err := backtrack.HalfTurn(n).Run(ctx, opts)
	if err != nil {
		return nil, nil, err
	}
	quarterRun, err := backtrack.QuarterTurn(n).Run(ctx, parallel.Options{Threads: opts.Threads}) // too short for progress
	return halfRun.Count, quarterRun.Count, err
}

// selfSymmetric sums the solutions left unchanged by the half turn and by each
// of the two quarter turns. For n > 1 no reflection leaves any unchanged.
func selfSymmetric(half, quarter *big.Int) *big.Int {
	sum := new(big.Int).Lsh(quarter, 1)
	return sum.Add(sum, half)
}

// On larger boards than this, under one solution in 30,000 is symmetric.
const maxNWithNotableSymmetry = 18

// estimateUnique is [countUnique] for an estimated total.
func estimateUnique(ctx context.Context, n int, total parallel.Interval, threads int) (parallel.Interval, error) {
	// A zero says that no sample found a solution. Adding the symmetric ones
	// would hide that behind a wrong count with an interval of no width.
	if n <= 1 || total.Mean == 0 {
		return total, nil
	}
	var symmetric float64
	if n <= maxNWithNotableSymmetry {
		half, quarter, err := countTurns(ctx, n, parallel.Options{Threads: threads})
		if err != nil {
			return parallel.Interval{}, err
		}
		symmetric, _ = selfSymmetric(half, quarter).Float64()
	}
	unique := func(total float64) float64 { return (total + symmetric) / symmetries }
	return parallel.Interval{Mean: unique(total.Mean), Low: unique(total.Low), High: unique(total.High)}, nil
}

// oncePerClass returns a function that takes all solutions, and passes the
// least of each class to found.
func oncePerClass(board Board, found func(columns []int) bool) func(columns []int) bool {
	if !board.isLarge() {
		return func(columns []int) bool { return !isLeast(columns) || found(columns) }
	}
	// The search of a large board never gets back to its first queens, which
	// may keep every solution from being the least. So a class has its turn at
	// the member with the lowest hash, which every queen affects.
	return func(columns []int) bool {
		least, own := slices.Clone(columns), hash(columns)
		for image := range backtrack.Images(columns) {
			if cmp.Or(cmp.Compare(hash(image), own), slices.Compare(image, columns)) < 0 {
				return true
			}
			if slices.Compare(image, least) < 0 {
				copy(least, image)
			}
		}
		return found(least)
	}
}

// isLeast reports whether a solution comes first in lexicographic order among
// its rotations and reflections.
func isLeast(columns []int) bool {
	for image := range backtrack.Images(columns) {
		if slices.Compare(image, columns) < 0 {
			return false
		}
	}
	return true
}

func hash(columns []int) uint64 {
	h := fnv.New64a()
	for _, col := range columns {
		h.Write([]byte{byte(col)})
	}
	return h.Sum64()
}
