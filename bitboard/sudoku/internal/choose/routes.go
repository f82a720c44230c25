// Package choose decides which engine counts a puzzle, and when another takes
// over. This file has the whole policy; the others carry it out.
//
// A puzzle follows a route, which is a list of steps. A step gives one engine a
// turn at the whole puzzle, within some bounds. The first step that settles the
// count ends the route, and the last step always does. Only the routes of [Auto]
// have more than one engine.
//
//	Counter.Together   the first step of many 9x9 puzzles at once, in the lanes
//	Counter.Try        the steps on one thread                     (engines.go)
//	Counter.Finish     the steps on all threads                    (threads.go)
//
// [Each], [Estimate] and [NewJob] do not hand over, so each picks one engine.
package choose

import (
	"fmt"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/templates"
)

// A step is one engine's turn. A bound of zero is no bound.
type step struct {
	engine Algorithm

	// The engine stops at this many solutions, so the step is skipped if that
	// many are known.
	solutions uint64

	nodes uint64 // for Band, Lanes, and the search that Bulk starts with
	time  time.Duration

	// racing ends the step when the lanes could have reached the limit. Bulk may
	// be a million times faster, or go through deals for minutes and find nothing.
	racing bool

	allThreads bool
}

const (
	// One thread tries a count briefly, since most are over before others could
	// start. A named engine has a bound in nodes that takes about as long, so that
	// the effort it reports does not depend on the clock.
	briefTime      = 20 * time.Millisecond
	briefBandNodes = 1 << 16
	briefLaneNodes = 1 << 18

	// Hard pencilmarks take the lanes up to this many nodes, and yet a tenth of
	// the time that Learn would need.
	longLaneNodes = 1 << 22

	// With fewer solutions than these, a search is over before the next engine
	// has set up its tables or its threads.
	fewForBulk  = bulk.Threshold
	fewForLearn = 1 << 10

	// solutionTime is about what the lanes take for each solution of an open grid.
	solutionTime = 50 * time.Nanosecond

	// A search reaches a small limit before Bulk has listed the deals of a loose
	// grid, and one thread's lanes reach a near limit in the brief time.
	smallLimit = 1 << 15
	nearLimit  = uint64(briefTime / solutionTime)

	// Templates settles most variants long before its first turn is over. Of those that
	// it does not, Learn settles some at once and is far slower on the others.
	templatesTurn = 50 * time.Millisecond
	learnTurn     = 200 * time.Millisecond

	// DLX counts open grids well, but gets lost in a hard one that is larger.
	maxSizeForDLX = 12
)

// route returns the steps for a puzzle that the algorithm takes.
func (o *Options) route(p *grid.Puzzle) []step {
	isNine := p.IsNine()
	marked := len(p.Candidates) != 0
	limited := o.Limit != 0
	algorithm := o.Algorithm.forPuzzle(p)
	oneThread := o.Threads == 1 && o.Progress == nil
	variantToFew := o.Algorithm == Auto && algorithm == Templates && limited && o.Limit <= fewForLearn
	switch {
	case variantToFew && oneThread:
		return variantToFewOnOneThread
	case variantToFew:
		return variantToFewOnAllThreads

	case algorithm.IsTextbook() && (o.Trace != nil || oneThread):
		return textbookOnOneThread
	case algorithm.IsTextbook():
		return onlyTextbook
	case algorithm == Band:
		return onlyBand
	case algorithm == Lanes && marked:
		return onlyLanesMarked
	case algorithm == Lanes:
		return onlyLanes
	case algorithm == Bulk:
		return onlyBulk
	case algorithm == DLX:
		return onlyDLX
	case algorithm == Templates && oneThread:
		return templatesOnOneThread
	case algorithm == Templates:
		return onlyTemplates

	case algorithm == Auto && !isNine && p.Size() <= maxSizeForDLX:
		return smallGrid
	case (algorithm == Learn || !isNine) && limited:
		return learnOnOneThread
	case algorithm == Learn || !isNine:
		return onlyLearn

	case marked && !limited:
		return marksInFull
	case marked && o.Limit <= nearLimit:
		return marksToNearLimit
	case marked:
		return marksToFarLimit
	case !limited:
		return givensInFull
	case o.Limit <= smallLimit:
		return givensToSmallLimit
	case o.Limit <= nearLimit:
		return givensToNearLimit
	}
	return givensToFarLimit
}

