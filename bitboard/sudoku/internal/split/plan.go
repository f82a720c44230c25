// Package split turns one 9x9 count into a job of many units.
//
// A [Plan] is plain data, and depends on the puzzle alone. Any [Engine] can
// count its units, so a run may be stored and then finished by other means.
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

// A Choice puts a digit, from 1 to 9, in a cell, numbered by rows from 0.
type Choice struct{ Cell, Digit uint8 }

// A Unit stands for the solutions that make its choices.
//
// Digits are twins if they have the same candidates once the earlier choices
// are written into the puzzle as givens, with nothing inferred. A choice of one
// of n twins stands for all, and so multiplies the unit's count by n.
type Unit struct {
	Prefix []Choice
	Weight float64 // a guess at its part of the work; it affects no count
}

// A Plan lists units that stand for each solution once, the heaviest first.
type Plan []Unit

// NewPlan splits a puzzle into more units the more solutions it seems to have,
// up to a few thousand. There is always at least one.
func NewPlan(puzzle *nine.Candidates) Plan {
	root := node{Unit: Unit{Weight: 1}, puzzle: *puzzle}

	// Choices outside a lone chute would spoil the shortcut that counts it at once.
	if !root.grid.Load(puzzle) || bulk.HasLoneChute(&root.grid) {
		return Plan{root.Unit}
	}
	return root.plan(min(math.Sqrt(guessCount(&root.grid))/unitScale, mostUnits))
}

// A node is a unit that may yet be split.
type node struct {
	Unit
	puzzle nine.Candidates // as given, with the choices
	grid   band.Grid       // with their consequences too
}

// plan splits the node until no unit weighs more than one part in parts.
func (n *node) plan(parts float64) Plan {
	chutes := tightestFirst(&n.grid)
	var plan Plan
	var descend func(n *node)
	descend = func(n *node) {
		if n.Weight*parts <= 1 || n.grid.Solved() {
			plan = append(plan, n.Unit)
			return
		}
		children := n.children(chooseCell(&n.grid, chutes))
		for i := range children {
			descend(&children[i])
		}
	}
	if descend(n); len(plan) == 0 {
		return Plan{n.Unit}
	}
	slices.SortStableFunc(plan, func(a, b Unit) int { return cmp.Compare(b.Weight, a.Weight) })
	return plan
}

// children tries each candidate of a cell, but only the first of any twins,
// and shares the node's weight among those that do not fail at once.
func (n *node) children(cell int) []node {
	var children []node
	var sum float64
	for digits := n.grid.Digits(cell); digits != 0; digits &= digits - 1 {
		digit := bits.TrailingZeros(digits)
		child := *n
		if bits.TrailingZeros(n.puzzle.Twins(digit)) != digit || !child.grid.Place(cell, digit) {
			continue
		}
		choice := Choice{uint8(cell), uint8(digit + 1)}
		choice.apply(&child.puzzle)
		child.Prefix = append(slices.Clip(n.Prefix), choice)
		child.Weight = openness(&child.grid)
		sum += child.Weight
		children = append(children, child)
	}
	for i := range children {
		children[i].Weight *= n.Weight / sum
	}
	return children
}

// apply writes the choice into a puzzle, and returns how many twins it stands for.
func (c Choice) apply(puzzle *nine.Candidates) int {
	chosen := int(c.Digit) - 1
	twins := bits.OnesCount(puzzle.Twins(chosen))
	for digit := range 9 {
		if digit != chosen {
			puzzle[3*digit+int(c.Cell)/27] &^= 1 << (c.Cell % 27)
		}
	}
	return twins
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
