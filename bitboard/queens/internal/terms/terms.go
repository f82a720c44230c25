package terms

import "iter"

// RowSetTerms are the terms of a part for one row set.
type RowSetTerms struct {
	Rows                    RowSet
	Re                      Mask // of its leader
	Weight                  uint64
	EvenColumns, OddColumns []Mask
}

// Terms yields the terms of one part of a unit. This is the definition of its
// subtotal: the sum of each term, times the weights of its chain and its columns.
func (p *Plan) Terms(unit, number int) iter.Seq[RowSetTerms] {
	return func(yield func(RowSetTerms) bool) {
		u, part := p.Units[unit], p.Part(unit, number)
		columns := p.Classes[u.Class].Columns
		for _, c := range u.Choose(p.Chains(u.Tile)) {
			re := c.Links[0].Rows[Even]
			evens := p.Admitted(Even, part[Even].Of(columns[Even]), re)
			evens = Keep(evens, func(ce Mask) bool { return p.MirrorWeight(ce) > 0 })
			odds := p.Admitted(Odd, part[Odd].Of(columns[Odd]), re)
			if len(evens) == 0 || len(odds) == 0 {
				continue
			}
			for _, l := range c.Links {
				if !yield(RowSetTerms{l.Rows, re, c.Weight, evens, odds}) {
					return
				}
			}
		}
	}
}

// AsLines returns two masks as one set, with bit i for line i.
func AsLines(evens, odds Mask) (lines uint32) {
	for i := range MaxLines {
		lines |= uint32(evens>>i&1)<<(2*i) | uint32(odds>>i&1)<<(2*i+1)
	}
	return lines
}
