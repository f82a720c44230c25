// Package bulk counts the solutions of an open 9x9 grid without finding each one.
//
// # Sources
//
// Felgenhauer and Jarvis first counted all Sudoku grids, in 2005, and with Russell
// brought the bands down to 44 classes. Kjell Fredrik Pettersen's faster method
// sums over the sets of digits in the columns. dukuso gives that sum in the thread
// "Su-Doku's maths" of the Sudoku players' forum, on 3 August 2005:
// http://forum.enjoysudoku.com/su-doku-s-maths-t44-300.html. This package extends
// it to grids with givens or pencilmarks anywhere.
//
// # Vocabulary
//
//	chute      a band or a stack; its lines are its three rows or columns
//	triple     a set of three digits
//	deal       a triple for each line of each box of a chute, so that every line and
//	           every box has all nine digits; the order within a triple is left open
//	agree      a band's deal and a stack's do if, in their common box, each row's triple
//	           shares with each column's one digit that is a candidate there
//	grouping   the three triples of a box, in no order: 123|456|789 is one of 280
//	meet       two groupings do if each triple of one shares a digit with each of the other
//	outline    the three groupings of a deal
//	twins      digits with the same candidates, such as those that no given uses
//	free       a chute whose three lines have the same candidates
//
// # The sum
//
// An empty chute has 1680 * 56 = 94080 deals. Its first box takes any of
// 9!/(3! 3! 3!) = 1680 ordered sets of triples. In the second box, k digits of each
// line move to the next line and the others to the line after, which can be done
// in C(3,k)^3 ways: 1 + 27 + 27 + 1 = 56 in all. The third box takes what is left.
// A given fixes the line of one digit, and so keeps about a third of the deals.
//
// A solution is six deals that all agree. Once the stacks are dealt, the bands have no
// bearing on each other. If n1, n2 and n3 are how many deals of each band agree with
// the deals a, b and c of the stacks,
//
//	solutions = sum over a, b, c of n1(a,b,c) * n2(a,b,c) * n3(a,b,c)
//
// Each term stands for up to 1728^3 solutions, which is the gain over a search. Lines
// that are alike are dealt in one order only, and of the deals a that differ by a
// permutation of twins only one is taken. A counter then adds up the terms in whichever
// of three ways should be quickest.
//
// Tables serve a grid of givens. There a given only drops deals from its band and its
// stack, and two deals agree just when their groupings meet. So n depends on three
// groupings, and is read from a table of 16-bit numbers. Each lane of a vector takes
// another a, or a bundle of several. A block is as many bundles as there are lanes. It
// has a table for each band, with a slab for each grouping of b and in that a row for
// each grouping of c, and a sweep through all b and c multiplies the rows. If the tables
// are too large, or the blocks too few for the threads, the deals b are cut into strips.
//
// A join serves pencilmarks, where "not 5 here" ties a row to a column. It tests 64 deals
// at a time for agreement, and skips the terms that are 0. It needs little set-up, so
// it also takes the grids with too many givens for tables to pay.
//
// A lone chute is one whose two neighbors are free. The number of ways to fill those
// depends only on which of the 44 classes it is in, so the sum is over its fillings alone.
//
// # An example
//
//	..2 ... ...    Each chute has two givens in different boxes and lines. That leaves
//	... 1.. ...    9,800 deals, each with another outline, so the sum has 9.4e11 terms.
//	... ... ...
//	               The top band may have the rows 124|356|789 in its first box. They meet
//	... ... .4.    the columns 137|469|258, and the two fill the box. They do not meet
//	... ..6 ...    127|469|358, as 1 and 2 would share a cell.
//	... ... ...
//	               The digits 5, 7 and 8 are twins, which leaves about a sixth of the first
//	.3. ... ...    stack's outlines. Bundles bring those down to 1,013 lanes, or 64 blocks
//	... ... ...    of 16. Each block sweeps 9,800^2 pairs of outlines, so the count of
//	... ... ..9    8,779,439,469,031,464 takes 6.1e9 vector multiplications.
//
// # Call tree
//
//	Counter.Count
//	  search               settles a small count with the band solver
//	  countLone            sums over a lone chute (lone.go, classes.go)
//	  Counter.arrange      chooses between the other two ways (tuning.go)
//	    join.arrange       lists the deals (chute.go, menu.go, twins.go)
//	    tabulation.load    outlines them, and finds their symmetry (outlines.go, groupings.go)
//	    tabulation.arrange gives the chutes their roles (arrangement.go, bundles.go)
//	  sweep.load           lays out all that is the same for every block (sweep.go)
//	  sweeper.addUnit      counts a block (sweeper.go, kernel.go)
//	    slabMaker.make     makes a slab of a table (slabs.go)
//	    sweeper.multiply   adds up the products of two bands' rows
//	    sweeper.weigh      multiplies those sums by the third band's
//	  join.run
//	    index.build        makes bit sets that test 64 deals in two ANDs (index.go)
//	    join.narrow        keeps the bands' deals that agree with a and b
//	    join.finish        adds up the terms for 64 deals c at a time (counts.go)
//
// [Counter.Divide] gives the same work to many threads (sum.go), and [Shares] cuts it
// up for a ledger (share.go).
package bulk
