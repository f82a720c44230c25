package bench

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/qtally/qtally/bench/internal/explicit"
	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku"
)

const (
	proofLimit = 2    // proves that a puzzle has one solution
	looseLimit = 1000 // for puzzles that lack some givens
)

// mixedSudoku makes minimal puzzles, of which one in ten then loses a given. A
// minimal puzzle has none to spare, so those have at least two solutions, and a
// solver fails that answers without the search for a second one.
func mixedSudoku(name string, opts sudoku.GenerateOptions) *problem {
	blanks := func(index, _ int) int {
		if index%10 == 3 {
			return 1
		}
		return 0
	}
	p := generatedSudoku(name, opts, blanks)
	p.Limit = proofLimit
	p.Source = "the generator"
	for index := range opts.Count {
		p.want = fmt.Appendln(p.want, 1+blanks(index, 0))
	}
	return p
}

// looseSudoku blanks two givens of each puzzle, which leaves it many solutions.
func looseSudoku(opts sudoku.GenerateOptions) *problem {
	p := generatedSudoku("loose", opts, func(_, _ int) int { return 2 })
	p.Limit = looseLimit
	p.judge = sudoku.DLX.String()
	return p
}

// openVariant asks for all solutions of a minimal puzzle that is cut down to so many
// givens. It loses at least one, so that 1 is never the answer.
func openVariant(rule sudoku.Rules, kept int, seed uint64) *problem {
	opts := sudoku.GenerateOptions{Seed: seed, Count: 1, Variant: &sudoku.Puzzle{Rules: rule}}
	p := generatedSudoku(fmt.Sprint(rule, "-", kept), opts, func(_, givens int) int { return max(1, givens-kept) })
	p.judge = sudoku.Learn.String()
	p.onRequest = true
	return p
}

// generatedSudoku makes minimal puzzles, and blanks the first few givens of each.
func generatedSudoku(name string, opts sudoku.GenerateOptions, blanks func(index, givens int) int) *problem {
	p := &problem{Problem: record.Problem{Name: record.Sudoku + "/" + name}, mark: sudokuMark}
	p.load = func(ctx context.Context) error {
		var puzzles []sudoku.Puzzle
		for puzzle, err := range sudoku.Generate(ctx, opts) {
			if err != nil {
				return err
			}
			givens := len(puzzle.Cells) - bytes.Count(puzzle.Cells, []byte{0})
			for range blanks(len(puzzles), givens) {
				puzzle.Cells[slices.IndexFunc(puzzle.Cells, func(digit uint8) bool { return digit != 0 })] = 0
			}
			puzzles = append(puzzles, puzzle)
		}
		p.setPuzzles(puzzles)
		p.file = oneToALine(puzzles)
		p.SHA256 = record.Hash(p.file)
		return nil
	}
	return p
}

// openGrids are by their number of givens. They are fixed, since only bulk counts
// them in good time, and it must not be its own judge. A search can still finish the first.
var openGrids = map[int]struct{ cells, count string }{
	16: {"..3.6.....7........4....89.....4......6.......8....41....87..6...........2......9", "10850130"},
	11: {"..7......9......18...5..........84.............5..............95........8........", "442307808978"},
	8:  {"...................6.8..5.............6..1...........7..................9..3.....", "233693838666512"},
}

// openSudoku asks for all solutions of one of the [openGrids].
func openSudoku(givens int) *problem {
	grid := openGrids[givens]
	p := givenSudoku(fmt.Sprint("open-", givens), Data{Text: []byte(grid.cells + "\n")}, 0)
	p.want, p.Source = []byte(grid.count+"\n"), "an audit"
	p.onRequest = true
	return p
}

