package bulk

import (
	"context"

	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
)

// HasLoneChute reports whether all that restricts g lies in one band or one
// stack. Such a grid is counted quickly, however many solutions it has.
func HasLoneChute(g *band.Grid) bool {
	var chutes [2][3]chute
	load(&chutes, g)
	return findLone(&chutes) != nil
}

// findLone returns a chute that implies all restrictions of the two beside it,
// or nil.
func findLone(chutes *[2][3]chute) *chute {
	for way := range chutes {
		for i := range 3 {
			if c := &chutes[way][i]; c.implies(&chutes[way][(i+1)%3]) && c.implies(&chutes[way][(i+2)%3]) {
				return c
			}
		}
	}
	return nil
}

// implies reports whether a parallel chute lacks only the candidates that c is
// bound to hold in the same crossing line.
func (c *chute) implies(other *chute) bool {
	for box := range 3 {
		var crossing [3]digits
		for _, line := range c.cells[box] {
			for place, candidates := range line {
				crossing[place] |= candidates
			}
		}
		for _, line := range other.cells[box] {
			for place, candidates := range line {
				if (crossing[(place+1)%3]|crossing[(place+2)%3])&^candidates != 0 {
					return false
				}
			}
		}
	}
	return true
}

// countLone adds the completions of every filling of a lone chute to the total.
func countLone(ctx context.Context, c *chute, twins twins, total *total) error {
	t := sharedClasses()
	c.list()
	var boxes [3][]boxFillings
	for i := range c.deals {
		factor := twins.factor(&c.deals[i])
		if factor == 0 {
			continue
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		for box := range boxes {
			boxes[box] = t.fillBox(boxes[box][:0], &c.cells[box], &c.deals[i][box])
		}
		var byClass [256]uint64
		for _, a := range boxes[0] {
			for _, b := range boxes[1] {
				pair := t.pair(a.columns, b.columns)
				for _, third := range boxes[2] {
					byClass[pair.class(third.columns)] += a.ways * b.ways * third.ways
				}
			}
		}
		var sum uint64 // at most 216^3 fillings, each with fewer than 2^33 completions
		for class, completions := range t.completions {
			if byClass[class] != 0 {
				sum += byClass[class] * completions()
			}
		}
		if total.add(sum, factor); total.reaches(0) {
			break
		}
	}
	return nil
}

// boxFillings counts the fillings of a box whose columns make one grouping.
type boxFillings struct {
	columns grouping
	ways    uint64
}

// fillBox appends the fillings of a box that have the given rows.
func (t *classes) fillBox(list []boxFillings, cells *[3][3]digits, rows *share) []boxFillings {
	triples := [3]digits{tripleOf[rows[0]], tripleOf[rows[1]], tripleOf[rows[2]]}
	var ways [allGroupings]uint64
	for _, columns := range crossings(triples) {
		var allowed digits
		for row, triple := range triples {
			for place, column := range columns {
				allowed |= cells[row][place] & triple & column
			}
		}
		if allowed == allDigits {
			ways[t.group(columns[0], columns[1])]++
		}
	}
	for columns, n := range ways {
		if n != 0 {
			list = append(list, boxFillings{grouping(columns), n})
		}
	}
	return list
}
