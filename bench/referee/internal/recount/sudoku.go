package recount

import (
	"math/big"
	"slices"

	"github.com/qtally/qtally/parallel"
)

// translateSudoku reads plans sudoku-cells/1 and sudoku-variant/1.
func translateSudoku(d parallel.Description, units []int) (_ *cover, pieces []piece, ok bool) {
	g, ok := parseSudoku(d.Problem)
	if !ok {
		return nil, nil, false
	}
	houses, pairs := g.houses(), g.pairs()
	c := exactlyOnce(len(g.cells) + len(houses)*g.size)
	c.items = append(c.items, make([]quota, len(pairs)*g.size)...)
	setsOf := make([][]int, len(g.cells)) // each cell's houses and pairs, numbered in one run
	for set, cells := range slices.Concat(houses, pairs) {
		for _, cell := range cells {
			setsOf[cell] = append(setsOf[cell], set)
		}
	}
	marks := map[[2]int]step{}
	places := make([][]int, 1+g.size) // the cells that may hold each digit
	for cell := range g.cells {
		for digit := 1; digit <= g.size; digit++ {
			if g.mayHold(cell, digit) {
				items := []int{cell}
				for _, set := range setsOf[cell] {
					items = append(items, len(g.cells)+set*g.size+digit-1)
				}
				marks[[2]int{cell, digit}] = c.add(items...)
				places[digit] = append(places[digit], cell)
			}
		}
	}
	for _, unit := range units {
		p := piece{factor: big.NewInt(1)}
		places := slices.Clone(places)
		for choice := range slices.Chunk(d.Prefixes[unit], 2) {
			cell, digit := choice[0], choice[len(choice)-1]
			s, marked := marks[[2]int{cell, digit}]
			if !marked || len(choice) != 2 {
				return nil, nil, false
			}
			p.steps = append(p.steps, s)
			p.factor.Mul(p.factor, big.NewInt(give(places, cell, digit)))
		}
		pieces = append(pieces, p)
	}
	return c, pieces, true
}

// give takes a cell from the places of all digits but one, and returns how many
// digits had the same places as that one.
func give(places [][]int, cell, digit int) (twins int64) {
	for other := range places {
		if slices.Equal(places[other], places[digit]) {
			twins++
		}
		if other != digit {
			places[other] = slices.DeleteFunc(slices.Clone(places[other]), func(c int) bool { return c == cell })
		}
	}
	return twins
}
