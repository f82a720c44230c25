// Package plan splits an exact-cover search into units, counts them on all
// threads, and samples the tree for estimates. It drives any [search.Engine].
package plan

import (
	"context"
	"slices"

	"github.com/qtally/qtally/dlx/internal/search"
)

// A Plan splits the solutions into units. A unit is a prefix of steps, in the
// numbers of the problem as given, and stands for the solutions that those
// steps keep. That does not depend on the engine, the branch rule or
// preprocessing, so any search can count the units of any plan.
type Plan struct {
	stems []stem // the prefixes as a tree, since they can share a long start
	units []unit // in the order of the search
}

// A stem is a prefix: a shorter one, and one more step.
type stem struct {
	parent int32 // an earlier stem, or emptyPrefix
	step   search.Step
}

const emptyPrefix = -1

type unit struct {
	stem   int32
	weight float64 // the expected number of nodes
}

// Len returns the number of units.
func (p *Plan) Len() int { return len(p.units) }

// Whole returns the plan that has all solutions in one unit.
func Whole() *Plan { return &Plan{units: []unit{{emptyPrefix, 1}}} }

// Steps returns the prefix of a unit.
func (p *Plan) Steps(unit int) (steps []search.Step) {
	for s := p.units[unit].stem; s != emptyPrefix; s = p.stems[s].parent {
		steps = append(steps, p.stems[s].step)
	}
	slices.Reverse(steps)
	return steps
}

// nodes returns how many options the prefixes try.
func (p *Plan) nodes() (n uint64) {
	for _, s := range p.stems {
		if s.step.Option != search.NoOption {
			n++
		}
	}
	return n
}

// A cursor moves an engine from prefix to prefix, in few steps.
type cursor struct {
	engine search.Engine
	plan   *Plan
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
		c.ahead = append(c.ahead, target)
		target = c.plan.stems[target].parent
	}
	if len(c.ahead) == 0 {
		c.engine.Retreat(len(c.path))
	}
	for _, s := range slices.Backward(c.ahead) {
		if c.engine.Meter().Halted() || !c.engine.Move(len(c.path), c.plan.stems[s].step) {
			return false
		}
		c.path = append(c.path, s)
	}
	return true
}

// A Grain says how finely to split.
type Grain struct {
	Units int  // no unit should weigh more than the whole over this
	Even  bool // whether branches divide their parent's weight evenly, unprobed

	minWeight float64 // a unit that is lighter, and under 1/minUnits of the whole, is fine enough
}

// DefaultGrain returns the grain of a ledger's plan.
func DefaultGrain() Grain { return Grain{Units: 2048, minWeight: 8192} }

const (
	minUnits        = 128
	maxExcess       = 8       // a plan has at most so many times the units of its grain
	probesPerSplit  = 8       // divided among the branches, though each gets one
	maxProbeSteps   = 1 << 18 // in all; later branches divide their parent's weight evenly
	branchesPerStep = 16      // listing so many costs about a step
	maxProbeWeight  = 1e100
)

// A planner splits the heaviest units until all are light. It weighs them with
// Knuth's estimator and a fixed seed, so both engines make the same plan.
type planner struct {
	cursor
	prober     prober
	probeSteps int
	steps      []search.Step
	solved     map[int32]bool // the stems that cannot be split
}

// New plans the search below the root of an engine.
func New(ctx context.Context, e search.Engine, g Grain) (*Plan, error) {
	p := &Plan{units: []unit{{emptyPrefix, maxProbeWeight}}}
	pl := planner{cursor: cursor{engine: e, plan: p}, prober: newProber(e), solved: map[int32]bool{}}
	if g.Even {
		pl.probeSteps = maxProbeSteps
	}
	e.Meter().Start(ctx, search.Unlimited, 0)
	for more := true; more && ctx.Err() == nil; {
		more = pl.splitHeaviest(g)
	}
	return p, context.Cause(ctx)
}

// splitHeaviest splits the units that are about as heavy as any, and reports
// whether there was need and room to.
func (pl *planner) splitHeaviest(g Grain) (split bool) {
	var total, heaviest float64
	old := pl.plan.units
	for _, u := range old {
		total += u.weight
		if u.weight > heaviest && !pl.solved[u.stem] {
			heaviest = u.weight
		}
	}
	light := max(total/float64(g.Units), heaviest/4, min(g.minWeight, total/minUnits))
	units := make([]unit, 0, len(old))
	for i, u := range old {
		if u.weight <= light || pl.solved[u.stem] || len(units)+len(old)-i >= maxExcess*g.Units {
			units = append(units, u)
		} else {
			units = pl.split(units, u)
			split = true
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
		pl.steps, solved = pl.engine.Branches(pl.steps[:0])
		if solved {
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
	even := u.weight / float64(len(pl.steps))
	for _, s := range pl.steps {
		child := unit{pl.addStem(u.stem, s), even}
		if pl.probeSteps < maxProbeSteps && pl.seek(child.stem) {
			// A few probes mostly fall short, so the parent's weight has a say.
			weight, exact := pl.weigh(max(1, probesPerSplit/len(pl.steps)))
			child.weight = weight
			if !exact {
				child.weight = (weight + even) / 2
			}
		}
		units = append(units, child)
	}
	return units
}

func (pl *planner) addStem(parent int32, s search.Step) int32 {
	pl.plan.stems = append(pl.plan.stems, stem{parent, s})
	return int32(len(pl.plan.stems) - 1)
}

// weigh estimates the nodes below the cursor from random paths.
// The result is exact if the tree does not branch.
func (pl *planner) weigh(probes int) (weight float64, exact bool) {
	for range probes {
		pl.engine.Retreat(len(pl.path))
		nodes, width := 1.0, 1.0
		for depth := len(pl.path); width < maxProbeWeight && !pl.engine.Meter().Halted(); depth++ {
			degree, _ := pl.prober.step(depth)
			if degree == 0 {
				break
			}
			width = float64(width * float64(degree)) // not fused, so that all machines plan alike
			nodes += width
			pl.probeSteps += 1 + degree/branchesPerStep
		}
		if width == 1 {
			return nodes, true
		}
		weight += nodes / float64(probes)
	}
	return weight, false
}
