package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/cmd/internal/problem"
	"github.com/qtally/qtally/cmd/internal/progress"
)

type sudokuFlags struct {
	solverFlags
	collectionFlags
	trace       bool
	solve       bool
	puzzles     problem.SudokuFlags
	timeoutEach time.Duration
}

func newSudokuCommand(app *cli.App) *cobra.Command {
	var f sudokuFlags
	cmd := &cobra.Command{
		Use:   "sudoku {FILE | - | PUZZLE}...",
		Short: "Count, check, solve, filter or rate Sudoku puzzles",
		Long: `Count the solutions of Sudoku puzzles and their variants from 4x4 to 64x64, one answer a line,
in input order.

A file's form is recognized from its content: a puzzle or 729 pencilmarks to a line, grids
over several lines, CSV, JSON or Python lists, or OpenSudoku XML, also packed with gzip.
A record that cannot be read gives "error" in its place, and the exit status 1.`,
		Example: `  qtally sudoku --limit 2 puzzles.txt
  qtally sudoku --solve --format grid puzzles.csv
  qtally sudoku --keep minimal puzzles.txt | qtally sudoku --minlex - | sort -u
  qtally sudoku --box 3x2 six.txt
  qtally sudoku --rule diagonal,anti-king --regions jigsaw.map puzzles.txt
  qtally sudoku 1..4..1..3..4..3`,
		RunE: func(cmd *cobra.Command, args []string) error { return runSudoku(app, cmd, args, &f) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&f.solve, "solve", false, `print one solution of each puzzle, or "none"`)
	f.SearchFlags.Register(cmd)
	flags.Lookup("first").Usage = "the same as --solve"
	traceVar(cmd, &f.trace)
	f.collectionFlags.register(cmd)
	cli.ChoiceVar(cmd, &f.format, "format", "the `FORM` of solutions", formatLine, formatGrid, formatSVG)
	f.puzzles.Register(cmd)
	flags.Var(cli.Value(&f.timeoutEach, cli.Duration), "timeout-each", "answer \"timeout\" for a puzzle that takes longer than `D`")
	f.CountFlags.Register(cmd, cli.Names(sudoku.Algorithms()))
	f.ledger.Register(cmd)
	return cmd
}

func runSudoku(app *cli.App, cmd *cobra.Command, args []string, f *sudokuFlags) error {
	if len(args) == 0 {
		return cli.Usage(errors.New("name a file, - for stdin, or a puzzle"))
	}
	if err := checkTrace(cmd, f.trace, &f.Algo, "mrv", "first-empty"); err != nil {
		return err
	}
	algorithm, err := sudoku.ParseAlgorithm(f.Algo)
	err = cmp.Or(err,
		f.collectionFlags.check(cmd, algorithm),
		f.puzzles.Check(algorithm),
		f.solverFlags.check(cmd, "solve", "first", "list"),
		cli.Excludes(cmd, "solve", "list", "estimate"),
	)
	if err != nil {
		return err
	}
	printer, err := app.Start(cmd, &f.CountFlags)
	if err != nil {
		return err
	}
	if f.ledger.Checkpoint != "" {
		return f.ledger.NewRun(printer, &f.CountFlags).Sudoku(cmd.Context(), &f.puzzles, args)
	}
	f.solve = f.solve || f.First
	task := &sudokuTask{flags: f, printer: printer, opts: sudoku.Options{
		Algorithm: algorithm, Kernel: f.Kernel, Threads: f.Threads, Memory: f.Memory, Limit: f.Limit,
	}}
	task.input = sudokuInput{args: args, opts: f.puzzles.ReadOptions(), expected: &task.progress.Expected}
	task.input.opts.Memory = f.Memory
	task.input.opts.Runs = !f.trace && !f.List && !f.Estimate // those take one record at a time
	task.page = sudokuPage{console: printer.Console, format: f.format}
	return task.run(cmd.Context())
}

// A sudokuTask is the work on all the puzzles of a command.
type sudokuTask struct {
	flags    *sudokuFlags
	printer  *cli.Printer
	opts     sudoku.Options
	input    sudokuInput
	page     sudokuPage
	progress progress.Batch

	records, failed, timedOut int
}

func (t *sudokuTask) run(ctx context.Context) error {
	var err error
	switch {
	case t.flags.trace:
		err = t.each(ctx, t.trace)
	case t.flags.List:
		err = t.each(ctx, t.list)
	case t.flags.Estimate:
		err = t.each(ctx, t.estimate)
	case t.flags.keep != "":
		err = t.keep(ctx)
	case t.flags.minlex:
		err = t.minlex(ctx)
	case t.flags.rate:
		err = t.rate(ctx)
	case t.flags.candidates:
		err = t.candidates(ctx)
	default:
		err = t.countAll(ctx)
	}
	err = cmp.Or(err, t.page.close())
	if err != nil {
		return err
	}
	var faults []string
	if t.failed > 0 {
		faults = append(faults, fmt.Sprintf("%d of %d records had an error", t.failed, t.records))
	}
	if t.timedOut > 0 {
		faults = append(faults, fmt.Sprintf("timeout: %d of %d puzzles not finished after %v", t.timedOut, t.records, t.flags.timeoutEach))
	}
	if faults == nil {
		return nil
	}
	return errors.New(strings.Join(faults, "; "))
}

// answered notes that some more records are done with.
func (t *sudokuTask) answered(records int) {
	t.records += records
	t.progress.Done.Store(uint64(t.records))
	t.input.forgetBefore(t.records)
}

// sudokuSubject starts the JSON object of a result.
type sudokuSubject struct {
	Index int    `json:"index"`
	File  string `json:"file"`
	Line  int    `json:"line"`
	output.Layout
}

func newSudokuSubject(index int, record *sudoku.Record) sudokuSubject {
	return sudokuSubject{Index: index, File: record.File, Line: record.Line, Layout: output.NewLayout(&record.Puzzle)}
}

// A sudokuPuzzle is a subject with the puzzle itself.
type sudokuPuzzle struct {
	sudokuSubject
	Puzzle string `json:"puzzle"`
}

func (t *sudokuTask) identify(index int, record *sudoku.Record) sudokuPuzzle {
	return sudokuPuzzle{newSudokuSubject(index, record), t.line(index, &record.Puzzle)}
}

// line returns a puzzle's clues in its own symbols, or "" if the record had none.
func (t *sudokuTask) line(index int, puzzle *sudoku.Puzzle) string {
	if len(puzzle.Cells) == 0 && len(puzzle.Candidates) == 0 {
		return ""
	}
	return output.Clues(puzzle, t.input.symbols(index))
}

func whereIs(record *sudoku.Record) string {
	return fmt.Sprintf("%s: line %d", record.File, record.Line)
}

// fail answers for a record that has an error.
func (t *sudokuTask) fail(index int, record *sudoku.Record) error {
	word, message := "error", cli.Message(record.Err)
	// Any other line would spoil the set of puzzles that --keep prints.
	stderrOnly := t.flags.keep != ""
	timedOut := errors.Is(record.Err, sudoku.ErrTimeout)
	if timedOut {
		word, message = "timeout", "timeout"
		t.timedOut++
	} else {
		t.failed++
	}
	if stderrOnly || !timedOut {
		t.warn(record, message)
	}
	switch {
	case stderrOnly:
		return nil
	case !t.flags.JSON:
		return t.page.addWord(word)
	}
	return t.page.addJSON(struct {
		sudokuSubject
		Exact  bool   `json:"exact"`
		Error  string `json:"error"`
		Puzzle string `json:"puzzle,omitempty"`
	}{sudokuSubject{Index: index, File: record.File, Line: record.Line}, false, message, t.line(index, &record.Puzzle)})
}

// explain names the reason why a puzzle has no solution, if that is plain.
func (t *sudokuTask) explain(record *sudoku.Record) {
	if reason := t.flags.puzzles.Obstacle(record.Puzzle); reason != "" {
		t.warn(record, "no solution: "+reason)
	}
}

func (t *sudokuTask) warn(record *sudoku.Record, message string) {
	_ = t.page.send() // the console fails every later write too
	t.printer.Warn(whereIs(record) + ": " + message)
}
