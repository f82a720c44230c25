package minlex

import (
	"bytes"
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
	"github.com/qtally/qtally/bitboard/sudoku/internal/oracle"
)

// lineOrders returns the 1,296 orders of nine lines that keep the boxes.
func lineOrders() (orders [][9]int) {
	three := [6][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}
	for n := range 6 * 6 * 6 * 6 {
		var order [9]int
		for i, within := range [3]int{n % 6, n / 6 % 6, n / 36 % 6} {
			for j, line := range three[within] {
				order[3*i+j] = 3*three[n/216][i] + line
			}
		}
		orders = append(orders, order)
	}
	return orders
}

// bruteForce tries all 3,359,232 orders of the cells, each until it proves greater.
func bruteForce(puzzle *nine.Cells) nine.Cells {
	least := nine.Cells(bytes.Repeat([]byte{10}, 81))
	orders := lineOrders()
	for _, stride := range [2][2]int{{9, 1}, {1, 9}} {
		for r := range orders {
			for c := range orders {
				var labels [10]uint8
				labelled, less := uint8(0), false
				for cell := range least {
					digit := puzzle[stride[0]*orders[r][cell/9]+stride[1]*orders[c][cell%9]]
					if digit != 0 && labels[digit] == 0 {
						labelled++
						labels[digit] = labelled
					}
					if less = less || labels[digit] < least[cell]; less {
						least[cell] = labels[digit]
					} else if labels[digit] > least[cell] {
						break
					}
				}
			}
		}
	}
	return least
}

func givens(p oracle.Puzzle) (cells nine.Cells) {
	for cell, digits := range p {
		if bits.OnesCount(digits) == 1 {
			cells[cell] = uint8(bits.Len(digits))
		}
	}
	return cells
}

// randomPuzzle has up to 81 givens. If they may clash, they are of a few digits.
func randomPuzzle(random *rand.Rand, mayClash bool) oracle.Puzzle {
	p, full, digits := oracle.Parse(""), oracle.Solved(random), 1+random.IntN(9)
	for _, cell := range random.Perm(81)[:random.IntN(1+random.IntN(82))] {
		if p[cell] = full[cell]; mayClash {
			p[cell] = 1 << random.IntN(digits)
		}
	}
	return p
}

var symmetric = []string{
	"123456789456789123789123456231564897564897231897231564312645978645978312978312645",
	"123456789456789123789123456",
	"123456789",
	"1..2..3....................4..5..6....................7..8..9....................",
	"1........" + "...1....." + "......1.." + ".1......." + "....1...." + ".......1." + "..1......" + ".....1..." + "........1",
	"112233445" + "112233445",
	strings.Repeat("123456789", 9),
}

func TestAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var puzzles []oracle.Puzzle
	for _, text := range symmetric[:2] {
		puzzles = append(puzzles, oracle.Parse(text).Shuffle(random))
	}
	draws := 8
	if testing.Short() {
		draws = 1
	}
	for i := range draws {
		puzzles = append(puzzles, randomPuzzle(random, i%3 == 0))
	}
	for _, p := range puzzles {
		cells := givens(p)
		if got, want := Of(&cells), bruteForce(&cells); got != want {
			t.Errorf("%v:\ngot  %v\nwant %v", cells, got, want)
		}
	}
}

func TestAllImagesHaveOneForm(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	puzzles := []oracle.Puzzle{oracle.Parse(""), oracle.Parse("5"), oracle.Parse(strings.Repeat("7", 81))}
	for _, text := range symmetric {
		puzzles = append(puzzles, oracle.Parse(text))
	}
	draws := 500
	if testing.Short() {
		draws = 50
	}
	for i := range draws {
		puzzles = append(puzzles, randomPuzzle(random, i%3 == 0))
	}
	for _, p := range puzzles {
		form := Of(new(givens(p)))
		for _, image := range []nine.Cells{form, givens(p.Shuffle(random)), givens(p.Shuffle(random))} {
			if got := Of(&image); got != form {
				t.Fatalf("%v has the form %v,\nbut its image %v has %v", givens(p), form, image, got)
			}
		}
	}
}
