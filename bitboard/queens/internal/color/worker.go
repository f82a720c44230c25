package color

import "context"

// An engine is what the threads of a job share.
type engine struct {
	*plan
	kernels *kernels
	cache   *cache
}

// A worker counts on one thread.
type worker struct {
	*engine
	lister  lister
	packer  packer
	tallier tallier
	counts  [2]counts // by color
	sums    []uint64
}

// A counts is W or B for the cells of a block and the lanes of a group.
type counts struct {
	counters []counter
	height   int  // the planes from this one up are zero
	folded   bool // see kernels.join
}

func (e *engine) newWorker() *worker {
	w := &worker{engine: e, tallier: newTallier(e.kernels, e.board)}
	cells := min(partSide, 1<<e.half[even])
	for color := range w.counts {
		w.counts[color].counters = alignedSlice[counter](cells)[:0]
	}
	w.sums = make([]uint64, cells)
	return w
}

// reset makes the counts zero, for the given number of cells.
func (c *counts) reset(cells int) {
	for i := range c.counters {
		clear(c.counters[i][:min(c.height+1, counterPlanes)])
	}
	*c = counts{counters: c.counters[:cells], height: lowPlanes}
}

// countPart returns the weighted sum of the terms of one part of a unit.
func (w *worker) countPart(ctx context.Context, unit, number int) (total uint128, err error) {
	p := w.part(unit, number)
	for c := range w.chains(w.units[unit]) {
		if err := w.countChain(ctx, &total, p, c); err != nil {
			return uint128{}, err
		}
	}
	return total, nil
}

// A patch is the terms of a part for one chain.
type patch struct {
	part
	re       mask      // of the leader: the highest key that is admitted
	admitted [2][]mask // by parity: the cells and the lanes
}

func (e *engine) patch(p part, re mask) patch {
	return patch{p, re, [2][]mask{e.admitted(even, p.columns(even), re), e.admitted(odd, p.columns(odd), re)}}
}

func (p patch) isEmpty() bool { return len(p.admitted[even]) == 0 || len(p.admitted[odd]) == 0 }

// doubled reports whether each Co has two lanes, half a vector apart.
func (p part) doubled() bool { return len(p.columns(odd)) <= vectorLanes/2 }

func (w *worker) countChain(ctx context.Context, total *uint128, whole part, c *chain) error {
	p := w.patch(whole, c.links[0].rows[even])
	if p.isEmpty() {
		return nil
	}
	for l := range w.worthCounting(c) {
		if err := w.prefetch(ctx, p, l.rows, l.fresh); err != nil {
			return err
		}
		for color, needed := range l.fresh {
			if needed {
				if err := w.countColor(ctx, p, l.rows, shade(color)); err != nil {
					return err
				}
			}
		}
		w.join(total, p, c.weight)
	}
	return nil
}

// countColor sets a color's counts to those of a row set.
func (w *worker) countColor(ctx context.Context, p patch, rows rowSet, color shade) error {
	counts := &w.counts[color]
	counts.reset(len(p.admitted[even]))
	patterns, queries := w.source(p, rows, color, odd), w.source(p, rows, color, even)
	for patterns.share.index = range patterns.share.of {
		slabs, err := w.fetch(ctx, patterns)
		if err != nil {
			return err
		}
		if len(slabs.slabs) == 0 {
			continue
		}
		for queries.share.index = range queries.share.of {
			list, err := w.fetch(ctx, queries)
			if err != nil {
				return err
			}
			if err := w.tallier.tally(ctx, counts, list.queries, slabs.slabs); err != nil {
				return err
			}
		}
	}
	return nil
}

// join adds the products of the counts, times a chain's weight, to total.
func (w *worker) join(total *uint128, p patch, weight uint64) {
	whites, blacks := &w.counts[white], &w.counts[black]
	cells, lanes := p.admitted[even], p.admitted[odd]
	untied := w.untied(lanes, p.re)
	for ties, run := range [...][2]int{{0, untied}, {untied, len(lanes)}} {
		if run[0] == run[1] {
			continue
		}
		chosen := laneRange(run[0], run[1], p.doubled())
		w.kernels.join(w.sums[:len(cells)], whites.counters, blacks.counters,
			max(whites.height, blacks.height), &chosen, p.doubled() && !whites.folded)
		whites.folded = true
		for cell, ce := range cells {
			total.addProduct(w.sums[cell], weight*w.columnWeight(p.re, ce, ties == 1))
		}
	}
}

// laneRange returns the lanes of a group's masks from first up to end.
func laneRange(first, end int, doubled bool) (lanes vector) {
	for word := range lanes {
		base := 64 * word
		if doubled {
			base %= vectorLanes / 2
		}
		lanes[word] = (1<<max(0, end-base) - 1) &^ (1<<max(0, first-base) - 1)
	}
	return lanes
}
