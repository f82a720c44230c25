package sudoku

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku/internal/batch"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
)

// BatchOptions adjust a batch. The zero value is ready to use.
type BatchOptions struct {
	// Options apply to each puzzle, except that Threads and Memory are for all.
	Options

	// Solve asks for one solution of each puzzle. With a Limit of 1 the search
	// does no more than that.
	Solve bool

	// TimeoutEach, if not zero, is how long one puzzle may take.
	TimeoutEach time.Duration
}

// resolve checks the options, and returns them with the defaults filled in.
func (o *BatchOptions) resolve() (batch.Options, error) {
	if o.TimeoutEach < 0 {
		return batch.Options{}, fmt.Errorf("a time limit of %v is negative: want a duration, or 0 for none", o.TimeoutEach)
	}
	options, err := o.Options.resolve()
	options.Solve = o.Solve
	return batch.Options{Options: options, TimeoutEach: o.TimeoutEach, ErrTimeout: ErrTimeout}, err
}

// CountAll counts the solutions of a stream of puzzles, of any mix of sizes, on
// all threads and in constant memory. It yields an answer for each record, in
// order, in runs of those that are ready. A run and all that it points to are
// reused once the loop body returns; the end of a run is the time to flush.
//
// A bad record costs only its own answer. An error from records, or
// [context.Cause] of a done ctx, is yielded once and ends the sequence.
//
// Records are pulled on another goroutine, and copied, so their slices may be
// reused. A batch that ends early does not wait for a pull that is blocked.
func CountAll(ctx context.Context, records iter.Seq2[Record, error], opts BatchOptions) iter.Seq2[[]Answer, error] {
	return func(yield func([]Answer, error) bool) {
		for page, err := range FormatAll(ctx, records, opts, nil) {
			if !yield(page.Answers, err) {
				return
			}
		}
	}
}

// A Page is a run of answers: some as text, and then some that are left to the caller.
type Page struct {
	Text    []byte
	Answers []Answer
	Records int // how many both stand for
}

// FormatAll is [CountAll] for a caller that prints the answers, and would be slower at
// that than the threads are at counting easy puzzles. Each thread offers format the
// answers that it has at once, in no order. Format appends an answer's text, or nothing
// to leave it to the caller, who also gets the answers that took longer.
func FormatAll(ctx context.Context, records iter.Seq2[Record, error], opts BatchOptions, format func(text []byte, a *Answer) []byte) iter.Seq2[Page, error] {
	settings, invalid := opts.resolve()
	if format != nil {
		settings.NewFormatter = func() batch.Formatter {
			var answer Answer
			return func(text []byte, a *batch.Answer) []byte {
				answer.set(a)
				return format(text, &answer)
			}
		}
	}
	return func(yield func(Page, error) bool) {
		if invalid != nil {
			yield(Page{}, invalid)
			return
		}
		var answers []Answer
		err := batch.Count(ctx, internalRecords(records), settings, func(run batch.Run) bool {
			answers = slices.Grow(answers[:0], run.Len())[:run.Len()]
			for i := range answers {
				answers[i].set(run.At(i))
			}
			return yield(Page{run.Text, answers, run.Formatted + run.Len()}, nil)
		})
		if err != nil {
			yield(Page{}, err)
		}
	}
}

// internalRecords yields each record in one reused value.
func internalRecords(records iter.Seq2[Record, error]) iter.Seq2[*batch.Record, error] {
	return func(yield func(*batch.Record, error) bool) {
		var r batch.Record
		for record, err := range records {
			p := &record.Puzzle // field by field, as in [Answer.set]
			r.Puzzle.Box, r.Puzzle.Cells, r.Puzzle.Candidates = grid.Box(p.Box), p.Cells, p.Candidates
			r.Puzzle.Rules, r.Puzzle.Regions = grid.Rules(p.Rules), p.Regions
			r.Err, r.File, r.Line, r.Following = record.Err, record.File, record.Line, record.Following
			if !yield(&r, err) {
				return
			}
		}
	}
}
