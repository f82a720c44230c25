// Package rooks tells whether a board could be filled if diagonals did not
// matter. If not it has no solution, which a search might take ages to find out.
package rooks

import "slices"

// Fit reports whether each row of an n by n board can have a column of its
// own, among its open squares. It is Kuhn's matching.
func Fit(n int, isOpen func(row, col int) bool) bool {
	m := matching{isOpen: isOpen, owner: make([]int, n), askedFor: make([]int, n), open: make([][]uint16, n)}
	for col := range n {
		m.free = append(m.free, col)
		m.askedFor[col] = -1
	}
	for row := range n {
		if !m.assign(row, row) {
			return false
		}
	}
	return true
}

type matching struct {
	isOpen   func(row, col int) bool
	free     []int      // the columns that no row holds
	owner    []int      // the row that holds each other column
	askedFor []int      // the last new row for whose sake that owner was asked to move
	open     [][]uint16 // the open columns of each row, once they are needed
}

// assign gives a row a column, for the sake of a new row, and may move others for it.
func (m *matching) assign(row, newRow int) bool {
	if i := slices.IndexFunc(m.free, func(col int) bool { return m.isOpen(row, col) }); i >= 0 {
		m.owner[m.free[i]] = row
		m.free = slices.Delete(m.free, i, i+1)
		return true
	}
	for _, col := range m.openColumns(row) {
		if m.askedFor[col] == newRow {
			continue
		}
		m.askedFor[col] = newRow
		if m.assign(m.owner[col], newRow) {
			m.owner[col] = row
			return true
		}
	}
	return false
}

func (m *matching) openColumns(row int) []uint16 {
	if m.open[row] == nil {
		for col := range m.owner {
			if m.isOpen(row, col) {
				m.open[row] = append(m.open[row], uint16(col))
			}
		}
	}
	return m.open[row]
}
