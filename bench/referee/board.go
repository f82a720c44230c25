package referee

import (
	"context"
	"fmt"
	"math/bits"
	"strings"
)

// A board is rows of '.' for an open square and 'X' for a closed one.
type board []string

func parseBoard(problem string) (b board, ok bool) {
	lines := strings.Split(problem, "\n")
	b = lines[1:]
	for _, row := range b {
		if len(row) != len(b) || strings.Trim(row, ".X") != "" {
			return nil, false
		}
	}
	return b, lines[0] == fmt.Sprint("queens ", len(b))
}

func (b board) isOpen() bool { return !strings.Contains(strings.Join(b, ""), "X") }

// isSymmetric tries a flip and the transposition, which generate all eight symmetries.
func (b board) isSymmetric() bool {
	for row := range b {
		for col := range b {
			if b[row][col] != b[col][row] || b[row][col] != b[len(b)-1-row][col] {
				return false
			}
		}
	}
	return true
}

// halfTurns counts the ways to finish a solution that a half turn keeps, given
// the columns and diagonals of the queens above a row and of their images.
// It gives up if ctx is done.
func (b board) halfTurns(ctx context.Context, row int, cols, rising, falling uint64) (count uint64) {
	last := len(b) - 1
	if 2*row > last {
		return 1
	}
	if row < 4 && ctx.Err() != nil {
		return 0
	}
	free := ^(cols | rising>>row | falling>>(last-row)) & (1<<len(b) - 1)
	for ; free != 0; free &= free - 1 {
		col := bits.TrailingZeros64(free)
		// Only the center is its own image. Any other queen on a middle line or
		// a long diagonal would attack its image.
		isCenter := 2*row == last && 2*col == last
		attacksImage := 2*row == last || 2*col == last || row == col || row+col == last
		if b[row][col] == 'X' || attacksImage && !isCenter {
			continue
		}
		count += b.halfTurns(ctx, row+1, cols|1<<col|1<<(last-col),
			rising|1<<(row+col)|1<<(2*last-row-col), falling|1<<(last+col-row)|1<<(last+row-col))
	}
	return count
}
