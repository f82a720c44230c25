// Package nine has the forms of a 9x9 puzzle that the engines have in common.
package nine

// Cells is a grid by rows, with digits from 1 to 9 and 0 for a blank.
type Cells = [81]uint8

// Candidates says where each digit may still go. Word 3*(digit-1) + band has
// bit 9*row + column for the three rows of that band. A given is a cell with
// one candidate; nothing need have been inferred from it.
type Candidates [27]uint32

const bandCells = 27

// CandidatesOf returns what the givens of a grid leave to their own cells.
func CandidatesOf(givens *Cells) (c Candidates) {
	for band := range 3 {
		var places [1 + 9]uint32 // by digit, with 0 for any
		for i, digit := range givens[band*bandCells:][:bandCells] {
			places[digit] |= 1 << i
		}
		for digit, own := range places[1:] {
			c[3*digit+band] = own | places[0]
		}
	}
	return c
}

// Add gives a cell a candidate. Digits count from 0 here and below.
func (c *Candidates) Add(cell, digit int) { c[3*digit+cell/bandCells] |= 1 << (cell % bandCells) }

// Remove takes a candidate from a cell.
func (c *Candidates) Remove(cell, digit int) { c[3*digit+cell/bandCells] &^= 1 << (cell % bandCells) }

// Twins returns the set of digits that have the same candidates as the given
// one, itself included. The digits that no given uses are twins.
func (c *Candidates) Twins(digit int) (set uint) {
	for other := range 9 {
		if [3]uint32(c[3*other:]) == [3]uint32(c[3*digit:]) {
			set |= 1 << other
		}
	}
	return set
}
