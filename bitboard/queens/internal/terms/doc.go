// Package terms defines the color split of a board: its terms, their weights,
// and the plans that divide them into units and parts. A ledger depends on all
// of it, so no change here may alter what a part sums. Speed is the concern of
// package color.
//
// The split is that of SergeyChere/colorsplit-nqueens and
// peterallenwebb/pnqueens. docs/queens.md defines the plans for other programs.
//
// # Vocabulary
//
// A square is white when row + column is even. Queens on different colors
// never share a diagonal, so the number of solutions is the sum, over the rows
// R and columns C that hold the white queens, of W(R, C) * B(not R, not C),
// where W and B count the ways to fill those lines on one color. One such
// product is a term.
//
// A set of lines is two masks, one for the even lines and one for the odd:
// Re and Ro (together a row set), Ce and Co. A class is the terms with k bits
// in Re.
//
// For example, the 4 by 4 board has the solution with columns 1, 3, 0 and 2. Its
// white queens are in rows 1 and 2, and in columns 3 and 0. So it is in class 1,
// in the term with Re = 10, Ro = 01, Ce = 01 and Co = 10 in binary, for which W
// and B are both 1. The other solution, its mirror image, is in the term with
// every bit the other way. The remaining terms are 0.
//
// An orbit is the masks that rotating and reversing make of each other; on a
// board of even size, complementing too. A key puts masks in an order that the
// board's symmetries keep, so that one term can be chosen among its images.
//
// The symmetries of the board give weights to some terms and drop the others
// (symmetry.go). On an open board, row sets form chains (chain.go).
//
// A tile is a rectangle of row sets, and a window is a run of Ce and a run of Co.
// A unit is some of a tile's chains, and a part is a unit and a window (plan.go).
// [Plan.Terms] spells out the terms of a part.
package terms
