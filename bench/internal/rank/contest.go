package rank

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/qtally/qtally/bench/internal/record"
)

// A contest has every duel of a field.
type contest struct {
	reports    []*record.Report
	duels      map[rivals]*duel // in both directions; nil for two that never met
	met, alone []*contender     // those that have a duel, and those that have none
}

type rivals [2]*contender

func newContest(reports []*record.Report, contenders []*contender) *contest {
	c := &contest{reports: reports, duels: map[rivals]*duel{}}
	for _, a := range contenders {
		hasMet := false
		for _, b := range contenders {
			if a != b {
				c.duels[rivals{a, b}] = newDuel(reports, a, b)
				hasMet = hasMet || c.duels[rivals{a, b}] != nil
			}
		}
		if hasMet {
			c.met = append(c.met, a)
		} else {
			c.alone = append(c.alone, a)
		}
	}
	return c
}

// order returns the contenders that have a duel on some machines, the fastest first.
//
// The next is always the one that loses to the fewest of those left, so the
// order agrees with every duel unless they run in a circle. Among equals it is
// the one with the best mean ratio over all its duels.
func (c *contest) order(machines ...int) (ordered []*contender) {
	standing := func(a *contender, others []*contender) (losses, duels int, meanLog float64) {
		for _, b := range others {
			if logRatio, ok := c.duels[rivals{a, b}].logRatio(machines); ok {
				duels++
				meanLog += logRatio
				if logRatio > 0 {
					losses++
				}
			}
		}
		return losses, duels, meanLog / float64(max(duels, 1))
	}
	var left []*contender
	means := map[*contender]float64{}
	for _, a := range c.met {
		if _, duels, mean := standing(a, c.met); duels > 0 {
			left = append(left, a)
			means[a] = mean
		}
	}
	for len(left) > 0 {
		next := slices.MinFunc(left, func(a, b *contender) int {
			lossesA, _, _ := standing(a, left)
			lossesB, _, _ := standing(b, left)
			return cmp.Or(cmp.Compare(lossesA, lossesB), cmp.Compare(means[a], means[b]))
		})
		ordered = append(ordered, next)
		left = slices.DeleteFunc(left, func(a *contender) bool { return a == next })
	}
	return ordered
}

// results places the contenders of a machine.
func (c *contest) results(machine int) map[*contender]*Result {
	ordered := c.order(machine)
	results := map[*contender]*Result{}
	for _, place := range c.places(machine, ordered) {
		number := len(results) + 1
		for _, a := range place {
			results[a] = &Result{Place: number, Tied: len(place) > 1}
		}
	}
	for i, a := range ordered {
		for _, b := range ordered[:i] {
			if ratio := c.duels[rivals{a, b}].on(machine); ratio != nil {
				results[a].Step, results[a].StepAgainst = ratio, b.name
			}
		}
	}
	return results
}

// places groups an order so that each place clearly beats the next. A tie across
// a whole place joins nothing, or one problem could blur an order that many show.
func (c *contest) places(machine int, ordered []*contender) (places [][]*contender) {
	for _, a := range ordered {
		place := []*contender{a}
		for len(places) > 0 && !c.clearlyBeat(machine, places[len(places)-1], place) {
			place = append(places[len(places)-1], place...)
			places = places[:len(places)-1]
		}
		places = append(places, place)
	}
	return places
}

// clearlyBeat reports whether those above met those below, and won every duel beyond doubt.
func (c *contest) clearlyBeat(machine int, above, below []*contender) bool {
	met := false
	for _, a := range above {
		for _, b := range below {
			ratio := c.duels[rivals{a, b}].on(machine)
			if ratio != nil && !ratio.Faster() {
				return false
			}
			met = met || ratio != nil
		}
	}
	return met
}

