package parallel

import (
	"context"
	"math/rand/v2"

	"github.com/qtally/qtally/parallel/clock"
)

// Job returns the count of all solutions as a job, which can be estimated and
// recorded like any other but does not report the effort. It is not traced.
func (t Tree[S, C]) Job(ctx context.Context) (*Job, error) {
	if err := t.validate(); err != nil {
		return nil, err
	}
	t.Trace = nil
	top, err := t.split(ctx)
	if err != nil {
		return nil, err
	}
	return top.job(func(ctx context.Context, w *walker[S, C], unit int) (uint64, error) {
		outcome, err := w.below(ctx, top.branches[unit].path, 0)
		return outcome.Count, err
	}), nil
}

// sample follows a random path, on which each node stands for as many as there
// were ways to go (Knuth, Estimating the efficiency of backtrack programs, 1975).
func (w *walker[S, C]) sample(_ context.Context, random *rand.Rand) (Sample, error) {
	w.moveTo(nil)
	start := clock.Now()
	ways, nodes := 1.0, 1.0
	for ways != 0 && !w.Goal(w.state) {
		choices, valid := w.nextChoices(), 0
		for _, choice := range choices {
			if w.Valid(w.state, choice) {
				choices[valid] = choice
				valid++
			}
		}
		ways *= float64(valid)
		if valid != 0 {
			choice := choices[random.IntN(valid)]
			w.Apply(w.state, choice)
			w.path = append(w.path, choice)
			nodes += ways
		}
	}
	return Sample{Count: ways, Seconds: nodes * clock.Since(start).Seconds() / float64(len(w.path)+1)}, nil
}
