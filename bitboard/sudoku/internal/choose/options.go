package choose

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/textbook"
	"github.com/qtally/qtally/dlx"
	"github.com/qtally/qtally/parallel"
)

// An Algorithm is an engine, or Auto. The public type has the same values.
type Algorithm int

// The algorithms, which package sudoku describes.
const (
	Auto Algorithm = iota
	Lanes
	Band
	Bulk
	DLX
	Learn
	FirstEmpty
	MRV
	Templates

	// These appear only in routes, and report the algorithm of the options.
	pruning       // package prune
	namedTextbook // FirstEmpty or MRV
)

// Names has the name of each algorithm.
var Names = [...]string{
	Auto: "auto", Lanes: "lanes", Band: "band", Bulk: "bulk", DLX: "dlx", Learn: "learn",
	FirstEmpty: "first-empty", MRV: "mrv", Templates: "templates",
}

// IsTextbook reports whether the algorithm is one of package textbook.
func (a Algorithm) IsTextbook() bool { return a == FirstEmpty || a == MRV }

// Options are the public options, checked and with every default filled in.
type Options struct {
	Algorithm Algorithm
	Kernel    kernel.Level
	Threads   int
	Memory    int64
	Limit     uint64
	Progress  func(parallel.Progress)
	Trace     func(textbook.Step)
	Listed    func(effort parallel.Effort, threads int)
	Listing   func(Algorithm, kernel.Level)

	Solve bool // keep one solution of each puzzle
}

// named returns the algorithm that a step with the given engine reports.
func (o *Options) named(engine Algorithm) Algorithm {
	if engine == pruning || engine == namedTextbook {
		return o.Algorithm
	}
	return engine
}

// kernelOf returns the level at which an algorithm runs.
func (o *Options) kernelOf(algorithm Algorithm) kernel.Level {
	if algorithm == Auto || algorithm == Lanes || algorithm == Bulk || algorithm == DLX || algorithm == Templates {
		return o.Kernel
	}
	return kernel.Portable
}

// stopAt returns the number of solutions at which a step stops, or 0 for none.
func (o *Options) stopAt(s step) uint64 {
	if o.Limit == 0 || s.solutions == 0 {
		return max(o.Limit, s.solutions)
	}
	return min(o.Limit, s.solutions)
}

// timeFor returns the time that a step may take, or 0 for any.
func (o *Options) timeFor(s step) time.Duration {
	if !s.racing {
		return s.time
	}
	// This predicts how long one thread's lanes take to reach the limit.
	toLimit := time.Duration(min(o.Limit, uint64(math.MaxInt64/solutionTime))) * solutionTime
	return min(cmp.Or(s.time, toLimit), toLimit)
}

// forOneThread returns the options of one of the threads, which reports no progress.
func (o Options) forOneThread() Options {
	o.Memory = max(1, o.Memory/int64(o.Threads))
	o.Threads = 1
	o.Progress = nil
	return o
}

func (o *Options) forDLX() dlx.Options {
	return dlx.Options{Kernel: o.Kernel, Threads: o.Threads, Memory: o.Memory, Limit: o.Limit, Progress: o.Progress}
}

func (o *Options) forTextbook(p *grid.Puzzle) textbook.Search {
	return textbook.Search{Puzzle: p, MRV: o.Algorithm == MRV, Trace: o.Trace, HasNoSolution: o.hasNoSolution}
}

func (o *Options) hasNoSolution(ctx context.Context, p *grid.Puzzle) bool {
	result, err := Count(ctx, p, Options{Kernel: o.Kernel, Threads: 1, Memory: o.Memory, Limit: 1})
	return err == nil && result.Count == 0
}
