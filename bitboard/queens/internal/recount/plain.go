package recount

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/qtally/qtally/bitboard/queens/internal/color"
	"github.com/qtally/qtally/bitboard/queens/internal/scalar"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

// An auditor takes from the plan which terms a part has, and their weights.
type auditor struct {
	*terms.Plan
	open   []uint32
	chosen []int // the units of the plan that an audit has
}

func newAuditor(open []uint32, version terms.Version, units []int) (*auditor, error) {
	a := &auditor{terms.NewPlan(open, version), open, slices.Clone(units)}
	for _, unit := range units {
		if unit < 0 || unit >= len(a.Units) {
			return nil, fmt.Errorf("there is no unit %d: the plan has %d", unit, len(a.Units))
		}
	}
	return a, nil
}

func (a *auditor) partsOf(i int) int { return a.PartCount(a.chosen[i]) }

// draw returns one of the pieces of a random part of a chosen unit, how many pieces
// that part has, and how many the one stands for, which is 0 if there is none.
func (a *auditor) draw(random *rand.Rand, piecesOf func(unit, part int) []terms.RowSetTerms) (_ terms.RowSetTerms, inPart int, weight float64) {
	if len(a.chosen) == 0 {
		return terms.RowSetTerms{}, 0, 0
	}
	unit := a.chosen[random.IntN(len(a.chosen))]
	pieces := piecesOf(unit, random.IntN(a.PartCount(unit)))
	if len(pieces) == 0 {
		return terms.RowSetTerms{}, 0, 0
	}
	return pieces[random.IntN(len(pieces))], len(pieces), float64(len(pieces) * a.PartCount(unit) * len(a.chosen))
}

// NewPlainJob returns the job whose unit i recounts units[i] of a board. It
// leaves all counting to package scalar.
func NewPlainJob(open []uint32, version terms.Version, units []int) (*parallel.Job, error) {
	a, err := newAuditor(open, version, units)
	if err != nil {
		return nil, err
	}
	return parallel.NewJob(parallel.Spec{
		Units:      len(units),
		Parts:      a.partsOf,
		NewSampler: func() parallel.Sampler { return a.sample },
		NewWorker:  func() parallel.Worker { return a.worker(scalar.NewCounter(open)) },
	}), nil
}

// NewLeanJob returns the job of a whole plan, for a budget that is too small for
// package color. It counts as [NewPlainJob] does, on one thread, with few lists.
func NewLeanJob(open []uint32, version terms.Version) *parallel.Job {
	a := &auditor{Plan: terms.NewPlan(open, version), open: open}
	for unit := range a.Units {
		a.chosen = append(a.chosen, unit)
	}
	return parallel.NewJob(parallel.Spec{
		Units:      len(a.Units),
		Parts:      a.PartCount,
		Weight:     color.Weights(a.Plan),
		MaxThreads: 1,
		NewWorker: func() parallel.Worker {
			counter := scalar.NewCounter(open)
			counter.MaxStored = 1 << 17
			return a.worker(counter)
		},
	})
}

func (a *auditor) worker(counter *scalar.Counter) parallel.Worker {
	return func(ctx context.Context, i, part int) (*big.Int, error) {
		var total terms.Sum
		for g := range a.Terms(a.chosen[i], part) {
			if err := a.add(ctx, &total, counter, g); err != nil {
				return nil, err
			}
		}
		return total.Big(), nil
	}
}

func (a *auditor) add(ctx context.Context, total *terms.Sum, counter *scalar.Counter, s terms.RowSetTerms) error {
	rows := terms.AsLines(s.Rows[even], s.Rows[odd])
	if !counter.Reaches(rows) {
		return nil
	}
	for _, ce := range s.EvenColumns {
		for _, co := range s.OddColumns {
			term, err := counter.Term(ctx, rows, terms.AsLines(ce, co))
			if err != nil {
				return err
			}
			total.AddProduct(term, s.Weight*a.ColumnWeight(s.Re, ce, co))
		}
	}
	return nil
}

// sample times a few Ce and Co of one row set: once with the making of
// their lists, which grows with its sides, and once without.
func (a *auditor) sample(ctx context.Context, random *rand.Rand) (parallel.Sample, error) {
	whole, _, weight := a.draw(random, func(unit, part int) []terms.RowSetTerms { return slices.Collect(a.Terms(unit, part)) })
	if weight == 0 {
		return parallel.Sample{}, nil
	}
	const side = 4
	few := whole
	few.EvenColumns, few.OddColumns = nil, nil
	for range side {
		few.EvenColumns = append(few.EvenColumns, whole.EvenColumns[random.IntN(len(whole.EvenColumns))])
		few.OddColumns = append(few.OddColumns, whole.OddColumns[random.IntN(len(whole.OddColumns))])
	}
	counter := scalar.NewCounter(a.open)
	var passes [2]float64
	for i := range passes {
		start := clock.Now()
		if err := a.add(ctx, new(terms.Sum), counter, few); err != nil {
			return parallel.Sample{}, err
		}
		passes[i] = clock.Since(start).Seconds()
	}
	evens, odds := float64(len(whole.EvenColumns))/side, float64(len(whole.OddColumns))/side
	seconds := passes[1]*evens*odds + max(0, passes[0]-passes[1])*(evens+odds)/2
	return parallel.Sample{Seconds: seconds * weight}, nil
}
