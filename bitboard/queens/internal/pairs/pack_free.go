package pairs

import "context"

// packFree packs patterns into a node until only so many are left.
//
// A large set is packed in levels. A child borrows the users of a few
// diagonals, packs those that go together best, and gives the rest back for
// another chance.
func (p *packer) packFree(ctx context.Context, n *node, s *patternSet, leave int) error {
	known := survivors{passing: 1}
	p.avoid(&known, n.common)
	for s.left > max(leave, leafSize) {
		g := goal{patterns: max(float64(s.left)/fanOut, leafSize/2), overhead: childSieveCost * known.passing}
		// An odd stride keeps the sample clear of any rhythm in the Co.
		common := p.narrow(s, known, g, len(s.pages)/samplePages|1)
		if common == 0 {
			break
		}
		child := &node{common: n.common | common}
		loan := p.lend(s, common)
		if err := p.packFree(ctx, child, loan, int(returned*float64(loan.left))); err != nil {
			return err
		}
		n.children = append(n.children, child)
		p.giveBack(s, loan)
		p.compact(s)
	}
	g := goal{patterns: vectorBits, overhead: freeSieveCost*known.passing + freeSlabCost/p.queries}
	for s.left > leave {
		if err := ctx.Err(); err != nil {
			return err
		}
		n.slabs = append(n.slabs, p.takeFreeSlab(s, p.narrow(s, known, g, 1)))
		p.compact(s)
	}
	return nil
}

func (p *packer) takeFreeSlab(s *patternSet, common uint64) slab {
	// addSlots reads a row of owners ahead.
	taken := slab{common: ^present, avoiders: new(matrix)[:], owners: make([]uint16, 0, vectorBits+vectorWords)}
	m := &p.matrices[0]
	p.take(s, common, vectorBits, func(page *patternPage, _ int, picked []uint16) {
		for _, i := range picked {
			*m.word(slotOf(len(taken.owners))) = page.patterns[i].diagonals ^ ^present
			taken.common &= page.patterns[i].diagonals
			taken.used |= page.patterns[i].diagonals
			taken.owners = append(taken.owners, page.patterns[i].owner)
		}
	})
	// The empty slots of the last row add zeros to the first Co.
	taken.owners = taken.owners[:roundUp(len(taken.owners), vectorWords)]
	p.transpose(&taken.avoiders[0], 1, m)
	return taken
}
