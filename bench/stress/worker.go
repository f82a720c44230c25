package stress

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku"
)

// A round is the trials that a worker takes at once. It grows while it stays
// brief, since the vector kernels need many puzzles to fill their lanes.
const (
	maxRound   = 1 << 10
	briefRound = 20 * time.Millisecond
)

// A Mismatch is a wrong answer, or two that cannot both be right.
type Mismatch struct {
	Fault     string `json:"fault"`
	Worker    int    `json:"worker"` // from 0
	Algorithm string `json:"algo"`   // the one whose answer showed the fault
	Kernel    string `json:"kernel"` // the run's
	Seed      uint64 `json:"seed,string"`
	Trial     uint64 `json:"trial"`
	Puzzle    string `json:"puzzle"` // as the engines got it
}

// Error names the fault, the worker, the kernel and the puzzle.
func (m *Mismatch) Error() string {
	return fmt.Sprintf("mismatch on worker %d, kernel %s, in trial %d of seed %d: %s %s\n%s",
		m.Worker, m.Kernel, m.Trial, m.Seed, m.Algorithm, m.Fault, m.Puzzle)
}

// work runs rounds until there is an error, as there is once ctx is done.
func (r *run) work(ctx context.Context, worker int) error {
	for size := uint64(1); ; {
		start, last := time.Now(), r.trials.Add(size)
		var round []*trial
		for number := last - size + 1; number <= last; number++ {
			round = append(round, r.newTrial(number))
		}
		if err := r.answer(ctx, worker, round, r.Algorithm); err != nil {
			return err
		}
		for _, checker := range []sudoku.Algorithm{sudoku.Band, sudoku.Lanes, sudoku.DLX, sudoku.Learn} {
			share := slices.DeleteFunc(slices.Clone(round), func(t *trial) bool { return t.checker != checker })
			if err := r.answer(ctx, worker, share, checker); err != nil {
				return err
			}
		}
		r.tally.add(round)
		if time.Since(start) < briefRound {
			size = min(2*size, maxRound)
		} else {
			size -= size / 4
		}
	}
}

// checkerOf returns an engine that shares no search with the one that ran.
func checkerOf(a *sudoku.Answer) sudoku.Algorithm {
	isNine := a.Puzzle.Box == sudoku.Box{Rows: 3, Cols: 3}
	switch {
	case isNine && (a.Algorithm == sudoku.Band || a.Algorithm == sudoku.Bulk):
		return sudoku.Lanes
	case isNine:
		return sudoku.Band
	case a.Algorithm == sudoku.Learn:
		return sudoku.DLX
	}
	return sudoku.Learn
}

// answer has one engine count the trials, and checks what it says.
func (r *run) answer(ctx context.Context, worker int, trials []*trial, algorithm sudoku.Algorithm) error {
	if len(trials) == 0 {
		return nil
	}
	records := func(yield func(sudoku.Record, error) bool) {
		for _, t := range trials {
			if !yield(sudoku.Record{Puzzle: t.puzzle}, nil) {
				return
			}
		}
	}
	opts := sudoku.BatchOptions{Options: sudoku.Options{Algorithm: algorithm, Kernel: r.Kernel, Threads: 1, Limit: 2}, Solve: true}
	for answers, err := range sudoku.CountAll(ctx, records, opts) {
		if err != nil {
			return err
		}
		for _, a := range answers {
			t := trials[a.Index]
			if a.Err != nil {
				return fmt.Errorf("trial %d: %w", t.number, a.Err)
			}
			if r.tamper != nil {
				r.tamper(t, &a)
			}
			if fault := r.faultOf(t, &a); fault != "" {
				return &Mismatch{fault, worker, a.Algorithm.String(), r.Kernel.String(), r.Seed, t.number, t.text()}
			}
			if t.latency += a.Elapsed; t.checker == sudoku.Auto {
				t.checker = checkerOf(&a)
			}
		}
	}
	return nil
}

// faultOf holds every answer for a puzzle to the first, whatever its engine and symmetry.
func (r *run) faultOf(t *trial, a *sudoku.Answer) string {
	if a.Count != 0 && !t.isSolvedBy(a.Solution) {
		return fmt.Sprintf("gave %v, which is not a solution", a.Solution)
	}
	known := &r.counts[t.source]
	known.CompareAndSwap(0, 1+a.Count)
	if want := known.Load() - 1; a.Count != want {
		return fmt.Sprintf("counted %d up to a limit of 2, against %d before", a.Count, want)
	}
	return ""
}
