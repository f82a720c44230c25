package templates

import "math"

// A node is what is left of a problem once some options are placed.
type node struct {
	table      *table
	live       []vector   // the options of the table that fit all those placed
	open       []item     // the items that none of those covers
	symmetries []symmetry // those that leave each of them in place
	copies     uint64     // how many nodes it stands for, by symmetry

	// What a survey finds.
	total  int        // of live options
	counts itemCounts // by open item, the live options that cover it; else 0
	rarest item       // an open item with the least count

	// The node's own memory.
	compact  table
	set      []vector
	covered  [fields]item
	covering []option
	choices  []choice
}

// A choice is an option to try, and how many it stands for.
type choice struct {
	option
	copies uint64
}

// follow makes n the node to which a choice leads from its parent.
func (n *node) follow(k *kernels, parent *node, c choice, size int) {
	n.covered = c.items()
	n.set = resized(n.set, len(parent.live))
	k.filter(n.set, &parent.live[0], &parent.table.blocks[0], nil, n.covered[:])
	n.table = parent.table
	n.live = n.set
	n.copies = parent.copies * c.copies

	n.open, n.symmetries = n.open[:0], n.symmetries[:0]
	for _, it := range parent.open {
		if n.covered[it.field()] != it {
			n.open = append(n.open, it)
		}
	}
	for _, y := range parent.symmetries {
		if y.ofOption(c.option, size) == c.option {
			n.symmetries = append(n.symmetries, y)
		}
	}
}

// dropTwins drops the options that cover no digit.
func (n *node) dropTwins() {
	for b := range n.live {
		twins := n.live[b]
		for _, digit := range digitItems {
			twins.setAnd(&twins, &n.table.blocks[b][digit])
		}
		n.live[b].remove(&twins)
	}
}

// survey counts the live options, and reports whether each open item has one.
func (n *node) survey(k *kernels) bool {
	n.total = sizeOf(n.live)
	if n.total == 0 {
		return false
	}
	n.squeeze(k, sparseAtSurvey)

	clear(n.counts[:])
	k.count(&n.counts, n.open, n.live, &n.table.blocks[0])
	least := uint64(math.MaxUint64)
	for _, it := range n.open {
		least = min(least, n.counts.rank(it))
	}
	n.rarest = item(least)
	return n.counts[n.rarest] != 0
}

// squeeze moves the live options to a table of their own, if that is so many times smaller.
func (n *node) squeeze(k *kernels, times int) {
	if blocksFor(n.total)*times > len(n.live) {
		return
	}
	// The node may have its own table already. No option then moves to a later place.
	n.compact.options = n.table.appendOptions(k, n.compact.options[:0], n.live)
	n.compact.index(k)
	n.table, n.live = &n.compact, n.compact.all
}
