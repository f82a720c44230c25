package color

import (
	"context"

	"github.com/qtally/qtally/bitboard/queens/internal/cache"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
)

// Threads take neighboring units, and so tend to want the same list at the same
// time. One makes it. The others meanwhile make the lists that come next: first
// those of their own parts, and then those of the following units.

// A reach is how far ahead the cache has room for lists.
type reach int

const (
	noLists    reach = iota
	chainSlabs       // the slabs of the current chain
	nextUnits        // all lists, of the part and of some further units
)

// A lookahead is a worker's place in the work, and what it has seen ahead.
type lookahead struct {
	unit   int
	chains []terms.Chain // the current one and the rest of the unit, until their tasks are listed
	tasks  []cache.Task
}

// doTask makes one list that will be wanted soon and that no thread has begun,
// and reports whether there was one.
func (w *worker) doTask(ctx context.Context) (bool, error) {
	for {
		for len(w.ahead.tasks) > 0 {
			task := w.ahead.tasks[0]
			w.ahead.tasks = w.ahead.tasks[1:]
			if made, err := task(ctx); made || err != nil {
				return made, err
			}
		}
		if !w.lookFurther() {
			return false, nil
		}
	}
}

// lookFurther lists the tasks of the worker's own chains, or else those of a
// unit that no thread has looked at. It reports false if none is within reach.
func (w *worker) lookFurther() bool {
	reach := w.byClass[w.patch.class].reach
	own := w.ahead.chains
	w.ahead.chains = nil
	switch {
	case reach == chainSlabs && len(own) > 0:
		w.addTasks(w.patch, own[:1], reach)
	case reach == nextUnits && len(own) > 0:
		w.addTasks(w.patch, own, reach)
	case reach == nextUnits:
		return w.lookAtNextUnit()
	default:
		return false
	}
	return true
}

// lookAtNextUnit guesses that units are counted in order. A shard skips some,
// but then the time that is lost would have been spent waiting.
func (w *worker) lookAtNextUnit() bool {
	last := w.lookedAhead.Load()
	unit := max(int(last), w.ahead.unit) + 1
	if unit >= len(w.Units) || unit > w.ahead.unit+unitsAhead*w.Threads {
		return false
	}
	u := w.Units[unit]
	if w.byClass[u.Class].reach != nextUnits {
		return false
	}
	if !w.lookedAhead.CompareAndSwap(last, int64(unit)) {
		return true // another thread has taken it
	}
	if keys := w.patchesOf(unit, 0); len(keys) > 0 {
		p := w.newPatch(keys[0])
		if !p.alike {
			w.ahead.tasks = append(w.ahead.tasks, w.termLists.Ahead(w.termRequest(p)))
		}
		w.addTasks(p, u.Choose(w.Chains(u.Tile)), nextUnits)
	}
	return true
}

// addTasks puts the slabs first, as they take longest.
func (w *worker) addTasks(p *patch, chains []terms.Chain, reach reach) {
	var queryTasks []cache.Task
	for i := range chains {
		for _, l := range w.appendLiveLinks(nil, &chains[i]) {
			for color, fresh := range l.Fresh {
				if !fresh {
					continue
				}
				for _, r := range p.colors[color].rectangles {
					w.ahead.tasks = append(w.ahead.tasks, w.searcher.SlabTasks(r.Rectangle, w.Side(l.Rows, terms.Color(color), odd))...)
					queryTasks = append(queryTasks, w.searcher.QueryTasks(r.Rectangle, w.Side(l.Rows, terms.Color(color), even))...)
				}
			}
		}
	}
	if reach == nextUnits {
		w.ahead.tasks = append(w.ahead.tasks, queryTasks...)
	}
}
