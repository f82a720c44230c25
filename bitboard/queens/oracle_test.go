package queens_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/qtally/qtally/bitboard/queens"
)

// algorithms are those that every test of counting runs.
// The textbook searches are too slow for these boards, and have their own tests.
var algorithms = queens.Algorithms()[:queens.Scan]

func forEachAlgorithm(t *testing.T, test func(t *testing.T, algorithm queens.Algorithm)) {
	for _, algorithm := range algorithms {
		t.Run(algorithm.String(), func(t *testing.T) { test(t, algorithm) })
	}
}

// naiveSolutions lists the solutions in lexicographic order, straight from the rules.
func naiveSolutions(board queens.Board) [][]int {
	var solutions [][]int
	var extend func(columns []int)
	extend = func(columns []int) {
		if len(columns) == board.N {
			solutions = append(solutions, slices.Clone(columns))
			return
		}
		for col := range board.N {
			if allowed(board, columns, col) {
				extend(append(columns, col))
			}
		}
	}
	extend([]int{})
	return solutions
}

// allowed reports whether the next row's queen may stand in column col.
func allowed(board queens.Board, above []int, col int) bool {
	row := len(above)
	for r, c := range above {
		if c == col || r+c == row+col || r-c == row-col {
			return false
		}
	}
	for _, q := range board.Placed {
		sameRow, sameCol := q.Row == row, q.Col == col
		if sameRow != sameCol || !sameRow && (q.Row+q.Col == row+col || q.Row-q.Col == row-col) {
			return false
		}
	}
	return !slices.Contains(board.Blocked, queens.Square{Row: row, Col: col})
}

// randomBoard returns a board of size up to maxN. Its blocked squares often
// keep some symmetries, as chance alone would hardly ever leave any.
func randomBoard(random *rand.Rand, maxN int) queens.Board {
	n := max(random.IntN(maxN), random.IntN(maxN)) + 1
	board := queens.Board{N: n}
	square := func() queens.Square { return queens.Square{Row: random.IntN(n), Col: random.IntN(n)} }
	for range max(0, random.IntN(6)-2) {
		board.Placed = append(board.Placed, square())
	}
	for range random.IntN(n) {
		board.Blocked = append(board.Blocked, square())
	}
	for range random.IntN(3) {
		motion := random.IntN(8)
		for _, s := range board.Blocked {
			for image := move(s, motion, n); image != s; image = move(image, motion, n) {
				board.Blocked = append(board.Blocked, image)
			}
		}
	}
	return board
}

// move applies one of the eight symmetries of the board.
func move(s queens.Square, motion, n int) queens.Square {
	for range motion / 2 {
		s.Row, s.Col = s.Col, n-1-s.Row
	}
	if motion%2 == 1 {
		s.Col = n - 1 - s.Col
	}
	return s
}

// nearlySolved returns a solution with the queens of some rows removed.
func nearlySolved(t testing.TB, random *rand.Rand, n, emptyRows int) queens.Board {
	board := queens.Board{N: n}
	easy := queens.Board{N: n, Placed: []queens.Square{at(n-1, n/2), at(n/2, n-2), at(n-3, n-3)}}
	solution := list(t, easy, queens.Options{Limit: 1})[0]
	for _, row := range random.Perm(n)[emptyRows:] {
		board.Placed = append(board.Placed, queens.Square{Row: row, Col: solution[row]})
	}
	return board
}

func count(t testing.TB, board queens.Board, opts queens.Options) queens.Result {
	t.Helper()
	result, err := queens.Count(t.Context(), board, opts)
	if err != nil {
		t.Fatalf("Count(%+v, %+v): %v", board, opts, err)
	}
	return result
}

func checkCount(t testing.TB, board queens.Board, opts queens.Options, want int, exact bool) {
	t.Helper()
	got := count(t, board, opts)
	if !got.Count.IsInt64() || got.Count.Int64() != int64(want) || got.Exact != exact {
		t.Fatalf("Count(%+v, %+v) = %+v, want %d, exact %t", board, opts, got, want, exact)
	}
}

func list(t testing.TB, board queens.Board, opts queens.Options) [][]int {
	t.Helper()
	var solutions [][]int
	for solution, err := range queens.Solutions(t.Context(), board, opts) {
		if err != nil {
			t.Fatalf("Solutions(%+v, %+v): %v", board, opts, err)
		}
		solutions = append(solutions, solution)
	}
	return solutions
}

func at(row, col int) queens.Square { return queens.Square{Row: row, Col: col} }

// sized returns the size of a test: smaller under -short, as for the race detector.
func sized(full, short int) int {
	if testing.Short() {
		return short
	}
	return full
}
