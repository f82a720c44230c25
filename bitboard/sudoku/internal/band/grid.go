// Package band solves one 9x9 puzzle at a time, in scalar code.
//
// The method is that of zhouyundong_2012's solver, which the Sudoku players'
// forum developed into JCZSolve. A band is three boxes side by side, a
// mini-row is the cells of a row in one box, and a word holds the 27 places of
// one digit in one band. In a band a digit takes one mini-row in each row and
// each box, so table look-ups can drop every mini-row that is in no such
// permutation, find the rows in which the digit is settled, and find the
// columns that it denies to the other bands. The search repeats that, adds
// naked singles, and guesses in a cell with the fewest candidates.
//
// No rule assumes that the solution is unique.
package band

import (
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

const (
	wholeBand = 1<<27 - 1
	wholeRow  = 1<<9 - 1
	everyRow  = 1 | 1<<9 | 1<<18 // times a set of columns gives their cells
)

// A Grid is a node of the search. Copy it to keep it.
type Grid struct {
	places  nine.Candidates
	settled [27]uint32 // the cells that each word has taken
	seen    [27]uint32 // each word as it was last narrowed
	open    [3]uint32  // the cells that no word has taken
	pairs   [3]uint32  // the cells with two candidates
}

// Load starts from a puzzle and draws its consequences. It reports false if
// they show that there is no solution.
func (g *Grid) Load(puzzle *nine.Candidates) bool {
	*g = Grid{places: *puzzle, open: [3]uint32{wholeBand, wholeBand, wholeBand}}
	for word := range g.seen {
		g.seen[word] = wholeBand + 1
	}
	_, ok := g.placeSingles()
	return ok && g.propagate()
}

// Place puts a digit, counted from 0, in a cell where it is a candidate, and
// draws the consequences. It reports false if they show that there is no
// solution.
func (g *Grid) Place(cell, digit int) bool {
	g.places[3*digit+cell/27] &= apart[cell%27]
	return g.propagate()
}

// Remove takes a candidate away, and is otherwise like [Grid.Place].
func (g *Grid) Remove(cell, digit int) bool {
	g.places.Remove(cell, digit)
	return g.propagate()
}

// Solved reports whether every cell has its digit.
func (g *Grid) Solved() bool { return g.open[0]|g.open[1]|g.open[2] == 0 }

// Candidates returns what is left of the puzzle. It has the same solutions.
func (g *Grid) Candidates() *nine.Candidates { return &g.places }

// Digits returns the candidates of a cell, with bit 0 for the first digit.
func (g *Grid) Digits(cell int) uint {
	band, at := cell/27, uint(cell%27)
	var digits uint
	for digit := range 9 {
		digits |= uint(g.places[3*digit+band]>>at&1) << digit
	}
	return digits
}

// Choose returns an open cell with the fewest candidates. Among cells with two
// it prefers one with the most open peers, where a guess has the most effect.
// The grid must not be solved.
func (g *Grid) Choose() int {
	if g.pairs[0]|g.pairs[1]|g.pairs[2] == 0 {
		return g.leastOpen()
	}
	best := 0 // the number of peers, above the cell
	for band, pairs := range g.pairs {
		others := uint64(g.open[(band+1)%3])<<27 | uint64(g.open[(band+2)%3])
		for ; pairs != 0; pairs &= pairs - 1 {
			at := bits.TrailingZeros32(pairs) & 31
			peers := bits.OnesCount32(g.open[band]&^apart[at]) + bits.OnesCount64(others&((everyRow<<27|everyRow)<<(at%9)))
			best = max(best, peers<<7|(27*band+at))
		}
	}
	return best & (1<<7 - 1)
}

func (g *Grid) leastOpen() int {
	best, fewest := 0, 10
	for band, open := range g.open {
		for ; open != 0 && fewest > 3; open &= open - 1 {
			cell := 27*band + bits.TrailingZeros32(open)
			if n := bits.OnesCount(g.Digits(cell)); n < fewest {
				best, fewest = cell, n
			}
		}
	}
	return best
}

// write stores the digits of a solved grid.
func (g *Grid) write(cells *nine.Cells) {
	for word, places := range g.places {
		for ; places != 0; places &= places - 1 {
			cells[27*(word%3)+bits.TrailingZeros32(places)] = uint8(word/3 + 1)
		}
	}
}

func (g *Grid) propagate() bool {
	for g.narrow() {
		if g.Solved() {
			return true
		}
		if placed, ok := g.placeSingles(); !placed || !ok {
			return ok
		}
	}
	return false
}

// narrow applies the rules for single digits until no word changes.
func (g *Grid) narrow() bool {
	for stale := g.staleWords(); stale != 0; stale = g.staleWords() {
		for ; stale != 0; stale &= stale - 1 {
			word := bits.TrailingZeros32(stale)
			kin := &kinOf[word]
			places := g.places[word] & (g.open[kin.band] | g.settled[word])
			miniRows := boxesOf[places&wholeRow] | boxesOf[places>>9&wholeRow]<<3 | boxesOf[places>>18&wholeRow]<<6
			rows := &byMiniRows[miniRows&wholeRow]
			places &= rows.viable
			if places == 0 {
				return false
			}
			columns := &byColumns[(places|places>>9|places>>18)&wholeRow]
			g.places[kin.next] &= columns.spared
			g.places[kin.last] &= columns.spared
			settled := places & rows.forced & columns.forced
			g.places[word], g.seen[word], g.settled[word] = places, places, settled
			g.open[kin.band] &^= settled
		}
	}
	return true
}

// staleWords returns the set of words that have lost places since they were
// narrowed. A branch for each word would be mispredicted too often.
func (g *Grid) staleWords() (stale uint32) {
	lost := func(word int, open uint32) uint32 {
		return (g.places[word]&(open|g.settled[word]) - g.seen[word]) >> 31
	}
	top, middle, bottom := g.open[0], g.open[1], g.open[2]
	for word := 24; word >= 0; word -= 3 {
		stale = stale<<3 | lost(word, top) | lost(word+1, middle)<<1 | lost(word+2, bottom)<<2
	}
	return stale
}

// placeSingles fills the open cells that have one candidate, and notes those
// that have two. It fails if a cell has none.
func (g *Grid) placeSingles() (placed, ok bool) {
	for band := range 3 {
		var once, twice, thrice uint32
		for word := band; word < 27; word += 3 {
			places := g.places[word]
			thrice |= twice & places
			twice |= once & places
			once |= places
		}
		if once != wholeBand {
			return false, false
		}
		g.pairs[band] = twice &^ thrice
		singles := g.open[band] &^ twice
		if singles == 0 {
			continue
		}
		placed = true
		for word := band; word < 27; word += 3 {
			for own := g.places[word] & singles; own != 0; own &= own - 1 {
				g.places[word] &= apart[bits.TrailingZeros32(own)&31]
			}
		}
	}
	return placed, true
}
