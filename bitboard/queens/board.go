// Package queens counts and lists the ways to put n queens on an n by n board
// so that none attacks another, also with some queens placed beforehand and
// some squares blocked.
//
// [Count] gives the exact number, [Estimate] predicts it and the time it
// takes, and [Solutions] lists the solutions themselves. docs/boards.md has more
// on board files, large boards and the choice of algorithm.
package queens

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/qtally/qtally/bitboard/queens/internal/backtrack"
	"github.com/qtally/qtally/bitboard/queens/internal/large"
)

const (
	// MaxN is the size of the largest board that every algorithm takes.
	MaxN = backtrack.MaxN

	// MaxLargeN is the size of the largest board that every call takes. A board
	// beyond MaxN is called large, and takes only [Auto], [Bitmask] and [DLX]. To be
	// counted in full, it needs placed queens or blocked squares.
	MaxLargeN = 256

	// MaxSize is the size of the largest board. Beyond MaxLargeN there is no [NewJob],
	// since a ledger draws the whole board; see also [Board.IsRoomy].
	MaxSize = large.MaxN
)

// A Board is a problem to solve. Listing a square twice changes nothing.
type Board struct {
	N       int      // the number of rows, columns and queens, from 0 to MaxSize
	Placed  []Square // queens that every solution includes
	Blocked []Square // squares that hold no queen; attacks pass through them
}

// Validate returns an error if the size is out of range or a square is off
// the board. A board without a solution is valid; see [Board.Obstacle].
func (b Board) Validate() error {
	if b.N < 0 || b.N > MaxSize {
		return fmt.Errorf("board size %d is out of range: want 0 to %d", b.N, MaxSize)
	}
	if err := b.checkSquares("placed queen", b.Placed); err != nil {
		return err
	}
	return b.checkSquares("blocked square", b.Blocked)
}

func (b Board) checkSquares(kind string, squares []Square) error {
	for _, s := range squares {
		if err := s.check(b.N); err != nil {
			return fmt.Errorf("%s %w", kind, err)
		}
	}
	return nil
}

// WithRowSet returns the board whose solutions are those of b that have a white
// queen in just the rows whose bits are set in whites. Bit 0 is row 0, and a
// queen is white if its row plus its column is even. Every solution has one row
// set, so the counts of all row sets add up to the count of b.
//
// It blocks the squares of the other color in each row, and leaves b unchanged.
// It fails if b is invalid or large, or if whites has a bit for a row that b lacks.
func (b Board) WithRowSet(whites uint32) (Board, error) {
	if err := b.Validate(); err != nil {
		return Board{}, err
	}
	if b.isLarge() {
		return Board{}, fmt.Errorf("a row set has %d bits, too few for a board of size %d", MaxN, b.N)
	}
	if whites>>b.N != 0 {
		return Board{}, fmt.Errorf("row set %x has bit %d set, but a board of size %d has no such row: want at most %x",
			whites, bits.Len32(whites)-1, b.N, uint32(1)<<b.N-1)
	}
	b.Placed, b.Blocked = slices.Clone(b.Placed), slices.Clone(b.Blocked)
	for row := range b.N {
		wantsWhite := whites>>row&1 == 1
		for col := range b.N {
			isWhite := (row+col)%2 == 0
			if isWhite != wantsWhite {
				b.Blocked = append(b.Blocked, Square{row, col})
			}
		}
	}
	return b, nil
}

// Obstacle says in words why the board has no solution, if that is plain to
// see. Otherwise, and for an invalid board, it returns "".
func (b Board) Obstacle() string {
	if b.Validate() != nil {
		return ""
	}
	grid := Board{N: b.N, Blocked: b.Blocked}.openSquares()
	var before []Square
	for _, queen := range b.Placed {
		if !grid.IsOpen(queen.Row, queen.Col) {
			return fmt.Sprintf("the queen at %v stands on a blocked square", queen)
		}
		if i := slices.IndexFunc(before, queen.attacks); i >= 0 {
			return fmt.Sprintf("the queens at %v and %v attack each other", before[i], queen)
		}
		if !slices.Contains(before, queen) {
			before = append(before, queen)
		}
	}
	if line := closedLine(grid); line != "" {
		return fmt.Sprintf("every square of %s is blocked", line)
	}
	for _, queen := range before {
		grid.Place(queen.Row, queen.Col)
	}
	if line := closedLine(grid); line != "" {
		return fmt.Sprintf("every square of %s is attacked or blocked", line)
	}
	if !grid.FitsRooks() {
		return "the free squares cannot give each row a column of its own"
	}
	return ""
}

// closedLine names a row or column without an open square, if there is one.
func closedLine(grid *large.Grid) string {
	n := grid.N()
	isClosed := func(isOpen func(i int) bool) bool {
		for i := range n {
			if isOpen(i) {
				return false
			}
		}
		return true
	}
	for row := range n {
		if isClosed(func(col int) bool { return grid.IsOpen(row, col) }) {
			return fmt.Sprintf("row %d", row)
		}
	}
	for col := range n {
		if isClosed(func(row int) bool { return grid.IsOpen(row, col) }) {
			return fmt.Sprintf("column %d", col)
		}
	}
	return ""
}

// IsRoomy reports whether a valid board has over 65,536 squares that are neither
// blocked nor attacked, which takes a size over 256. Such a board is only searched
// for solutions: [DLX], [Estimate] and a [Count] without a limit refuse it.
func (b Board) IsRoomy() bool {
	return b.N*b.N > large.ManySquares && b.Validate() == nil && b.openSquares().IsRoomy()
}

func tooRoomy(what string) error {
	return fmt.Errorf("the board has too many open squares for %s: want at most %d, or a search for some solutions", what, large.ManySquares)
}

// openSquares returns the open squares of a valid board.
func (b Board) openSquares() *large.Grid {
	grid := large.NewGrid(b.N)
	b.markOn(grid.Block, grid.Place)
	return grid
}

// grid is [Board.openSquares] with a word for each row. The board must not be large.
func (b Board) grid() backtrack.Grid {
	grid := backtrack.NewGrid(b.N)
	b.markOn(grid.Block, grid.Place)
	return grid
}

func (b Board) markOn(block, place func(row, col int)) {
	for _, s := range b.Blocked {
		block(s.Row, s.Col)
	}
	for _, s := range b.Placed {
		place(s.Row, s.Col)
	}
}

func (b Board) isOpen() bool  { return len(b.Placed) == 0 && len(b.Blocked) == 0 }
func (b Board) isLarge() bool { return b.N > MaxN }

// checkCountable refuses a full count that could never end.
func (b Board) checkCountable() error {
	if b.isLarge() && b.isOpen() {
		return fmt.Errorf("an open board of size %d has too many solutions to count: want 0 to %d, a limit or an estimate", b.N, MaxN)
	}
	if b.IsRoomy() && b.openSquares().FitsRooks() {
		return tooRoomy("a full count")
	}
	return nil
}
