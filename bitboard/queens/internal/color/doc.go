// Package color counts N-Queens solutions by the bit-sliced color split.
//
// The split is that of SergeyChere/colorsplit-nqueens and
// peterallenwebb/pnqueens; the bit-slicing is this project's own.
// docs/queens.md derives what is only named here.
//
// # Vocabulary
//
// A square is white when row + column is even. Queens on different colors
// never share a diagonal, so the number of solutions is the sum, over the rows
// R and columns C that hold the white queens, of W(R, C) * B(not R, not C),
// where W and B count the ways to fill those lines on one color.
//
// A set of lines is two masks, one for the even lines and one for the odd:
// Re and Ro (together a row set), Ce and Co. The squares of one row parity and
// one column parity are a lattice, and a placement puts queens on a lattice
// with none attacking another. Each color has two lattices. A placement on its
// even columns is a query, one on its odd columns a pattern, and W or B is the
// number of pairs of a query and a pattern that share no diagonal.
//
// A cell is one Ce, and a block is a run of cells. A lane is one bit position
// of a vector and stands for one Co, and a group is a vector's worth of them.
// A layer holds at most one pattern in each lane, and a slab is four layers
// whose patterns all use a few common diagonals. A counter holds W or B for
// one cell and every lane of a group, in planes: a vector for each binary digit.
//
// # Outline
//
// For each row set that symmetry leaves (symmetry.go, plan.go), each group and
// each block (worker.go):
//
//  1. List the block's queries (queries.go) and pack the group's patterns into
//     slabs (pack.go), or find them in the cache (cache.go).
//  2. For each slab, sieve out the queries that use its common diagonals, test
//     the others against all its patterns at once, and add the outcomes to the
//     counters (tally.go).
//  3. Join the two colors: multiply their counters lane by lane, and sum.
//
// The inner loops of steps 2 and 3 are the kernels (kernel.go).
package color
