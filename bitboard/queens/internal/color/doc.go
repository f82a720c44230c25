// Package color counts N-Queens solutions by the color split.
//
// Package terms says which products W * B a part of a count sums, and package
// pairs counts W or B for many sets of columns at a time. This package stands
// between them. It decides which counts to make and how, within a budget of
// memory, and multiplies them. Nothing here can change a subtotal.
//
// It has the words of those two packages, and one of its own: a patch is the
// tables of W and B for the columns of a part, or for as many as fit in memory.
//
// Two things save work on an open board. Neighbors in a chain have the same W or
// the same B (links.go), and so have columns that differ by a shift or a
// reflection (columns.go).
//
// # Call tree
//
//	NewJob                  job.go
//	  NewBudget             memory.go
//	  worker.countPart      worker.go
//	    patchesOf           patch.go: cut the part's columns to fit the memory
//	    countChain
//	      newPatch          patch.go, method.go: lay out the rectangles of both colors
//	      listTerms         join.go: find where the factors of each term will be
//	      countColor        for each link of the chain: count with package pairs,
//	        doTask          ahead.go: making other lists rather than wait for one,
//	      join              and multiply
//	  worker.sample         sample.go, cost.go: predict the time
//
// # Tuning
//
// The fitted numbers are in tuning.go, here and in packages pairs and queens.
// These commands print how well they suit a machine, and profile large boards:
//
//	go test ./bitboard/queens/internal/color -run Calibrate -calibrate 20,24 -v
//	go test ./bitboard/queens -run Calibrate -calibrate -v
//	make microbench BENCH=Parts
package color
