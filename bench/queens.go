package bench

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/qtally/qtally/bench/internal/published"
	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens"
)

// largestBoard is the largest open board that a run may name.
const largestBoard = 24

// openBoard asks for all solutions of the open board of size n.
func openBoard(n int) *problem {
	p := queensProblem(fmt.Sprint(n), queens.Board{N: n}, 0)
	p.N, p.mark = n, sizeMark
	p.want, p.Source = fmt.Appendln(nil, published.Confirmed[n]), "OEIS A000170"
	return p
}

// anyBoard asks for all solutions of a board with placed queens or blocked squares.
func anyBoard(name string, board queens.Board) *problem {
	p := queensProblem(name, board, 0)
	p.file, p.mark = picture(board), boardMark
	p.SHA256 = record.Hash(p.file)
	return p
}

// firstSolution asks for one solution of a board, whichever a search meets first.
func firstSolution(name string, board queens.Board) *problem {
	p := queensProblem("first-"+name, board, 1)
	p.SHA256 = record.Hash(picture(board))
	return p
}

// sparseBoard leaves six squares of each row free. Most branches of a search
// die early there, so it rewards choosing the tightest row or column.
func sparseBoard() *problem {
	const n, freeInARow = 22, 6
	// The seed is fixed, since many such boards have no solution to check.
	board := queens.Board{N: n}
	random := rand.New(rand.NewPCG(0, 0))
	for row := range n {
		for _, col := range random.Perm(n)[freeInARow:] {
			board.Blocked = append(board.Blocked, queens.Square{Row: row, Col: col})
		}
	}
	return anyBoard(fmt.Sprint("sparse-", n), board)
}

func queensProblem(name string, board queens.Board, limit uint64) *problem {
	p := &problem{Problem: record.Problem{Name: record.Queens + "/" + name, Limit: limit}, judge: queens.Bitmask.String()}
	p.solve = func(ctx context.Context, engine record.Engine) (outcome, error) {
		algorithm, algoErr := queens.ParseAlgorithm(engine.Algo)
		level, kernelErr := kernel.Parse(engine.Kernel)
		if err := cmp.Or(algoErr, kernelErr); err != nil {
			return outcome{}, err
		}
		r, err := queens.Count(ctx, board, queens.Options{Algorithm: algorithm, Kernel: level, Threads: engine.Threads, Limit: limit})
		return oneCount(engine, r.Count, r.Nodes, ranAs(r.Algorithm, r.Kernel, r.Threads)), err
	}
	p.solveWith = func(ctx context.Context, h *Heuristic) (outcome, error) {
		own := queens.Board{N: board.N, Placed: slices.Clone(board.Placed), Blocked: slices.Clone(board.Blocked)}
		answer, err := h.Queens(ctx, own, limit)
		if err == nil && limit == 1 && answer.Count != nil && answer.Count.Sign() > 0 {
			err = checkSolution(board, answer.Solution)
		}
		return answer.outcome(err)
	}
	return p
}

// checkSolution stands in for the count, which says next to nothing of a first solution.
func checkSolution(board queens.Board, solution []queens.Square) error {
	rows := map[int]bool{}
	for _, s := range solution {
		rows[s.Row] = true
	}
	if len(rows) != board.N {
		return fmt.Errorf("wrong solution: it has queens in %d rows, want one in each of %d", len(rows), board.N)
	}
	board.Placed = slices.Concat(board.Placed, solution)
	if err := board.Validate(); err != nil {
		return fmt.Errorf("wrong solution: %w", err)
	}
	if obstacle := board.Obstacle(); obstacle != "" {
		return fmt.Errorf("wrong solution: %s", obstacle)
	}
	return nil
}

// picture draws a board as [queens.ReadBoard] reads it.
func picture(board queens.Board) []byte {
	text := bytes.Repeat(append(bytes.Repeat([]byte("."), board.N), '\n'), board.N)
	for _, s := range board.Blocked {
		text[s.Row*(board.N+1)+s.Col] = 'X'
	}
	for _, s := range board.Placed {
		text[s.Row*(board.N+1)+s.Col] = 'Q'
	}
	return text
}

// algorithmsFor returns those that really run when they are asked to solve a board.
func algorithmsFor(board queens.Board, limit uint64) []string {
	switch {
	case board.IsRoomy():
		return names([]queens.Algorithm{queens.Auto, queens.Bitmask})
	case board.N > queens.MaxN:
		return names([]queens.Algorithm{queens.Auto, queens.Bitmask, queens.DLX})
	case limit > 0: // the others only count, and would leave the search to Bitmask
		return names([]queens.Algorithm{queens.Auto, queens.Bitmask, queens.DLX, queens.Scan, queens.Sets, queens.MRV})
	}
	return algorithms(record.Queens)
}
