package dlx

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/dlx/internal/choose"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/search"
	"github.com/qtally/qtally/parallel"
)

// An Algorithm is a way to search. Counts never depend on it; only speed does.
type Algorithm int

const (
	Auto   Algorithm = iota // the fastest for the problem at hand
	Links                   // Dancing Links, for every problem
	Bitset                  // sets of options as bits; Links for over 65,536 options or over 8,192 primary items

	// Frontier counts level by level along an order of the items that it finds, and
	// remembers only the boundary. It suits tilings and grids. If the boundary's
	// states do not fit in memory, a search along that order takes over, unless it
	// is hopeless.
	Frontier

	// Components splits the problem at every node, and multiplies the counts. It
	// suits trees and sparse graphs, and runs on one thread.
	Components
)

var algorithmNames = []string{Auto: "auto", Links: "links", Bitset: "bitset", Frontier: "frontier", Components: "components"}

// Algorithms returns every algorithm, starting with [Auto].
func Algorithms() []Algorithm { return []Algorithm{Auto, Links, Bitset, Frontier, Components} }

// String returns the name that [ParseAlgorithm] accepts.
func (a Algorithm) String() string { return nameOf(a, "Algorithm", algorithmNames) }

// ParseAlgorithm returns the algorithm of the given name, in any letter case.
func ParseAlgorithm(name string) (Algorithm, error) {
	return parseName[Algorithm](name, "algorithm", algorithmNames)
}

// A Branch is a rule for the item to cover next. Counts never depend on it.
type Branch int

const (
	MRV   Branch = iota // the item with the fewest options left
	First               // the first item that is still uncovered
)

var branchNames = []string{MRV: "mrv", First: "first"}

// String returns the name that [ParseBranch] accepts.
func (b Branch) String() string { return nameOf(b, "Branch", branchNames) }

// ParseBranch returns the rule of the given name, in any letter case.
func ParseBranch(name string) (Branch, error) {
	return parseName[Branch](name, "branch rule", branchNames)
}

func nameOf[T Algorithm | Branch](value T, typeName string, names []string) string {
	if value < 0 || int(value) >= len(names) {
		return fmt.Sprintf("%s(%d)", typeName, int(value))
	}
	return names[value]
}

func parseName[T Algorithm | Branch](name, kind string, names []string) (T, error) {
	i := slices.Index(names, strings.ToLower(name))
	if i < 0 {
		return 0, fmt.Errorf("unknown %s %q; choose from %s", kind, name, strings.Join(names, ", "))
	}
	return T(i), nil
}

// Options adjust a search. The zero value is ready to use.
type Options struct {
	Algorithm Algorithm
	Branch    Branch

	// Kernel must be a level that this machine supports. Only [Bitset] has
	// code for each; [Links] is portable Go at any level.
	Kernel kernel.Level

	// Threads is the most goroutines that count at once.
	// Zero means GOMAXPROCS.
	Threads int

	// Memory is a budget in bytes for the whole process, which the threads
	// and the cache are sized to fit. Zero means [parallel.DefaultMemory], or
	// what one thread needs if that is more.
	Memory int64

	// Limit, if not zero, stops the search at this many solutions.
	Limit uint64

	// NoCache and NoPreprocess turn off the count cache, and the removal of
	// hopeless options with the split into independent components. With both set,
	// the search is plain Algorithm X. With either, or with the rule [First],
	// [Auto] chooses between [Links] and [Bitset] only.
	NoCache      bool
	NoPreprocess bool

	// Progress, if not nil, is called as [parallel.Options] describes.
	// It starts anew for each independent component of a problem, and when another
	// algorithm takes the lead.
	Progress func(parallel.Progress)

	// Warn, if not nil, is told at once when [Frontier] runs out of memory and a slower
	// search goes on. The error wraps [ErrMemory].
	Warn func(error)

	// Listing, if not nil, is told what [Solutions] really runs, before the
	// first solution and again if it moves on from its brief first search.
	Listing func(Algorithm, kernel.Level)
}

// ErrMemory is wrapped by the error for a problem that exceeds its budget.
var ErrMemory = model.ErrMemory

// resolve checks the problem and the options, and fills in the kernel and the threads.
func (o Options) resolve(p *Problem) (choose.Options, error) {
	if p == nil {
		return choose.Options{}, errors.New("the problem is nil")
	}
	_, algorithmErr := ParseAlgorithm(o.Algorithm.String())
	_, branchErr := ParseBranch(o.Branch.String())
	level, kernelErr := o.Kernel.Resolve()
	if err := cmp.Or(p.model.Err(), algorithmErr, branchErr, kernelErr); err != nil {
		return choose.Options{}, err
	}
	if o.Threads < 0 || o.Memory < 0 {
		return choose.Options{}, fmt.Errorf("cannot run %d threads in %d bytes: want positive numbers, or 0 for the defaults", o.Threads, o.Memory)
	}
	return choose.Options{
		Algorithm: choose.Algorithm(o.Algorithm), Rule: search.Rule(o.Branch), Kernel: level,
		Threads: cmp.Or(o.Threads, runtime.GOMAXPROCS(0)), Memory: o.Memory, Limit: o.Limit,
		NoCache: o.NoCache, NoPreprocess: o.NoPreprocess, Progress: o.Progress, Warn: o.Warn,
	}, nil
}
