package rank

import (
	"math"
	"slices"

	"github.com/qtally/qtally/bench/internal/record"
)

// A duel sets two contenders against each other, on the same problems on every
// machine. Otherwise a change of problems would pass for one of machines.
type duel struct {
	problems []string
	ratios   []*Ratio // by machine; nil where it lacks those problems
}

// newDuel returns nil if the two never ran the same problem.
//
// The first machine that has both sets the problems and their inputs. Each
// later one narrows them to those that it has too, or is left out if it has none.
func newDuel(reports []*record.Report, a, b *contender) *duel {
	problems := a.problems
	var machines []int
	for machine, report := range reports {
		shared := slices.DeleteFunc(slices.Clone(problems), func(problem string) bool {
			x, y := a.cases[machine][problem], b.cases[machine][problem]
			isOtherInput := len(machines) > 0 && !report.Problem(problem).SameInput(reports[machines[0]].Problem(problem))
			return x == nil || y == nil || !x.Timed() && !y.Timed() || isOtherInput
		})
		if len(shared) > 0 {
			problems = shared
			machines = append(machines, machine)
		}
	}
	if machines == nil {
		return nil
	}
	d := &duel{problems: problems, ratios: make([]*Ratio, len(reports))}
	for _, machine := range machines {
		d.ratios[machine] = meanRatio(reports[machine], a.cases[machine], b.cases[machine], problems)
	}
	return d
}

// meanRatio takes the geometric mean over the problems within each round, so
// that each problem weighs the same. The interval then comes from the rounds,
// and needs no assumption that the problems' errors are independent.
func meanRatio(report *record.Report, a, b map[string]*record.Case, problems []string) *Ratio {
	var ratio Ratio
	var rounds []float64
	for _, problem := range problems {
		own := report.RoundRatios(a[problem], b[problem])
		if rounds == nil {
			rounds = slices.Repeat([]float64{1}, len(own))
		}
		for round, value := range own {
			rounds[round] *= math.Pow(value, 1/float64(len(problems)))
		}
		ratio.AtLeast = ratio.AtLeast || !a[problem].Timed()
		ratio.AtMost = ratio.AtMost || !b[problem].Timed()
	}
	ratio.Summary = record.Ratio{Rounds: rounds}.Summary()
	return &ratio
}

// on returns the ratio on a machine, or nil. It takes a nil duel.
func (d *duel) on(machine int) *Ratio {
	if d == nil {
		return nil
	}
	return d.ratios[machine]
}

// logRatio returns the mean logarithm of the ratios on some machines, if any has one.
func (d *duel) logRatio(machines []int) (mean float64, ok bool) {
	var sum, count float64
	for _, machine := range machines {
		if ratio := d.on(machine); ratio != nil {
			sum += math.Log(ratio.Center)
			count++
		}
	}
	return sum / max(count, 1), count > 0
}

func (d *duel) changesOrder() bool {
	var wins, loses bool
	for _, ratio := range d.ratios {
		wins = wins || ratio != nil && ratio.Faster()
		loses = loses || ratio != nil && ratio.Slower()
	}
	return wins && loses
}
