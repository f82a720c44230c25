// Package pairs counts one color of the color split: for many sets of columns
// at once, the pairs of placements on two lattices that share no diagonal.
// Package color says which counts are needed, and multiplies them.
//
// # Vocabulary
//
// The squares of one row parity and one column parity are a lattice, and a
// placement puts queens on a lattice with none attacking another. A color has
// two lattices. A placement on its even columns is a query, and one on its odd
// columns is a pattern. A query and a pattern that share no diagonal are a hit.
//
// As in package terms, a Ce is one set of even columns, and a Co one set of odd
// columns. In code, ce and co are one of each, and evens and odds are several.
// A [Rectangle] is some Ce and some Co, and its table has the number of hits for
// each pair of them. Both are cut into runs. The queries of a run of Ce are one
// list, and so are the patterns of a run of Co. A pass takes one list of queries
// through one of patterns. To have more patterns in a list, or to pack it with more
// care, gains little: the time of a pass is spread evenly over all the steps below.
//
// A slab is some hundreds of patterns, one in each slot, stored transposed: for
// each diagonal, the slots that avoid it. All of them use a few common
// diagonals, so the sieve can drop most queries unseen. Each query that is left
// makes a visit, which tests it against every slot at once.
//
// A plane is one binary digit of many numbers, and a counter is a stack of
// planes. Adding a vector of hits to one takes a few logic instructions.
//
// # An example
//
// On an 8 by 8 board, let the queries fill rows 0 and 2, and the patterns row 5.
// The Ce with columns 0 and 4 has two queries, A and B. Four Co, with
// column 1, 3, 5 or 7, have one pattern each, and those make a slab of four slots.
//
//	     0 1 2 3 4 5 6 7    square  slots that avoid its diagonals
//	0    A . . . B . . .    0,0     1 1 0 1
//	2    B . . . A . . .    2,4     0 1 1 0
//	5    . p . p . p . p    0,4     1 1 1 1
//	                        2,0     1 0 1 1
//
// The entry for two squares is the AND of theirs: 0100 for A, and 1011 for B. A
// query of more queens takes the AND of one entry for each two. Adding up the
// visits slot by slot gives the Ce's counts for the four Co: 1, 1, 1 and 1.
//
// # Adding up the hits
//
// A hit is a bit in a slot, and must be added to the count of the slot's Co.
// There are three ways, which share the lists, the sieve and the entries.
//
//   - Tied: each Co has its own slots in every slab, so a visit adds straight
//     into the counter of the query's Ce. But a slab must then be filled from
//     the few patterns of each Co, and so has few common diagonals.
//   - Dense: any pattern goes in any slot, so a slab is chosen from the whole list,
//     and under one query in a hundred may pass the sieve. A few planes count each
//     Ce's hits. Transposed, they give each slot a number for each Ce, which
//     is added to the counter of the slot's Co, by way of a buffer.
//   - Sparse: the same slabs, but each hit is added to the table on its own, as a
//     spill. So are the carries out of the dense way's planes.
//
// # Call tree
//
//	Searcher.Count                search.go
//	  alignment.set               alignment.go, frame.go: how the two shapes lie
//	  Cache.Acquire               lists.go: find a list, or make it:
//	    listQueries               queries.go, place.go
//	    pack                      pack.go, place.go, pattern_set.go
//	      packTied, packFree      pack_tied.go, pack_free.go
//	        narrow                narrow.go, model.go: choose common diagonals
//	  pass.run                    pass.go
//	    search                    for each node of the patterns:
//	      fillEntries             for each slab: make its entries,
//	      batches, pick           sieve the queries,
//	      visitTied, visitDense,
//	      visitSparse             visit,
//	      locateSpills, flush     and add up the hits (planes.go)
//	      narrowQueries, index    for each child: copy out the queries that reach it
//	    unslice                   add the counters to the table
//
// The inner loops are the kernels. kernel.go has their contracts, and
// kernel_portable.go their Go twins; bitboard/asmgen/queens generates the assembly.
// The fitted numbers are in tuning.go.
package pairs
