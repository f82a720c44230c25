package pairs

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/qtally/qtally/bitboard/queens/internal/terms"
)

// MaxQueens is the most rows that a side may have.
const MaxQueens = 12

const maxLines = terms.MaxLines

type mask = terms.Mask

// A shape is a side without its place on the board. Sides that differ by a
// shift or a reflection of their rows have one shape, and so share their lists.
type shape struct {
	rows mask            // the first is row 0
	open [MaxQueens]mask // for each of them
}

// A set of diagonals is a word. The square in row i and column j of a shape is
// on diagonal i + j of the low half, and on diagonal 15 - i + j of the high half.
func squareAt(row, column int) uint64 { return (1<<row | 1<<(32+maxLines-1-row)) << column }

const (
	// No square is on the last diagonal of a half. In an index or a slab, its
	// bits mark the places that hold something.
	presentBit        = 31
	present    uint64 = 1 << presentBit
	halfMask          = present - 1
)

// A frame is a shape, and where it lies on the board.
type frame struct {
	shape
	// flipped is 1 if the shape is upside down, which exchanges the two halves.
	flipped int
	// The row + column and the column - row, on the board, of the first diagonal of a half.
	origin [2]int
}

func frameOf(s terms.Side) frame {
	first, last := bits.TrailingZeros16(uint16(s.Rows)), bits.Len16(uint16(s.Rows))-1
	upright := shape{rows: s.Rows >> first}
	flipped := shape{rows: mask(bits.Reverse16(uint16(s.Rows))) >> (maxLines - 1 - last)}
	queen := 0
	for row := range ones(s.Rows) {
		upright.open[queen], flipped.open[s.Rows.Size()-1-queen] = s.Open[row], s.Open[row]
		queen++
	}
	const reach = 2 * (maxLines - 1)
	if upright.rows < flipped.rows || upright.rows == flipped.rows && slices.Compare(upright.open[:], flipped.open[:]) <= 0 {
		top := 2*first + s.RowParity
		return frame{upright, 0, [2]int{s.ColumnParity + top, s.ColumnParity - top - reach}}
	}
	bottom := 2*last + s.RowParity
	return frame{flipped, 1, [2]int{s.ColumnParity + bottom - reach, s.ColumnParity - bottom}}
}

// A translation renumbers the diagonals of one frame for another of the same color.
type translation struct {
	crossed int    // 1 if the halves change places
	shift   [2]int // by the half that they come from
}

func newTranslation(from, to frame) (t translation) {
	t.crossed = from.flipped ^ to.flipped
	for direction := range t.shift {
		t.shift[direction^from.flipped] = (from.origin[direction] - to.origin[direction]) / 2
	}
	return t
}

// of drops the diagonals that the other frame has no number for: none of its squares is on them.
func (t *translation) of(diagonals uint64) (translated uint64) {
	for half, shift := range t.shift {
		moved := diagonals >> (32 * half) & halfMask << max(0, shift) >> max(0, -shift)
		translated |= moved & halfMask << (32 * (half ^ t.crossed))
	}
	return translated
}

// single returns the number of one diagonal in the other frame, or presentBit if it has none.
func (t *translation) single(half, diagonal int) int {
	if moved := diagonal + t.shift[half]; moved >= 0 && moved < presentBit {
		return 32*(half^t.crossed) + moved
	}
	return presentBit
}

// ones yields the positions of the set bits of x, from the lowest.
func ones[T mask | uint64](x T) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := uint64(x); rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros64(rest)) {
				return
			}
		}
	}
}
