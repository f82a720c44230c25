package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/draw"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

// A run of fewer answers means that somebody may be waiting for them before
// sending the next puzzle. Longer ones are left to the console's timer.
const shortRun = 64

// batchOptions stop at the first solution if no more are asked for.
func (t *sudokuTask) batchOptions() sudoku.BatchOptions {
	opts := sudoku.BatchOptions{Options: t.opts, Solve: t.flags.solve}
	if opts.Solve {
		opts.Limit = cmp.Or(opts.Limit, 1)
	}
	return opts
}

// countAll counts or solves the puzzles as one batch.
func (t *sudokuTask) countAll(ctx context.Context) error {
	opts := t.batchOptions()
	opts.TimeoutEach = t.flags.timeoutEach
	if t.printer.Progress != nil {
		opts.Progress = t.progress.Job
	}
	stop := t.printer.Progress.Follow("puzzle", &t.progress)
	defer stop()

	totals := sudokuTotals{start: clock.Now()}
	format := t.formatRoutine
	if t.printer.WantsStats() || t.flags.format != formatLine {
		format = nil // the totals and the drawings need every answer in turn
	}
	for page, err := range sudoku.FormatAll(ctx, t.input.records(ctx, opts.Solve || t.flags.JSON), opts, format) {
		if err == nil {
			err = t.printPage(page)
		}
		if err != nil {
			return err
		}
		if t.printer.WantsStats() {
			totals.add(page.Answers)
		}
	}
	t.printer.Stats("", totals.stats())
	return nil
}

// formatRoutine runs on every thread. It leaves the answers that come with a
// message, which must be printed in order.
func (t *sudokuTask) formatRoutine(text []byte, a *sudoku.Answer) []byte {
	if a.Err != nil || a.Count == 0 && a.Puzzle.Obstacle() != "" {
		return text
	}
	return t.appendAnswer(text, a)
}

func (t *sudokuTask) printPage(page sudoku.Page) error {
	t.page.text = append(t.page.text, page.Text...)
	for i := range page.Answers {
		if err := t.print(&page.Answers[i]); err != nil {
			return err
		}
	}
	t.answered(page.Records)
	if err := t.page.send(); err != nil || page.Records >= shortRun {
		return err
	}
	return t.printer.Console.Flush()
}

func (t *sudokuTask) print(a *sudoku.Answer) error {
	if a.Err != nil {
		return t.fail(a.Index, &a.Record)
	}
	if a.Count == 0 {
		t.explain(&a.Record)
	}
	return t.printAnswer(a)
}

func (t *sudokuTask) printAnswer(a *sudoku.Answer) error {
	switch {
	case t.flags.format == formatLine:
		t.page.text = t.appendAnswer(t.page.text, a)
		return nil
	case a.Count == 0:
		return t.page.addWord("none")
	}
	return t.page.addSolution(new(t.grid(a.Index, &a.Puzzle, a.Solution)))
}

// appendAnswer appends an answer as one line.
func (t *sudokuTask) appendAnswer(text []byte, a *sudoku.Answer) []byte {
	switch {
	case t.flags.JSON:
		object, _ := json.Marshal(t.describe(a)) // it has only text and finite numbers
		text = append(text, object...)
	case t.flags.solve && a.Count == 0:
		text = append(text, "none"...)
	case t.flags.solve:
		grid := t.grid(a.Index, &a.Puzzle, a.Solution)
		text = grid.AppendLine(text)
	case a.Exact && a.Count <= 9: // nearly every line of a batch
		text = append(text, '0'+byte(a.Count))
	case a.Exact:
		text = a.AppendCount(text)
	default:
		text = append(a.AppendCount(text), '+')
	}
	return append(text, '\n')
}

func (t *sudokuTask) grid(index int, puzzle *sudoku.Puzzle, solution []uint8) draw.Sudoku {
	return draw.Sudoku{Puzzle: *puzzle, Symbols: t.input.symbols(index), Solution: solution}
}

type sudokuCount struct {
	sudokuSubject
	output.Count
	Nodes  uint64 `json:"nodes"`
	Puzzle string `json:"puzzle"`
}

// solvedSudoku is the result of --solve, whose solution is nil if there is none.
type solvedSudoku struct {
	sudokuCount
	Solution *string `json:"solution"`
}

// effortOf is zero unless the answer is that of a textbook search.
func effortOf(a *sudoku.Answer) parallel.Effort {
	if a.Algorithm != sudoku.FirstEmpty && a.Algorithm != sudoku.MRV {
		return parallel.Effort{}
	}
	return parallel.Effort{Tries: a.Tries, Nodes: a.Nodes, Backtracks: a.Backtracks}
}

func (t *sudokuTask) describeCount(a *sudoku.Answer) output.Count {
	run := output.Run{Algo: a.Algorithm.String(), Kernel: a.Kernel.String(), Threads: a.Threads, Seconds: a.Elapsed.Seconds()}
	return output.Count{Count: string(a.AppendCount(nil)), Exact: a.Exact, Run: run, Effort: output.NewEffort(effortOf(a))}
}

func (t *sudokuTask) describe(a *sudoku.Answer) sudokuResult {
	count := sudokuCount{newSudokuSubject(a.Index, &a.Record), t.describeCount(a), a.Nodes, t.line(a.Index, &a.Puzzle)}
	switch {
	case !t.flags.solve:
		return count
	case a.Count == 0:
		return solvedSudoku{count, nil}
	}
	grid := t.grid(a.Index, &a.Puzzle, a.Solution)
	return solvedSudoku{count, new(string(grid.AppendLine(nil)))}
}

// sudokuTotals sums up a batch for --stats.
type sudokuTotals struct {
	start      time.Time
	puzzles    int
	nodes      uint64
	effort     parallel.Effort
	threads    int
	algorithms []sudoku.Algorithm
	kernels    []kernel.Level
}

func (s *sudokuTotals) add(answers []sudoku.Answer) {
	for i := range answers {
		a := &answers[i]
		if a.Err != nil {
			continue
		}
		s.puzzles++
		s.nodes += a.Nodes
		s.threads = max(s.threads, a.Threads)
		s.effort = s.effort.Plus(effortOf(a))
		if !slices.Contains(s.algorithms, a.Algorithm) {
			s.algorithms = append(s.algorithms, a.Algorithm)
		}
		if !slices.Contains(s.kernels, a.Kernel) {
			s.kernels = append(s.kernels, a.Kernel)
		}
	}
}

func (s *sudokuTotals) stats() string {
	puzzles := output.Plural(s.puzzles, "puzzle")
	if s.puzzles == 0 {
		return puzzles
	}
	run := output.Run{
		Algo: strings.Join(cli.Names(s.algorithms), " and "), Kernel: strings.Join(cli.Names(s.kernels), " and "),
		Threads: s.threads, Seconds: clock.Since(s.start).Seconds(),
	}
	if effort := output.NewEffort(s.effort); effort != nil {
		return puzzles + " " + run.Stats() + effort.Words()
	}
	return fmt.Sprintf("%s %s; %.0f a second, %s", puzzles, run.Stats(), float64(s.puzzles)/run.Seconds, output.Plural(s.nodes, "node"))
}
