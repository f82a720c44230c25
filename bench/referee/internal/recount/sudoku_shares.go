package recount

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

// recountShares counts some units of plan sudoku-groupings/1.
//
// No search could count those. But once the three stacks are dealt, the bands can be
// filled independently, so a unit is a sum of products over the deals of the stacks. This
// takes every term singly, in ordinary integers, and asks the cells what fits.
func recountShares(d parallel.Description, units []int) (parallel.Spec, bool) {
	shares, ok := readShares(d, units)
	return parallel.Spec{
		Units: len(units),
		NewWorker: func() parallel.Worker {
			return func(ctx context.Context, i, _ int) (*big.Int, error) {
				s := shares[i]()
				total := new(big.Int)
				for _, first := range s.firsts {
					term := s.completions(ctx, first.classes)
					if ctx.Err() != nil {
						return nil, ctx.Err()
					}
					total.Add(total, term.Mul(term, new(big.Int).SetUint64(first.deals)))
				}
				return total, nil
			}
		},
		NewSampler: func() parallel.Sampler {
			return func(ctx context.Context, random *rand.Rand) (parallel.Sample, error) {
				s := shares[random.IntN(len(shares))]()
				if len(s.firsts) == 0 {
					return parallel.Sample{}, nil
				}
				start := clock.Now()
				s.completions(ctx, s.firsts[random.IntN(len(s.firsts))].classes)
				return parallel.Sample{Seconds: clock.Since(start).Seconds() * float64(len(s.firsts)*len(shares))}, ctx.Err()
			}
		},
	}, ok
}

// readShares returns a way to make each of some units, or false for a malformed description.
func readShares(d parallel.Description, units []int) (shares []func() *share, ok bool) {
	g, ok := parseSudoku(d.Problem)
	if !ok {
		return nil, false
	}
	dealt := map[int]func() *dealtGrid{}
	for _, unit := range units {
		prefix := d.Prefixes[unit]
		if len(prefix) < 3 || slices.Min(prefix) < 0 || prefix[0] > 5 || prefix[1] > 2 || slices.Max(prefix) >= 280 {
			return nil, false
		}
		chute, box, groupings := prefix[0], prefix[1], prefix[2:]
		for i := range groupings[1:] {
			if groupings[i] >= groupings[i+1] {
				return nil, false
			}
		}
		n, ok := g.nine(chute < 3) // so that the chute is a stack
		if !ok {
			return nil, false
		}
		if dealt[chute] == nil {
			dealt[chute] = sync.OnceValue(func() *dealtGrid { return n.deal(chute % 3) })
		}
		whole := dealt[chute]
		shares = append(shares, sync.OnceValue(func() *share { return whole().share(box, groupings) }))
	}
	return shares, true
}

// A dealtGrid has the deals of a grid, with its stacks in an order that starts at a chosen one.
type dealtGrid struct {
	nineGrid
	boxes  [3][3]*crossing // by band and stack
	bands  [3][]kind
	stacks [3][]kind // but for the first
}

func (n nineGrid) deal(first int) *dealtGrid {
	g := &dealtGrid{nineGrid: n}
	for band := range 3 {
		for stack := range 3 {
			g.boxes[band][stack] = n.crossing(band, (first+stack)%3)
		}
		b := g.boxes[band]
		g.bands[band] = kindsOf([3]map[filling]int{b[0].rowClass, b[1].rowClass, b[2].rowClass})
	}
	g.stacks[1], g.stacks[2] = kindsOf(g.colClasses(1)), kindsOf(g.colClasses(2))
	return g
}

func (g *dealtGrid) colClasses(stack int) [3]map[filling]int {
	return [3]map[filling]int{g.boxes[0][stack].colClass, g.boxes[1][stack].colClass, g.boxes[2][stack].colClass}
}

// A share is a grid with the deals of its first stack that one unit has.
type share struct {
	*dealtGrid
	firsts []kind
}

// share keeps the deals that have one of some groupings in a box. Those that differ
// by an exchange of twins have as many completions, so one stands for them all.
func (g *dealtGrid) share(box int, groupings []int) *share {
	var twins [][2]int
	for digit := range 9 {
		for other := range digit {
			if g.areTwins(digit, other) {
				twins = append(twins, [2]int{digit, other})
				break
			}
		}
	}
	_, groupingOf := fillings()
	s := &share{dealtGrid: g}
	classOf := g.colClasses(0)
	firstOf := map[[3]int]int{}
	eachDeal(classOf, func(d deal, classes [3]int) {
		if !slices.Contains(groupings, groupingOf[d[box]]) {
			return
		}
		if _, known := firstOf[classes]; !known {
			firstOf[classes] = len(s.firsts)
			for alike := []deal{d}; len(alike) > 0; alike = alike[1:] {
				for _, pair := range twins {
					image := alike[0].swapped(pair[0], pair[1])
					imageClasses := [3]int{classOf[0][image[0]], classOf[1][image[1]], classOf[2][image[2]]}
					if _, known := firstOf[imageClasses]; !known {
						firstOf[imageClasses] = len(s.firsts)
						alike = append(alike, image)
					}
				}
			}
			s.firsts = append(s.firsts, kind{classes: classes})
		}
		s.firsts[firstOf[classes]].deals++
	})
	return s
}

// completions counts the solutions that have one deal of the first stack. It gives up
// when ctx is done.
func (g *dealtGrid) completions(ctx context.Context, first [3]int) *big.Int {
	var ways [3][][]uint32
	for band := range ways {
		ways[band] = g.ways(ctx, band, first[band])
	}
	// The first stack has at most 6^9 fillings, each with fewer than 2^33 completions.
	var sum uint64
	for _, second := range g.stacks[1] {
		if ctx.Err() != nil {
			break
		}
		top, middle, bottom := ways[0][second.classes[0]], ways[1][second.classes[1]], ways[2][second.classes[2]]
		var part uint64
		for i := range g.stacks[2] {
			third := &g.stacks[2][i]
			part += third.deals * uint64(top[third.classes[0]]*middle[third.classes[1]]) * uint64(bottom[third.classes[2]])
		}
		sum += second.deals * part
	}
	return new(big.Int).SetUint64(sum)
}

// ways counts the deals of a band that fit a class of columns in its first box, for
// each class in its second box and each in its third. None is above 1,728.
func (g *dealtGrid) ways(ctx context.Context, band, first int) [][]uint32 {
	boxes := g.boxes[band]
	byRows := make([][]uint32, len(boxes[1].colsOf)) // by the rows of the second box
	for _, k := range g.bands[band] {
		if _, fits := slices.BinarySearch(boxes[0].colsOf[k.classes[0]], first); !fits {
			continue
		}
		if byRows[k.classes[1]] == nil {
			byRows[k.classes[1]] = make([]uint32, boxes[2].colClasses)
		}
		for _, third := range boxes[2].colsOf[k.classes[2]] {
			byRows[k.classes[1]][third] += uint32(k.deals)
		}
	}
	ways := make([][]uint32, boxes[1].colClasses)
	for second := range ways {
		ways[second] = make([]uint32, boxes[2].colClasses)
	}
	for rows := 0; rows < len(byRows) && ctx.Err() == nil; rows++ {
		for _, second := range boxes[1].colsOf[rows] {
			for third, n := range byRows[rows] {
				ways[second][third] += n
			}
		}
	}
	return ways
}
