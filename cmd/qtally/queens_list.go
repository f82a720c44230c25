package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/cmd/internal/draw"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/parallel"
)

const (
	formatColumns = "columns"
	formatBoard   = "board"
	formatSVG     = "svg"
)

// An SVG image states its size first, so its solutions wait in memory.
// Viewers struggle with more than this anyway.
const maxDrawnSolutions = 20000

type queensSolution struct {
	output.Board
	Solution []int `json:"solution"`
}

// firstSolution is the result of --first, whose solution is nil if there is none.
type firstSolution struct {
	queensSolution
	output.Count
	text string
}

func (s firstSolution) Text() string { return s.text }

func (t queensTask) first(ctx context.Context) (err error) {
	t.opts.Limit = 1
	result := firstSolution{queensSolution: queensSolution{Board: t.subject}, text: "none"}
	result.Count, err = t.search(ctx, func(columns []int) error {
		result.Solution = columns
		result.text = t.draw(columns)
		return nil
	})
	if err != nil {
		return err
	}
	return t.printer.Print(t.label, result)
}

func (t queensTask) list(ctx context.Context) error {
	end := "\n"
	if t.flags.format == formatBoard {
		end = "\n\n"
	}
	var text []byte
	var drawn [][]int
	encoder := json.NewEncoder(t.printer.Console)
	count, err := t.search(ctx, func(columns []int) (err error) {
		switch {
		case t.flags.JSON:
			err = encoder.Encode(queensSolution{t.subject, columns})
		case t.flags.format != formatSVG:
			text = append(append(text[:0], output.Prefixed(t.label, t.draw(columns))...), end...)
			_, err = t.printer.Console.Write(text)
		case len(drawn) == maxDrawnSolutions:
			err = fmt.Errorf("too many solutions for one image: add --limit %d, or less", maxDrawnSolutions)
		default:
			drawn = append(drawn, columns)
		}
		return err
	})
	if err == nil && t.flags.format == formatSVG {
		err = draw.WriteQueensSVG(t.printer.Console, t.board, drawn)
	}
	if err == nil {
		t.printer.Stats(t.label, count.Stats())
	}
	return err
}

// search calls found with each solution, and returns how many there were.
func (t queensTask) search(ctx context.Context, found func(columns []int) error) (output.Count, error) {
	// Up to size 32, solutions come in order, so only the textbook searches have a list of their own.
	how := listing{algorithm: queens.Bitmask, kernel: kernel.Portable, threads: 1}
	t.opts.Listing = func(a queens.Algorithm, l kernel.Level) { how.algorithm, how.kernel = a, l }
	t.opts.Listed = func(e parallel.Effort, threads int) { how = listing{t.opts.Algorithm, how.kernel, threads, e} }
	return forEachSolution(t.printer, queens.Solutions(ctx, t.board, t.opts), t.opts.Limit, &how, found)
}

// draw returns a solution as text, without the last newline.
func (t queensTask) draw(columns []int) string {
	switch t.flags.format {
	case formatBoard:
		return draw.QueensPicture(t.board, columns)
	case formatSVG:
		return draw.QueensSVG(t.board, columns)
	}
	return draw.QueensColumns(columns)
}
