package bench

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/qtally/qtally/bench/internal/record"
	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/dlx"
)

const (
	defaultTimeout = 10 * time.Second
	defaultSamples = 16
	maxRounds      = 1000
)

// Options say what to measure. The zero value runs the quick suite.
type Options struct {
	// Suite is "quick" or "full".
	Suite string

	// Problems, if any, keeps those that match one of these: a kind such as
	// "sudoku", a name such as "queens/12", or a name with wildcards. A board
	// that is named in full is added if the suite lacks it, and so are the
	// projections "projected/22" to "projected/30". Heuristics and peers get the
	// suites' Sudoku variants and open grids only if those are named in full.
	Problems []string

	// Algorithms, if any, keeps the cases that use one of these. Data, and boards
	// that are named in full, run all of these that suit them, or else "auto".
	Algorithms []string

	// Kernels and Threads, if any, take the place of the suite's own: each
	// case runs with all of them.
	Kernels []kernel.Level
	Threads []int

	// Data adds problems. Each of their Sudoku puzzles is counted up to Limit;
	// zero means 2.
	Data  []Data
	Limit uint64

	// Heuristics are searches of the caller's own, to time and check beside
	// qtally's. They get the suite's smaller problems and the data, or if
	// Problems is set, all that it keeps. All of them run, unless Algorithms
	// names some. Kernels and Threads do not apply to them, so "auto" is added as
	// their base where no other case has one thread and no named kernel.
	Heuristics []Heuristic

	// Peers are outside programs to time and check, each as NAME=COMMAND;
	// docs/benchmarks.md has the syntax. Executable, if not empty, is the
	// qtally command, to be timed beside them as a process too.
	Peers      []string
	Executable string

	// Rounds is the number of samples of each case, at least 6. Zero means the
	// suite's own.
	Rounds int

	// Budget is how long the run may take if its ratios need more samples than
	// the rounds give them. The rounds and the projections are never cut short.
	// Zero means the suite's own, or no more samples if Rounds is set.
	Budget time.Duration

	// Samples is the number of samples for each projection, at least 2. Zero means 16.
	Samples int

	// Seed decides the generated puzzles, the work that a projection samples,
	// and the order within each round.
	Seed uint64

	// TimeoutEach gives up a case whose warm-up takes longer. Zero means 10 s.
	TimeoutEach time.Duration

	// Label names the machine. Empty means the processor's brand.
	Label string

	// Progress, if not nil, is told of each step, between the timings.
	Progress func(step string)
}

// Validate returns the error that [Run] would give before it starts any work.
func (o Options) Validate() error {
	_, err := newPlan(o)
	return err
}

// Warnings names the options that are set, but would have no effect on the run.
// It has none for options that [Options.Validate] refuses.
func (o Options) Warnings() (warnings []string) {
	plan, err := newPlan(o)
	if err != nil {
		return nil
	}
	isSet := map[string]bool{
		"--limit": o.Limit != 0, "--samples": o.Samples != 0, "--rounds": o.Rounds != 0, "--budget": o.Budget != 0,
		"--timeout-each": o.TimeoutEach != 0, "--threads": len(o.Threads) > 0, "--kernel": len(o.Kernels) > 0,
	}
	idle := plan.idleFlags()
	for _, flag := range slices.Sorted(maps.Keys(idle)) {
		if isSet[flag] {
			warnings = append(warnings, flag+" has no effect, since "+idle[flag])
		}
	}
	return warnings
}

// resolve fills in the defaults, and refuses what is out of range.
func (o *Options) resolve() (scale, error) {
	o.Suite = cmp.Or(o.Suite, quickSuite)
	s, ok := scales[o.Suite]
	if o.Rounds == 0 {
		o.Budget = cmp.Or(o.Budget, s.budget)
	}
	o.Samples = cmp.Or(o.Samples, defaultSamples)
	o.Rounds = cmp.Or(o.Rounds, s.rounds)
	o.Limit = cmp.Or(o.Limit, proofLimit)
	o.TimeoutEach = cmp.Or(o.TimeoutEach, defaultTimeout)
	if o.Progress == nil {
		o.Progress = func(string) {}
	}
	switch {
	case !ok:
		return s, fmt.Errorf("unknown suite %q; choose from %s, %s", o.Suite, quickSuite, fullSuite)
	case o.Rounds < record.MinRounds || o.Rounds > maxRounds:
		return s, fmt.Errorf("cannot run %d rounds: want from %d, which a 95%% interval needs, to %d", o.Rounds, record.MinRounds, maxRounds)
	case o.TimeoutEach < 0:
		return s, fmt.Errorf("the time limit %v is below zero", o.TimeoutEach)
	case o.Budget < 0:
		return s, fmt.Errorf("the budget %v is below zero", o.Budget)
	case o.Samples < 2:
		return s, fmt.Errorf("a projection needs at least 2 samples, not %d", o.Samples)
	case len(o.Threads) > 0 && slices.Min(o.Threads) < 1:
		return s, fmt.Errorf("cannot run %d threads: want at least 1", slices.Min(o.Threads))
	}
	for _, level := range o.Kernels {
		if _, err := level.Resolve(); err != nil {
			return s, err
		}
	}
	for _, algo := range o.Algorithms {
		if !slices.Contains(everyAlgorithm(), algo) && !o.isHeuristic(algo) {
			return s, fmt.Errorf("unknown algorithm %q; choose from %s", algo, strings.Join(everyAlgorithm(), ", "))
		}
	}
	return s, nil
}

func everyAlgorithm() []string {
	all := slices.Concat(algorithms(record.Queens), algorithms(record.Sudoku), algorithms(record.Cover))
	slices.Sort(all)
	return slices.Compact(all)
}

func algorithms(kind string) []string {
	switch kind {
	case record.Queens:
		return names(queens.Algorithms())
	case record.Sudoku:
		return names(sudoku.Algorithms())
	}
	return append(names(dlx.Algorithms()), record.PlainMRV, record.PlainFirst)
}

func names[T fmt.Stringer](values []T) (list []string) {
	for _, value := range values {
		list = append(list, value.String())
	}
	return list
}
