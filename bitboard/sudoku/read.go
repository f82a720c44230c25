package sudoku

import (
	"context"
	"io"
	"iter"
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku/internal/forms"
)

// ReadOptions adjust a read. The zero value is ready to use.
type ReadOptions struct {
	// Box, if not zero, is the box of every puzzle, whose size must not be
	// prime. It also settles whether a line of 16, 36 or 64 cells is a small
	// puzzle or a row of a large one.
	Box Box

	// File is copied to each record.
	File string

	// Symbols, if not nil, is told how the text writes the digits from 1 up,
	// such as 0 to F: before the first puzzle, and before each that differs.
	Symbols func([]string)
}

// Read yields the puzzles of a text in constant memory, for [CountAll] or a
// loop. It recognizes each form from its content: a puzzle or 729 pencilmarks
// to a line, grids, CSV, nested lists and OpenSudoku XML, in UTF-8 or UTF-16.
// docs/sudoku-files.md has the rules.
//
// Text that should be a puzzle but is not gives a record with an Err, and the
// read goes on. A fault that ends it, such as a failure of r, a done ctx or a
// text with no puzzle at all, is yielded once as the error.
//
// A record's slices are reused once the loop body returns.
func Read(ctx context.Context, r io.Reader, opts ReadOptions) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		if err := opts.validate(); err != nil {
			yield(Record{}, err)
			return
		}
		reader := forms.NewReader(cancellableReader{ctx, r}, opts.Box.Size())
		record := Record{Puzzle: Puzzle{Box: opts.Box}, File: opts.File}
		var symbols []string
		for {
			next, err := reader.Next()
			if err != nil {
				if err != io.EOF {
					yield(Record{}, err)
				}
				return
			}
			// Alphabets are parts of fixed tables, so their start and length tell them apart.
			if next.Err == nil && (len(symbols) != next.Size || &symbols[0] != &next.Symbols[0]) {
				symbols = next.Symbols
				if opts.Box == (Box{}) {
					record.Puzzle.Box, _ = DefaultBox(next.Size) // the reader has checked the size
				}
				if opts.Symbols != nil {
					opts.Symbols(slices.Clone(symbols))
				}
			}
			record.Puzzle.Cells, record.Puzzle.Candidates, record.Line, record.Err = next.Cells, next.Marks, next.Line, next.Err
			if !yield(record, nil) {
				return
			}
		}
	}
}

func (opts ReadOptions) validate() error {
	if opts.Box == (Box{}) {
		return nil
	}
	if err := opts.Box.Validate(); err != nil {
		return err
	}
	_, err := DefaultBox(opts.Box.Size())
	return err
}

type cancellableReader struct {
	ctx    context.Context
	source io.Reader
}

func (r cancellableReader) Read(p []byte) (int, error) {
	if r.ctx.Err() != nil {
		return 0, context.Cause(r.ctx)
	}
	return r.source.Read(p)
}
