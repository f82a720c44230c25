package pairs

import (
	"math/rand/v2"
	"testing"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sized returns the size of a test: smaller under -short, as for the race detector.
func sized(full, short int) int {
	if testing.Short() {
		return short
	}
	return full
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

func forEachLevel(t *testing.T, test func(t *testing.T, level kernel.Level)) {
	for _, level := range kernel.Supported() {
		t.Run(level.String(), func(t *testing.T) { test(t, level) })
	}
}

// ampleCache holds all the lists of any test.
const ampleCache = 1 << 30

func randomMask(random *rand.Rand, lines, size int) (m mask) {
	for _, i := range random.Perm(lines)[:size] {
		m |= 1 << i
	}
	return m
}

// A problem is the arguments of a Count.
type problem struct {
	sides   [2]terms.Side // queries, then patterns
	columns [2][]mask     // Ce, then Co
}

// randomProblem closes so many squares of each lattice.
func randomProblem(random *rand.Rand, lines, closed int, queens, columns [2]int) (p problem) {
	color := random.IntN(2)
	for parity := range p.sides {
		l := &terms.Lattice{RowParity: color ^ parity, ColumnParity: parity}
		for row := range lines {
			l.Open[row] = mask(1<<lines - 1)
		}
		for range closed {
			l.Open[random.IntN(lines)] &^= 1 << random.IntN(lines)
		}
		p.sides[parity] = terms.Side{Lattice: l, Rows: randomMask(random, lines, queens[parity])}
		for range columns[parity] {
			p.columns[parity] = append(p.columns[parity], randomMask(random, lines, queens[parity]))
		}
	}
	return p
}

func (p problem) rect(way Way, wanted int, longest float64) *Rectangle {
	return NewRectangle(way, Columns{p.columns[0], 1, longest, 0}, wanted, Columns{p.columns[1], 1, longest, 1})
}

// boardDiagonals are sets of row + column and of row - column, on the board itself.
type boardDiagonals [2]uint64

func naivePlacements(all []boardDiagonals, s terms.Side, columns mask, taken boardDiagonals) []boardDiagonals {
	for i := range ones(s.Rows) {
		for j := range ones(columns & s.Open[i]) {
			row, column := 2*i+s.RowParity, 2*j+s.ColumnParity
			if sum, difference := uint64(1)<<(row+column), uint64(1)<<(32+row-column); taken[0]&sum|taken[1]&difference == 0 {
				all = naivePlacements(all, terms.Side{Lattice: s.Lattice, Rows: s.Rows ^ 1<<i}, columns^1<<j, boardDiagonals{taken[0] | sum, taken[1] | difference})
			}
		}
		return all
	}
	return append(all, taken)
}

// naiveCounts tries every pair, for the first so many Ce.
func (p problem) naiveCounts(evens int) (counts []uint32) {
	var odds [][]boardDiagonals
	for _, co := range p.columns[1] {
		odds = append(odds, naivePlacements(nil, p.sides[1], co, boardDiagonals{}))
	}
	for _, ce := range p.columns[0][:evens] {
		queries := naivePlacements(nil, p.sides[0], ce, boardDiagonals{})
		for _, patterns := range odds {
			count := uint32(0)
			for _, query := range queries {
				for _, pattern := range patterns {
					if query[0]&pattern[0]|query[1]&pattern[1] == 0 {
						count++
					}
				}
			}
			counts = append(counts, count)
		}
	}
	return counts
}

// counts reads a table in the order of naiveCounts.
func (s *Rectangle) counts(table []uint32) (counts []uint32) {
	for _, ce := range s.EvenOffsets {
		for _, co := range s.OddOffsets {
			counts = append(counts, table[ce+co])
		}
	}
	return counts
}
