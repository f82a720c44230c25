package recount

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A sudokuGrid is the problem of a Sudoku's ledger. It works out its own houses, so
// that an audit shares no fault with the solvers.
type sudokuGrid struct {
	size, boxRows, boxCols int

	cells   []string // the digits that each may hold
	regions []string // nil if there are boxes
	rules   []string
}

func parseSudoku(problem string) (g sudokuGrid, ok bool) {
	title, rows, _ := strings.Cut(problem, "\n")
	if _, err := fmt.Sscanf(title, "sudoku %dx%d", &g.boxRows, &g.boxCols); err != nil {
		return g, false
	}
	g.size = g.boxRows * g.boxCols
	g.cells = strings.Fields(rows)
	for _, word := range strings.Fields(strings.ReplaceAll(title, ",", " "))[2:] {
		switch word {
		case "regions":
			g.cells, g.regions = g.cells[:len(g.cells)/2], g.cells[len(g.cells)/2:]
		case "diagonal", "windoku", "disjoint", "anti-knight", "anti-king":
			g.rules = append(g.rules, word)
		default:
			return g, false
		}
	}
	if min(g.boxRows, g.boxCols) < 1 || max(g.boxRows, g.boxCols) > len(g.cells) || len(g.cells) != g.size*g.size {
		return g, false
	}
	return g, !slices.ContainsFunc(g.houses(), func(cells []int) bool { return len(cells) != g.size })
}

// mayHold takes a digit from 1.
func (g *sudokuGrid) mayHold(cell, digit int) bool {
	text := g.cells[cell]
	return text == "." || slices.Contains(strings.Split(text, ","), strconv.Itoa(digit))
}

// houses returns the sets of cells that hold each digit once.
func (g *sudokuGrid) houses() (houses [][]int) {
	add := func(count int, has func(house, row, col int) bool) {
		for house := range count {
			var cells []int
			for cell := range g.cells {
				if has(house, cell/g.size, cell%g.size) {
					cells = append(cells, cell)
				}
			}
			houses = append(houses, cells)
		}
	}
	add(g.size, func(house, row, _ int) bool { return row == house })
	add(g.size, func(house, _, col int) bool { return col == house })
	if g.regions != nil {
		add(g.size, func(house, row, col int) bool { return g.regions[row*g.size+col] == strconv.Itoa(house+1) })
	} else {
		add(g.size, func(house, row, col int) bool { return row/g.boxRows*g.boxRows+col/g.boxCols == house })
	}
	for _, rule := range g.rules {
		switch rule {
		case "diagonal":
			add(1, func(_, row, col int) bool { return row == col })
			add(1, func(_, row, col int) bool { return row+col == g.size-1 })
		case "windoku":
			add(4, func(house, row, col int) bool {
				return row%4 != 0 && col%4 != 0 && row/4 == house/2 && col/4 == house%2
			})
		case "disjoint":
			add(g.size, func(house, row, col int) bool { return row%g.boxRows*g.boxCols+col%g.boxCols == house })
		}
	}
	return houses
}

// pairs returns the cells that a chess move makes differ.
func (g *sudokuGrid) pairs() (pairs [][]int) {
	knight, king := slices.Contains(g.rules, "anti-knight"), slices.Contains(g.rules, "anti-king")
	for a := range g.cells {
		for b := range a {
			rows, cols := a/g.size-b/g.size, a%g.size-b%g.size
			if distance := rows*rows + cols*cols; knight && distance == 5 || king && distance == 2 {
				pairs = append(pairs, []int{a, b})
			}
		}
	}
	return pairs
}
