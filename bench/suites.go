package bench

import (
	"fmt"
	"slices"
	"time"

	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/bitboard/sudoku"
)

// The names of the suites.
const (
	quickSuite = "quick"
	fullSuite  = "full"
)

// A scale is what tells one suite from the other.
type scale struct {
	rounds    int
	budget    time.Duration
	minSample time.Duration // shorter runs are repeated to fill it

	// The largest board for the textbook searches, for dlx, for the bitmask
	// backtrackers, for the comparison of kernels, and for auto.
	textbookN, dlxN, bitmaskN, kernelsN, largestN int

	firstN     int  // the board for a first solution
	projects   bool // whether it has the boards that are too large to count
	moreCounts bool // whether it has the Sudoku grids that take seconds to count or to check

	puzzles, few                  int // the size of the largest set, and of that for the slowest algorithms
	langford, dominoes, trominoes int
}

var scales = map[string]scale{
	quickSuite: {
		rounds: 9, budget: 55 * time.Second, minSample: 3 * time.Millisecond,
		textbookN: 10, dlxN: 11, bitmaskN: 13, kernelsN: 15, largestN: 17,
		firstN:  16,
		puzzles: 5000, few: 10, langford: 11, dominoes: 8, trominoes: 6,
	},
	fullSuite: {
		rounds: 10, budget: 5 * time.Minute, minSample: 10 * time.Millisecond,
		textbookN: 12, dlxN: 13, bitmaskN: 15, kernelsN: 17, largestN: 18,
		firstN: 20, projects: true, moreCounts: true,
		puzzles: 30000, few: 50, langford: 12, dominoes: 12, trominoes: 9,
	},
}

// problems returns the suite, for a machine that runs so many threads at once.
func (s scale) problems(seed uint64, threads int) []*problem {
	return slices.Concat(s.openBoards(threads), s.otherBoards(), s.sudokuSets(seed, threads), s.sudokuCounts(seed, threads), s.covers(threads))
}

func (s scale) openBoards(threads int) []*problem {
	const smallestN = 8
	var problems []*problem
	for n := smallestN; n <= s.largestN; n++ {
		p := openBoard(n)
		p.engines = alone(record.Auto)
		if n <= s.kernelsN {
			p.engines = append(p.engines, alone("color")...)
		}
		if n <= s.bitmaskN {
			p.engines = append(p.engines, alone("symmetry", "bitmask")...)
		}
		if n <= s.dlxN {
			p.engines = append(p.engines, alone("dlx")...)
		}
		if n <= s.textbookN {
			p.small = true
			p.signed = []string{"mrv", "sets", "scan"}
			p.engines = append(p.engines, alone(p.signed...)...)
		}
		if n == s.kernelsN {
			p.engines = append(p.engines, everyKernel("color")...)
		}
		if n == s.largestN {
			p.engines = append(p.engines, upTo(threads)...)
		}
		problems = append(problems, p)
	}
	return problems
}

func (s scale) otherBoards() []*problem {
	first := firstSolution(fmt.Sprint(s.firstN), queens.Board{N: s.firstN})
	first.small = true
	first.signed = []string{"mrv", "sets"}
	first.engines = alone(record.Auto, "dlx", "mrv", "sets")

	sparse := sparseBoard()
	sparse.small = true
	sparse.signed = []string{"mrv"}
	sparse.engines = alone(record.Auto, "bitmask", "dlx", "mrv")
	return []*problem{first, sparse}
}

func (s scale) sudokuSets(seed uint64, threads int) []*problem {
	minimal := mixedSudoku("minimal-mixed", sudoku.GenerateOptions{Seed: seed, Count: s.puzzles})
	minimal.signed = []string{"band"}
	minimal.engines = slices.Concat(upTo(threads), alone("band"), everyKernel("lanes"))

	loose := looseSudoku(sudoku.GenerateOptions{Seed: seed, Count: s.puzzles / 50})
	loose.signed = []string{"band"}
	loose.engines = alone(record.Auto, "lanes", "band")

	few := mixedSudoku("few-mixed", sudoku.GenerateOptions{Seed: seed, Count: s.few})
	few.small = true
	few.signed = []string{"band", "mrv", "first-empty"}
	few.engines = slices.Concat(alone(record.Auto, "lanes", "learn", "dlx"), alone(few.signed...))

	// Without their rule these puzzles have many solutions, so a solver that drops it fails.
	diagonal := mixedSudoku("few-diagonal", sudoku.GenerateOptions{Seed: seed, Count: s.few, Variant: &sudoku.Puzzle{Rules: sudoku.Diagonal}})
	diagonal.onRequest = true
	diagonal.engines = alone(record.Auto, "templates", "learn", "dlx")
	return []*problem{minimal, loose, few, diagonal}
}

// sudokuCounts returns the single grids that are counted in full.
func (s scale) sudokuCounts(seed uint64, threads int) []*problem {
	open := openSudoku(11)
	open.engines = slices.Concat(upTo(threads), everyKernel("bulk"))
	if !s.moreCounts {
		return []*problem{open}
	}
	// The variants keep enough givens for a rival's search to finish them.
	more := []*problem{openSudoku(16), openSudoku(8), openVariant(sudoku.Diagonal, 13, seed), openVariant(sudoku.AntiKnight, 9, seed)}
	for _, p := range more {
		p.engines = upTo(threads)
	}
	return slices.Insert(more, 1, open)
}

func (s scale) covers(threads int) []*problem {
	short := langford(8)
	short.small = true
	short.signed = []string{record.PlainMRV, record.PlainFirst}
	short.engines = alone(record.Auto, "bitset", "links", record.PlainMRV, record.PlainFirst)

	long := langford(s.langford)
	long.engines = slices.Concat(upTo(threads), alone("links"), everyKernel("bitset"))

	tiling := dominoes(s.dominoes)
	tiling.engines = alone(record.Auto, "bitset", "links")

	structured := trominoes(6, s.trominoes)
	structured.engines = alone(record.Auto, "frontier", "bitset")
	return []*problem{short, long, tiling, structured}
}

// alone returns each algorithm on one thread.
func alone(algos ...string) (engines []record.Engine) {
	for _, algo := range algos {
		engines = append(engines, record.Engine{Algo: algo, Kernel: record.Auto, Threads: 1})
	}
	return engines
}

func everyKernel(algo string) (engines []record.Engine) {
	for _, level := range kernel.Supported() {
		engines = append(engines, record.Engine{Algo: algo, Kernel: level.String(), Threads: 1})
	}
	return engines
}

// upTo returns auto on 1, 2, 4 and so on threads, and last on the most.
func upTo(most int) (engines []record.Engine) {
	for threads := 1; threads < 2*most; threads *= 2 {
		engines = append(engines, record.Engine{Algo: record.Auto, Kernel: record.Auto, Threads: min(threads, most)})
	}
	return engines
}
