// Package termstest has the boards and helpers that the tests of the color split share.
package termstest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/qtally/qtally/bitboard/queens/internal/terms"
)

// Sized returns the size of a test: smaller under -short, as for the race detector.
func Sized(full, short int) int {
	if testing.Short() {
		return short
	}
	return full
}

// Seeded returns random numbers that are the same in every run.
func Seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

// ForEachPlan runs a test for plans 1 and 2, in parallel.
func ForEachPlan(t *testing.T, test func(t *testing.T, version terms.Version)) {
	t.Parallel()
	for _, version := range []terms.Version{terms.Plan1, terms.Plan2} {
		t.Run(fmt.Sprint("plan ", version), func(t *testing.T) {
			t.Parallel()
			test(t, version)
		})
	}
}

// OpenBoard returns a board with no closed square.
func OpenBoard(n int) []uint32 { return slices.Repeat([]uint32{1<<n - 1}, n) }

// LopsidedBoard returns a board with some random squares blocked.
func LopsidedBoard(random *rand.Rand, n int) []uint32 {
	open := OpenBoard(n)
	for range n {
		open[random.IntN(n)] &^= 1 << random.IntN(n)
	}
	return open
}

// symmetricBoard returns a board with a random square and its images blocked.
func symmetricBoard(random *rand.Rand, n int) []uint32 {
	open := OpenBoard(n)
	row, column := random.IntN(n), random.IntN(n)
	for range 4 {
		open[row] &^= 1 << column
		open[column] &^= 1 << row
		row, column = column, n-1-row
	}
	return open
}

// Boards returns boards of every kind of symmetry that a size can have.
func Boards(n int) [][]uint32 {
	if n == 0 {
		return [][]uint32{nil}
	}
	random := Seeded(n)
	return [][]uint32{OpenBoard(n), symmetricBoard(random, n), LopsidedBoard(random, n)}
}

// EachTerm visits the terms of a part, as sets of lines, with their weights.
func EachTerm(p *terms.Plan, unit, part int, visit func(rows, columns uint32, weight uint64)) {
	for g := range p.Terms(unit, part) {
		rows := terms.AsLines(g.Rows[terms.Even], g.Rows[terms.Odd])
		var oddColumns []uint32
		for _, co := range g.OddColumns {
			oddColumns = append(oddColumns, terms.AsLines(0, co))
		}
		for _, ce := range g.EvenColumns {
			evenColumns := terms.AsLines(ce, 0)
			for i, co := range g.OddColumns {
				visit(rows, evenColumns|oddColumns[i], g.Weight*p.ColumnWeight(g.Re, ce, co))
			}
		}
	}
}
