package pairs

import (
	"errors"
	"slices"
	"testing"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
)

var ways = []Way{Tied, Dense, Sparse, Mixed}

func (p problem) count(t *testing.T, s *Searcher, rect *Rectangle) []uint32 {
	t.Helper()
	table := make([]uint32, rect.Size)
	must(t, s.Count(t.Context(), table, rect, p.sides[0], p.sides[1]))
	return rect.counts(table)
}

// One searcher and one cache serve all the problems, so that anything left over
// from one would spoil another.
func TestEveryWayAgreesWithNaive(t *testing.T) {
	forEachLevel(t, func(t *testing.T, level kernel.Level) {
		t.Parallel()
		random, s, pairs := seeded(1), NewSearcher(level, NewCache(4<<20)), uint32(0)
		for range sized(60, 8) {
			lines := 1 + random.IntN(maxLines)
			queens := [2]int{random.IntN(min(lines, 5) + 1), random.IntN(min(lines, 5) + 1)}
			columns := [2]int{1 + random.IntN(1<<random.IntN(10)), 1 + random.IntN(1<<random.IntN(10))}
			p := randomProblem(random, lines, random.IntN(2)*lines, queens, columns)
			wanted, longest := 1+random.IntN(columns[0]), []float64{7, 100, 1000}[random.IntN(3)]
			want := p.naiveCounts(wanted)
			for _, way := range ways {
				s.planeChoosers[queens[0]].planes = random.IntN(maxDensePlanes + 1)
				if got := p.count(t, s, p.rect(way, wanted, longest)); !slices.Equal(got, want) {
					t.Fatalf("way %d, %d lines, %v queens, %v columns: wrong counts", way, lines, queens, columns)
				}
			}
			pairs += slices.Max(want)
		}
		if pairs == 0 {
			t.Error("no problem had a pair")
		}
	})
}

func TestLongListsAgreeWithNaive(t *testing.T) {
	for name, test := range map[string]struct {
		queens, columns [2]int
		closed, levels  int
	}{
		"packed in levels": {queens: [2]int{5, 7}, columns: [2]int{3, sized(4000, 200)}, levels: sized(3, 2)},
		"many batches":     {queens: [2]int{7, 4}, columns: [2]int{sized(270, 30), 9}, levels: 1},
		"five lookups":     {queens: [2]int{9, 2}, columns: [2]int{2, 20}, levels: 1},
		"six lookups":      {queens: [2]int{MaxQueens, 1}, columns: [2]int{2, 20}, closed: 100, levels: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := randomProblem(seeded(2), maxLines, test.closed, test.queens, test.columns)
			want, cache := p.naiveCounts(test.columns[0]), NewCache(ampleCache)
			if slices.Max(want) == 0 {
				t.Fatal("the problem has no pair")
			}
			forEachLevel(t, func(t *testing.T, level kernel.Level) {
				s := NewSearcher(level, cache)
				for _, way := range ways[min(1, test.levels-1):] {
					if got := p.count(t, s, p.rect(way, test.columns[0], 1<<16)); !slices.Equal(got, want) {
						t.Errorf("way %d: wrong counts", way)
					}
				}
				if levels := 1 + len(s.narrowed); levels < test.levels {
					t.Errorf("the slabs were in %d levels, want %d", levels, test.levels)
				}
			})
		})
	}
}

// The example of the package's documentation.
func TestWorkedExample(t *testing.T) {
	open := [maxLines]mask{0b1111, 0b1111, 0b1111, 0b1111}
	p := problem{
		sides:   [2]terms.Side{{Lattice: &terms.Lattice{Open: open, RowParity: 0, ColumnParity: 0}, Rows: 0b0011}, {Lattice: &terms.Lattice{Open: open, RowParity: 1, ColumnParity: 1}, Rows: 0b0100}},
		columns: [2][]mask{{0b0101}, {0b0001, 0b0010, 0b0100, 0b1000}},
	}
	got := p.count(t, NewSearcher(kernel.Portable, NewCache(ampleCache)), p.rect(Sparse, 1, 100))
	if want := []uint32{1, 1, 1, 1}; !slices.Equal(got, want) || !slices.Equal(p.naiveCounts(1), want) {
		t.Errorf("got %v, and naively %v; want %v", got, p.naiveCounts(1), want)
	}
}

