package bulk

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/oracle"
)

const (
	// Its best bundles are merged. The count is from the plain recount of an audit.
	elevenClues      = "................2........9.......7.....8..9.......4.......8.3..5..............64."
	elevenCluesCount = "909963656464"

	sixClues = "..2.........1.....................4......6.............3........................9"
)

// fastest returns a counter with the best kernel.
func fastest() *Counter { return &Counter{Kernel: kernel.Supported()[0]} }

// someGivens keeps some cells of a random full grid, with only its lowest digits.
func someGivens(random *rand.Rand, cells, digits int) oracle.Puzzle {
	full, p := oracle.Solved(random), oracle.Parse("")
	for _, cell := range random.Perm(81) {
		if cells > 0 && full[cell] < 1<<digits {
			p[cell] = full[cell]
			cells--
		}
	}
	return p
}

// tabulate arranges tables for a puzzle, however short its join. It returns nil if
// tables cannot count it.
func tabulate(c *Counter, p oracle.Puzzle) *tabulation {
	var g band.Grid
	if !g.Load(p.Candidates()) {
		return nil
	}
	c.tabulation = new(tabulation)
	if !c.tabulation.load(&c.chutes, c.load(&g)) {
		return nil
	}
	c.tabulation.arrange(kernelsFor(c.Kernel), true)
	return c.tabulation
}

func countBlocks(t *testing.T, c *Counter) *big.Int {
	t.Helper()
	c.total.reset(0)
	if err := c.addBlocks(t.Context()); err != nil {
		t.Fatal(err)
	}
	return new(big.Int).Set(&c.total.sum)
}

// Any arrangement must do, with either kind of bundles, for givens and for whatever
// pencilmarks the tables accept.
func TestTablesAgreeWithSearch(t *testing.T) {
	everyKernel(t, func(t *testing.T, level kernel.Level) {
		const most = 20_000
		random, compared := rand.New(rand.NewPCG(6, 6)), 0
		var s band.Solver
		for i := 0; compared < 80 && (compared < 12 || !testing.Short()); i++ {
			p := someGivens(random, 23+i%8, 9-i%4)
			if i%3 == 0 {
				p = oracle.Random(random, 50)
			}
			c := &Counter{Kernel: level, Memory: []int64{0, 1}[i%2]}
			tables := tabulate(c, p)
			want, _ := s.Count(t.Context(), p.Candidates(), most, nil)
			if tables == nil && i%3 != 0 {
				t.Fatalf("%v has only givens, but no tables", p)
			}
			if tables == nil || want == most {
				continue
			}
			tables.arrangement = arrangement{random.IntN(2), orders[random.IntN(6)], orders[random.IntN(6)]}
			setBundles := []func(*outlines, symmetry){tables.bundles.setPlain, tables.bundles.setMerged}[random.IntN(2)]
			setBundles(tables.stack(tables.arrangement, inLanes), tables.symmetry)
			if got := countBlocks(t, c); !got.IsUint64() || got.Uint64() != want {
				t.Fatalf("%v: got %d, want %d", p, got, want)
			}
			compared++
		}
	})
}

func TestOpenGrid(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for an emulator")
	}
	everyKernel(t, func(t *testing.T, level kernel.Level) {
		c := &Counter{Kernel: level}
		if got := count(t, c, oracle.Parse(elevenClues)); got.String() != elevenCluesCount || !c.tabulation.isMerged {
			t.Errorf("got %d, want %s from merged bundles", got, elevenCluesCount)
		}
	})
}

func TestOpenCountsAddUpAndAgreeWithIsomorphs(t *testing.T) {
	random, c := rand.New(rand.NewPCG(7, 7)), fastest()
	shapes := [][2]int{{14, 9}, {13, 6}, {11, 9}, {9, 4}}
	if testing.Short() || kernelsFor(c.Kernel) == &portableKernels {
		shapes = shapes[:1]
	}
	for _, shape := range shapes {
		p := someGivens(random, shape[0], shape[1])
		cell, sum := slices.Index(p[:], uint(allDigits)), new(big.Int)
		for digit := range 9 {
			piece := p
			piece[cell] = 1 << digit
			sum.Add(sum, count(t, c, piece))
		}
		for _, same := range []oracle.Puzzle{p, p.Shuffle(random)} {
			if whole := count(t, c, same); whole.Cmp(sum) != 0 {
				t.Errorf("%v: got %d, but %d over a cell", same, whole, sum)
			}
		}
	}
}

