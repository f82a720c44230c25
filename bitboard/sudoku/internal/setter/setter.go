// Package setter makes puzzles that are proper and minimal: each has one
// solution, and would have more without any one of its givens.
//
// A puzzle depends on its seed alone. A solver is only asked whether a
// solution exists, never which, so tuning it cannot change what a seed gives.
package setter

import (
	"context"
	"encoding/binary"
	"math/rand/v2"

	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

const cells = len(nine.Cells{})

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

// A Judge reports whether some givens have a solution that lacks a digit in one of
// their blank cells. The digit 0 rules nothing out.
type Judge func(givens []uint8, cell int, lacks uint8) bool

// Minimal returns a random 9x9 puzzle.
func (s *Setter) Minimal() nine.Cells { return nine.Cells(s.Variant(9, s.judgeNine)) }

// Variant returns a random puzzle under a judge's rules, by which the empty grid
// must have a solution.
func (s *Setter) Variant(size int, solvable Judge) []uint8 {
	puzzle := s.fullGrid(size, solvable)
	s.minimize(puzzle, solvable)
	return puzzle
}

// fullGrid fills one cell after another with a random digit that leaves a solution.
func (s *Setter) fullGrid(size int, solvable Judge) []uint8 {
	grid, digits := make([]uint8, size*size), rising(size)
	for cell := range grid {
		s.shuffle(digits)
		for _, digit := range digits {
			grid[cell] = uint8(digit + 1)
			if solvable(grid, 0, 0) {
				break
			}
		}
	}
	return grid
}

// minimize takes from a proper puzzle, in random order, each given that it can spare.
func (s *Setter) minimize(puzzle []uint8, solvable Judge) {
	order := rising(len(puzzle))
	s.shuffle(order)
	for _, cell := range order {
		digit := puzzle[cell]
		if digit == 0 {
			continue
		}
		// Any further solution has another digit here.
		puzzle[cell] = 0
		if solvable(puzzle, cell, digit) {
			puzzle[cell] = digit
		}
	}
}

func (s *Setter) judgeNine(givens []uint8, cell int, lacks uint8) bool {
	puzzle := nine.CandidatesOf((*nine.Cells)(givens))
	if lacks != 0 {
		puzzle.Remove(cell, int(lacks-1))
	}
	return s.count(&puzzle, 1) != 0
}

func (s *Setter) count(puzzle *nine.Candidates, limit uint64) uint64 {
	// These searches take microseconds, so they need no way to stop, and cannot fail.
	count, _ := s.solver.Count(context.Background(), puzzle, limit, nil)
	return count
}

// rising returns the first n numbers from 0.
func rising(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

func (s *Setter) shuffle(values []int) {
	s.random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
}
