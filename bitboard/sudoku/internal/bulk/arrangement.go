package bulk

import (
	"cmp"
	"math"
	"slices"
)

// The three stacks have three roles in a sweep.
const (
	inLanes = iota // its bundles go in the lanes
	outer          // its groupings pick the slabs of the tables
	inner          // its groupings pick the rows of a slab
)

// So have the three bands, by what is done with their tables.
const (
	weighing = iota // multiplies the sums of the products of the other two
	holding         // has its rows held in registers
	pairing         // has its slabs paired off, and read row by row
)

// An arrangement gives each chute its role. It may transpose the puzzle, so that the
// chutes that it calls stacks are the bands.
type arrangement struct {
	way    int    // of the stacks, as the first index of the chutes
	stacks [3]int // the position of each role
	bands  [3]int
}

// An option is an arrangement with a kind of bundles, and what that should cost.
type option struct {
	arrangement

	// Merged bundles have corrections, so the sum so far is no guide to the whole.
	isMerged bool
	lanes    int // about how many bundles there are

	blockSteps float64
	tableSteps float64 // the part of those that makes the two tables which a block keeps
}

// predict returns the steps for all blocks. The last skips half of its lanes if it can.
func (o *option) predict(k *kernels) float64 {
	blocks, halves := ceilDiv(o.lanes, k.lanes), ceilDiv(o.lanes, k.lanes/2)
	return float64(blocks)*o.tableSteps + float64(halves)*(o.blockSteps-o.tableSteps)/2
}

// A tabulation is a way to count a puzzle by tables.
type tabulation struct {
	kernels  *kernels
	chutes   [2][3]outlines
	symmetry symmetry
	option
	steps   float64
	bundles bundles
}

// load outlines the chutes, and reports whether tables can count the puzzle.
func (t *tabulation) load(chutes *[2][3]chute, twins twins) bool {
	for i := range chutes[0] {
		if !chutes[0][i].hasOnlyLineRules() {
			return false
		}
	}
	for way := range chutes {
		for i := range chutes[way] {
			c, o := &chutes[way][i], &t.chutes[way][i]
			if !c.isListed {
				c.list()
			}
			if !o.load(c) || len(o.list) == 0 {
				return false
			}
		}
	}
	t.symmetry = findSymmetry(func(a, b int) bool {
		return twins.has(a, b) || t.isKeptBy(&allSwaps()[a][b])
	})
	return true
}

func (t *tabulation) isKeptBy(r *relabelling) bool {
	// Most swaps fail, and a glance at every chute shows that soonest.
	for _, stride := range [...]int{101, 1} {
		for i := range 6 {
			if !t.chutes[i/3][i%3].areKeptBy(r, stride) {
				return false
			}
		}
	}
	return true
}

// blocks returns how many blocks the bundles fill.
func (t *tabulation) blocks() int { return ceilDiv(len(t.bundles.list), t.kernels.lanes) }

// factor returns the solutions that the sum counts as one.
func (t *tabulation) factor() int64 {
	product := int64(1)
	for i := range 6 {
		product *= t.chutes[i/3][i%3].factor
	}
	return product
}

// guess returns about how many solutions there are, if they are many. Two groupings
// meet with a chance of 36 in 280, and a solution needs that in nine boxes.
func (t *tabulation) guess() float64 {
	product := float64(t.factor()) * math.Pow(36.0/Groupings, 9)
	for i := range 6 {
		product *= float64(len(t.chutes[i/3][i%3].list))
	}
	return product
}

// arrange chooses the cheapest roles and bundles.
func (t *tabulation) arrange(k *kernels, mayMerge bool) {
	t.kernels = k
	var options []option
	for i := range 6 {
		o := t.bestAround(i/3, i%3)
		o.lanes = len(t.stack(o.arrangement, inLanes).list)
		options = append(options, o)
		if mayMerge && o.lanes >= fewestToMerge {
			o.isMerged, o.lanes = true, fewestToMerge
			options = append(options, o)
		}
	}

	// Counting bundles takes time, so it starts with the option that seems best if the
	// symmetry does all that it can, and stops when no other could do better.
	for i := range options {
		options[i].lanes = ceilDiv(options[i].lanes, t.symmetry.permutations)
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.predict(k), b.predict(k)) })
	t.steps = math.Inf(1)
	for _, o := range options {
		if o.predict(k) >= t.steps {
			break
		}
		o.lanes = countBundles(t.stack(o.arrangement, inLanes), t.symmetry, o.isMerged)
		if o.predict(k) < t.steps {
			t.option, t.steps = o, o.predict(k)
		}
	}
	if t.isMerged {
		t.bundles.setMerged(t.stack(t.arrangement, inLanes), t.symmetry)
	} else {
		t.bundles.setPlain(t.stack(t.arrangement, inLanes), t.symmetry)
	}
}

// bestAround returns the cheapest arrangement that has a given stack in the lanes.
func (t *tabulation) bestAround(way, position int) option {
	best := option{blockSteps: math.Inf(1)}
	for _, stacks := range orders {
		if stacks[inLanes] != position {
			continue
		}
		for _, bands := range orders {
			a := arrangement{way, stacks, bands}
			kept := t.predictTable(a, holding) + t.predictTable(a, pairing)
			all := kept + t.predictTable(a, weighing) + t.predictProducts(a)
			if all < best.blockSteps {
				best = option{arrangement: a, blockSteps: all, tableSteps: kept}
			}
		}
	}
	return best
}

func (t *tabulation) stack(a arrangement, role int) *outlines {
	return &t.chutes[a.way][a.stacks[role]]
}
func (t *tabulation) band(a arrangement, role int) *outlines {
	return &t.chutes[1-a.way][a.bands[role]]
}

// used returns the groupings that a stack has where it crosses a band.
func (t *tabulation) used(a arrangement, stack, band int) *groupingSet {
	return &t.stack(a, stack).used[a.bands[band]]
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