// givenSudoku takes puzzles in any form that [sudoku.Read] knows.
func givenSudoku(name string, d Data, limit uint64) *problem {
	p := &problem{Problem: record.Problem{Name: record.Sudoku + "/" + name, Limit: limit, SHA256: record.Hash(d.Text)}, mark: sudokuMark}
	p.load = func(ctx context.Context) error {
		var puzzles []sudoku.Puzzle
		for r, err := range sudoku.Read(ctx, bytes.NewReader(d.Text), sudoku.ReadOptions{Rules: d.Rules, Regions: d.Regions}) {
			if err != nil {
				return err
			}
			if r.Err != nil {
				return fmt.Errorf("line %d: %w", r.Line, r.Err)
			}
			puzzles = append(puzzles, r.Puzzle.Clone())
		}
		p.setPuzzles(puzzles)
		p.file = d.Text
		p.judge = sudoku.Band.String()
		switch {
		case slices.ContainsFunc(puzzles, sudoku.Puzzle.IsVariant):
			// The same text is another problem under other rules, or for a release that dropped them.
			p.file = oneToALine(puzzles)
			p.judge = sudoku.Learn.String()
			p.SHA256 = record.Hash(p.file)
		case !slices.ContainsFunc(puzzles, isUnusual):
			p.file = oneToALine(puzzles)
		}
		return nil
	}
	return p
}

func isUnusual(p sudoku.Puzzle) bool { return len(p.Cells) != 9*9 || len(p.Candidates) > 0 }

// oneToALine writes plain 9x9 puzzles in the form that every solver reads. A variant
// has its regions and rules on its line.
func oneToALine(puzzles []sudoku.Puzzle) (text []byte) {
	for _, puzzle := range puzzles {
		text = append(sudoku.AppendLine(text, puzzle, nil), '\n')
	}
	return text
}

func (p *problem) setPuzzles(puzzles []sudoku.Puzzle) {
	p.Puzzles = len(puzzles)
	p.solve = func(ctx context.Context, engine record.Engine) (outcome, error) {
		return p.countAll(ctx, puzzles, engine)
	}
	p.solveWith = func(ctx context.Context, h *Heuristic) (outcome, error) { return p.countEach(ctx, puzzles, h) }
}

func (p *problem) countAll(ctx context.Context, puzzles []sudoku.Puzzle, engine record.Engine) (outcome, error) {
	algorithm, algoErr := sudoku.ParseAlgorithm(engine.Algo)
	level, kernelErr := kernel.Parse(engine.Kernel)
	if err := cmp.Or(algoErr, kernelErr); err != nil {
		return outcome{}, err
	}
	records := func(yield func(sudoku.Record, error) bool) {
		for _, puzzle := range puzzles {
			if !yield(sudoku.Record{Puzzle: puzzle}, nil) {
				return
			}
		}
	}
	opts := sudoku.Options{Algorithm: algorithm, Kernel: level, Threads: engine.Threads, Limit: p.Limit}
	out := outcome{counts: make([]byte, 0, len(p.want))}
	withNodes := countsNodes(engine.Algo)
	for answers, err := range sudoku.CountAll(ctx, records, sudoku.BatchOptions{Options: opts}) {
		if err != nil {
			return outcome{}, err
		}
		for i := range answers {
			a := &answers[i]
			if a.Err != nil {
				return outcome{}, fmt.Errorf("puzzle %d: %w", a.Index+1, a.Err)
			}
			// Band, for one, leaves a grid that is not 9x9 to another engine.
			departs := algorithm != sudoku.Auto && a.Algorithm != algorithm
			if a.Index == 0 || departs {
				out.ran = ranAs(a.Algorithm, a.Kernel, a.Threads)
			}
			out.counts = append(a.AppendCount(out.counts), '\n')
			withNodes = withNodes && !departs
			if withNodes {
				out.addPuzzleNodes(a.Nodes)
			}
		}
	}
	if !withNodes {
		out.nodes, out.puzzleNodes = 0, nil
	}
	return out, nil
}

func (p *problem) countEach(ctx context.Context, puzzles []sudoku.Puzzle, h *Heuristic) (outcome, error) {
	out := outcome{counts: make([]byte, 0, len(p.want))}
	for i, puzzle := range puzzles {
		answer, err := h.Sudoku(ctx, explicit.Sudoku(puzzle.Clone()), p.Limit)
		err = cmp.Or(err, answer.check(), ctx.Err())
		if err != nil {
			return outcome{}, fmt.Errorf("puzzle %d: %w", i+1, err)
		}
		out.counts = append(answer.Count.Append(out.counts, 10), '\n')
		out.addPuzzleNodes(answer.Nodes)
	}
	return out, nil
}
