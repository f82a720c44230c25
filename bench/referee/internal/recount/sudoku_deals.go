package recount

import (
	"math/bits"
	"slices"
	"sync"
)

// A filling gives each of a box's three lines a triple of digits, as a set.
type filling [3]uint16

// fillings lists all 1,680, and groupingOf numbers them as docs/ledger.md does, with
// the lines in no order.
var fillings = sync.OnceValues(func() (all []filling, groupingOf map[filling]int) {
	groupingOf = map[filling]int{}
	next := 0
	for a := range uint16(512) {
		for b := range uint16(512) {
			if bits.OnesCount16(a) != 3 || bits.OnesCount16(b) != 3 || a&b != 0 {
				continue
			}
			f := filling{a, b, 511 - a - b}
			all = append(all, f)
			if slices.IsSorted(f[:]) {
				groupingOf[f] = next
				next++
			}
		}
	}
	for _, f := range all {
		sorted := f
		slices.Sort(sorted[:])
		groupingOf[f] = groupingOf[sorted]
	}
	return all, groupingOf
})

// A nineGrid has the digits that each cell of a 9x9 grid may hold, by row and column.
type nineGrid [9][9]uint16

func (g *sudokuGrid) nine(transposed bool) (n nineGrid, ok bool) {
	if g.boxRows != 3 || g.boxCols != 3 || g.regions != nil || g.rules != nil {
		return n, false
	}
	for cell := range g.cells {
		row, col := cell/9, cell%9
		if transposed {
			row, col = col, row
		}
		for digit := range 9 {
			if g.mayHold(cell, digit+1) {
				n[row][col] |= 1 << digit
			}
		}
	}
	return n, true
}

// fits reports whether a box can have some rows and some columns: whether each row
// shares with each column a digit that the cell may hold.
func (n *nineGrid) fits(band, stack int, rows, cols filling) bool {
	for cell := range 9 {
		if rows[cell/3]&cols[cell%3]&n[3*band+cell/3][3*stack+cell%3] == 0 {
			return false
		}
	}
	return true
}

// areTwins reports whether the same cells may hold two digits.
func (n *nineGrid) areTwins(a, b int) bool {
	for cell := range 81 {
		if digits := n[cell/9][cell%9]; digits>>a&1 != digits>>b&1 {
			return false
		}
	}
	return true
}

// A crossing is a box, where a band's rows meet a stack's columns. Fillings that fit
// just the same fillings of the other kind are of one class. One that fits none has no class.
type crossing struct {
	rowClass, colClass map[filling]int
	colsOf             [][]int // for each class of rows, the classes of columns that fit
	colClasses         int
}

func (n *nineGrid) crossing(band, stack int) *crossing {
	rowClass, rows := classify(func(rows, cols filling) bool { return n.fits(band, stack, rows, cols) })
	colClass, cols := classify(func(cols, rows filling) bool { return n.fits(band, stack, rows, cols) })
	c := &crossing{rowClass, colClass, make([][]int, len(rows)), len(cols)}
	for i := range rows {
		for j := range cols {
			if n.fits(band, stack, rows[i], cols[j]) {
				c.colsOf[i] = append(c.colsOf[i], j)
			}
		}
	}
	return c
}

// classify returns the class of each filling, and a member of each class.
func classify(fits func(f, other filling) bool) (classOf map[filling]int, members []filling) {
	all, _ := fillings()
	classOf = map[filling]int{}
	classes := map[[1680 / 8]byte]int{}
	for _, f := range all {
		var fitting [1680 / 8]byte
		for i, other := range all {
			if fits(f, other) {
				fitting[i/8] |= 1 << (i % 8)
			}
		}
		if fitting == [len(fitting)]byte{} {
			continue
		}
		if _, known := classes[fitting]; !known {
			classes[fitting] = len(members)
			members = append(members, f)
		}
		classOf[f] = classes[fitting]
	}
	return classOf, members
}

// A deal fills the three boxes of a band or a stack so that each line has every digit.
type deal [3]filling

// eachDeal visits the deals that have a class in every box.
func eachDeal(classOf [3]map[filling]int, visit func(d deal, classes [3]int)) {
	all, _ := fillings()
	for _, a := range all {
		x, ok := classOf[0][a]
		if !ok {
			continue
		}
		for _, b := range all {
			if a[0]&b[0]|a[1]&b[1]|a[2]&b[2] != 0 {
				continue
			}
			c := filling{511 - a[0] - b[0], 511 - a[1] - b[1], 511 - a[2] - b[2]}
			y, hasY := classOf[1][b]
			z, hasZ := classOf[2][c]
			if hasY && hasZ {
				visit(deal{a, b, c}, [3]int{x, y, z})
			}
		}
	}
}

// A kind is some deals that have the same classes.
type kind struct {
	classes [3]int
	deals   uint64
}

func kindsOf(classOf [3]map[filling]int) (kinds []kind) {
	index := map[[3]int]int{}
	eachDeal(classOf, func(_ deal, classes [3]int) {
		if _, known := index[classes]; !known {
			index[classes] = len(kinds)
			kinds = append(kinds, kind{classes: classes})
		}
		kinds[index[classes]].deals++
	})
	return kinds
}

// swapped returns the deal with two digits exchanged.
func (d deal) swapped(a, b int) deal {
	for box := range d {
		for line, triple := range d[box] {
			if triple>>a&1 != triple>>b&1 {
				d[box][line] ^= 1<<a | 1<<b
			}
		}
	}
	return d
}
