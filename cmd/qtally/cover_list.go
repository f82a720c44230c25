package main

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/dlx"
)

const (
	formatOptions = "options"
	formatNumbers = "numbers"
)

// A coverSolution is a solution as JSON, or with nil fields the lack of one.
type coverSolution struct {
	Solution []string `json:"solution"`
	Numbers  []int    `json:"numbers"`
}

// firstCover is the result of --first.
type firstCover struct {
	output.Cover
	coverSolution
	output.Count
	text string
}

func (c firstCover) Text() string { return c.text }

func (t *coverTask) first(ctx context.Context) (err error) {
	t.opts.Limit = 1
	result := firstCover{Cover: output.NewCover(t.problem), text: "none"}
	result.Count, err = t.search(ctx, func(options []int) error {
		result.coverSolution = t.describe(options)
		result.text = string(t.appendSolution(nil, options))
		return nil
	})
	if err != nil {
		return err
	}
	return t.printer.Print("", result)
}

func (t *coverTask) list(ctx context.Context) error {
	end := "\n"
	if t.flags.format == formatOptions {
		end = "\n\n"
	}
	var text []byte
	encoder := json.NewEncoder(t.printer.Console)
	count, err := t.search(ctx, func(options []int) error {
		if t.flags.JSON {
			return encoder.Encode(t.describe(options))
		}
		text = append(t.appendSolution(text[:0], options), end...)
		_, err := t.printer.Console.Write(text)
		return err
	})
	if err == nil {
		t.printer.Stats("", count.Stats())
	}
	return err
}

// search calls found with each solution, and returns how many there were.
func (t *coverTask) search(ctx context.Context, found func(options []int) error) (output.Count, error) {
	how := listing{algorithm: dlx.Auto, threads: 1}
	t.opts.Listing = func(a dlx.Algorithm, l kernel.Level) { how.algorithm, how.kernel = a, l }
	return forEachSolution(t.printer, dlx.Solutions(ctx, t.problem, t.opts), t.opts.Limit, &how, found)
}

func (t *coverTask) describe(options []int) coverSolution {
	s := coverSolution{Solution: make([]string, len(options)), Numbers: make([]int, len(options))}
	for i, option := range options {
		s.Solution[i] = string(t.appendOption(nil, option))
		s.Numbers[i] = t.numberInFile(option)
	}
	return s
}

// appendSolution appends a solution as text, without the last newline.
func (t *coverTask) appendSolution(text []byte, options []int) []byte {
	for _, option := range options {
		if t.flags.format == formatNumbers {
			text = append(strconv.AppendInt(text, int64(t.numberInFile(option)), 10), ' ')
		} else {
			text = append(t.appendOption(text, option), '\n')
		}
	}
	if len(options) == 0 {
		return text
	}
	return text[:len(text)-1]
}

func (t *coverTask) appendOption(text []byte, option int) []byte {
	separator := ""
	for item, color := range t.problem.Option(option) {
		text = append(append(text, separator...), item...)
		if color != "" {
			text = append(append(text, ':'), color...)
		}
		separator = " "
	}
	return text
}

// numberInFile also counts the dropped options, as the file's author would.
func (t *coverTask) numberInFile(option int) int {
	droppedBefore, _ := slices.BinarySearch(t.dropped, option+1)
	return option + droppedBefore
}
