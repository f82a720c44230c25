// Package setter makes 9x9 puzzles that are proper and minimal: each has one
// solution, and would have more without any one of its givens.
//
// A puzzle depends on its seed alone. The solver is only asked whether a
// solution exists, never which, so tuning it cannot change what a seed gives.
package setter

import (
	"context"
	"encoding/binary"
	"math/rand/v2"

	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

const (
	cells     = 81
	bandCells = 27
)

// A Setter makes puzzles from one stream of random numbers.
type Setter struct {
	random *rand.Rand
	solver band.Solver
}

// New returns the setter of one of a seed's independent streams.
func New(seed, stream uint64) *Setter {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], stream)
	return &Setter{random: rand.New(rand.NewChaCha8(key))}
}

// Minimal returns a random puzzle.
func (s *Setter) Minimal() nine.Cells {
	var grid nine.Cells
	s.complete(&grid)
	s.minimize(&grid)
	return grid
}

// complete fills the blanks of a solvable grid at random.
func (s *Setter) complete(grid *nine.Cells) {
	var node band.Grid
	node.Load(candidates(grid))
	digits := [9]int{0, 1, 2, 3, 4, 5, 6, 7, 8}
	for cell := range grid {
		if grid[cell] != 0 {
			continue
		}
		s.shuffle(digits[:])
		for _, digit := range digits {
			if next := node; node.Digits(cell)>>digit&1 != 0 && next.Place(cell, digit) && s.count(next.Candidates(), 1) == 1 {
				node, grid[cell] = next, uint8(digit+1)
				break
			}
		}
	}
}

// minimize takes from a proper puzzle, in random order, each given that it can spare.
func (s *Setter) minimize(puzzle *nine.Cells) {
	for _, cell := range s.shuffledCells() {
		digit := puzzle[cell]
		if digit == 0 {
			continue
		}
		// Any further solution has another digit here.
		puzzle[cell] = 0
		others := candidates(puzzle)
		others[3*int(digit-1)+cell/bandCells] &^= 1 << (cell % bandCells)
		if s.count(others, 1) != 0 {
			puzzle[cell] = digit
		}
	}
}

func (s *Setter) count(puzzle *nine.Candidates, limit uint64) uint64 {
	// These searches take microseconds, so they need no way to stop, and cannot fail.
	count, _ := s.solver.Count(context.Background(), puzzle, limit, nil)
	return count
}

func (s *Setter) shuffledCells() (order [cells]int) {
	for cell := range order {
		order[cell] = cell
	}
	s.shuffle(order[:])
	return order
}

func (s *Setter) shuffle(values []int) {
	s.random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
}

func candidates(puzzle *nine.Cells) *nine.Candidates {
	var places [1 + 9][3]uint32 // by digit, with 0 for any
	for cell, digit := range puzzle {
		places[digit][cell/bandCells] |= 1 << (cell % bandCells)
	}
	var c nine.Candidates
	for i := range c {
		c[i] = places[1+i/3][i%3] | places[0][i%3]
	}
	return &c
}
