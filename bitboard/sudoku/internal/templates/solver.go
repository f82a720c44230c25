package templates

import (
	"context"
	"math/big"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// MaxSize is the most rows that a grid may have.
const MaxSize = 9

// A Solver counts one puzzle after another on one thread, and reuses its memory.
// Puzzles must be resolved, and no larger than [MaxSize].
type Solver struct {
	loader loader
	search search

	first     []uint8
	keepFirst func()
	result    bigCount
}

// New returns a solver whose kernels are of a level that this machine supports.
func New(level kernel.Level) *Solver {
	k := newKernels(level)
	s := &Solver{loader: loader{kernels: k}, search: search{kernels: k}}
	s.search.problem = &s.loader.problem
	s.keepFirst = func() {
		s.search.write(s.first, s.search.twinDigits())
		s.search.visitor = nil
	}
	return s
}

// Count returns the number of solutions, or the limit if that is less and not 0.
// The number is good until the next call. If there is a solution and first is not
// empty, first gets its digits. The error is [context.Cause] of a done ctx.
func (s *Solver) Count(ctx context.Context, p *grid.Puzzle, limit uint64, first []uint8) (*big.Int, error) {
	l, search := &s.loader, &s.search
	l.begin(p)
	search.reset(ctx, limit)
	if len(first) != 0 {
		s.first, search.visitor = first, s.keepFirst
	}
	if !search.sweepTight(l) {
		if err := l.finish(ctx); err != nil {
			return nil, err
		}
		if limit == 0 || limit >= minSymmetricLimit {
			l.useSymmetries(ctx)
		}
		search.start()
		search.visit(0)
	}
	return s.result.of(search, limit)
}

// Nodes returns how many options the last call tried.
func (s *Solver) Nodes() uint64 { return s.search.visited }

// Each yields the digits of every solution, in a slice that it reuses, until
// yield returns false. The error is [context.Cause] of a done ctx.
func (s *Solver) Each(ctx context.Context, p *grid.Puzzle, yield func(solution []uint8) bool) error {
	if err := s.loader.load(ctx, p); err != nil {
		return err
	}
	search := &s.search
	cells := make([]uint8, p.Size()*p.Size())
	wanted := true
	search.start()
	search.reset(ctx, 0)
	search.visitor = func() {
		twins := search.twinDigits()
		permute(twins[:search.twins.count()], func() bool {
			search.write(cells, twins)
			wanted = yield(cells)
			search.stopped = !wanted || ctx.Err() != nil
			return !search.stopped
		})
	}
	search.visit(0)
	if search.stopped && wanted {
		return context.Cause(ctx)
	}
	return nil
}

// permute calls visit with each order of the digits, and reports whether it always returned true.
func permute(digits []uint8, visit func() bool) bool {
	if len(digits) < 2 {
		return visit()
	}
	for i := range digits {
		digits[0], digits[i] = digits[i], digits[0]
		if !permute(digits[1:], visit) {
			return false
		}
		digits[0], digits[i] = digits[i], digits[0]
	}
	return true
}

// twinDigits lists the twins in rising order.
func (p *problem) twinDigits() (digits [MaxSize]uint8) {
	for i, left := 0, p.twins; left != 0; i, left = i+1, left&(left-1) {
		digits[i] = uint8(left.first())
	}
	return digits
}

// write fills a grid with the solution in placed, whose twins get the given digits in turn.
func (s *search) write(cells []uint8, twins [MaxSize]uint8) {
	unused := twins[:]
	for _, o := range s.placed[:s.size] {
		digit := uint8(o.field(digitField))
		if digit == none {
			digit, unused = unused[0], unused[1:]
		}
		for row := range s.size {
			cells[row*s.size+o.field(row)] = digit + 1
		}
	}
}

// A bigCount is the memory of a count that may pass 64 bits.
type bigCount struct{ word, found, product big.Int }

// of returns the outcome of a search that was started with the given limit.
func (c *bigCount) of(s *search, limit uint64) (*big.Int, error) {
	switch {
	case s.reachedLimit():
		return c.product.SetUint64(limit), nil
	case s.stopped:
		return nil, context.Cause(s.ctx)
	}
	c.found.Lsh(c.word.SetUint64(s.wraps), 64)
	c.found.Add(&c.found, c.word.SetUint64(s.found))
	return c.product.Mul(&c.found, c.word.SetUint64(s.orders())), nil
}