// Without a symmetry, the picks of merged bundles must come to just the outlines.
func TestMergedBundlesAreTheOutlines(t *testing.T) {
	tables := tabulate(new(Counter), oracle.Parse("1...........2.................3....4.....5"))
	for i := range 6 {
		stack := &tables.chutes[i/3][i%3]
		var b bundles
		b.setMerged(stack, symmetry{})
		left := map[outline]int{}
		for _, o := range stack.list {
			left[o]++
		}
		for _, bundle := range b.list {
			sizes := slices.Sorted(slices.Values(bundle.sizes[:]))
			if sizes[2] > maxMembers || sizes[2] > 3 && sizes[1] > 1 {
				t.Fatalf("a bundle has %d members", sizes)
			}
			for _, x := range b.membersOf(bundle, 0) {
				for _, y := range b.membersOf(bundle, 1) {
					for _, z := range b.membersOf(bundle, 2) {
						left[outlineOf(x, y, z)] -= int(bundle.weight)
					}
				}
			}
		}
		for o, n := range left {
			if n != 0 {
				t.Fatalf("chute %d: outline %o is off by %d", i, o, n)
			}
		}
		if len(stack.list) == allDeals/6 && len(b.list) != 2520+3*Groupings {
			t.Errorf("chute %d has every outline, in %d bundles", i, len(b.list))
		}
	}
}

// An empty grid has the largest entries, and the most outlines to a grouping. Bundles
// that repeat one grouping as often as they may take the sums as high as they go.
func TestWidestBundlesDoNotWrap(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for an emulator")
	}
	if most := slices.Max(classTables().fillings[:]); most != 6*maxEntry {
		t.Errorf("a class has %d fillings, want %d", most, 6*maxEntry)
	}
	everyKernel(t, func(t *testing.T, level kernel.Level) {
		c := &Counter{Kernel: level}
		tables := tabulate(c, oracle.Parse(""))
		c.sweep.load(tables, math.MaxInt64, Groupings)
		first, s := &c.sweep.strips[0], &sweeper{sweep: &c.sweep}
		if len(first.outlines) != maxSharing || first.outlines[maxSharing-1].in(weighing) != 0 {
			t.Fatalf("grouping 0 is not in %d outlines", maxSharing)
		}
		for box := range 3 {
			boxes := [3][]grouping{{0}, {0}, {0}}
			tables.bundles.reset()
			tables.bundles.add(-maxMembers, boxes)
			boxes[box] = make([]grouping, maxMembers)
			tables.bundles.add(1, boxes)
			var sum total
			if err := s.addUnit(t.Context(), 0, &sum); err != nil || sum.sum.Sign() != 0 {
				t.Errorf("box %d: the wide bundle is off by %d, %v", box, &sum.sum, err)
			}
		}
	})
}

func TestLittleMemoryMeansStrips(t *testing.T) {
	c := fastest()
	want := count(t, c, oracle.Parse(thirteenClues))
	c = &Counter{Kernel: c.Kernel, Memory: c.sweep.bytes * 3 / 4}
	if got := count(t, c, oracle.Parse(thirteenClues)); got.Cmp(want) != 0 || len(c.sweep.strips) < 2 {
		t.Errorf("got %d in %d strips, want %d", got, len(c.sweep.strips), want)
	}
	if bytes := 8 * int64(cap(c.sweeper.buffer)); bytes > c.Memory+64 {
		t.Errorf("took %d bytes of %d", bytes, c.Memory)
	}
}

// BenchmarkTables reports the time of a predicted step, which should be near 1 ns.
func BenchmarkTables(b *testing.B) {
	for name, grid := range map[string]string{"6": sixClues, "11": elevenClues, "13": thirteenClues} {
		b.Run(name, func(b *testing.B) {
			c, puzzle := fastest(), oracle.Parse(grid).Candidates()
			for b.Loop() {
				_, _ = c.Count(b.Context(), puzzle, 0, 0)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/c.tabulation.steps, "ns/step")
		})
	}
}
