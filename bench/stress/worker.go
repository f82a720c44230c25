package stress

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"sync"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/parallel/clock"
)

const (
	countLimit = 2 // tells no solution from one from many

	// To disguise a puzzle and check a solution by the rules costs a third as much
	// as the lanes take to solve it. So a worker runs each block of trials several
	// times, and a solution that it has seen needs only a comparison. A block is
	// long, so that a branch predictor cannot learn it.
	blockTrials = 2048
	repeats     = 8
	blockTurns  = blockTrials * repeats
)

// A job is all that a worker needs to know, and is the same for every worker.
// Its JSON form goes to those that are processes.
type job struct {
	Seed, Replay uint64
	Algorithm    sudoku.Algorithm
	Kernel       kernel.Level
	Workers      int
	UpdateEvery  time.Duration

	// Sources are those of the run's Puzzles that are used, from the index First on.
	Sources        []source
	Puzzles, First int

	// tamper, if not nil, stands for a faulty machine in tests.
	tamper func(worker int, turn uint64, a *sudoku.Answer)
}

// trialAt returns the number of a worker's trial, counting its turns from 0.
// Every worker goes round the same puzzles, so their throughputs can be compared.
func (j *job) trialAt(worker int, turn uint64) uint64 {
	if j.Replay != 0 {
		return j.Replay
	}
	nth := turn/blockTurns*blockTrials + turn%blockTrials
	used := uint64(len(j.Sources))
	round := nth/used*uint64(j.Workers) + uint64(worker)
	return 1 + round*uint64(j.Puzzles) + nth%used
}

// reachedIn returns how many of the puzzles a worker meets in so many turns.
func (j *job) reachedIn(turns uint64) int {
	return int(min(turns/blockTurns*blockTrials+min(turns%blockTurns, blockTrials), uint64(len(j.Sources))))
}

// puzzleOf returns the index of a trial's puzzle.
func (j *job) puzzleOf(trial uint64) int { return int((trial - 1) % uint64(j.Puzzles)) }

func (j *job) sourceOf(trial uint64) *source { return &j.Sources[j.puzzleOf(trial)-j.First] }

func (j *job) textOf(trial uint64) string {
	var image sudoku.Puzzle
	newDisguiser().disguise(&image, &j.sourceOf(trial).Puzzle, j.Seed, trial)
	return textOf(&image)
}

// An update is a worker's news since its last one.
type update struct {
	Passed   timings
	Mismatch *Mismatch // the worker stops at this or at an error
	Error    string
}

// work runs trials until ctx is done or one fails, and sends updates meanwhile.
// The engine may be in any trial for long, so they are sent by the clock: the
// first trial that they do not cover is then the one that is stuck.
func (j *job) work(ctx context.Context, worker int, send func(update)) {
	var news pendingUpdate
	sendNews := func() { send(news.take()) }
	stop := clock.Every(j.UpdateEvery, sendNews)
	j.runTrials(ctx, worker, &news)
	stop()
	sendNews()
}

type pendingUpdate struct {
	sync.Mutex
	update
}

func (p *pendingUpdate) take() (u update) {
	p.Lock()
	defer p.Unlock()
	u = p.update
	p.update = update{}
	return u
}

// records yields a worker's trials without end.
func (j *job) records(worker int) iter.Seq2[sudoku.Record, error] {
	return func(yield func(sudoku.Record, error) bool) {
		d := newDisguiser()
		block := make([]sudoku.Puzzle, blockTrials)
		for turn := uint64(0); ; turn++ {
			image := &block[turn%blockTrials]
			if turn%blockTurns < blockTrials {
				trial := j.trialAt(worker, turn)
				d.disguise(image, &j.sourceOf(trial).Puzzle, j.Seed, trial)
			}
			if !yield(sudoku.Record{Puzzle: *image}, nil) {
				return
			}
		}
	}
}

// runTrials gives the engine one endless batch, which keeps its lanes full.
func (j *job) runTrials(ctx context.Context, worker int, news *pendingUpdate) {
	opts := sudoku.Options{Algorithm: j.Algorithm, Kernel: j.Kernel, Threads: 1, Limit: countLimit}
	c := checker{job: j, worker: worker}
	for answers, err := range sudoku.CountAll(ctx, j.records(worker), sudoku.BatchOptions{Options: opts, Solve: true}) {
		news.Lock()
		if err != nil && ctx.Err() == nil {
			news.Error = err.Error()
		}
		ok := true
		for i := 0; ok && i < len(answers); i++ {
			ok = c.check(&answers[i], &news.update)
		}
		news.Unlock()
		if !ok {
			return
		}
	}
}

// A checker takes one worker's answers in order.
type checker struct {
	*job
	worker int
	turn   uint64
	proven [blockTrials]provenSolution
}

// A provenSolution has been checked against its trial and the rules.
type provenSolution struct {
	trial uint64
	grid  []uint8
}

// check adds the next answer to the news, and reports whether it is right.
func (c *checker) check(a *sudoku.Answer, news *update) bool {
	trial := c.trialAt(c.worker, c.turn)
	proven := &c.proven[c.turn%blockTrials]
	if c.tamper != nil {
		c.tamper(c.worker, c.turn, a)
	}
	c.turn++
	var fault string
	switch want := c.sourceOf(trial).Count; {
	case a.Err != nil:
		news.Error = fmt.Sprintf("trial %d: %v", trial, a.Err)
		return false
	case a.Count != want:
		fault = fmt.Sprintf("counted %d up to a limit of %d, against %d before", a.Count, countLimit, want)
	case a.Count != 0 && !proven.accepts(trial, a):
		fault = fmt.Sprintf("gave %v, which is not a solution", a.Solution)
	default:
		news.Passed.add(trial, a.Elapsed)
		return true
	}
	news.Mismatch = &Mismatch{
		Fault: fault, Worker: c.worker, Algorithm: a.Algorithm.String(), Kernel: c.Kernel.String(),
		Seed: c.Seed, Trial: trial, Puzzle: textOf(&a.Puzzle),
	}
	return false
}

// accepts reports whether an answer's solution is right, and keeps it if so.
func (p *provenSolution) accepts(trial uint64, a *sudoku.Answer) bool {
	if p.trial == trial && bytes.Equal(p.grid, a.Solution) {
		return true
	}
	if !solves(a.Solution, &a.Puzzle) {
		return false
	}
	p.trial = trial
	p.grid = append(p.grid[:0], a.Solution...)
	return true
}
