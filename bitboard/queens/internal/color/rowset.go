package color

import (
	"context"
	"math/big"
	"math/bits"
)

// An engine is what the threads of a job share.
type engine struct {
	symmetry
	kernels *kernels
	cache   *cache
}

// A worker counts row sets on one thread.
type worker struct {
	*engine
	lister   lister
	packer   packer
	tallier  tallier
	counters [2][]counter // by color; zero between calls
	sums     []uint64
}

func (e *engine) newWorker() *worker {
	cells := min(maxBlockCells, 1<<e.half[even])
	return &worker{
		engine:   e,
		tallier:  newTallier(e.kernels, e.board),
		counters: [2][]counter{alignedSlice[counter](cells), alignedSlice[counter](cells)},
		sums:     make([]uint64, cells),
	}
}

// A patch is the terms of one row set for one block and one group.
type patch struct {
	*class
	rows                 rowSet
	firstCell, firstLane int
}

// patches returns how many blocks and groups a row set has: none if it is
// plain that it has no solution.
func (e *engine) patches(c *class, rows rowSet) (blocks, groups int) {
	if e.crowded(rows, white) || e.crowded(rows, black) {
		return 0, 0
	}
	cells, lanes := e.admitted(even, c.cells, rows[even]), e.admitted(odd, c.oddLines, rows[even])
	return ceilDiv(len(cells), e.blockCells(c.k)), ceilDiv(len(lanes), vectorLanes)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// countRowSet adds the weighted terms of a row set to total.
func (w *worker) countRowSet(ctx context.Context, total *uint128, c *class, rows rowSet) error {
	blocks, groups := w.patches(c, rows)
	for group := range groups {
		p := patch{class: c, rows: rows, firstLane: group * vectorLanes}
		slabs, err := w.lists(ctx, p, odd)
		if err != nil {
			return err
		}
		for block := range blocks {
			p.firstCell = block * w.blockCells(c.k)
			if err := w.countPatch(ctx, total, p, slabs); err != nil {
				return err
			}
		}
	}
	return nil
}

// block returns the cells of a patch, and group its lanes, admitted or not.
func (e *engine) block(p patch) []mask {
	return p.cells[p.firstCell:min(p.firstCell+e.blockCells(p.k), len(p.cells))]
}

func (p patch) group() []mask {
	return p.oddLines[p.firstLane:min(p.firstLane+vectorLanes, len(p.oddLines))]
}

// source returns the key of a patch's list for one lattice, and how to build it.
func (w *worker) source(ctx context.Context, p patch, color shade, parity int) (listKey, func() (prepared, error)) {
	key := listKey{color: color, parity: uint8(parity), rows: w.latticeRows(p.rows, color, parity), first: p.firstCell}
	columns := w.block(p)
	if parity == odd {
		key.first, columns = p.firstLane, p.group()
	}
	return key, func() (list prepared, err error) {
		// A list on even rows is used with one Re only, so it can omit the rest.
		if int(color) == parity {
			columns = w.admitted(parity, columns, p.rows[even])
		}
		if parity == even {
			list.queries, err = w.lister.list(ctx, w.board, color, key.rows, columns)
		} else {
			list.slabs, err = w.packer.pack(ctx, w.board, color, key.rows, columns, isDoubled(len(p.group())))
		}
		return list, err
	}
}

// lists returns both colors' lists for one parity of a patch's columns.
func (w *worker) lists(ctx context.Context, p patch, parity int) (lists [2]prepared, err error) {
	// If another thread is building white's, build black's instead of waiting.
	for color := range lists {
		if err := w.cache.prefetch(w.source(ctx, p, shade(color), parity)); err != nil {
			return lists, err
		}
	}
	for color := range lists {
		key, build := w.source(ctx, p, shade(color), parity)
		if lists[color], err = w.cache.get(ctx, key, build); err != nil {
			return lists, err
		}
	}
	return lists, nil
}

// countPatch adds the weighted terms of a patch, whose slabs are given, to total.
func (w *worker) countPatch(ctx context.Context, total *uint128, p patch, slabs [2]prepared) error {
	if len(slabs[white].slabs) == 0 || len(slabs[black].slabs) == 0 {
		return nil
	}
	queries, err := w.lists(ctx, p, even)
	if err != nil {
		return err
	}
	cells := w.admitted(even, w.block(p), p.rows[even])
	height := lowPlanes
	for color, counters := range w.counters {
		height, err = w.tallier.tally(ctx, counters[:len(cells)], height, queries[color].queries, slabs[color].slabs)
		if err != nil {
			clear(w.counters[white])
			clear(w.counters[black])
			return err
		}
	}
	w.join(total, p, cells, height)
	return nil
}

// join adds the weighted products of the counters to total, and clears them.
func (w *worker) join(total *uint128, p patch, cells []mask, height int) {
	lanes := w.admitted(odd, p.group(), p.rows[even])
	untied, doubled := w.untied(lanes, p.rows[even]), isDoubled(len(p.group()))

	// The one or two lanes that weigh less are not worth a second pass of the kernel.
	for lane := untied; lane < len(lanes); lane++ {
		for cell, ce := range cells {
			product := uint64(1)
			for color := 0; color < len(w.counters) && product != 0; color++ {
				c := &w.counters[color][cell]
				n := c.lane(lane, height)
				if doubled {
					n += c.lane(lane+vectorLanes/2, height)
				}
				product *= n
			}
			total.addProduct(product, w.weight(p.rows, ce, true))
		}
	}

	chosen := firstLanes(untied, doubled)
	w.kernels.join(w.sums[:len(cells)], w.counters[white], w.counters[black], height, &chosen, doubled)
	for cell, ce := range cells {
		total.addProduct(w.sums[cell], w.weight(p.rows, ce, false))
	}
}

// firstLanes returns the lanes of the first n Co of a group.
func firstLanes(n int, doubled bool) (lanes vector) {
	for word := range lanes {
		first := 64 * word
		if doubled {
			first %= vectorLanes / 2
		}
		lanes[word] = 1<<max(0, n-first) - 1
	}
	return lanes
}

// A uint128 holds any total: 32! is less than 2^118.
type uint128 struct{ high, low uint64 }

func (t *uint128) addProduct(a, b uint64) {
	high, low := bits.Mul64(a, b)
	var carry uint64
	t.low, carry = bits.Add64(t.low, low, 0)
	t.high += high + carry
}

func (t *uint128) big() *big.Int {
	n := new(big.Int).SetUint64(t.high)
	return n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(t.low))
}
