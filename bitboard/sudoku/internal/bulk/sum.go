package bulk

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
	"github.com/qtally/qtally/bitboard/sudoku/internal/units"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

// Divide returns a count as a sum for some threads, whose tables take at most Memory
// between them. The units cost about the same, and share all that is the same for each.
// The sum is valid until the counter's next call. Divide returns nil if one thread
// counts the puzzle at once, or if a join would take too much memory.
func (c *Counter) Divide(ctx context.Context, puzzle *nine.Candidates, limit uint64, threads int) (*units.Sum, error) {
	var g band.Grid
	if !g.Load(puzzle) || c.Share == nil && HasLoneChute(&g) {
		return nil, nil
	}
	c.total.reset(limit)
	f := c.arrange(kernelsFor(c.Kernel), c.load(&g))
	if done, err := c.search(ctx, &g, 0, f.searched); done {
		return nil, err
	}
	switch {
	case f.byTables:
		return c.divideTables(threads), nil
	case f.steps == 0 || c.join.bytes() > c.memory()/2:
		return nil, nil
	}
	return c.join.divide(f.steps), nil
}

func duration(steps float64) time.Duration { return time.Duration(min(steps, math.MaxInt64/2)) }

// counting turns a way to add a unit to a total into the counter of a sum.
func counting(add func(context.Context, int, *total) error) units.Counter {
	sum := new(total)
	return func(ctx context.Context, unit int, limit uint64) (*big.Int, error) {
		sum.reset(limit)
		err := add(ctx, unit, sum)
		return sum.capped(), err
	}
}

// divideTables makes a unit of each block. If there are too few blocks for the
// threads, it cuts them into strips, although each strip makes its tables again.
func (c *Counter) divideTables(threads int) *units.Sum {
	t, s := c.tabulation, &c.sweep
	memory := min(c.memory(), maxTableBytes)
	blocks := t.blocks()
	worthwhile := int(t.steps / float64(blocks) / t.tableSteps / 4)
	s.load(t, memory, max(min(ceilDiv(unitsPerThread*(min(threads, maxTableThreads)-1), blocks), worthwhile), 1))
	return &units.Sum{
		Units:       s.units(),
		MaxThreads:  int(min(max(memory/s.bytes, 1), maxTableThreads)),
		Time:        duration(t.steps),
		SampleTime:  duration(t.steps / float64(blocks)),
		NewCounter:  func() units.Counter { return counting((&sweeper{sweep: s}).addUnit) },
		NewSampler:  s.newSampler,
		HasNegative: t.isMerged,
	}
}

// newSampler returns one thread's sampler. A sample is a block of single outlines,
// drawn evenly. It takes as long as any other block, and its count varies far less.
func (s *sweep) newSampler() parallel.Sampler {
	sweeper := &sweeper{sweep: s}
	list := s.stack(s.arrangement, inLanes).list
	var drawn bundles
	var sum total
	lanes := min(s.kernels.lanes, len(s.bundles.list))
	return func(ctx context.Context, random *rand.Rand) (parallel.Sample, error) {
		// Every kernel must draw the same outlines, so the draws repeat in wider blocks.
		const draws = 8
		drawn.reset()
		for range draws {
			drawn.addOutline(1, list[random.IntN(len(list))])
		}
		block := slices.Repeat(drawn.list, ceilDiv(lanes, draws))
		start := clock.Now()
		sum.reset(0)
		for i := range s.strips {
			if err := sweeper.add(ctx, &drawn, block, &s.strips[i], &sum); err != nil {
				return parallel.Sample{}, err
			}
		}
		seconds := clock.Since(start).Seconds() * float64(s.blocks())
		count, _ := sum.sum.Quo(&sum.sum, big.NewInt(int64(len(block)/draws))).Float64()
		return parallel.Sample{Count: count * float64(len(list)) / draws, Seconds: seconds}, nil
	}
}

// divide makes a unit of each deal of the first stack, with a strip of the deals of the second.
func (j *join) divide(steps float64) *units.Sum {
	j.prepare()
	firsts, seconds := float64(len(j.firsts)), float64(len(j.stacks[1].deals))
	strips := int(min(1+fewestJoinUnits/firsts, seconds))
	return &units.Sum{
		Units:      len(j.firsts) * strips,
		MaxThreads: maxJoinThreads,
		Time:       duration(steps),
		SampleTime: joinSampleSteps,
		NewCounter: func() units.Counter { return counting(j.newStripAdder(strips)) },
		NewSampler: func() parallel.Sampler {
			return j.newSampler(max(strips, int(min(steps/firsts/joinSampleSteps, seconds))), steps)
		},
	}
}

// newStripAdder returns one thread's way to add a unit to a total.
func (j *join) newStripAdder(strips int) func(ctx context.Context, unit int, total *total) error {
	own := *j
	for i := range own.bands {
		own.bands[i].left, own.bands[i].boxDeals = [3]subset{}, nil
	}
	own.makeRoom()
	seconds := j.stacks[1].deals
	edge := func(strip int) int64 { return int64(strip) * int64(len(seconds)) / int64(strips) }
	return func(ctx context.Context, unit int, total *total) error {
		return own.add(ctx, j.firsts[unit/strips], seconds[edge(unit%strips):edge(unit%strips+1)], total)
	}
}

// newSampler returns one thread's sampler. A sample counts some units, drawn evenly.
func (j *join) newSampler(strips int, steps float64) parallel.Sampler {
	strips = min(strips, math.MaxInt32/len(j.firsts))
	all := len(j.firsts) * strips
	add := j.newStripAdder(strips)
	draws := int(min(math.Ceil(joinSampleSteps*float64(all)/steps), float64(all)))
	var sum total
	return func(ctx context.Context, random *rand.Rand) (parallel.Sample, error) {
		start := clock.Now()
		sum.reset(0)
		for range draws {
			if err := add(ctx, random.IntN(all), &sum); err != nil {
				return parallel.Sample{}, err
			}
		}
		count, _ := sum.sum.Float64()
		scale := float64(all) / float64(draws)
		return parallel.Sample{Count: scale * count, Seconds: scale * clock.Since(start).Seconds()}, nil
	}
}
