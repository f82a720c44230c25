package split

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// A unit has a fixed cost, so units grow in size as they grow in number: n
// solutions make at least sqrt(n)/unitScale of them, or mostUnits.
const (
	unitScale = 256
	mostUnits = 2048
)

// nineUnits splits a 9x9 puzzle into more units the more solutions it seems to
// have, the heaviest first. There is always at least one.
func nineUnits(puzzle *nine.Candidates) []unit {
	root := node{unit: unit{weight: 1}, puzzle: *puzzle}

	// Choices outside a lone chute would spoil the shortcut that counts it at once.
	if !root.grid.Load(puzzle) || bulk.HasLoneChute(&root.grid) {
		return []unit{root.unit}
	}
	return root.split(min(math.Sqrt(guessCount(&root.grid))/unitScale, mostUnits))
}

// A node is a unit that may yet be split.
type node struct {
	unit
	puzzle nine.Candidates // as given, with the choices
	grid   band.Grid       // with their consequences too
}

// split splits the node until no unit weighs more than 1/fewest of the whole.
func (n *node) split(fewest float64) []unit {
	chutes := tightestFirst(&n.grid)
	var units []unit
	var descend func(n *node)
	descend = func(n *node) {
		if n.weight*fewest <= 1 || n.grid.Solved() {
			units = append(units, n.unit)
			return
		}
		children := n.children(chooseCell(&n.grid, chutes))
		for i := range children {
			descend(&children[i])
		}
	}
	descend(n)
	if len(units) == 0 {
		return []unit{n.unit}
	}
	slices.SortStableFunc(units, func(a, b unit) int { return cmp.Compare(b.weight, a.weight) })
	return units
}

// children tries each candidate of a cell, but only the first of any twins,
// and divides the node's weight among those that do not fail at once.
func (n *node) children(cell int) []node {
	var children []node
	var sum float64
	for digits := n.grid.Digits(cell); digits != 0; digits &= digits - 1 {
		digit := bits.TrailingZeros(digits)
		child := *n
		if bits.TrailingZeros(n.puzzle.Twins(digit)) != digit || !child.grid.Place(cell, digit) {
			continue
		}
		for other := range 9 {
			if other != digit {
				child.puzzle.Remove(cell, other)
			}
		}
		child.prefix = append(slices.Clip(n.prefix), choice{cell, digit + 1})
		child.weight = openness(&child.grid)
		sum += child.weight
		children = append(children, child)
	}
	for i := range children {
		children[i].weight *= n.weight / sum
	}
	return children
}

// openness is roughly in proportion to the number of solutions, among grids
// that are alike: the product of the cells' candidates, to the power 3/8. Square
// roots, unlike powers, round the same way on every machine.
func openness(g *band.Grid) float64 {
	product := 1.0
	for cell := range 81 {
		product *= float64(bits.OnesCount(g.Digits(cell)))
	}
	fourthRoot := math.Sqrt(math.Sqrt(product))
	return float64(fourthRoot * math.Sqrt(fourthRoot))
}

// A chute lists the cells of a band or a stack.
type chute [27]int

// tightestFirst returns the three chutes that run beside or include the most
// open one, which comes last. The bulk engine gains most from that chute, and
// loses nothing by choices in a tight one.
func tightestFirst(g *band.Grid) [3]chute {
	var ways [2][3]chute
	for cell := range 81 {
		ways[0][cell/27][cell%27] = cell
		ways[1][cell/27][cell%27] = cell%9*9 + cell/9
	}
	candidates := func(c chute) (n int) {
		for _, cell := range c {
			n += bits.OnesCount(g.Digits(cell))
		}
		return n
	}
	for way := range ways {
		slices.SortStableFunc(ways[way][:], func(a, b chute) int { return cmp.Compare(candidates(a), candidates(b)) })
	}
	if candidates(ways[1][2]) > candidates(ways[0][2]) {
		return ways[1]
	}
	return ways[0]
}

// chooseCell returns the open cell with the fewest candidates in the first
// chute that has one.
func chooseCell(g *band.Grid, chutes [3]chute) int {
	best, fewest := -1, 10
	for i := 0; best < 0; i++ {
		for _, cell := range chutes[i] {
			if n := bits.OnesCount(g.Digits(cell)); n > 1 && n < fewest {
				best, fewest = cell, n
			}
		}
	}
	return best
}
