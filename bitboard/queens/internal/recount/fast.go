package recount

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/qtally/qtally/bitboard/queens/internal/color"
	"github.com/qtally/qtally/bitboard/queens/internal/pairs"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

// NewFastJob is like [NewPlainJob], but counts with package pairs, along
// another path than a job's:
//
//   - The odd columns are the queries and the even ones the patterns, which is
//     the other way round. So every list, slab and visit is a different one.
//   - Both colors are counted for every row set and every set of columns, with
//     nothing carried along a chain or looked up from shifted columns.
//   - No slab is tied, and the join is a plain loop over the terms.
//
// It does not use the Guess of its config.
func NewFastJob(config color.Config, units []int) (*parallel.Job, error) {
	a, err := newAuditor(config.Open, config.Plan, units)
	if err != nil {
		return nil, err
	}
	b, err := color.NewBudget(a.Plan, config.Memory, config.Threads)
	if err != nil {
		return nil, err
	}
	lists := pairs.NewCache(b.CacheBytes)
	newRecounter := func() *recounter {
		return &recounter{auditor: a, budget: b, searcher: pairs.NewSearcher(config.Kernel, lists)}
	}
	return parallel.NewJob(parallel.Spec{
		Units:      len(units),
		Parts:      a.partsOf,
		MaxThreads: b.Threads,
		Kernel:     config.Kernel.String(),
		NewWorker:  func() parallel.Worker { return newRecounter().countPart },
		NewSampler: func() parallel.Sampler { return newRecounter().sample },
	}), nil
}

const (
	even, odd    = terms.Even, terms.Odd
	white, black = terms.White, terms.Black
)

// A recounter is one thread of a fast audit.
type recounter struct {
	*auditor
	budget   color.Budget
	searcher *pairs.Searcher

	// By color. The parities change places: the EvenOffsets of these are for the Co.
	rectangles [2]*pairs.Rectangle
	counts     [2][]uint32
}

func (r *recounter) countPart(ctx context.Context, i, part int) (*big.Int, error) {
	var total terms.Sum
	for _, g := range r.pieces(r.chosen[i], part) {
		r.lay(g)
		for _, c := range [...]terms.Color{white, black} {
			if err := r.searcher.Count(ctx, r.counts[c], r.rectangles[c], r.Side(g.Rows, c, odd), r.Side(g.Rows, c, even)); err != nil {
				return nil, err
			}
		}
		r.join(&total, g)
	}
	return total.Big(), nil
}

// pieces returns the terms of a part that can be more than zero, cut so that
// their tables fit the budget.
func (r *recounter) pieces(unit, part int) (pieces []terms.RowSetTerms) {
	most := r.budget.OddColumns(r.Units[unit].Class)
	for g := range r.Terms(unit, part) {
		if r.Hopeless(g.Rows) {
			continue
		}
		g.EvenColumns = terms.Keep(g.EvenColumns, func(ce terms.Mask) bool { return r.AllowsColumns(even, ce) })
		odds := terms.Keep(g.OddColumns, func(co terms.Mask) bool { return r.AllowsColumns(odd, co) })
		if len(g.EvenColumns) > 0 {
			for g.OddColumns = range slices.Chunk(odds, most) {
				pieces = append(pieces, g)
			}
		}
	}
	return pieces
}

// lay makes empty tables for a piece.
func (r *recounter) lay(g terms.RowSetTerms) {
	for _, c := range [...]terms.Color{white, black} {
		queens := r.QueensOf(c, g.Rows[even].Size())
		var columns [2]pairs.Columns
		for parity, whites := range [...][]terms.Mask{even: g.EvenColumns, odd: g.OddColumns} {
			columns[parity] = pairs.Columns{Placements: pairs.Placements(queens[parity], r.Half[parity]), Longest: r.budget.Longest[1-parity]}
			for _, m := range whites {
				columns[parity].Masks = append(columns[parity].Masks, r.Lines(c, parity, m))
			}
		}
		r.rectangles[c] = pairs.NewRectangle(pairs.Mixed, columns[odd], len(g.OddColumns), columns[even])
		if size := r.rectangles[c].Size; size > len(r.counts[c]) {
			r.counts[c] = make([]uint32, size)
		}
		clear(r.counts[c])
	}
}

func (r *recounter) join(total *terms.Sum, g terms.RowSetTerms) {
	whites, blacks := r.rectangles[white], r.rectangles[black]
	for i, ce := range g.EvenColumns {
		w, b := r.counts[white][whites.OddOffsets[i]:], r.counts[black][blacks.OddOffsets[i]:]
		for j, co := range g.OddColumns {
			term := uint64(w[whites.EvenOffsets[j]]) * uint64(b[blacks.EvenOffsets[j]])
			if term != 0 {
				total.AddProduct(term, g.Weight*r.ColumnWeight(g.Re, ce, co))
			}
		}
	}
}

// sample times one pass for each color of one piece.
func (r *recounter) sample(ctx context.Context, random *rand.Rand) (parallel.Sample, error) {
	g, pieces, weight := r.draw(random, r.pieces)
	if weight == 0 {
		return parallel.Sample{}, nil
	}
	r.lay(g)
	// Row sets that have the same gaps use the same lists. A chain has about as
	// many of those as a side has queens, and a tile is a square of row sets.
	uses := math.Sqrt(float64(pieces))
	var seconds float64
	for _, c := range [...]terms.Color{white, black} {
		if r.IsOpen() {
			uses = max(1, float64(pieces)/float64(max(1, r.QueensOf(c, g.Rows[even].Size())[even])))
		}
		t, err := r.searcher.Sample(ctx, random, r.counts[c], r.rectangles[c], r.Side(g.Rows, c, odd), r.Side(g.Rows, c, even))
		if err != nil {
			return parallel.Sample{}, err
		}
		seconds += t.Search + (t.Queries+t.Patterns)/uses
	}
	start := clock.Now()
	r.join(new(terms.Sum), g)
	seconds += clock.Since(start).Seconds()
	return parallel.Sample{Seconds: seconds * weight}, nil
}
