package dlx

import (
	"context"
	"math/rand/v2"
	"slices"
)

// A plan splits the solutions into units. A unit is a prefix of steps, in the
// numbers of the problem as given, and stands for the solutions that those
// steps keep. That does not depend on the engine, the branch rule or
// preprocessing, so any search can count the units of any plan.
type plan struct {
	stems []stem // the prefixes as a tree, since they can share a long start
	units []unit // in the order of the search
}

// A stem is a prefix: a shorter one, and one more step.
type stem struct {
	parent int32 // an earlier stem, or emptyPrefix
	step   step
}

const emptyPrefix = -1

type unit struct {
	stem   int32
	weight float64 // the expected number of nodes
}

// nodes returns how many options the prefixes try.
func (p *plan) nodes() (n uint64) {
	for _, s := range p.stems {
		if s.step.option != noOption {
			n++
		}
	}
	return n
}

// A cursor moves an engine from prefix to prefix, in few steps.
type cursor struct {
	engine engine
	plan   *plan
	path   []int32 // the stems that the engine has taken, which increase
	ahead  []int32
}

// seek goes to a prefix. It reports false if that is impossible, or if the
// meter stops.
func (c *cursor) seek(target int32) bool {
	c.ahead = c.ahead[:0]
	for {
		for len(c.path) > 0 && c.path[len(c.path)-1] > target {
			c.path = c.path[:len(c.path)-1]
		}
		if target == emptyPrefix || len(c.path) > 0 && c.path[len(c.path)-1] == target {
			break
		}
		c.ahead, target = append(c.ahead, target), c.plan.stems[target].parent
	}
	if len(c.ahead) == 0 {
		c.engine.retreat(len(c.path))
	}
	for _, s := range slices.Backward(c.ahead) {
		if c.engine.meter().halted() || !c.engine.move(len(c.path), c.plan.stems[s].step) {
			return false
		}
		c.path = append(c.path, s)
	}
	return true
}

// A grain says how finely to split.
type grain struct {
	shares    int     // no unit should weigh more than one part in so many
	minWeight float64 // unless it is lighter than this and one part in minShares
	even      bool    // whether branches share their parent's weight, unprobed
}

func defaultGrain() grain { return grain{shares: 2048, minWeight: 8192} }

const (
	minShares        = 128
	maxUnitsPerShare = 8
	probesPerSplit   = 8       // shared by the branches, though each gets one
	maxProbeSteps    = 1 << 18 // in all; later branches share their parent's weight
	branchesPerStep  = 16      // listing so many costs about a step
	maxProbeWeight   = 1e100
)

// A planner splits the heaviest units until all are light. It weighs them with
// Knuth's estimator and a fixed seed, so both engines make the same plan.
type planner struct {
	cursor
	random          *rand.Rand
	probeSteps      int
	steps, probeBuf []step
	solved          map[int32]bool // the stems that cannot be split
}

func newPlan(ctx context.Context, e engine, g grain) (*plan, error) {
	p := &plan{units: []unit{{emptyPrefix, maxProbeWeight}}}
	pl := planner{cursor: cursor{engine: e, plan: p}, random: rand.New(rand.NewPCG(1, 2)), solved: map[int32]bool{}}
	if g.even {
		pl.probeSteps = maxProbeSteps
	}
	e.meter().start(ctx, unlimited, 0)
	for more := true; more && ctx.Err() == nil; {
		more = pl.splitHeaviest(g)
	}
	return p, context.Cause(ctx)
}

// splitHeaviest splits the units that are about as heavy as any, and reports
// whether there was need and room to.
func (pl *planner) splitHeaviest(g grain) (split bool) {
	var total, heaviest float64
	old := pl.plan.units
	for _, u := range old {
		total += u.weight
		if u.weight > heaviest && !pl.solved[u.stem] {
			heaviest = u.weight
		}
	}
	light := max(total/float64(g.shares), heaviest/4, min(g.minWeight, total/minShares))
	units := make([]unit, 0, len(old))
	for i, u := range old {
		if u.weight <= light || pl.solved[u.stem] || len(units)+len(old)-i >= maxUnitsPerShare*g.shares {
			units = append(units, u)
		} else {
			units, split = pl.split(units, u), true
		}
	}
	pl.plan.units = units
	return split
}

// split follows the forced steps of a unit, and appends the branches after them.
func (pl *planner) split(units []unit, u unit) []unit {
	isRoot, solved := u.stem == emptyPrefix, false
	for {
		if !pl.seek(u.stem) {
			return units
		}
		if pl.steps, solved = pl.engine.branches(pl.steps[:0]); solved {
			pl.solved[u.stem] = true
			return append(units, unit{u.stem, 1})
		}
		if len(pl.steps) != 1 {
			break
		}
		u.stem = pl.addStem(u.stem, pl.steps[0])
	}
	if isRoot {
		u.weight, _ = pl.weigh(probesPerSplit)
	}
	share := u.weight / float64(len(pl.steps))
	for _, s := range pl.steps {
		child := unit{pl.addStem(u.stem, s), share}
		if pl.probeSteps < maxProbeSteps && pl.seek(child.stem) {
			// A few probes mostly fall short, so the parent's weight has a say.
			weight, exact := pl.weigh(max(1, probesPerSplit/len(pl.steps)))
			if child.weight = weight; !exact {
				child.weight = (weight + share) / 2
			}
		}
		units = append(units, child)
	}
	return units
}

func (pl *planner) addStem(parent int32, s step) int32 {
	pl.plan.stems = append(pl.plan.stems, stem{parent, s})
	return int32(len(pl.plan.stems) - 1)
}

// weigh estimates the nodes below the cursor from random paths.
// The result is exact if the tree does not branch.
func (pl *planner) weigh(probes int) (weight float64, exact bool) {
	for range probes {
		pl.engine.retreat(len(pl.path))
		nodes, width := 1.0, 1.0
		for depth := len(pl.path); width < maxProbeWeight && !pl.engine.meter().halted(); depth++ {
			if pl.probeBuf, _ = pl.engine.branches(pl.probeBuf[:0]); len(pl.probeBuf) == 0 {
				break
			}
			width = float64(width * float64(len(pl.probeBuf))) // not fused, so that all machines plan alike
			nodes += width
			pl.probeSteps += 1 + len(pl.probeBuf)/branchesPerStep
			pl.engine.move(depth, pl.probeBuf[pl.random.IntN(len(pl.probeBuf))])
		}
		if width == 1 {
			return nodes, true
		}
		weight += nodes / float64(probes)
	}
	return weight, false
}
