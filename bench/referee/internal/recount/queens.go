package recount

import (
	"strings"

	"github.com/qtally/qtally/parallel"
)

// translateQueens reads plan queens-rows/1.
func translateQueens(d parallel.Description, units []int) (_ *cover, pieces []piece, ok bool) {
	rows := strings.Split(d.Problem, "\n")[1:]
	n := len(rows)
	c := exactlyOnce(2 * n)
	c.items = append(c.items, make([]quota, 4*n)...) // the diagonals
	squares := map[[2]int]step{}
	for row := range n {
		if len(rows[row]) != n {
			return nil, nil, false
		}
		for col := range n {
			if rows[row][col] == '.' {
				squares[[2]int{row, col}] = c.add(row, n+col, 2*n+row+col, 5*n+row-col)
			}
		}
	}
	factor := one
	if !fitsRooks(rows) {
		factor = zero // a search would take minutes to find that out, or years
	}
	for _, unit := range units {
		p := piece{factor: factor}
		for row, col := range d.Prefixes[unit] {
			s, open := squares[[2]int{row, col}]
			if !open {
				return nil, nil, false
			}
			p.steps = append(p.steps, s)
		}
		pieces = append(pieces, p)
	}
	return c, pieces, true
}

// fitsRooks reports whether each row can have an open square in a column of its
// own. A row that finds its columns taken asks their holders to move.
func fitsRooks(rows []string) bool {
	holders := map[int]int{} // by column
	var seat func(row int, asked map[int]bool) bool
	seat = func(row int, asked map[int]bool) bool {
		for col, square := range []byte(rows[row]) {
			if square != '.' || asked[col] {
				continue
			}
			asked[col] = true
			if holder, taken := holders[col]; !taken || seat(holder, asked) {
				holders[col] = row
				return true
			}
		}
		return false
	}
	for row := range rows {
		if !seat(row, map[int]bool{}) {
			return false
		}
	}
	return true
}
