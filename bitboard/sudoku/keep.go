package sudoku

import (
	"context"
	"fmt"
	"iter"

	"github.com/qtally/qtally/bitboard/sudoku/internal/batch"
	"github.com/qtally/qtally/bitboard/sudoku/internal/examine"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// A Kind is a kind of puzzle, for [Keep].
type Kind int

const (
	Unique     Kind = iota // it has one solution
	Multiple               // it has more than one
	Unsolvable             // it has none

	// Minimal is a puzzle that has one solution, and would have more without any
	// one of its givens. With pencilmarks, a cell with one candidate is a given,
	// and each candidate that another cell lacks must be needed too.
	Minimal
)

// Keep finds for each puzzle, of any size, whether it is of the given kind.
// [Finding] describes the sequence.
func Keep(ctx context.Context, records iter.Seq2[Record, error], kind Kind, opts CollectionOptions) iter.Seq2[Finding[bool], error] {
	switch kind {
	case Unique:
		return keepCount(ctx, records, 1, opts)
	case Multiple:
		return keepCount(ctx, records, 2, opts)
	case Unsolvable:
		return keepCount(ctx, records, 0, opts)
	case Minimal:
		return findAll(ctx, records, opts, findMinimal)
	}
	return failure[bool](fmt.Errorf("unknown kind %d: want Unique, Multiple, Unsolvable or Minimal", kind))
}

// keepCount keeps the puzzles that have the given count, where 2 stands for any more.
func keepCount(ctx context.Context, records iter.Seq2[Record, error], count uint64, opts CollectionOptions) iter.Seq2[Finding[bool], error] {
	counting := opts.forBatch()
	counting.Limit = 2
	return func(yield func(Finding[bool], error) bool) {
		for answers, err := range CountAll(ctx, records, counting) {
			if err != nil {
				yield(Finding[bool]{}, err)
			}
			for i := range answers {
				a := &answers[i]
				f := Finding[bool]{Record: a.Record, Index: a.Index, Value: a.Err == nil && a.Count == count}
				f.Puzzle = a.Puzzle.Clone()
				if !yield(f, nil) {
					return
				}
			}
		}
	}
}

// findMinimal judges the plain puzzles of a chunk together, and the rest one by one.
func findMinimal(ctx context.Context, w worker, chunk []batch.Finding[bool]) {
	plain := make([]nine.Cells, 0, len(chunk))
	for i := range chunk {
		if p := &chunk[i].Puzzle; p.IsPlain() {
			plain = append(plain, nine.Cells(p.Cells))
		}
	}
	verdicts := w.Together(ctx, plain, w.timeoutEach)
	for i := range chunk {
		f, verdict := &chunk[i], examine.Undecided
		if f.Puzzle.IsPlain() {
			verdict, verdicts = verdicts[0], verdicts[1:]
		}
		f.Value = verdict == examine.Minimal
		if verdict == examine.Undecided && f.Err == nil {
			ctx, cancel := w.inTime(ctx)
			f.Value, f.Err = w.IsMinimal(ctx, &f.Puzzle)
			cancel()
		}
	}
}
