package templates

import (
	"unsafe"

	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

const (
	// optionBytes is what an option takes in a table, and in the live sets of the nodes.
	optionBytes = 8 + (allItems+1+MaxSize)/8 + 1
	// choiceBytes is what it takes more when a node branches on it.
	choiceBytes = 8 + 16

	symmetryBytes = 2 * maxSymmetries * int64(unsafe.Sizeof(symmetry{}))
	// nodeBytes is the symmetries of a node, and a last block that is not full.
	nodeBytes = symmetryBytes + vectorBits*optionBytes
)

// Bytes returns a bound on the memory of a [Solver] that counts puzzles with the
// layout of p, and with pencilmarks only if p has Candidates. It also bounds that of
// [Divide] with one counter or sampler, and that of each further one.
//
// For 9x9 it is about 10 MiB with boxes, and 44 MiB with regions, of which a typical jigsaw
// needs far less. Pencilmarks make that 30 MiB and 196 MiB.
func Bytes(p *grid.Puzzle) int64 {
	templates := maxTemplates(p)
	options := templates // givens leave each template to one digit at most
	if len(p.Candidates) != 0 {
		options *= int64(p.Size())
	}
	// A node's table is at most half of the one above, so they add up to the root's.
	tables := optionBytes * (templates + 2*options)
	growing := tables + choiceBytes*templates + (MaxSize+2)*nodeBytes
	return int64(unsafe.Sizeof(sweeper{})+2*unsafe.Sizeof(workspace{})) + growing*5/4
}

// maxTemplates returns the number of templates that the boxes alone allow.
// Regions may allow as many as a Latin square, whose box they have.
func maxTemplates(p *grid.Puzzle) int64 {
	count := int64(1)
	for row := range p.Size() {
		band, place := row/p.Box.Rows, row%p.Box.Rows
		count *= int64((p.Box.Rows - place) * (p.Box.Cols - band))
	}
	return count
}
