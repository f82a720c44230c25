package bulk

import (
	"math/bits"
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
)

const (
	allDigits  digits = 1<<9 - 1
	allTriples        = 84        // 9 choose 3
	allDeals          = 1680 * 56 // see the package comment
)

// digits is a set, with bit 0 for the first digit.
type digits uint16

// A key names a line of a box and a triple: allTriples*line + the triple's rank.
type key = uint8

// A boxDeal is what a deal gives to the three lines of one box.
type boxDeal [3]key

// A keySet has a bit for each key.
type keySet [4]uint64

func (set *keySet) add(s *boxDeal) {
	for _, k := range s {
		set[k/64] |= 1 << (k % 64)
	}
}

// A deal has a box deal for each box of a chute.
type deal [3]boxDeal

var (
	// tripleOf gives the digits of a key, and rankOf the rank of a triple.
	tripleOf, rankOf = func() (tripleOf [256]digits, rankOf [allDigits + 1]key) {
		rank := 0
		for set := range allDigits {
			if set.size() == 3 {
				rankOf[set] = key(rank)
				for line := range 3 {
					tripleOf[allTriples*line+rank] = set
				}
				rank++
			}
		}
		return tripleOf, rankOf
	}()
)

func (d digits) size() int      { return bits.OnesCount16(uint16(d)) }
func (d digits) first() int     { return bits.TrailingZeros16(uint16(d)) }
func (d digits) lowest() digits { return d & -d }
func (d digits) several() bool  { return d&(d-1) != 0 }

// apart returns the three digits of a triple, each as a set.
func (d digits) apart() [3]digits {
	rest := d & (d - 1)
	return [3]digits{d.lowest(), rest.lowest(), rest & (rest - 1)}
}

func boxDealOf(first, second, third digits) boxDeal {
	return boxDeal{rankOf[first&allDigits], allTriples + rankOf[second&allDigits], 2*allTriples + rankOf[third&allDigits]}
}

// cells has the candidates of a chute, by box, line and place in the line.
type cells [3][3][3]digits

// A chute is a band or a stack of a puzzle.
type chute struct {
	number   int // as in a [Share]
	position int // among the bands, or among the stacks
	cells    cells

	// If kept is not nil, only the deals that have one of its groupings in a box count.
	kept    *groupingSet
	keptBox int

	isListed bool
	deals    []deal
	factor   int64     // how many deals each of those stands for
	used     [3]keySet // the keys of each box that occur in deals
}

// load reads the bands and the stacks of g.
func load(chutes *[2][3]chute, g *band.Grid) {
	for cell := range 81 {
		row, column, candidates := cell/9, cell%9, digits(g.Digits(cell))
		chutes[0][row/3].cells[column/3][row%3][column%3] = candidates
		chutes[1][column/3].cells[row/3][column%3][row%3] = candidates
	}
	for i := range 6 {
		c := &chutes[i/3][i%3]
		c.number = i
		c.position = i % 3
		c.kept = nil
		c.isListed = false
		c.deals = c.deals[:0]
	}
}

// areAlike reports whether two lines have the same candidates.
func (c *chute) areAlike(a, b int) bool {
	return c.cells[0][a] == c.cells[0][b] && c.cells[1][a] == c.cells[1][b] && c.cells[2][a] == c.cells[2][b]
}

// isFree reports whether the three lines have the same candidates.
func (c *chute) isFree() bool { return c.areAlike(0, 1) && c.areAlike(0, 2) }

// list finds the deals. Exchanging two lines that are alike turns one solution into
// another, so it takes such lines in one order only.
func (c *chute) list() {
	alike := [3]bool{c.areAlike(0, 1), c.areAlike(0, 2), c.areAlike(1, 2)}
	switch {
	case alike[0] && alike[1]:
		c.listOrdered(alike, 6)
	case alike[0] || alike[1] || alike[2]:
		c.listOrdered(alike, 2)
	default:
		c.listAll()
	}
}

// listAll finds the deals with their lines in every order.
func (c *chute) listAll() { c.listOrdered([3]bool{}, 1) }

// listOrdered finds the deals in which some pairs of lines have their first triples in
// rising order: lines 0 and 1, 0 and 2, or 1 and 2. Those with the same box deal of the
// first box are neighbors, so the deals that agree with a crossing chute fill few words.
func (c *chute) listOrdered(alike [3]bool, factor int64) {
	c.isListed, c.factor = true, factor
	var menus [3][3]menu
	for box := range 3 {
		for line := range 3 {
			menus[box][line].fill(&c.cells[box][line])
		}
	}
	c.deals = c.deals[:0]
	var seconds [20]digits
	for _, top := range menus[0][0].triples[:menus[0][0].size] {
		nextTops := seconds[:0]
		for _, next := range menus[1][0].triples[:menus[1][0].size] {
			if next&top == 0 && menus[2][0].fits[allDigits&^(top|next)] {
				nextTops = append(nextTops, next)
			}
		}
		for _, middle := range menus[0][1].triples[:menus[0][1].size] {
			bottom := allDigits &^ (top | middle)
			if top&middle != 0 || !menus[0][2].fits[bottom] {
				continue
			}
			if alike[0] && top > middle || alike[1] && top > bottom || alike[2] && middle > bottom {
				continue
			}
			c.extend(&menus, top, middle, bottom, nextTops)
		}
	}
	if c.kept != nil {
		c.deals = slices.DeleteFunc(c.deals, func(d deal) bool { return !c.kept.has(d[c.keptBox].grouping()) })
	}
	c.used = [3]keySet{}
	for i := range c.deals {
		for box := range c.used {
			c.used[box].add(&c.deals[i][box])
		}
	}
}

// extend adds the deals that have the given triples in the first box, and one
// of nextTops in the top line of the second.
func (c *chute) extend(menus *[3][3]menu, top, middle, bottom digits, nextTops []digits) {
	first := boxDealOf(top, middle, bottom)
	singles := top.apart()
	for _, nextTop := range nextTops {
		// The bottom digits that do not go to the top go to the middle, and top
		// digits make up the number.
		moved := bottom &^ nextTop
		var nextMiddles []digits
		switch {
		case moved == bottom:
			nextMiddles = []digits{bottom}
		case moved == 0:
			nextMiddles = []digits{top}
		case moved.several():
			nextMiddles = []digits{moved | singles[0], moved | singles[1], moved | singles[2]}
		default:
			nextMiddles = []digits{moved | top&^singles[0], moved | top&^singles[1], moved | top&^singles[2]}
		}
		for _, nextMiddle := range nextMiddles {
			nextBottom := allDigits &^ (nextTop | nextMiddle)
			lastMiddle, lastBottom := allDigits&^(middle|nextMiddle), allDigits&^(bottom|nextBottom)
			if menus[1][1].fits[nextMiddle&allDigits] && menus[1][2].fits[nextBottom] && menus[2][1].fits[lastMiddle] && menus[2][2].fits[lastBottom] {
				c.deals = append(c.deals, deal{first, boxDealOf(nextTop, nextMiddle, nextBottom), boxDealOf(allDigits&^(top|nextTop), lastMiddle, lastBottom)})
			}
		}
	}
}
