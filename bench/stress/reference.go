package stress

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/qtally/qtally/bench/internal/explicit"
	"github.com/qtally/qtally/bench/stress/internal/affinity"
	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku"
)

const (
	generated = 8 // how many puzzles a run makes when it is given none

	// A run takes the first minPuzzles however long their reference counts take.
	// Each pinned worker has a copy of them all, so there is also an upper limit.
	minPuzzles = 8
	maxPuzzles = 100_000

	// A symmetry can make a hard puzzle many times harder, and so can the engine.
	baseTimeout   = 10 * time.Second
	timeoutFactor = 100

	minReferenceTimeout = 30 * time.Second

	// DLX gets lost in a hard grid that is larger than this.
	maxSizeForDLX = 12
)

// A source is a puzzle from which trials are made.
type source struct {
	Puzzle sudoku.Puzzle // with its Box and Cells filled in
	Count  uint64        // the reference count
}

// prepare gives the job its sources, and settles how long a trial may take.
func (r *run) prepare(ctx context.Context) error {
	if len(r.Puzzles) == 0 {
		r.Puzzles = nil // so as not to append to the caller's array
		variant := &sudoku.Puzzle{Rules: r.Rules, Regions: r.Regions}
		opts := sudoku.GenerateOptions{Seed: r.Seed, Count: generated, Hard: !r.wantsVariants(), Variant: variant, Threads: r.Threads}
		for p, err := range sudoku.Generate(ctx, opts) {
			if err != nil {
				return err
			}
			r.Puzzles = append(r.Puzzles, p)
		}
	}
	r.job.Puzzles = len(r.Puzzles)
	wanted := min(len(r.Puzzles), maxPuzzles)
	if r.Replay != 0 {
		r.job.First = r.job.puzzleOf(r.Replay)
		wanted = 1
	}
	sources, slowest, err := r.countSources(ctx, wanted)
	if err != nil {
		return err
	}
	r.job.Sources = sources
	if r.TimeoutEach == 0 {
		r.TimeoutEach = max(baseTimeout, timeoutFactor*slowest).Round(time.Second)
	}
	return nil
}

// countSources counts the wanted puzzles in order, on the workers' CPUs, until
// that has taken its share of the time.
func (r *run) countSources(ctx context.Context, wanted int) (_ []source, slowest time.Duration, _ error) {
	sources := make([]source, wanted)
	longest := make([]time.Duration, r.Threads)
	deadline := time.Now().Add(max(r.Duration/10, time.Second))
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for worker := range r.Threads {
		count := func() (err error) {
			for err == nil && (taken.Load() < minPuzzles || time.Now().Before(deadline)) {
				i := int(taken.Add(1) - 1)
				start := time.Now()
				if i >= wanted {
					break
				}
				sources[i], err = r.countSource(ctx, worker, r.job.First+i)
				longest[worker] = max(longest[worker], time.Since(start))
			}
			return err
		}
		if cpu := r.cpuOf(worker); cpu != nil {
			group.Go(func() error { return affinity.On(*cpu, count) })
		} else {
			group.Go(count)
		}
	}
	err := group.Wait()
	return sources[:min(wanted, int(taken.Load()))], slices.Max(longest), err
}

func (r *run) countSource(ctx context.Context, worker, index int) (source, error) {
	p := explicit.Sudoku(r.Puzzles[index])
	timeout := r.referenceTimeout
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, sudoku.ErrTimeout)
	defer cancel()
	algorithm := referenceAlgorithm(r.Algorithm, &p)
	result, err := sudoku.Count(ctx, p, sudoku.Options{Algorithm: algorithm, Kernel: kernel.Portable, Threads: 1, Limit: countLimit})
	if errors.Is(err, sudoku.ErrTimeout) {
		err = &Overrun{
			Worker: worker, CPU: r.cpuOf(worker), Algorithm: algorithm.String(), Seed: r.Seed,
			Index: index, Timeout: timeout.Seconds(), Puzzle: textOf(&p),
		}
	}
	if err != nil {
		return source{}, err
	}
	return source{p, result.Count.Uint64()}, nil
}

// referenceAlgorithm returns what makes a reference count. Where there is a
// choice, it differs from the one under test. On large grids only Learn can keep up.
func referenceAlgorithm(tested sudoku.Algorithm, p *sudoku.Puzzle) sudoku.Algorithm {
	isNine := p.Box == sudoku.Box{Rows: 3, Cols: 3}
	switch {
	case p.IsVariant() && tested == sudoku.Learn:
		return sudoku.Auto
	case p.IsVariant():
		return sudoku.Learn
	case isNine && tested != sudoku.Band && tested != sudoku.Bulk:
		return sudoku.Auto // which starts a lone puzzle on Band, and never gets lost
	case !isNine && tested != sudoku.DLX && p.Box.Size() <= maxSizeForDLX:
		return sudoku.DLX
	}
	return sudoku.Learn
}
