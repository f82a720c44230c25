package backtrack

import (
	"context"
	"math/bits"
)

// A finder reaches solutions quickly on grids far too large to count. After
// each queen it closes the squares attacked in every empty row, so it sees a
// dead end as soon as some row or column has no square left.
type finder struct {
	ctx     context.Context
	err     error // why the search was cut short
	tries   uint
	grids   [MaxN + 1]Grid // by the number of rows still empty
	columns []int          // of the queens placed so far, by row
}

func newFinder(ctx context.Context, g Grid) *finder {
	f := &finder{ctx: ctx, err: context.Cause(ctx), columns: make([]int, g.n)}
	f.grids[g.n] = g
	return f
}

// List calls yield with each solution of g, as each row's column, in
// lexicographic order until yield returns false. The slice is reused.
func List(ctx context.Context, g Grid, yield func(columns []int) bool) error {
	f := newFinder(ctx, g)
	if f.err == nil && g.FitsRooks() {
		f.list(g.all(), yield)
	}
	return f.err
}

// CountUpTo returns the number of solutions of g, or limit if that is less.
func CountUpTo(ctx context.Context, g Grid, limit uint64) (uint64, error) {
	f := newFinder(ctx, g)
	if f.err != nil || !g.FitsRooks() {
		return 0, f.err
	}
	count := f.count(g.all(), limit)
	return count, f.err
}

// Going row by row can spend hours under a hopeless start. With more than
// this many rows empty, it pays to make sure first that there is a solution.
const lookAheadRows = 12

// list fills the empty rows from the top, and reports whether to go on.
func (f *finder) list(empty uint32, yield func([]int) bool) bool {
	left := bits.OnesCount32(empty)
	if left == 0 {
		return yield(f.columns)
	}
	if left > lookAheadRows && f.count(empty, 1) == 0 {
		return f.err == nil
	}
	row := bits.TrailingZeros32(empty)
	rest := empty &^ (1 << row)
	for col := range members(f.grids[left].open[row]) {
		f.columns[row] = col
		if f.place(row, col, rest) && !f.list(rest, yield) {
			return false
		}
	}
	return f.err == nil
}

// count counts up to limit ways to fill the empty rows, in whatever order
// leaves the fewest choices.
func (f *finder) count(empty uint32, limit uint64) (found uint64) {
	if empty == 0 {
		return 1
	}
	row, choices := f.grids[bits.OnesCount32(empty)].tightest(empty)
	rest := empty &^ (1 << row)
	// Starting from the middle column avoids the long dead ends that
	// queens packed against one side lead to.
	middle := len(f.columns) / 2
	for turned := range members(bits.RotateLeft32(choices, -middle)) {
		if f.place(row, (turned+middle)%MaxN, rest) {
			found += f.count(rest, limit-found)
			if found == limit {
				break
			}
		}
	}
	return found
}

// tightest returns the empty row with the fewest choices, and those choices.
// A square that is the last in its column leaves its row no other.
func (g *Grid) tightest(empty uint32) (row int, choices uint32) {
	var once, twice uint32
	best := MaxN * (MaxN + 1)
	for r := range members(empty) {
		open := g.open[r]
		twice |= once & open
		once |= open
		best = min(best, bits.OnesCount32(open)*MaxN+r)
	}
	if lone := once &^ twice; lone != 0 {
		for r := range members(empty) {
			if forced := g.open[r] & lone; forced != 0 {
				return r, forced & -forced
			}
		}
	}
	return best % MaxN, g.open[best%MaxN]
}

// place derives the grid for the rest of the rows from the one before it, and
// reports whether it is worth searching.
func (f *finder) place(row, col int, rest uint32) bool {
	f.tries++
	if f.tries%1024 == 0 && f.ctx.Err() != nil {
		f.err = context.Cause(f.ctx)
	}
	left := bits.OnesCount32(rest)
	from, to := &f.grids[left+1], &f.grids[left]
	queen := uint32(1) << col
	var reachable uint32
	for r := range members(rest) {
		open := from.open[r] &^ attacks(queen, r-row)
		if open == 0 {
			return false
		}
		to.open[r] = open
		reachable |= open
	}
	return bits.OnesCount32(reachable) >= left && f.err == nil
}