func (c *contest) field() Field {
	var machines []int
	var results []map[*contender]*Result
	for machine := range c.reports {
		machines = append(machines, machine)
		results = append(results, c.results(machine))
	}
	ordered := c.order(machines...)
	base := c.base(ordered)
	field := Field{Changes: []Change{}}
	for i, a := range ordered {
		against, d := c.opponent(a, base, ordered)
		entry := Entry{Name: a.name, Against: against.name, Problems: d.problems}
		for machine, ratio := range d.ratios {
			result := results[machine][a]
			if result != nil && ratio != nil {
				result.Figures = c.figures(a, machine, d, ordered[:i])
			}
			entry.Results = append(entry.Results, result)
		}
		field.Entries = append(field.Entries, entry)

		for _, b := range ordered[:i] {
			if d := c.duels[rivals{a, b}]; d != nil && d.changesOrder() {
				field.Changes = append(field.Changes, Change{Name: a.name, Against: b.name, Problems: d.problems, Ratios: d.ratios})
			}
		}
	}
	return field
}

// base returns the contender that shares the most problems with the others, and of
// several the highest. The fastest would not do: it may be a specialist of one problem.
//
// Among processes it is qtally on the fewest threads, since most peers have only one.
func (c *contest) base(ordered []*contender) *contender {
	if i := slices.IndexFunc(ordered, func(a *contender) bool { return a.isPlainSelf }); i >= 0 {
		return ordered[i]
	}
	shared := map[*contender]int{}
	for both, d := range c.duels {
		if d != nil {
			shared[both[0]] += len(d.problems)
		}
	}
	return slices.MaxFunc(ordered, func(a, b *contender) int { return cmp.Compare(shared[a], shared[b]) })
}

// opponent returns what a contender is set against, and their duel: the base, or
// else the highest that it has met.
func (c *contest) opponent(a, base *contender, ordered []*contender) (*contender, *duel) {
	if a == base {
		if d := c.ownDuel(base); d != nil {
			return base, d
		}
	}
	if d := c.duels[rivals{a, base}]; d != nil {
		return base, d
	}
	b := ordered[slices.IndexFunc(ordered, func(b *contender) bool { return c.duels[rivals{a, b}] != nil })]
	return b, c.duels[rivals{a, b}]
}

// ownDuel sets a contender against itself, on the problems of its other duels.
// It returns nil if the contender was given up on all of them.
func (c *contest) ownDuel(a *contender) *duel {
	contested := *a
	contested.problems = slices.DeleteFunc(slices.Clone(a.problems), func(problem string) bool {
		return !slices.ContainsFunc(c.met, func(b *contender) bool {
			d := c.duels[rivals{a, b}]
			return d != nil && slices.Contains(d.problems, problem)
		})
	})
	return newDuel(c.reports, &contested, a)
}

// figures adds to a contender's duel its times and nodes, and its nodes against
// the first of those above it that has any.
func (c *contest) figures(a *contender, machine int, d *duel, above []*contender) *Figures {
	report := c.reports[machine]
	figures := &Figures{Ratio: *d.on(machine)}
	figures.Seconds, figures.CPUSeconds = a.times(machine, d.problems)
	for _, nodes := range a.nodes(report, machine, d.problems) {
		figures.Nodes += nodes
	}
	for _, b := range above {
		rivalry := c.duels[rivals{a, b}]
		if rivalry.on(machine) == nil {
			continue
		}
		own, other := a.nodes(report, machine, rivalry.problems), b.nodes(report, machine, rivalry.problems)
		if own != nil && other != nil {
			figures.NodeRatio, figures.NodesAgainst = geometricMeanRatio(own, other), b.name
			break
		}
	}
	return figures
}

func geometricMeanRatio(a, b []uint64) float64 {
	sum := 0.0
	for i := range a {
		sum += math.Log(float64(a[i]) / float64(b[i]))
	}
	return math.Exp(sum / float64(len(a)))
}

// omissions names the contenders and the machines that a field has no figures for.
func (c *contest) omissions(kind string, machines []string) (notes []string) {
	for _, a := range c.alone {
		notes = append(notes, fmt.Sprintf("%s is not ranked for %s: it shares no problem with another.", a.name, kind))
	}
	for machine, name := range machines {
		hasCases := slices.ContainsFunc(c.met, func(a *contender) bool { return a.cases[machine] != nil })
		if hasCases && c.order(machine) == nil {
			notes = append(notes, fmt.Sprintf("%s is not ranked for %s: no pair ran the same problems there as on the other machines.", name, kind))
		}
	}
	return notes
}
