package pairs

import "context"

// A slab is patterns that a query meets all at once.
type slab struct {
	common uint64 // diagonals that all of them use
	used   uint64 // diagonals that any does, unless the slab is tied
	// For each diagonal an entry, of the slots whose patterns avoid it.
	avoiders []vector
	owners   []uint16 // the Co of each pattern, unless the slab is tied
}

// A node is slabs, and further nodes, whose patterns have diagonals in common.
type node struct {
	common   uint64
	children []*node
	slabs    []slab
}

func (n *node) bytes() int64 {
	total := sliceBytes(n.slabs)
	for _, s := range n.slabs {
		total += sliceBytes(s.avoiders) + sliceBytes(s.owners)
	}
	for _, child := range n.children {
		total += child.bytes()
	}
	return total
}

// A packer puts patterns into slabs. It keeps its buffers between calls.
//
// A slab costs one visit from each query that avoids its common diagonals,
// however full it is. So the packer starts each slab from all the patterns that
// are left, and narrows them to the users of one diagonal after another, for as
// long as that sheds queries faster than it empties slots. Splitting the
// patterns once and for all would be quicker, but only half of them would gain
// a diagonal from each split.
type packer struct {
	*kernels
	*scratch
	sparePages []*patternPage

	model
	queries float64 // a guess at how many a run of Ce has

	unsorted, sorted []placement // of one tied Co
}

func (s *Searcher) pack(ctx context.Context, oddRun *oddRun, rows shape, way Way) (*node, error) {
	tied := way == Tied
	s.placer.setShape(rows)
	p := &s.packer
	patterns := new(patternSet)
	p.model = newModel(rows)
	tiers := p.tiers()
	for co, columns := range oddRun.columns {
		p.unsorted = p.unsorted[:0]
		for run := range s.placer.place(columns) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if tied {
				p.unsorted = append(p.unsorted, run...)
			} else {
				p.addPatterns(patterns, run, uint16(co))
			}
		}
		if tied {
			p.addTiedPatterns(patterns, p.unsorted, uint16(co), tiers)
		}
	}
	p.indexPatterns(patterns)
	defer func() { p.discard(patterns.pages) }()

	// A run has some 200 Ce, or on a small board about half as many as this one has Co.
	p.queries = float64(patterns.left) * min(0.5, 200/float64(len(oddRun.columns)))
	root := new(node)
	if tied {
		return root, p.packTied(ctx, root, patterns, oddRun.width)
	}
	return root, p.packFree(ctx, root, patterns, 0)
}
