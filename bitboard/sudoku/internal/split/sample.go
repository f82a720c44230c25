package split

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/grid"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

// pilotPaths is enough to find the order of magnitude of a count.
const pilotPaths = 32

// guessCount estimates the number of solutions by Knuth's method ("Estimating
// the efficiency of backtrack programs", 1975): a random path from the root of
// the search stands for as many paths as the product of its numbers of choices.
// The same grid always gets the same guess.
func guessCount(root *band.Grid) float64 {
	random := rand.New(rand.NewPCG(0, 0))
	var sum float64
	for range pilotPaths {
		g := *root
		sum += walk(&g, random, math.Inf(1), (*band.Grid).Choose)
	}
	return sum / pilotPaths
}

// walk makes random choices in g until it is solved or stands for at least
// enough grids. It returns how many it stands for, or 0 at a dead end.
func walk(g *band.Grid, random *rand.Rand, enough float64, choose func(*band.Grid) int) float64 {
	paths := 1.0
	for paths < enough && !g.Solved() {
		cell := choose(g)
		parent := *g
		live := uint64(0)
		for digits := parent.Digits(cell); digits != 0; digits &= digits - 1 {
			child := parent
			if child.Place(cell, bits.TrailingZeros(digits)) {
				live++
				if random.Uint64()%live == 0 {
					*g = child
				}
			}
		}
		if live == 0 {
			return 0
		}
		paths *= float64(live)
	}
	return paths
}

// A sampler draws a unit by weight, follows a random path down from its piece, and
// has the engine count what lies below. That lowers the variance, and measures
// the engine's speed.
type sampler struct {
	plan   *Plan
	size   float64
	count  Counter
	units  parallel.Weights
	starts []*start // by unit, made on first use
}

// A start is a unit's piece, as the root of paths.
type start struct {
	grid   band.Grid
	factor float64 // 0 if the piece plainly has no solution
	chutes [3]chute
	enough float64          // how many grids the end of a path should stand for
	whole  *parallel.Sample // the only outcome, if paths end where they start
}

// NewSampler returns one thread's sampler for the plan of a 9x9 puzzle. Each sample
// has the counter count a grid with about size solutions.
func (p *Plan) NewSampler(size float64, count Counter) parallel.Sampler {
	units := parallel.NewWeights(len(p.units), func(i int) float64 { return p.units[i].weight })
	s := &sampler{plan: p, size: size, count: count, units: units, starts: make([]*start, len(p.units))}
	return s.draw
}

func (s *sampler) draw(ctx context.Context, random *rand.Rand) (parallel.Sample, error) {
	unit, chance := s.units.Draw(random)
	if chance == 0 {
		return parallel.Sample{}, nil
	}
	if s.starts[unit] == nil {
		s.starts[unit] = s.newStart(unit)
	}
	from := s.starts[unit]
	piece, err := s.samplePiece(ctx, from, random)

	// The twins that a unit stands for add solutions, but no time.
	return parallel.Sample{Count: from.factor * piece.Count / chance, Seconds: piece.Seconds / chance}, err
}

func (s *sampler) newStart(unit int) *start {
	from, piece := new(start), s.plan.puzzle.AsCandidates()
	factor := s.plan.write(piece, unit)
	if from.grid.Load(new(piece.Nine())) {
		from.factor, _ = factor.Float64()
		from.chutes = tightestFirst(&from.grid)
		from.enough = guessCount(&from.grid) / s.size
	}
	return from
}

// samplePiece estimates the count and the time of one piece.
func (s *sampler) samplePiece(ctx context.Context, from *start, random *rand.Rand) (parallel.Sample, error) {
	if from.factor == 0 {
		return parallel.Sample{}, nil
	}
	if from.whole != nil {
		return *from.whole, nil
	}
	g := from.grid
	paths := walk(&g, random, from.enough, func(g *band.Grid) int { return chooseCell(g, from.chutes) })
	if paths == 0 {
		return parallel.Sample{}, nil
	}
	end := grid.Puzzle{Box: grid.NineBox, Candidates: make([]uint64, len(nine.Cells{}))}
	for cell := range end.Candidates {
		end.Candidates[cell] = uint64(g.Digits(cell))
	}
	began := clock.Now()
	n, err := s.count(ctx, &end, 0)
	if err != nil {
		return parallel.Sample{}, err
	}
	below, _ := n.Float64()
	sample := parallel.Sample{Count: paths * below, Seconds: paths * clock.Since(began).Seconds()}
	if from.enough <= 1 {
		from.whole = &sample
	}
	return sample, nil
}
