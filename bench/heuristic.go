package bench

import (
	"context"
	"math/big"

	"github.com/qtally/qtally/bench/internal/suite"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/dlx"
)

// A Heuristic is a search of the caller's own. It has a function for each kind
// of problem that it solves, and at least one.
//
// A function counts the solutions up to the limit, or all of them if that is 0.
// It is timed against qtally on one thread, so it should use one too, and it
// must return soon after ctx is done. To be left out of a problem, such as a
// board with blocked squares, it returns [errors.ErrUnsupported]. Any other
// error ends the run, as does a wrong answer.
type Heuristic struct {
	// Name stands in the tables and charts. It is made of letters, digits
	// and . _ + -, and is not that of one of qtally's algorithms.
	Name string

	// A board or a puzzle is the function's to change, and a puzzle has its Box
	// filled in. An exact-cover problem is shared, and must not be changed.
	Queens func(ctx context.Context, board queens.Board, limit uint64) (Answer, error)
	Sudoku func(ctx context.Context, puzzle sudoku.Puzzle, limit uint64) (Answer, error)
	Cover  func(ctx context.Context, problem *dlx.Problem, limit uint64) (Answer, error)
}

// An Answer is what a [Heuristic] found.
type Answer struct {
	Count *big.Int
	Nodes uint64 // the size of the search, or 0 if it is not counted

	// Solution has every queen of the first solution, in any order. It is needed
	// only for a board with a limit of 1, where a right count would prove too little.
	Solution []queens.Square
}

func (h Heuristic) forSuite() suite.Heuristic {
	return suite.Heuristic{Name: h.Name, Queens: forSuite(h.Queens), Sudoku: forSuite(h.Sudoku), Cover: forSuite(h.Cover)}
}

func forSuite[P queens.Board | sudoku.Puzzle | *dlx.Problem](
	solve func(context.Context, P, uint64) (Answer, error),
) func(context.Context, P, uint64) (suite.Answer, error) {
	if solve == nil {
		return nil
	}
	return func(ctx context.Context, problem P, limit uint64) (suite.Answer, error) {
		answer, err := solve(ctx, problem, limit)
		return suite.Answer(answer), err
	}
}
