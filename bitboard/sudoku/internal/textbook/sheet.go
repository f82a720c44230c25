package textbook

import (
	"fmt"
	"math/bits"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/parallel"
)

// A sheet is the state of a textbook search. The givens, and the cells with one
// pencilmark, are filled from the start and cost no effort.
type sheet struct {
	size   int
	cells  []uint8
	blanks []blank // by rows
	left   int     // how many of those are still empty
	filled grid.Filling
}

type blank struct {
	cell    int
	allowed uint64
}

// An entry is a digit for one of a sheet's blanks.
type entry struct {
	blank uint16
	digit uint8
}

func newSheet(p *grid.Puzzle) *sheet {
	size := p.Size()
	s := &sheet{size: size, cells: make([]uint8, size*size)}
	s.filled, _ = p.Givens()
	for cell := range s.cells {
		if digits := p.Allowed(cell); bits.OnesCount64(digits) == 1 {
			s.cells[cell] = uint8(bits.Len64(digits))
		} else {
			s.blanks = append(s.blanks, blank{cell, digits})
		}
	}
	s.left = len(s.blanks)
	return s
}

func (s *sheet) write(e entry) {
	cell := s.blanks[e.blank].cell
	s.cells[cell] = e.digit
	s.filled.Put(cell, 1<<(e.digit-1))
	s.left--
}

func (s *sheet) erase(e entry) {
	cell := s.blanks[e.blank].cell
	s.cells[cell] = 0
	s.filled.Erase(cell)
	s.left++
}

func (s *sheet) candidates(b *blank) uint64 { return b.allowed &^ s.filled.Seen(b.cell) }

func (s *sheet) firstEmpty(entries []entry) []entry {
	return s.appendDigits(entries, len(s.blanks)-s.left)
}

// fewestCandidates takes the first of equal cells.
func (s *sheet) fewestCandidates(entries []entry) []entry {
	best, fewest := 0, s.size+1
	for i := 0; i < len(s.blanks) && fewest > 0; i++ {
		if b := &s.blanks[i]; s.cells[b.cell] == 0 {
			if count := bits.OnesCount64(s.candidates(b)); count < fewest {
				best, fewest = i, count
			}
		}
	}
	return s.appendDigits(entries, best)
}

func (s *sheet) appendDigits(entries []entry, blank int) []entry {
	for digits := s.blanks[blank].allowed; digits != 0; digits &= digits - 1 {
		entries = append(entries, entry{uint16(blank), uint8(1 + bits.TrailingZeros64(digits))})
	}
	return entries
}

// solved writes a whole path over the blanks, and returns the grid.
func (s *sheet) solved(path []entry) []uint8 {
	for _, e := range path {
		s.cells[s.blanks[e.blank].cell] = e.digit
	}
	return s.cells
}

func (s *sheet) step(event parallel.Event, e entry) Step {
	if event == parallel.Solve {
		return Step{Event: event}
	}
	b := &s.blanks[e.blank]
	step := Step{Event: event, Row: b.cell/s.size + 1, Col: b.cell%s.size + 1, Digit: int(e.digit)}
	digit := uint64(1) << (e.digit - 1)
	if event == parallel.Try && s.filled.Seen(b.cell)&digit != 0 {
		rival, link := s.filled.Rival(b.cell, digit)
		step.Reason = fmt.Sprintf("%s has %d at %s", link, e.digit, grid.CellName(rival, s.size))
	}
	return step
}
