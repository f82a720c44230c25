package queens

import (
	"cmp"
	"context"
	"math/big"
	"math/bits"
	"slices"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/parallel"
)

// A position is the state of a textbook search. A board's placed queens stand
// from the start, and cost no effort.
type position struct {
	n       int
	queens  []Square     // in the order they were placed
	blocked [MaxN]uint32 // by row

	// The lines that hold a queen.
	rows, columns, rising, falling uint64
}

func (a Algorithm) isTextbook() bool { return a == Scan || a == Sets || a == MRV }

// newTree returns the textbook search of a valid board.
func newTree(board Board, opts Options) parallel.Tree[*position, Square] {
	tree := parallel.Tree[*position, Square]{
		Start:   func() *position { return newPosition(board) },
		Choices: (*position).nextRow,
		Valid:   (*position).linesAreFree,
		Apply:   (*position).place,
		Undo:    (*position).lift,
		Goal:    func(p *position) bool { return len(p.queens) == p.n },
	}
	switch opts.Algorithm {
	case Scan:
		tree.Valid = func(p *position, s Square) bool { return !p.isBlocked(s) && !slices.ContainsFunc(p.queens, s.attacks) }
	case MRV:
		tree.Choices = (*position).tightestLine
	}
	if grid := board.grid(); !grid.FitsRooks() { // as when placed queens attack each other
		tree.Choices = func(_ *position, none []Square) []Square { return none }
		tree.Goal = func(*position) bool { return false }
	}
	if opts.Trace != nil {
		tree.Trace = func(p *position, event parallel.Event, s Square) { opts.Trace(p.step(event, s)) }
	}
	return tree
}

func newPosition(board Board) *position {
	p := &position{n: board.N}
	for _, s := range board.Blocked {
		p.blocked[s.Row] |= 1 << s.Col
	}
	for _, s := range board.Placed {
		if !slices.Contains(p.queens, s) {
			p.place(s)
		}
	}
	return p
}

func (p *position) place(s Square) {
	p.queens = append(p.queens, s)
	p.toggleLines(s)
}

func (p *position) lift(s Square) {
	p.queens = p.queens[:len(p.queens)-1]
	p.toggleLines(s)
}

func (p *position) toggleLines(s Square) {
	p.rows ^= 1 << s.Row
	p.columns ^= 1 << s.Col
	p.rising ^= 1 << (s.Row + s.Col)
	p.falling ^= 1 << (MaxN - s.Row + s.Col)
}

func (p *position) isBlocked(s Square) bool { return p.blocked[s.Row]>>s.Col&1 != 0 }

func (p *position) linesAreFree(s Square) bool { return p.freeIn(s.Row)>>s.Col&1 != 0 }

// freeIn returns the columns in which a row could take a queen.
func (p *position) freeIn(row int) uint64 {
	if p.rows>>row&1 != 0 {
		return 0
	}
	return (1<<p.n - 1) &^ (uint64(p.blocked[row]) | p.columns | p.rising>>row | p.falling>>(MaxN-row))
}

// nextRow appends the squares of the first row without a queen.
func (p *position) nextRow(squares []Square) []Square {
	return p.appendLine(squares, Square{Row: bits.TrailingZeros64(^p.rows)}, Square{Col: 1})
}

// tightestLine appends the squares of the empty row or column with the fewest
// free ones. Of equals it takes the first row, and then the first column.
func (p *position) tightestLine(squares []Square) []Square {
	var (
		freeInColumn [MaxN]int
		start, step  Square
		fewest       = p.n + 1
	)
	for row := range p.n {
		free := p.freeIn(row)
		if count := bits.OnesCount64(free); count < fewest && p.rows>>row&1 == 0 {
			start, step, fewest = Square{Row: row}, Square{Col: 1}, count
		}
		for ; free != 0; free &= free - 1 {
			freeInColumn[bits.TrailingZeros64(free)]++
		}
	}
	for col, count := range freeInColumn[:p.n] {
		if count < fewest && p.columns>>col&1 == 0 {
			start, step, fewest = Square{Col: col}, Square{Row: 1}, count
		}
	}
	return p.appendLine(squares, start, step)
}

