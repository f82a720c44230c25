// Package templates counts the solutions of Sudoku variants of up to 9x9 cells.
//
// # Sources
//
// Solving by whole placements of a digit is known to players as the pattern overlay
// method. The search is Knuth's Algorithm X ("Dancing links", 2000) on bit sets.
//
// # Vocabulary
//
// A template is a way to put one digit in every row. Regions, extra houses and pairs
// say only where one digit may stand, so they change nothing but the set of templates:
// 46,656 for plain Sudoku, 9,288 with the diagonals, 362,880 for a Latin square.
//
// An option is a template that a digit may take, and an item is a cell or a digit. A
// solution is a set of options that covers each item once. Twins are digits that the
// same cells allow. The largest set of them shares its options, which cover no digit,
// and so each solution that is found stands for all orders of the twins.
//
// A table has options and, for each item, a bit set of those that miss it, in blocks of
// 256. The options that fit another, which is to share no item with it, are then the
// AND of ten such sets. A node has the live options: those that fit all that are placed.
//
// A sweep counts a small node without a branch for each option. It sorts the live options
// into lists, by their digit or by their cell in one house, so that a solution takes one
// from each, and it tabulates which options fit which. A state is what the options taken
// so far leave of the other lists. A step takes one more from the state's first list,
// and is one AND for each block. A stage makes its steps 256 at a time, drops the states
// that have an empty list, and hands the rest to the next stage. The last list is counted
// by popcount. If there are only houses, even that is one list too many: the cells that
// all other digits leave are always a template, so the longest list is left out.
//
// # Example
//
// A 4x4 grid with diagonals has eight templates, written as a column for each row. With a
// 1 given in r1c1, the first two are options of that digit, and the rest are those of the
// twins 2, 3 and 4. These are their lists by row 1, and the two first steps:
//
//	              r1c1       r1c2       r1c3       r1c4
//	lists         1342 1423  2314 2431  3124 3241  4132 4213
//	after 1342                    2431  3124            4213
//	after 1423               2314            3241  4132
//
// In each state the three options that are left fit each other. So two solutions are
// found, and the count is 2 * 3! = 12.
//
// # Call tree
//
//	Solver.Count
//	  loader.begin           the layout, its catalog of templates, and each digit's cells
//	  search.sweepTight      all the rest, for a puzzle with few options
//	  loader.finish          the options of every digit, in the root's table
//	  loader.useSymmetries
//	  search.visit
//	    examine
//	      node.survey        counts the options of each open item
//	      planSweep          chooses the lists, if the node is small enough
//	      dropRivals         else drops options that are in no solution, and starts again
//	    sweep
//	      sweepLists         tabulates the fits
//	      sweepFrom          one stage: list, then advance or tally
//	    choose               else branches on the rarest item, once for symmetric options
//	    place, visit
//
// [Divide] cuts the same tree into units for threads. All loops over blocks, states and
// steps are kernels, which bitboard/asmgen/templates generates from one description.
package templates
