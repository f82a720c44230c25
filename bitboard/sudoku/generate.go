package sudoku

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/qtally/qtally/bitboard/sudoku/internal/batch"
	"github.com/qtally/qtally/bitboard/sudoku/internal/examine"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/minlex"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
	"github.com/qtally/qtally/bitboard/sudoku/internal/setter"
)

// GenerateOptions say which puzzles to make. The zero value is ready to use.
type GenerateOptions struct {
	// Seed decides the puzzles. A greater Count only adds to the end.
	Seed uint64

	// Count is the number of puzzles. Zero means one.
	Count int

	// Hard asks for puzzles that take a backtracker many nodes, no two of them
	// isomorphic. Each takes several hundred times as long to find.
	Hard bool

	// MinRating, if not zero, asks for puzzles that [Rate] rates at least this
	// high, no two of them isomorphic. The search for a rating that is out of
	// reach ends only with ctx. It cannot be used with Hard.
	MinRating float64

	// Variant, if not nil, has the Rules and Regions of the puzzles, and needs no
	// cells. The regions give the size. It cannot be used with Hard or MinRating,
	// which measure plain puzzles.
	Variant *Puzzle

	// Threads is the most goroutines that search at once.
	// Zero means GOMAXPROCS.
	Threads int
}

// Generate yields puzzles that have one solution and no given to spare. They are
// 9x9 unless regions say otherwise, are the same on any machine and for any number
// of threads, and belong to the caller. An error, such as [context.Cause] of a done
// ctx, is yielded once and ends the sequence.
func Generate(ctx context.Context, opts GenerateOptions) iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) {
		empty, err := opts.emptyGrid(ctx)
		if err != nil {
			yield(Puzzle{}, err)
			return
		}
		seen := map[nine.Cells]bool{}
		// Each round makes just as many as are missing. Another replaces any isomorphs.
		for stream, missing := 0, max(opts.Count, 1); missing > 0; {
			for f, err := range opts.setPuzzles(ctx, &empty, stream, missing) {
				if err != nil {
					yield(Puzzle{}, err)
					return
				}
				stream++
				if opts.isPicky() {
					form := minlex.Of((*nine.Cells)(f.Value))
					if seen[form] {
						continue
					}
					seen[form] = true
				}
				f.Puzzle.Cells = f.Value
				missing--
				if !yield(f.Puzzle, nil) || missing == 0 {
					return
				}
			}
		}
	}
}

// isPicky reports whether puzzles are searched for by their difficulty.
func (o *GenerateOptions) isPicky() bool { return o.Hard || o.MinRating != 0 }

// emptyGrid checks the options, and returns the grid that the puzzles are set in.
func (o *GenerateOptions) emptyGrid(ctx context.Context) (grid.Puzzle, error) {
	var blank Puzzle
	if o.Variant != nil {
		blank.Rules, blank.Regions = o.Variant.Rules, o.Variant.Regions
	}
	blank.Cells = make([]uint8, cmp.Or(len(blank.Regions), len(nine.Cells{})))
	empty, err := blank.resolve()
	switch {
	case err != nil:
		return empty, err
	case o.Count < 0 || o.Threads < 0:
		return empty, fmt.Errorf("cannot make %d puzzles on %d threads: want at least 1 of each, or 0 for the default", o.Count, o.Threads)
	case !(0 <= o.MinRating && o.MinRating <= MaxRating):
		return empty, fmt.Errorf("no puzzle has the rating %v: want 0 to %d", o.MinRating, MaxRating)
	case o.Hard && o.MinRating != 0:
		return empty, errors.New("cannot search both for hard puzzles and for a rating: want Hard or MinRating")
	case empty.IsNine():
		return empty, nil
	case o.isPicky():
		return empty, errors.New("only plain 9x9 puzzles are measured for difficulty: want no Hard or MinRating with a Variant")
	}
	result, err := Count(ctx, blank, Options{Limit: 1, Threads: o.Threads})
	if err == nil && result.Count.Sign() == 0 {
		err = errors.New("no grid obeys these rules and regions, so no puzzle can")
	}
	return empty, err
}

// set makes the puzzle of one of the seed's streams. If ctx is done first, the
// result means nothing.
func (o *GenerateOptions) set(ctx context.Context, e *examine.Examiner, empty grid.Puzzle, stream uint64) []uint8 {
	s := setter.New(o.Seed, stream)
	switch {
	case o.Hard:
		return new(s.Hard(ctx))[:]
	case o.MinRating != 0:
		return new(s.Rated(ctx, o.MinRating))[:]
	case empty.IsNine():
		return new(s.Minimal())[:]
	}
	return s.Variant(empty.Size(), func(givens []uint8, cell int, lacks uint8) bool {
		puzzle := empty
		puzzle.Cells = givens
		solvable, err := e.IsSolvable(ctx, puzzle, cell, lacks)
		return solvable || err != nil // the only error is the end of ctx
	})
}

// setPuzzles finds the cells of a puzzle for each of count streams, from the first on.
func (o *GenerateOptions) setPuzzles(ctx context.Context, empty *grid.Puzzle, first, count int) iter.Seq2[Finding[[]uint8], error] {
	grids := func(yield func(Record, error) bool) {
		for range count {
			if !yield(Record{Puzzle: public(empty)}, nil) {
				return
			}
		}
	}
	opts := CollectionOptions{Threads: min(cmp.Or(o.Threads, count), count)}
	return findAll(ctx, grids, opts, func(ctx context.Context, w worker, chunk []batch.Finding[[]uint8]) {
		for i := 0; i < len(chunk) && ctx.Err() == nil; i++ {
			chunk[i].Value = o.set(ctx, w.Examiner, *empty, uint64(first+chunk[i].Index))
		}
	})
}
