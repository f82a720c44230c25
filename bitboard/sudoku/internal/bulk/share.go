package bulk

import (
	"cmp"
	"math"
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// A Share is the solutions in which the lines of one box of one chute make one of
// some groupings. Its count means the same however it is made, so a ledger can keep it.
type Share struct {
	Chute     int // the bands are 0 to 2, and the stacks 3 to 5
	Box       int // along the chute, from 0 to 2
	Groupings []int
}

// Pieces yields the ways to give the lines of the share's box their triples, as the
// digits that each leaves to each cell of the grid. A search can count those in turn.
func (s *Share) Pieces(yield func(allowed *[81]uint64) bool) {
	var allowed [81]uint64
	for cell := range allowed {
		allowed[cell] = uint64(allDigits)
	}
	for _, g := range s.Groupings {
		for _, order := range orders {
			for i := range 9 {
				line, place := 3*(s.Chute%3)+i/3, 3*s.Box+i%3
				cell := 9*line + place
				if s.Chute >= 3 {
					cell = 9*place + line
				}
				allowed[cell] = uint64(triplesOf[g][order[i/3]])
			}
			if !yield(&allowed) {
				return
			}
		}
	}
}

// restrict makes a chute list only the share's deals, and forgets the twins that
// would turn some of them into others.
func (s *Share) restrict(chutes *[2][3]chute, t *twins) {
	var kept groupingSet
	for _, g := range s.Groupings {
		kept.add(grouping(g))
	}
	c := &chutes[s.Chute/3][s.Chute%3]
	c.kept, c.keptBox = &kept, s.Box
	for digit := range t {
		for lower := t[digit]; lower != 0; lower &= lower - 1 {
			swap := &allSwaps()[digit][lower.first()]
			if slices.ContainsFunc(s.Groupings, func(g int) bool { return !kept.has(swap[g]) }) {
				t[digit] &^= lower.lowest()
			}
		}
	}
}

// Shares divides the solutions of a puzzle into shares of about equal cost. Each share
// lists the deals and makes tables again, so there are only as many as keep that below
// [shareOverhead]. It returns none if the puzzle has a lone chute, or plainly no solution.
//
// The shares depend on the puzzle alone: they are planned for the same kernels on
// every machine.
func Shares(puzzle *nine.Candidates) []Share {
	var g band.Grid
	if !g.Load(puzzle) || HasLoneChute(&g) {
		return nil
	}
	c := new(Counter)
	twins := c.load(&g)
	f := c.arrange(&kernels{lanes: 16, speed: vectorSpeed}, twins)
	if f.steps == 0 {
		return nil
	}

	// A share is whole orbits, so that it keeps all the symmetry of the puzzle.
	var cut *chute
	var box int
	var s symmetry
	overhead := stepsPerShare + c.tabulationSteps()
	t := c.tabulation
	if f.byTables {
		cut = &c.chutes[t.way][t.stacks[outer]]
		box = t.bands[weighing]
		s = t.symmetry
		overhead += t.tableSteps * float64(t.blocks())
	} else {
		cut, s = c.join.stacks[0], findSymmetry(twins.has)
		overhead += c.join.setUpSteps()
	}
	orbits, _ := s.groupingOrbits()

	// A power of two suits most numbers of threads and shards.
	wanted := math.Exp2(math.Floor(math.Log2(min(1+shareOverhead*f.steps/overhead, Groupings))))
	return cut.shareOut(orbits, int(wanted), Share{Chute: cut.number, Box: box})
}

// shareOut gives the orbits of a box's groupings to at most n shares like the given
// one. The orbit with the most deals goes first, each to the share with the fewest.
func (c *chute) shareOut(orbits [][]grouping, n int, like Share) []Share {
	var dealsWith [Groupings]int
	for i := range c.deals {
		dealsWith[c.deals[i][like.Box].grouping()]++
	}
	dealsIn := func(orbit []grouping) (sum int) {
		for _, g := range orbit {
			sum += dealsWith[g]
		}
		return sum
	}
	slices.SortStableFunc(orbits, func(a, b []grouping) int { return cmp.Compare(dealsIn(b), dealsIn(a)) })
	if firstEmpty := slices.IndexFunc(orbits, func(o []grouping) bool { return dealsIn(o) == 0 }); firstEmpty >= 0 {
		n = min(n, firstEmpty)
	}
	n = min(n, len(orbits))
	shares := slices.Repeat([]Share{like}, n)
	loads := make([]int, n)
	for _, orbit := range orbits {
		lightest := slices.Index(loads, slices.Min(loads))
		loads[lightest] += dealsIn(orbit)
		for _, g := range orbit {
			shares[lightest].Groupings = append(shares[lightest].Groupings, int(g))
		}
	}
	for _, s := range shares {
		slices.Sort(s.Groupings)
	}
	return shares
}
