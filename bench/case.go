package bench

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/parallel/clock"
)

// A liveCase is a case that is being measured. It calls the library, unless it
// has a heuristic or a command.
type liveCase struct {
	record.Case
	problem   *problem
	heuristic *Heuristic
	command   *command

	runsToFill float64 // how many runs a sample has room for
}

// A cost is what some runs took.
type cost struct{ wall, cpu time.Duration }

// calibrate runs the case, keeps what it says of its search, and sizes its
// samples to last so long.
//
// A short case is sized by the fastest of several runs. The first may build
// tables for all later ones, and any may be interrupted.
func (c *liveCase) calibrate(ctx context.Context, minSample time.Duration) error {
	defer c.confine()()
	const mostRuns = 8
	var walls []time.Duration
	for total := time.Duration(0); total <= 4*minSample && len(walls) < mostRuns; {
		out, spent, err := c.run(ctx, 1)
		if err != nil {
			return err
		}
		c.Ran = out.ran
		c.Nodes = out.nodes
		c.PuzzleNodes = record.PercentilesOf(out.puzzleNodes)
		wall := max(spent.wall, time.Microsecond)
		walls = append(walls, wall)
		total += wall
	}
	c.runsToFill = float64(minSample) / float64(slices.Min(walls))
	c.Iterations = 1 + int(c.runsToFill)
	return context.Cause(ctx) // a heuristic may not have heeded it
}

// someRuns returns about as many runs as fill a sample.
//
// The mean of two runs can differ from that of three by a tenth, depending on
// where a garbage collection falls. With a fixed number, a ratio would be tight
// around whichever value the calibration happened to pick.
func (c *liveCase) someRuns(random *rand.Rand) int {
	return 1 + int(c.runsToFill*2*random.Float64())
}

// sample returns the mean cost of some runs.
func (c *liveCase) sample(ctx context.Context, runs int) (cost, error) {
	defer c.confine()()
	runtime.GC() // so that no case pays for the garbage of the one before
	if runs > 1 && c.command == nil {
		// So short a run is much slower from cold caches, and the mean
		// would depend on how many warm runs happen to follow it.
		if _, _, err := c.run(ctx, 1); err != nil {
			return cost{}, err
		}
	}
	_, spent, err := c.run(ctx, runs)
	return cost{max(spent.wall/time.Duration(runs), time.Nanosecond), spent.cpu / time.Duration(runs)}, err
}

// confine gives a call on one thread just one core, until release is called.
//
// Otherwise the garbage collector would work on a second core for free, and the
// call would hop between cores. On a shared host those differ in speed, which
// a pair cannot cancel.
func (c *liveCase) confine() (release func()) {
	if c.command != nil || c.Threads != 1 {
		return func() {}
	}
	before := runtime.GOMAXPROCS(1)
	return func() { runtime.GOMAXPROCS(before) }
}

// run solves the problem some times in a row, and checks every answer.
func (c *liveCase) run(ctx context.Context, times int) (out outcome, total cost, err error) {
	if c.command != nil {
		for i := 0; i < times && err == nil; i++ {
			var spent cost
			out, spent, err = c.command.run(ctx, c.problem)
			total = cost{total.wall + spent.wall, total.cpu + spent.cpu}
		}
		return out, total, err
	}
	startCPU, start := clock.Process(), clock.Now()
	for i := 0; i < times && err == nil; i++ {
		out, err = c.call(ctx)
	}
	return out, cost{clock.Since(start), clock.Process() - startCPU}, err
}

func (c *liveCase) call(ctx context.Context) (out outcome, err error) {
	if c.heuristic != nil {
		out, err = c.problem.solveWith(ctx, c.heuristic)
	} else {
		out, err = c.problem.solve(ctx, c.Engine)
	}
	if err != nil {
		return out, err
	}
	return out, c.problem.check(out.counts)
}