func (p *position) appendLine(squares []Square, start, step Square) []Square {
	for i := range p.n {
		squares = append(squares, Square{start.Row + i*step.Row, start.Col + i*step.Col})
	}
	return squares
}

// columnsOf returns each row's column, given all the queens of a solution.
func columnsOf(n int, queens []Square) []int {
	columns := make([]int, n)
	for _, s := range queens {
		columns[s.Row] = s.Col
	}
	return columns
}

// countByTextbook counts all solutions, or up to limit if that is not zero.
func countByTextbook(ctx context.Context, board Board, opts Options, limit uint64) (Result, error) {
	o, err := newTree(board, opts).Count(ctx, parallel.TreeOptions{Threads: opts.Threads, Progress: opts.Progress, Limit: limit})
	return Result{
		Count: new(big.Int).SetUint64(o.Count), Exact: o.Exact, Effort: o.Effort,
		Algorithm: opts.Algorithm, Kernel: kernel.Portable, Threads: o.Threads,
	}, err
}

func estimateByTextbook(ctx context.Context, board Board, opts EstimateOptions) (Prediction, error) {
	job, err := newTree(board, opts.Options).Job(ctx)
	if err != nil {
		return Prediction{}, err
	}
	estimate, err := job.Estimate(ctx, opts.forSampling())
	return Prediction{Estimate: estimate, Algorithm: opts.Algorithm, Kernel: kernel.Portable, Units: job.Spec().Units}, err
}

// A textbookLister passes solutions to found until that returns false, and adds
// up the effort of the searches for them.
type textbookLister struct {
	opts    Options
	found   func(columns []int) bool
	stopped bool
	effort  parallel.Effort
	threads int
}

func listByTextbook(ctx context.Context, board Board, opts Options, found func(columns []int) bool) (err error) {
	l := textbookLister{opts: opts, found: found}
	if opts.Algorithm == MRV && opts.Trace == nil {
		err = l.listSorted(ctx, board, 0)
	} else {
		err = l.search(ctx, board, found)
	}
	if err == nil && opts.Listed != nil {
		opts.Listed(l.effort, l.threads)
	}
	return err
}

func (l *textbookLister) search(ctx context.Context, board Board, found func(columns []int) bool) error {
	opts := parallel.TreeOptions{Threads: l.opts.Threads, Listed: func(effort parallel.Effort, threads int) {
		l.effort = l.effort.Plus(effort)
		l.threads = max(l.threads, threads)
	}}
	for path, err := range newTree(board, l.opts).All(ctx, opts) {
		if err != nil || !found(columnsOf(board.N, append(path, board.Placed...))) {
			return err
		}
	}
	return nil
}

// listSorted puts in order what MRV finds in an order of its own. If there is
// too much to sort, it fixes the queen of the given row on each square in turn.
func (l *textbookLister) listSorted(ctx context.Context, board Board, row int) error {
	const sortable = 1 << 14
	var solutions [][]int
	most := int(min(cmp.Or(l.opts.Limit, sortable), sortable))
	err := l.search(ctx, board, func(columns []int) bool {
		solutions = append(solutions, columns)
		return len(solutions) <= most
	})
	if err != nil {
		return err
	}
	if len(solutions) <= most {
		slices.SortFunc(solutions, slices.Compare)
		l.stopped = slices.ContainsFunc(solutions, func(columns []int) bool { return !l.found(columns) })
		return nil
	}
	for open := board.grid().Rows()[row]; open != 0 && err == nil && !l.stopped; open &= open - 1 {
		fixed := board
		fixed.Placed = append(slices.Clip(board.Placed), Square{row, bits.TrailingZeros32(open)})
		err = l.listSorted(ctx, fixed, row+1)
	}
	return err
}
