package color

import (
	"math"
	"math/bits"
	"sort"
	"testing"

	"github.com/qtally/qtally/bitboard/queens/internal/scalar"
)

// eachTerm visits the terms of a chain that a part counts, with their weights.
func (e *engine) eachTerm(whole part, c *chain, visit func(rows, columns uint32, weight uint64)) {
	p := e.patch(whole, c.links[0].rows[even])
	untied := e.untied(p.admitted[odd], p.re)
	var oddColumns []uint32
	for _, co := range p.admitted[odd] {
		oddColumns = append(oddColumns, interleave([2]mask{odd: co}))
	}
	for _, l := range c.links {
		rows := interleave(l.rows)
		for _, ce := range p.admitted[even] {
			evenColumns := interleave([2]mask{even: ce})
			for lane, columns := range oddColumns {
				visit(rows, evenColumns|columns, c.weight*e.columnWeight(p.re, ce, lane >= untied))
			}
		}
	}
}

// A ledger holds what has been credited to each term of a board.
type ledger struct {
	n      int
	rank   []int     // of each set of lines, among those with as many even and odd ones
	credit [][]uint8 // by rows, then by the rank of the columns
}

func newLedger(n int) ledger {
	l := ledger{n, make([]int, 1<<n), make([][]uint8, 1<<n)}
	var sets [maxHalf + 1]int
	for _, allocate := range []bool{false, true} {
		for lines := range uint32(1) << n {
			switch k := bits.OnesCount32(lines & 0x55555555); {
			case bits.OnesCount32(lines) != 2*k-n%2:
			case allocate:
				l.credit[lines] = make([]uint8, sets[k])
			default:
				l.rank[lines] = sets[k]
				sets[k]++
			}
		}
	}
	return l
}

func (l ledger) add(rows, columns uint32, weight uint64) {
	l.credit[rows][l.rank[columns]] += uint8(weight)
}

// addImages credits a term's image under each of the eight symmetries.
func (l ledger) addImages(rows, columns uint32, weight uint64) {
	for range 4 {
		l.add(rows, columns, weight)
		l.add(columns, rows, weight)
		rows, columns = columns, bits.Reverse32(rows)>>(32-l.n)
		if l.n%2 == 0 { // a quarter turn exchanges the colors
			rows, columns = rows^(1<<l.n-1), columns^(1<<l.n-1)
		}
	}
}

func TestWeightsCoverEachTermOnce(t *testing.T) {
	t.Parallel()
	for n := range sized(17, 12) {
		boards := boardsOf(n)
		if n > 14 {
			boards = boards[:1] // only the open one, for time
		}
		for _, open := range boards {
			e, l := testEngine(open, 0), newLedger(n)
			credit, want := l.addImages, uint8(8)
			if e.kind == asymmetric {
				credit, want = l.add, 1
			}
			for unit, tile := range e.units {
				for c := range e.chains(tile) {
					for number := range e.partCount(unit) {
						e.eachTerm(e.part(unit, number), c, credit)
					}
				}
			}
			for rows, credits := range l.credit {
				for rank, got := range credits {
					if got != want {
						t.Fatalf("n = %d, kind %d: rows %b, columns of rank %d: got %d, want %d", n, e.kind, rows, rank, got, want)
					}
				}
			}
		}
	}
}

func TestCrowdedRowSetsCountNothing(t *testing.T) {
	t.Parallel()
	pruned := 0
	for n := range sized(17, 12) {
		s, oracle := newSymmetry(openBoard(n)), scalar.NewCounter(openBoard(n))
		s.kind = asymmetric // so that the classes have every mask
		for _, c := range s.classes() {
			var sets []rowSet
			for _, e := range c.cells {
				for _, o := range c.oddLines {
					sets = append(sets, rowSet{e, o})
				}
			}
			for _, rows := range sets {
				if !s.crowded(rows, white) && !s.crowded(rows, black) && s.termCost(c.k) == 0 {
					t.Fatalf("n = %d: rows %b have no weight, but are not crowded", n, rows)
				}
				for _, color := range []shade{white, black} {
					if !s.crowded(rows, color) {
						continue
					}
					pruned++
					for _, columns := range sets {
						if got, err := oracle.Count(t.Context(), scalar.Color(color), interleave(rows), interleave(columns)); got != 0 || err != nil {
							t.Fatalf("n = %d: rows %b are crowded in color %d, but columns %b give %d, %v", n, rows, color, columns, got, err)
						}
					}
				}
			}
		}
	}
	if pruned == 0 {
		t.Error("no row set was crowded")
	}
}

func TestNoLatticeNeedsMoreLookupsThanTheKernelsHave(t *testing.T) {
	for n := range maxSize + 1 {
		s := newSymmetry(openBoard(n))
		for _, c := range s.classes() {
			for _, color := range []shade{white, black} {
				queries, patterns := s.queensOf(color, c.k)
				if m := queries + patterns; max(queries, patterns) > 2*maxLookups && !s.tooNarrow(m, s.widestSpread(m)) {
					t.Errorf("n = %d: %d and %d queens are not always crowded", n, queries, patterns)
				}
			}
		}
	}
}

func TestPlansStaySmall(t *testing.T) {
	t.Parallel()
	const maxUnits = 1 << 20
	for n := range sized(maxSize, 22) + 1 {
		for _, open := range boardsOf(n) {
			p := newPlan(newSymmetry(open))
			if len(p.units) > maxUnits {
				t.Errorf("n = %d, kind %d: %d units", n, p.kind, len(p.units))
			}
			weight := p.weights()
			for unit := range p.units {
				if w := weight(unit); !(w >= 0) || math.IsInf(w, 0) || p.partCount(unit) < 1 {
					t.Fatalf("n = %d, kind %d: unit %d has weight %v and %d parts", n, p.kind, unit, w, p.partCount(unit))
				}
			}
			if b, err := p.newBudget(1<<30, 2); b.threads != 2 || err != nil {
				t.Errorf("n = %d, kind %d: 1 GiB gives %+v, %v; want two threads", n, p.kind, b, err)
			}
		}
	}
}

// Weight on units that end at once would make the time left look far too short.
func TestLittleWeightIsOnCrowdedRowSets(t *testing.T) {
	for n := 20; n <= sized(maxSize, 24); n++ {
		p := newPlan(newSymmetry(openBoard(n)))
		random, upTo := seeded(n), newTimer(&engine{plan: p}, 0).upTo
		const draws = 1000
		crowded := 0
		for range draws {
			tile := p.units[sort.SearchFloat64s(upTo, random.Float64()*upTo[len(upTo)-1])]
			down, across := tile.re.of(p.classes[tile.class].evenRows), tile.ro.of(p.classes[tile.class].oddLines)
			crowded += oneIf(p.hopeless(rowSet{down[random.IntN(len(down))], across[random.IntN(len(across))]}))
		}
		if crowded > draws/8 {
			t.Errorf("n = %d: %d of %d row sets drawn by weight are crowded", n, crowded, draws)
		}
	}
}
