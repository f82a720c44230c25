package bench

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"
)

// rounds has what the rounds of one run have in common.
type rounds struct {
	*runPlan
	random *rand.Rand
	timed  []*liveCase
	ratios []*ratio
}

// runRounds divides the time that is left until end equally among the rounds.
// Each round samples every case, however long that takes.
func (plan *runPlan) runRounds(ctx context.Context, end time.Time) ([]*ratio, error) {
	o := &plan.opts
	r := rounds{runPlan: plan, random: rand.New(rand.NewPCG(o.Seed, 0))}
	r.timed = slices.DeleteFunc(slices.Clone(plan.cases), func(c *liveCase) bool { return c.GaveUpAfter > 0 })
	r.ratios = ratiosOf(r.timed)
	for round := range o.Rounds {
		step := fmt.Sprintf("round %d of %d", round+1, o.Rounds)
		roundEnd := time.Now().Add(time.Until(end) / time.Duration(o.Rounds-round))
		if err := r.sampleAll(ctx, step); err != nil {
			return nil, err
		}
		o.Progress(step + ", pairs")
		if err := r.takePairs(ctx, roundEnd); err != nil {
			return nil, err
		}
		for _, ratio := range r.ratios {
			ratio.endRound()
		}
	}
	for _, c := range r.timed {
		if runtime.GOOS == "windows" && slices.Min(c.Seconds)*float64(c.Iterations) < shortestCPUSample {
			c.CPUSeconds = nil
		}
	}
	return r.ratios, nil
}

// shortestCPUSample is ten steps of the processor clock of Windows, in seconds.
// A shorter sample would get no processor time there, or far too much.
const shortestCPUSample = 0.16

// sampleAll takes one sample of every case, which also gives each ratio its
// first pair of the round.
func (r *rounds) sampleAll(ctx context.Context, step string) error {
	walls, took := map[*liveCase]time.Duration{}, map[*liveCase]time.Duration{}
	for i, c := range r.shuffled() {
		r.opts.Progress(fmt.Sprintf("%s, case %d of %d", step, i+1, len(r.timed)))
		start := time.Now()
		spent, err := r.sample(ctx, c, c.Iterations)
		if err != nil {
			return err
		}
		walls[c] = spent.wall
		took[c] = time.Since(start)
		c.Seconds = append(c.Seconds, seconds(spent.wall))
		c.CPUSeconds = append(c.CPUSeconds, seconds(spent.cpu))
	}
	for _, ratio := range r.ratios {
		ratio.addPair(walls[ratio.own], walls[ratio.base])
		ratio.pairTime = took[ratio.own] + took[ratio.base]
	}
	return nil
}

// shuffled returns the cases in a new order, but with those of a problem together.
func (r *rounds) shuffled() []*liveCase {
	order := slices.Clone(r.timed)
	places := r.random.Perm(len(r.problems))
	r.random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	place := func(c *liveCase) int { return places[slices.Index(r.problems, c.problem)] }
	slices.SortStableFunc(order, func(a, b *liveCase) int { return place(a) - place(b) })
	return order
}

// takePairs goes on until every ratio is tight, or no loose one fits before end.
func (r *rounds) takePairs(ctx context.Context, end time.Time) error {
	for {
		next := neediest(r.ratios, r.opts.Rounds, time.Until(end))
		if next == nil {
			return nil
		}
		sides := [2]*liveCase{next.own, next.base}
		var spent [2]cost
		for _, side := range r.random.Perm(2) { // whichever goes second may gain or lose by it
			sample, err := r.sample(ctx, sides[side], sides[side].someRuns(r.random))
			if err != nil {
				return err
			}
			spent[side] = sample
		}
		next.addPair(spent[0].wall, spent[1].wall)
	}
}

func neediest(ratios []*ratio, rounds int, left time.Duration) (next *ratio) {
	most := 0.0
	for _, r := range ratios {
		if need := r.need(rounds); need > most && r.pairTime < left {
			next, most = r, need
		}
	}
	return next
}

func (r *rounds) sample(ctx context.Context, c *liveCase, runs int) (spent cost, _ error) {
	err := within(ctx, r.longLimit(), func(ctx context.Context) (err error) {
		spent, err = c.sample(ctx, runs)
		return err
	})
	if err != nil {
		return spent, fmt.Errorf("%v: %w", c.Key, err)
	}
	return spent, nil
}

// seconds rounds once, unlike [time.Duration.Seconds], so it prints short.
func seconds(d time.Duration) float64 { return float64(d) / float64(time.Second) }