// The routes of Auto. A 9x9 search that reaches its bound without two solutions
// may be meeting one contradiction again and again, which Learn settles at once.
var (
	// Band needs no set-up, so it starts on a 9x9 puzzle of givens.
	givensInFull = []step{
		{engine: Band, solutions: fewForBulk, time: briefTime},
		{engine: Learn, solutions: 2},
		{engine: Bulk, time: briefTime},
		{engine: Bulk, allThreads: true},
	}
	givensToSmallLimit = []step{
		{engine: Band, time: briefTime},
		{engine: Learn, solutions: 2},
		{engine: Lanes, allThreads: true},
	}
	givensToNearLimit = []step{
		{engine: Band, solutions: fewForBulk, time: briefTime},
		{engine: Learn, solutions: 2},
		{engine: Bulk, racing: true},
		{engine: Lanes, time: briefTime},
		{engine: Lanes, allThreads: true},
	}
	givensToFarLimit = []step{
		{engine: Band, solutions: fewForBulk, time: briefTime},
		{engine: Learn, solutions: 2},
		{engine: Bulk, racing: true, time: briefTime},
		{engine: Bulk, racing: true, allThreads: true},
		{engine: Lanes, allThreads: true},
	}

	// Pencilmarks make trees wide enough for one puzzle to fill the lanes. Loose
	// ones have so many deals that Bulk cannot list them before a near limit.
	marksInFull = []step{
		{engine: Lanes, solutions: fewForBulk, nodes: longLaneNodes},
		{engine: Learn, solutions: 2},
		{engine: Bulk, time: briefTime},
		{engine: Bulk, allThreads: true},
	}
	marksToNearLimit = []step{
		{engine: Lanes, solutions: 2, nodes: longLaneNodes},
		{engine: Learn, solutions: 2},
		{engine: Lanes, time: briefTime},
		{engine: Lanes, allThreads: true},
	}
	marksToFarLimit = []step{
		{engine: Lanes, solutions: fewForBulk, nodes: longLaneNodes},
		{engine: Learn, solutions: 2},
		{engine: Bulk, racing: true, time: briefTime},
		{engine: Bulk, racing: true, allThreads: true},
		{engine: Lanes, allThreads: true},
	}

	// Variants with a small limit. Any other count takes a route of Templates.
	variantToFewOnOneThread = []step{
		{engine: Templates, time: templatesTurn},
		{engine: Learn, time: learnTurn},
		{engine: Templates},
	}
	variantToFewOnAllThreads = []step{
		{engine: Templates, time: templatesTurn},
		{engine: Learn, time: learnTurn},
		{engine: Templates, allThreads: true},
	}

	// Other sizes. A grid that is too large for this takes a route of Learn.
	smallGrid = []step{
		{engine: Learn, solutions: fewForLearn},
		{engine: DLX, allThreads: true},
	}
)

// The routes of an engine that is asked for by name. Pruning makes no guess: it
// only spots the impossible grids on which a plain search would never end.
var (
	onlyBand = []step{
		{engine: Band, nodes: briefBandNodes},
		{engine: pruning, solutions: 1},
		{engine: Band, allThreads: true},
	}
	onlyLanes = []step{
		{engine: Lanes, nodes: briefLaneNodes},
		{engine: pruning, solutions: 1},
		{engine: Lanes, allThreads: true},
	}
	onlyLanesMarked = []step{
		{engine: pruning, solutions: 1},
		{engine: Lanes, solutions: 2, nodes: longLaneNodes},
		{engine: Lanes, nodes: briefLaneNodes},
		{engine: Lanes, allThreads: true},
	}
	onlyBulk = []step{
		{engine: Bulk, solutions: fewForBulk, nodes: briefBandNodes},
		{engine: pruning, solutions: 1},
		{engine: Bulk, solutions: fewForBulk},
		{engine: Bulk, time: briefTime},
		{engine: Bulk, allThreads: true},
	}
	onlyDLX = []step{
		{engine: pruning, solutions: 1},
		{engine: DLX, time: briefTime},
		{engine: DLX, allThreads: true},
	}
	onlyLearn = []step{
		{engine: Learn, solutions: fewForLearn},
		{engine: Learn, allThreads: true},
	}
	onlyTemplates = []step{
		{engine: Templates, time: briefTime},
		{engine: Templates, allThreads: true},
	}
	onlyTextbook = []step{
		{engine: namedTextbook, time: briefTime},
		{engine: namedTextbook, allThreads: true},
	}

	// Pieces with no solution would only delay Learn on its way to a limit.
	learnOnOneThread     = []step{{engine: Learn}}
	textbookOnOneThread  = []step{{engine: namedTextbook}}
	templatesOnOneThread = []step{{engine: Templates}}
)

// Puzzles that are searched together have tighter bounds, so that a slow one does
// not hold back the answers before it. Pencilmarks that take more nodes than
// this fill the lanes by themselves.
const (
	togetherNodes       = 1 << 17
	togetherMarkedNodes = 1 << 13

	// TogetherTime is the longest that [Counter.Together] takes.
	TogetherTime = 250 * time.Millisecond
)

// together reports whether the lanes start on the 9x9 puzzles of a batch, and at
// how many solutions they stop: where the first step for givens would.
func (o *Options) together() (most uint64, ok bool) {
	return o.stopAt(o.route(&grid.Puzzle{Box: grid.NineBox})[0]), o.Algorithm == Auto || o.Algorithm == Lanes
}

// lister returns the engine that lists solutions. Lanes and Bulk only count.
func (o *Options) lister(p *grid.Puzzle) Algorithm {
	algorithm := o.Algorithm.forPuzzle(p)
	switch {
	case algorithm == Auto && !p.IsNine():
		return Learn
	case algorithm == Auto || algorithm == Lanes || algorithm == Bulk:
		return Band
	default:
		return algorithm
	}
}

// finisher returns the engine that a long count ends in.
func (o *Options) finisher(p *grid.Puzzle) Algorithm {
	steps := o.route(p)
	return o.named(steps[len(steps)-1].engine)
}

// forPuzzle returns Auto in place of an engine that is made for another size, and
// Templates in place of Auto for a variant that it takes.
func (a Algorithm) forPuzzle(p *grid.Puzzle) Algorithm {
	switch {
	case a == Auto && p.IsVariant() && p.Size() <= templates.MaxSize:
		return Templates
	case a.isForNine() && !p.IsNine():
		return Auto
	}
	return a
}

func (a Algorithm) isForNine() bool { return a == Lanes || a == Band || a == Bulk }

// Check returns an error if the algorithm does not take the puzzle.
func (a Algorithm) Check(p *grid.Puzzle) error {
	switch {
	case a.isForNine() && p.IsVariant():
		return fmt.Errorf("the algorithm %s knows only rows, columns and boxes; for rules or regions, want auto, templates, learn or dlx", Names[a])
	case a == Templates && p.Size() > templates.MaxSize:
		return fmt.Errorf("the algorithm templates takes grids of up to 9x9, not %dx%[1]d; want auto, learn or dlx", p.Size())
	}
	return nil
}
