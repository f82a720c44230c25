package color

import "math/bits"

// A layout says how to make a slab's table for the queries on certain rows.
// A query is tested by one lookup for each two of its queens, so each section
// of the table has an entry for each two squares in two of the rows.
type layout struct {
	// From the slab's entries for diagonals, one entry for no square at all and
	// then one for each open square.
	squares  []recipe
	sections []section
}

// A section is the recipes of one lookup's entries, from those for squares.
type section struct {
	pairs []recipe
	index index
}

func (l *layout) bytes() int64 {
	total := sliceBytes(l.squares)
	for _, s := range l.sections {
		total += sliceBytes(s.pairs) + sliceBytes(s.index)
	}
	return total
}

// An entryChoices maps each byte of a placement's columns to an entry of its section.
type entryChoices [maxLookups][256]uint8

func newLayout(l *lattice, rows mask, width int, choices *entryChoices) layout {
	type square struct {
		column    int
		diagonals uint64
		offset    uint16
	}
	t := layout{squares: []recipe{{}}, sections: make([]section, max(minLookups, (rows.size()+1)/2))}
	var open [][]square
	for row := range ones(rows) {
		squares := make([]square, 0, l.columns)
		for column, d := range l.squares[row][:l.columns] {
			if d != present {
				squares = append(squares, square{column, d, uint16(len(t.squares) * entryWords)})
				first, second := bits.TrailingZeros64(d), bits.Len64(d)-1
				t.squares = append(t.squares, recipe{uint16(first * entryWords), uint16(second * entryWords)})
			}
		}
		open = append(open, squares)
	}
	// Rows that are missing have one choice: no square.
	for len(open) < 2*len(t.sections) {
		open = append(open, []square{{}})
	}

	for lookup := range t.sections {
		s := &t.sections[lookup]
		var diagonals []uint64
		for _, a := range open[2*lookup] {
			for _, b := range open[2*lookup+1] {
				if b.offset == 0 || a.column != b.column && a.diagonals&b.diagonals == 0 {
					choices[lookup][a.column|b.column<<4] = uint8(len(s.pairs))
					s.pairs = append(s.pairs, recipe{a.offset, b.offset})
					diagonals = append(diagonals, present|a.diagonals|b.diagonals)
				}
			}
		}
		s.index = newIndex(diagonals, width)
	}
	return t
}
