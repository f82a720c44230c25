package color

import (
	"slices"

	"github.com/qtally/qtally/bitboard/queens/internal/pairs"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
)

// A patch says where the counts for the columns of one window lie in the tables
// of W and B, for any row set of a class. It never changes.
type patch struct {
	patchKey
	columns [2][]mask // the Ce and Co that have terms
	colors  [2]layout

	// If the layouts are alike, the factors of each term are at the same place
	// in both tables, and all terms weigh 1. Otherwise the join needs a termList.
	alike bool
}

type patchKey struct {
	class   uint8
	window  terms.Window
	leastRe mask // the keys below this one need not be told apart
}

// A layout is that of the table of W or B, in one or two rectangles.
type layout struct {
	rectangles []rectangle
	size       int
}

type rectangle struct {
	*pairs.Rectangle
	first   int       // its place in the table
	columns [2][]mask // the color's own, for its Ce and its Co
}

// patchesOf cuts a part across its Co, into as few patches as the budget allows.
func (e *engine) patchesOf(unit, number int) (keys []patchKey) {
	t := e.Units[unit].Tile
	whole := e.Part(unit, number)
	c := &e.Classes[t.Class]
	pieces := ceilDiv(whole[odd].Len(), e.byClass[t.Class].odds)
	for piece := range pieces {
		w := e.Cut(c, whole, odd, piece, pieces)
		if w[even].Len() > 0 && w[odd].Len() > 0 {
			keys = append(keys, patchKey{t.Class, w, e.Keys[even][c.Rows[even][t.Re.First]]})
		}
	}
	return keys
}

func (e *engine) newPatch(key patchKey) *patch {
	c := &e.Classes[key.class]
	allowed := func(w terms.Window) (columns [2][]mask) {
		for parity, span := range w {
			columns[parity] = terms.Keep(span.Of(c.Columns[parity]), func(m mask) bool { return e.AllowsColumns(parity, m) })
		}
		return columns
	}
	p := &patch{patchKey: key, columns: allowed(key.window)}
	listed := listed(key.window, c, e.byClass[key.class].odds)
	for color := range p.colors {
		p.colors[color] = e.newLayout(key.class, terms.Color(color), allowed(listed), len(p.columns[even]))
	}
	p.alike = e.Kind == terms.Asymmetric && listed[odd] == key.window[odd] && p.colors[white].isLike(&p.colors[black])
	p.columns[even] = terms.Keep(p.columns[even], func(ce mask) bool { return e.MirrorWeight(ce) > 0 })
	return p
}

// listed returns the columns to make a window's lists for. A narrow window
// changes with every Re, and would spend a tenth of its time on making them
// anew. So it lists further Ce, which cost nothing unless they are wanted,
// and a few further Co, which mostly fill slots that would be empty.
func listed(w terms.Window, c *terms.Class, mostOdds int) terms.Window {
	const oddStep = 32
	evens := len(c.Columns[even])
	if w[even].First == 0 && evens <= narrowEvens {
		w[even] = terms.SpanOf(0, evens)
	}
	odds := ceilDiv(w[odd].Len(), oddStep) * oddStep
	if w[odd].First == 0 && odds <= min(narrowOdds, mostOdds) {
		w[odd] = terms.SpanOf(0, min(odds, len(c.Columns[odd])))
	}
	return w
}

// newLayout makes the rectangles of one color, given white's columns and how many of the Ce are wanted.
func (e *engine) newLayout(class uint8, color terms.Color, whites [2][]mask, wanted int) (l layout) {
	var own [2][]mask
	for parity, masks := range whites {
		for _, m := range masks {
			own[parity] = append(own[parity], e.Lines(color, parity, m))
		}
	}
	c := &e.Classes[class]
	queens := e.QueensOf(color, c.K)
	method := e.choose(queens, len(c.Columns[even]))
	method.columns = min(method.columns, e.byClass[class].columns)
	if min(queens[even], queens[odd]) == 0 || !e.IsOpen() || e.Version == terms.Plan1 {
		method.columns = noColumnSymmetry
	}

	addRectangle := func(hasCe func(ce mask) bool, odds []mask) {
		masks := [2][]mask{terms.Keep(own[even], hasCe), odds}
		wanted := len(terms.Keep(own[even][:wanted], hasCe))
		if wanted == 0 || len(odds) == 0 {
			return
		}
		columns := func(parity int) pairs.Columns {
			return pairs.Columns{Masks: masks[parity], Placements: e.placements(parity, queens[parity]), Longest: e.Longest[parity], Priority: e.byClass[class].priority[parity]}
		}
		r := pairs.NewRectangle(method.way, columns(even), wanted, columns(odd))
		l.rectangles = append(l.rectangles, rectangle{r, l.size, masks})
		l.size += r.Size
	}
	switch method.columns {
	case noColumnSymmetry:
		addRectangle(func(mask) bool { return true }, own[odd])
	case oneRectangle:
		addRectangle(func(ce mask) bool { return e.oddsFor(ce) != noOdds }, own[odd])
	case twoRectangles:
		addRectangle(func(ce mask) bool { return e.oddsFor(ce) == allOdds }, own[odd])
		addRectangle(func(ce mask) bool { return e.oddsFor(ce) == edgeOdds }, terms.Keep(own[odd], e.atEdge))
	}
	return l
}

func (l *layout) isLike(other *layout) bool {
	return slices.EqualFunc(l.rectangles, other.rectangles, func(a, b rectangle) bool {
		return a.Size == b.Size && slices.Equal(a.EvenOffsets, b.EvenOffsets) && slices.Equal(a.OddOffsets, b.OddOffsets)
	})
}

// A locator looks up where a table has its counts.
type locator struct {
	plan
	// By rectangle and parity, then by the color's own mask: the offset of a Ce or a Co, or absent.
	offsets [][2][]int32
}

// absent makes any sum of two offsets negative.
const absent = -1 << 30

func (p plan) newLocator(l *layout) *locator {
	offsets := make([][2][]int32, len(l.rectangles))
	for i, r := range l.rectangles {
		evens := slices.Repeat([]int32{absent}, 1<<p.Half[even])
		for j, offset := range r.EvenOffsets {
			evens[r.columns[even][j]] = int32(r.first) + offset
		}
		odds := slices.Repeat([]int32{absent}, 1<<p.Half[odd])
		for j, offset := range r.OddOffsets {
			odds[r.columns[odd][j]] = offset
		}
		offsets[i] = [2][]int32{evens, odds}
	}
	return &locator{p, offsets}
}

// find returns where the count for some of the color's own columns is.
func (l *locator) find(ce, co mask) uint32 {
	for ce, co := range l.images(ce, co) {
		for i := range l.offsets {
			if place := l.offsets[i][even][ce] + l.offsets[i][odd][co]; place >= 0 {
				return uint32(place)
			}
		}
	}
	panic("no image of a term's columns is counted")
}
