package dlx

import (
	"cmp"
	"context"
	"runtime"

	"github.com/qtally/qtally/bitboard/kernel"
)

// A solver is a problem made ready for one algorithm. It makes the engines.
type solver struct {
	matrix    matrix
	branch    Branch
	algorithm Algorithm
	kernel    kernel.Level
	table     *table // for Bitset
	cache     *cache // may be nil
	threads   int    // how many the memory affords
}

// prepare preprocesses a problem, if the options allow, and returns its solver
// and a first engine.
func prepare(ctx context.Context, p *Problem, opts Options) (_ *solver, _ engine, err error) {
	m := wholeMatrix(p)
	if !opts.NoPreprocess {
		if m, err = preprocess(ctx, m); err != nil {
			return nil, nil, err
		}
	}
	s, err := newSolver(ctx, m, opts)
	if err != nil {
		return nil, nil, err
	}
	e, err := s.newEngine(ctx)
	return s, e, err
}

func newSolver(ctx context.Context, m matrix, opts Options) (*solver, error) {
	s := &solver{matrix: m, branch: opts.Branch, algorithm: Links, kernel: kernel.Portable}
	need := linksFootprint(m.Problem)
	if shape := shapeOf(m); opts.Algorithm != Links && shape.allowsBitset() {
		bitset := shape.bitsetFootprint(m.Problem)
		if opts.Algorithm == Bitset || shape.favorsBitset() && bitset.shared+bitset.each <= cmp.Or(opts.Memory, defaultMemory) {
			s.algorithm, s.kernel, need = Bitset, opts.Kernel, bitset
		}
	}
	spare, err := need.spare(opts.Memory)
	if err != nil {
		return nil, err
	}
	// More threads come first, but leave the cache a quarter.
	s.threads = int(min(int64(cmp.Or(opts.Threads, runtime.GOMAXPROCS(0))), 1+spare*3/4/need.each))
	if !opts.NoCache {
		s.cache = newCache(spare - int64(s.threads-1)*need.each)
	}
	if s.algorithm == Bitset {
		s.table, err = newTable(ctx, m)
	}
	return s, err
}

func (s *solver) newEngine(ctx context.Context) (engine, error) {
	if s.algorithm == Bitset {
		return newBitsets(s.table, kernelsFor(s.kernel), s.branch, s.cache), nil
	}
	return newLinks(ctx, s.matrix, s.branch, s.cache)
}

// A shape is what the choice of an algorithm looks at.
type shape struct {
	items, primaries, options, entries int
	multiplicities                     bool
}

func shapeOf(m matrix) shape {
	s := shape{items: len(m.items), options: len(m.kept)}
	for _, b := range m.items {
		if b.isPrimary() {
			s.primaries++
			s.multiplicities = s.multiplicities || b != bounds{1, 1}
		}
	}
	for _, option := range m.kept {
		s.entries += len(m.option(int(option)))
	}
	return s
}

func (s shape) allowsBitset() bool {
	return !s.multiplicities && s.options <= maxBitsetOptions && s.primaries <= maxBitsetItems
}

// favorsBitset compares the work at a node near the root: words to scan
// against links to change. Bitsets gain further down, as their frames narrow.
func (s shape) favorsBitset() bool {
	const wordsPerLink = 256 // measured on queens, dominoes and Sudoku
	length := float64(s.entries) / float64(max(1, s.options))
	links := length * length * float64(s.entries) / float64(max(1, s.items))
	return float64(s.primaries*widthFor(s.options)) <= wordsPerLink*links
}
