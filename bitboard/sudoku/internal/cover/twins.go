package cover

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/dlx"
)

// Twins are digits with the same candidates, such as those that no given uses.
// The k! ways to permute k twins turn one solution into k! different ones. In just
// one of those do the twins stand in rising order along a chosen house, so it is
// enough to count the solutions in which they do.
//
// The same goes for k rows of a band that have the same candidates, such as empty
// ones: in one solution of k!, their digits rise down the first column. In a variant
// rows cannot be swapped.

// An order makes some members take places in rising order. Either the members are
// twins and the places are the cells of a house where they may go, or the members
// are cells and the places are their candidates. Both lists rise.
type order struct {
	members, places []int
	ofCells         bool

	// Member m+1 covers between[m][p] if it takes place p. Member m covers it if it
	// takes p or a later place. An item is covered at most once, so m comes first.
	between [][]dlx.Item
}

// ordersOf returns an order for each set of twins, and perhaps of like rows.
func ordersOf(p *grid.Puzzle, upTo symmetry) (orders []order) {
	size := p.Size()
	taken := make([]bool, size) // rows that may not move, as an order has cells there
	for twins := range p.TwinSets {
		o := order{members: digitsOf(twins), places: fewestPlaces(p, twins)}
		for _, cell := range o.places {
			taken[cell/size] = true
		}
		orders = append(orders, o)
	}
	for row := 0; row < size && upTo == ofTwinsAndRows && !p.IsVariant(); row++ {
		o := order{places: digitsOf(p.Candidates[row*size]), ofCells: true}
		for other := row; other/p.Box.Rows == row/p.Box.Rows; other++ {
			if !taken[other] && slices.Equal(p.Candidates[row*size:][:size], p.Candidates[other*size:][:size]) {
				o.members = append(o.members, other*size)
				taken[other] = true
			}
		}
		if len(o.members) > 1 {
			orders = append(orders, o)
		}
	}
	return orders
}

// factorOf returns how many solutions each one that obeys some orders stands for.
func factorOf(orders []order) *big.Int {
	factor := big.NewInt(1)
	for i := range orders {
		factor.Mul(factor, new(big.Int).MulRange(1, int64(len(orders[i].members))))
	}
	return factor
}

func digitsOf(set uint64) (digits []int) {
	for ; set != 0; set &= set - 1 {
		digits = append(digits, bits.TrailingZeros64(set))
	}
	return digits
}

// fewestPlaces returns the cells that may hold some twins, in the house that has
// the fewest. With no more places than twins, the order fills them all at once.
func fewestPlaces(p *grid.Puzzle, twins uint64) []int {
	var places [][]int
	for _, house := range p.Layout().Houses {
		var cells []int
		for _, cell := range house.Cells {
			if p.Candidates[cell]&twins != 0 {
				cells = append(cells, int(cell))
			}
		}
		places = append(places, cells)
	}
	return slices.MinFunc(places, func(a, b []int) int { return len(a) - len(b) })
}

func (o *order) addItems(problem *dlx.Problem) {
	o.between = make([][]dlx.Item, len(o.members)-1)
	for member := range o.between {
		o.between[member] = make([]dlx.Item, len(o.places))
		for place := member + 1; o.fits(member, place); place++ {
			o.between[member][place] = problem.AddSecondary("")
		}
	}
}

// fits reports whether a member at a place leaves room for those before and after it.
func (o *order) fits(member, place int) bool {
	return member <= place && len(o.members)-member <= len(o.places)-place
}

// appendItems appends what the order adds to the option that puts a digit in a
// cell, or returns false if it rules that option out.
func (o *order) appendItems(items []dlx.Item, cell, digit int) ([]dlx.Item, bool) {
	member, place := digit, cell
	if o.ofCells {
		member, place = cell, digit
	}
	member, isMember := slices.BinarySearch(o.members, member)
	place, isPlace := slices.BinarySearch(o.places, place)
	if !isMember || !isPlace {
		return items, true
	}
	if !o.fits(member, place) {
		return items, false
	}
	if member > 0 && o.fits(member-1, place) {
		items = append(items, o.between[member-1][place])
	}
	if member < len(o.between) {
		items = append(items, o.between[member][member+1:place+1]...)
	}
	return items, true
}
