package templates

import (
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// A problem is a puzzle as an exact cover. Searches only read it.
type problem struct {
	layout
	places    [MaxSize]cellSet // the cells that allow each digit
	contested cellSet          // those that allow several

	twins digitSet // the largest set of twins, if that has two or more
	// loose has the digits, twins apart, that no cell needs. As far as the cells
	// can tell, one twin too many could take the place of such a digit.
	loose digitSet
	// housesOnly says that there are no pairs and no pencilmarks. Then the cells
	// that all other digits leave are sure to be an option of the last.
	housesOnly bool

	root       table
	symmetries []symmetry // empty if they are not to be used
}

// A digitSet has a bit for each digit, from 0.
type digitSet uint16

func (s digitSet) count() int         { return bits.OnesCount16(uint16(s)) }
func (s digitSet) first() int         { return bits.TrailingZeros16(uint16(s)) }
func (s digitSet) has(digit int) bool { return s>>digit&1 != 0 }

// describe sets all that the problem knows without its options. The layout must be the puzzle's.
func (p *problem) describe(puzzle *grid.Puzzle) {
	var given [1 + MaxSize]cellSet // by digit from 1, and the blanks
	for cell, digit := range puzzle.Cells {
		given[digit].add(p.cells[cell])
	}
	if len(puzzle.Cells) == 0 {
		given[0] = p.all
	}
	for digit := range p.size {
		p.places[digit] = given[0].or(given[1+digit])
	}
	p.housesOnly = len(p.source.Pairs) == 0
	for cell := range puzzle.Candidates {
		p.pencil(p.cells[cell], digitSet(puzzle.Allowed(cell)))
	}

	var allowed cellSet
	p.contested = cellSet{}
	p.twins = 0
	p.loose = 0
	for digit, places := range p.places[:p.size] {
		p.contested = p.contested.or(places.and(allowed))
		allowed = allowed.or(places)
		twins := p.twinsFrom(digit)
		if twins.count() > max(1, p.twins.count()) {
			p.twins = twins
		}
	}
	for digit := range p.size {
		if p.needing(digit).isEmpty() && !p.twins.has(digit) {
			p.loose |= 1 << digit
		}
	}
}

// pencil leaves a cell to some digits.
func (p *problem) pencil(cell item, digits digitSet) {
	if digits.count() == p.size {
		return
	}
	p.housesOnly = p.housesOnly && digits.count() == 1
	var only cellSet
	only.add(cell)
	for digit := range p.size {
		if !digits.has(digit) {
			p.places[digit] = p.places[digit].andNot(only)
		}
	}
}

// twinsFrom returns a digit and the higher ones that have the same places.
func (p *problem) twinsFrom(digit int) (twins digitSet) {
	for other := digit; other < p.size; other++ {
		if p.places[other] == p.places[digit] {
			twins |= 1 << other
		}
	}
	return twins
}

// needing returns the cells that allow no other digit.
func (p *problem) needing(digit int) cellSet { return p.places[digit].andNot(p.contested) }

// label returns the digit field of a digit's options.
func (p *problem) label(digit int) int {
	if p.twins.has(digit) {
		return none
	}
	return digit
}

// appendItems appends the items that a solution covers.
func (p *problem) appendItems(items []item) []item {
	items = append(items, p.cells...)
	for digit, it := range digitItems[:p.size] {
		if !p.twins.has(digit) {
			items = append(items, it)
		}
	}
	return items
}

// leftover returns the cells and the digit that all options but one leave. Each field
// has the same sum in every solution, and whole options can be added like their fields.
func (p *problem) leftover(others []option) (last option) {
	const ones = blank / none
	rows := ones & (1<<(4*p.size) - 1)
	for digit := range p.size {
		last += (blank&^(15*rows) | option(digit)*rows).with(digitField, p.label(digit))
	}
	for _, o := range others {
		last -= o
	}
	return last
}

// orders returns the number of ways to permute the twins.
func (p *problem) orders() uint64 {
	product := 1
	for n := p.twins.count(); n > 1; n-- {
		product *= n
	}
	return uint64(product)
}
