package setter

import (
	"context"

	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

const (
	// hardRating is where a climb ends. See [rating].
	hardRating = 700

	// A climb that has taken this many steps is stuck, and starts afresh.
	maxSteps = 2000
)

// Hard returns a puzzle that takes a backtracker many nodes. It climbs from a
// random one by changing a few givens at a time, and takes small steps down too,
// which get it off local peaks. If ctx is done first, it returns an easier one.
func (s *Setter) Hard(ctx context.Context) nine.Cells {
	var (
		puzzle nine.Cells
		height int
	)
	for step := 0; step == 0 || height < hardRating && ctx.Err() == nil; step++ {
		if step%maxSteps == 0 {
			puzzle, height = s.Minimal(), 0
		}
		if next := s.neighbor(puzzle); next != puzzle {
			floor := height - height/8
			if r := rating(&next, floor); r >= floor {
				puzzle, height = next, r
			}
		}
	}
	return puzzle
}

// neighbor takes a given from a puzzle, and adds random ones until it is proper again.
func (s *Setter) neighbor(puzzle nine.Cells) nine.Cells {
	for {
		if cell := s.random.IntN(cells); puzzle[cell] != 0 {
			puzzle[cell] = 0
			break
		}
	}
	for {
		cell := s.random.IntN(cells)
		if puzzle[cell] != 0 {
			continue
		}
		puzzle[cell] = uint8(1 + s.random.IntN(9))
		switch s.count(candidates(&puzzle), 2) {
		case 0:
			puzzle[cell] = 0
		case 1:
			s.minimize(&puzzle)
			return puzzle
		}
	}
}
