package bench

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/bitboard/sudoku"
)

// Data is the content of a file: a queens board, Sudoku puzzles or an
// exact-cover problem.
type Data struct {
	Name string // of which a report keeps only the last element
	Text []byte // not compressed

	// Kind is "queens", "sudoku" or "cover". Empty means a cover if the name
	// ends in .dlx or .dlx.gz, and otherwise what the text shows.
	Kind string

	// Rules and Regions hold for each of a file's Sudoku puzzles, as in
	// [sudoku.ReadOptions].
	Rules   sudoku.Rules
	Regions []uint8
}

func (d Data) isVariant() bool { return d.Rules != 0 || len(d.Regions) != 0 }

// problems returns what there is to time in a file: one problem, or for a
// board two, its count and its first solution.
func (d Data) problems(limit uint64) ([]*problem, error) {
	file := strings.TrimSuffix(filepath.Base(strings.ToValidUTF8(d.Name, "?")), ".gz")
	extension := filepath.Ext(file)
	name := strings.TrimSuffix(file, extension)
	kind := d.Kind
	switch {
	case d.isVariant() && kind != "" && kind != record.Sudoku:
		return nil, fmt.Errorf("rules and regions are for Sudoku, not for %s", kind)
	case d.isVariant():
		kind = record.Sudoku
	case kind == "":
		kind = recognize(extension, d.Text)
	}
	var p *problem
	switch kind {
	case record.Queens:
		return boardProblems(name, d.Text), nil
	case record.Sudoku:
		p = givenSudoku(name, d, limit)
		if d.Kind == "" && !d.isVariant() {
			p.load = explainGuess(p.load, d.Text)
		}
	case record.Cover:
		p = coverProblem(name, d.Text)
	default:
		return nil, fmt.Errorf("unknown kind %q; choose from %s", kind, strings.Join(record.Kinds, ", "))
	}
	p.anyAlgo = algorithms(kind)
	return []*problem{p}, nil
}

// recognize has to look at the text to tell a board from a Sudoku. The same
// text can be both only if the Sudoku has no givens. It is then a board if it
// has a queen or a blocked square.
func recognize(extension string, text []byte) (kind string) {
	if strings.EqualFold(extension, ".dlx") {
		return record.Cover
	}
	board, err := queens.ReadBoard(bytes.NewReader(text))
	if err == nil && (len(board.Placed)+len(board.Blocked) > 0 || !startsAsSudoku(text)) {
		return record.Queens
	}
	return record.Sudoku
}

func startsAsSudoku(text []byte) bool {
	for first, err := range sudoku.Read(context.Background(), bytes.NewReader(text), sudoku.ReadOptions{}) {
		return err == nil && first.Err == nil
	}
	return false
}

// explainGuess adds to a Sudoku's error why the text was not taken for the
// other kinds, if it has not even one puzzle.
func explainGuess(load func(context.Context) error, text []byte) func(context.Context) error {
	return func(ctx context.Context) error {
		err := load(ctx)
		if err == nil || startsAsSudoku(text) {
			return err
		}
		_, boardErr := queens.ReadBoard(bytes.NewReader(text))
		return fmt.Errorf("%w\n  nor is it a queens board: %v\n  if it is an exact cover, name it *.dlx or give it as cover=FILE", err, boardErr)
	}
}

// boardProblems leaves a fault of the text for the loading to report, as for other data.
func boardProblems(name string, text []byte) []*problem {
	board, err := queens.ReadBoard(bytes.NewReader(text))
	if err != nil {
		board = queens.Board{}
	}
	problems := []*problem{anyBoard(name, board), firstSolution(name, board)}
	if board.N > queens.MaxN && len(board.Placed)+len(board.Blocked) == 0 || board.IsRoomy() {
		problems = problems[1:] // nothing counts a large open board, or a roomy one
	}
	for _, p := range problems {
		p.anyAlgo = algorithmsFor(board, p.Limit)
		p.openEnded = true
		p.load = func(context.Context) error { return err }
	}
	return problems
}