func TestShiftedAndReflectedRowsShareTheirLists(t *testing.T) {
	p, cache := randomProblem(seeded(3), 10, 0, [2]int{4, 4}, [2]int{5, 5}), NewCache(ampleCache)
	s, lists := NewSearcher(kernel.Portable, cache), 0
	for _, queries := range []mask{0b0000100111, 0b1001110000, 0b0011100100} {
		for _, patterns := range []mask{0b0001010011, 0b1100101000} {
			p.sides[0].Rows, p.sides[1].Rows = queries, patterns
			rect := p.rect(Mixed, 5, 100)
			for _, task := range slices.Concat(s.QueryTasks(rect, p.sides[0]), s.SlabTasks(rect, p.sides[1])) {
				made, err := task(t.Context())
				must(t, err)
				if made {
					lists++
				}
			}
			if got, want := p.count(t, s, rect), p.naiveCounts(5); !slices.Equal(got, want) {
				t.Errorf("rows %b and %b: got %v, want %v", queries, patterns, got, want)
			}
		}
	}
	if lists != 2 {
		t.Errorf("%d lists were made, want 2", lists)
	}
}

// Each way counts on top of numbers that leave just enough room, and then one too little.
func TestOverflowIsAnError(t *testing.T) {
	p := randomProblem(seeded(4), 12, 0, [2]int{3, 3}, [2]int{1, 1})
	pairs := p.naiveCounts(1)[0]
	if pairs == 0 {
		t.Fatal("the problem has no pair")
	}
	forEachLevel(t, func(t *testing.T, level kernel.Level) {
		for _, way := range []Way{Tied, Dense, Sparse} {
			for excess, want := range []error{nil, ErrOverflow} {
				s, rect := NewSearcher(level, NewCache(ampleCache)), p.rect(way, 1, 100)
				table, start := make([]uint32, rect.Size), 1<<maxHeight-1-pairs+uint32(excess)
				if way == Sparse {
					table[0] = start
				} else {
					s.buffers = make([]buffer, 64)
					s.counters, s.planeChoosers[3].planes = make([]counter, 64), maxDensePlanes
					s.planeChoosers[3].spills = fewSpills
					s.counters[0] = (&numbers{start}).counter()
				}
				if way == Tied { // so that the Co has one position, as in a full run
					rect.oddRuns[0].width, table = planeBits, make([]uint32, planeBits)
				}
				if err := s.Count(t.Context(), table, rect, p.sides[0], p.sides[1]); !errors.Is(err, want) {
					t.Errorf("way %d, %d too many: got error %v, want %v", way, excess, err, want)
				}
			}
		}
	})
}

func TestOverflowOfANarrowPoolIsAnError(t *testing.T) {
	p := randomProblem(seeded(4), 12, 0, [2]int{3, 3}, [2]int{1, 1})
	s, rect := NewSearcher(kernel.Portable, NewCache(ampleCache)), p.rect(Tied, 1, 100)
	// Each position of the first Co stays within its counter, but their sum does not.
	var start numbers
	for position := 0; position < planeBits; position += rect.oddRuns[0].width {
		start[position] = 1<<(maxHeight-1) - 1
	}
	s.counters = make([]counter, 64)
	s.counters[0] = start.counter()
	if err := s.Count(t.Context(), make([]uint32, rect.Size), rect, p.sides[0], p.sides[1]); !errors.Is(err, ErrOverflow) {
		t.Errorf("got error %v, want %v", err, ErrOverflow)
	}
}

func TestPlaneChooserFollowsTheSpills(t *testing.T) {
	var g planeChooser
	settle := func(way Way, hits int) (planes int) {
		for range 200 {
			planes = g.planesFor(way)
			g.note(hits >> (4 * planes))
		}
		return planes
	}
	for _, test := range []struct {
		way          Way
		hits, planes int
	}{{Mixed, 1 << 14, 2}, {Mixed, 1 << 30, maxDensePlanes}, {Mixed, 20, 0}, {Dense, 20, 1}, {Sparse, 1 << 14, 0}} {
		if got := settle(test.way, test.hits); got != test.planes {
			t.Errorf("way %d settles at %d planes for %d hits, want %d", test.way, got, test.hits, test.planes)
		}
	}
}
