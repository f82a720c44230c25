package color

import (
	"context"
	"sync/atomic"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/cache"
	"github.com/qtally/qtally/bitboard/queens/internal/pairs"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
)

// An engine is what the threads of a job share.
type engine struct {
	plan
	Budget
	level     kernel.Level
	lists     *pairs.Cache
	termLists *cache.Cache[patchKey, *termList]
	choose    func(queens [2]int, evens int) method

	lookedAhead atomic.Int64 // the last unit that a thread has taken tasks from

	// The collector stops every thread each time that the heap doubles, which is
	// often while the cache fills. Memory that is never touched puts that off.
	ballast []byte
}

func newEngine(p plan, b Budget, level kernel.Level) *engine {
	return &engine{
		plan: p, Budget: b, level: level, choose: p.fastest, ballast: make([]byte, b.ballastBytes),
		lists: pairs.NewCache(b.CacheBytes), termLists: cache.New[patchKey, *termList](b.termBytes),
	}
}

// A worker counts on one thread.
type worker struct {
	*engine
	searcher *pairs.Searcher
	ahead    lookahead

	patch  *patch
	terms  *termList   // of the patch, unless its layouts are alike
	tables [2][]uint32 // W and B
	links  []liveLink

	// The next unit is mostly of the same tile.
	tile       terms.Tile
	tileChains []terms.Chain
}

func (e *engine) newWorker() *worker {
	w := &worker{engine: e, searcher: pairs.NewSearcher(e.level, e.lists)}
	w.searcher.Meanwhile = w.doTask
	return w
}

func (w *worker) chainsOf(u terms.Unit) []terms.Chain {
	if w.tile != u.Tile {
		w.tile, w.tileChains = u.Tile, w.Chains(u.Tile)
	}
	return u.Choose(w.tileChains)
}

// countPart returns the weighted sum of the terms of one part of a unit.
func (w *worker) countPart(ctx context.Context, unit, number int) (total terms.Sum, err error) {
	chains := w.chainsOf(w.Units[unit])
	for _, key := range w.patchesOf(unit, number) {
		for i := range chains {
			w.ahead = lookahead{unit: unit, chains: chains[i:]}
			if err := w.countChain(ctx, &total, key, &chains[i]); err != nil {
				return terms.Sum{}, err
			}
		}
	}
	return total, nil
}

func (w *worker) countChain(ctx context.Context, total *terms.Sum, key patchKey, c *terms.Chain) error {
	w.links = w.appendLiveLinks(w.links[:0], c)
	if len(w.links) == 0 {
		return nil
	}
	if err := w.setPatch(ctx, key); err != nil {
		return err
	}
	// After each link, the table of a color that is not fresh is as the link before
	// left it. That of a fresh one has the sum over the links since the last join.
	for _, l := range w.links {
		for color, fresh := range l.Fresh {
			if !fresh {
				continue
			}
			if !l.adds {
				clear(w.tables[color])
			}
			if err := w.countColor(ctx, l.Rows, terms.Color(color)); err != nil {
				return err
			}
		}
		if l.joins {
			w.join(total, c)
		}
	}
	return nil
}

// setPatch makes the worker's patch, tables and terms those of a key.
func (w *worker) setPatch(ctx context.Context, key patchKey) error {
	if w.patch != nil && w.patch.patchKey == key {
		return nil
	}
	w.patch = w.newPatch(key)
	w.terms = nil
	for color, l := range w.patch.colors {
		// Windows grow with each Re, so a new table gets all that the budget allows.
		if l.size > cap(w.tables[color]) {
			w.tables[color] = make([]uint32, max(l.size, w.byClass[key.class].tableSize))
		}
		w.tables[color] = w.tables[color][:l.size]
	}
	if w.patch.alike {
		return nil
	}
	entry, err := w.termLists.Acquire(ctx, w.termRequest(w.patch), w.searcher.Meanwhile)
	if err != nil {
		w.patch = nil
		return err
	}
	w.terms = entry.Item // the thread's own allowance covers it from here on
	w.termLists.Release(entry)
	return nil
}

// countColor adds the counts of a row set to a color's table.
func (w *worker) countColor(ctx context.Context, rows terms.RowSet, color terms.Color) error {
	queries, patterns := w.Side(rows, color, even), w.Side(rows, color, odd)
	for _, r := range w.patch.colors[color].rectangles {
		if err := w.searcher.Count(ctx, w.tables[color][r.first:], r.Rectangle, queries, patterns); err != nil {
			return err
		}
	}
	return nil
}
