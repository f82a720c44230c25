package sudoku

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
	"github.com/qtally/qtally/parallel"
)

// cellsPlan is defined in docs/ledger.md. Ledgers in use rely on what a choice
// means, so any change to that needs a new version, beside the old.
const cellsPlan = "sudoku-cells/1"

// NewJob returns the count of all solutions as a job that a ledger can keep.
// The options must have no Limit. The job's run takes its own progress, and at
// most the threads of the options.
func NewJob(ctx context.Context, p Puzzle, opts Options) (*parallel.Job, error) {
	if err := p.resolve(); err != nil {
		return nil, err
	}
	given := Puzzle{Box: p.Box, Candidates: new(searcher).allowedIn(&p)}
	prefixes, err := given.prefixes(ctx)
	if err != nil {
		return nil, err
	}
	return RestoreJob(ctx, parallel.Description{Problem: given.describe(), Plan: cellsPlan, Prefixes: prefixes}, opts)
}

// RestoreJob returns the job that [NewJob] of this or an earlier release described.
func RestoreJob(ctx context.Context, d parallel.Description, opts Options) (*parallel.Job, error) {
	if d.Plan != cellsPlan {
		return nil, fmt.Errorf("unknown plan %q: this release has %s", d.Plan, cellsPlan)
	}
	given, err := describedPuzzle(d.Problem)
	if err = cmp.Or(err, opts.resolve(), context.Cause(ctx)); err != nil {
		return nil, err
	}
	if opts.Limit != 0 {
		return nil, errors.New("a job counts all solutions: want no Limit")
	}
	for unit, prefix := range d.Prefixes {
		if !given.admits(prefix) {
			return nil, fmt.Errorf("unit %d: want pairs of a cell from 0 and a digit from 1, within the grid", unit)
		}
	}
	algorithm, level := opts.Algorithm, kernel.Portable
	if algorithm != DLX && algorithm != Learn && !algorithm.isTextbook() && given.Box != nineBox {
		algorithm = Auto // which picks for each unit
	} else if algorithm == Auto {
		algorithm = Bulk
	}
	if algorithm == Auto || algorithm == Lanes || algorithm == DLX {
		level = opts.Kernel
	}
	return parallel.NewJob(parallel.Spec{
		Units: len(d.Prefixes), MaxThreads: opts.Threads,
		Description: d, Algorithm: algorithm.String(), Kernel: level.String(),
		NewWorker: func() parallel.Worker {
			count := newUnitCounter(algorithm, opts)
			return func(ctx context.Context, unit, _ int) (*big.Int, error) {
				piece, factor := given.after(d.Prefixes[unit])
				n, err := count(ctx, piece)
				if err != nil {
					return nil, err
				}
				return factor.Mul(factor, n), nil
			}
		},
	}), nil
}

// newUnitCounter returns a counter for one of the options' threads.
func newUnitCounter(algorithm Algorithm, opts Options) func(context.Context, Puzzle) (*big.Int, error) {
	if algorithm == Bulk {
		// Count would split each piece again, and lose what counting in bulk gains.
		counter := bulk.Counter{Memory: opts.memoryPerThread()}
		return func(ctx context.Context, piece Puzzle) (*big.Int, error) {
			return counter.Count(ctx, new(piece.nineCandidates()), 0)
		}
	}
	opts.Memory, opts.Threads, opts.Progress = max(1, opts.Memory/int64(opts.Threads)), 1, nil
	return func(ctx context.Context, piece Puzzle) (*big.Int, error) {
		result, err := Count(ctx, piece, opts)
		return result.Count, err
	}
}

// The methods below are for a resolved puzzle that has only Candidates.

// describe writes a line for each row. A cell is "." if it may hold any digit,
// "-" if none, and otherwise its digits with commas between them.
func (p *Puzzle) describe() string {
	size := p.Box.Size()
	lines := []string{"sudoku " + p.Box.String()}
	for row := range slices.Chunk(p.Candidates, size) {
		cells := make([]string, size)
		for i, marks := range row {
			var digits []string
			for ; marks != 0; marks &= marks - 1 {
				digits = append(digits, strconv.Itoa(1+bits.TrailingZeros64(marks)))
			}
			if cells[i] = cmp.Or(strings.Join(digits, ","), "-"); len(digits) == size {
				cells[i] = "."
			}
		}
		lines = append(lines, strings.Join(cells, " "))
	}
	return strings.Join(lines, "\n")
}

func describedPuzzle(text string) (p Puzzle, _ error) {
	// Whatever is misread here fails the comparison at the end.
	title, rows, _ := strings.Cut(text, "\n")
	fmt.Sscanf(title, "sudoku %dx%d", &p.Box.Rows, &p.Box.Cols)
	for cell := range strings.FieldsSeq(rows) {
		var marks uint64
		for word := range strings.SplitSeq(cell, ",") {
			if digit, err := strconv.ParseUint(word, 10, 8); err == nil {
				marks |= 1 << (digit - 1)
			} else if word == "." {
				marks = 1<<uint(p.Box.Size()) - 1
			}
		}
		p.Candidates = append(p.Candidates, marks)
	}
	if p.resolve() != nil || p.describe() != text {
		return p, errors.New(`the problem is no Sudoku: want "sudoku RxC" and a line for each row`)
	}
	return p, nil
}

// admits reports whether a prefix is pairs of a cell and a digit.
func (p *Puzzle) admits(prefix []int) bool {
	for choice := range slices.Chunk(prefix, 2) {
		if len(choice) != 2 || choice[0] < 0 || choice[0] >= len(p.Candidates) || choice[1] < 1 || choice[1] > p.Box.Size() {
			return false
		}
	}
	return true
}

// after returns the puzzle with the choices of a prefix, and how many such
// puzzles it stands for.
func (p *Puzzle) after(prefix []int) (piece Puzzle, factor *big.Int) {
	piece, factor = Puzzle{Box: p.Box, Candidates: slices.Clone(p.Candidates)}, big.NewInt(1)
	for choice := range slices.Chunk(prefix, 2) {
		cell, digit := choice[0], choice[1]-1
		factor.Mul(factor, big.NewInt(int64(bits.OnesCount64(piece.twins(digit)))))
		piece.Candidates[cell] &= 1 << digit
	}
	return piece, factor
}

// twins returns the digits that are candidates in just the same cells as the
// given one, itself included. Digits count from 0 here.
func (p *Puzzle) twins(digit int) uint64 {
	set := uint64(1)<<p.Box.Size() - 1
	for _, marks := range p.Candidates {
		if marks>>digit&1 == 0 {
			marks = ^marks
		}
		set &= marks
	}
	return set
}
