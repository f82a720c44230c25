package plan

import (
	"context"
	"math"
	"testing"

	"github.com/qtally/qtally/dlx/internal/covertest"
	"github.com/qtally/qtally/dlx/internal/links"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/search"
	"github.com/qtally/qtally/parallel"
)

func planned(t *testing.T, p *model.Problem, g Grain) (*Plan, search.Engine) {
	e, err := links.New(t.Context(), p.Whole(), search.Fewest, nil)
	must(t, err)
	units, err := New(t.Context(), e, g)
	must(t, err)
	return units, e
}

func TestPlanBalancesALopsidedTree(t *testing.T) {
	// Forced steps, then a chain of forks with one dead side each, then queens.
	p := covertest.Queens(t, 11)
	primary := func() model.Entry { return model.Entry{Item: p.AddItem("", model.Once())} }
	for range 200 {
		must(t, p.AddOption(primary()))
	}
	for range 40 {
		a, b, c := primary(), primary(), primary()
		for _, option := range [][]model.Entry{{a, b}, {a, b, c}, {b, c}} {
			must(t, p.AddOption(option...))
		}
	}
	units, e := planned(t, p, DefaultGrain())
	var heaviest uint64
	at := cursor{engine: e, plan: units}
	for _, u := range units.units {
		if before := e.Meter().Nodes; at.seek(u.stem) {
			e.Count(nil)
			heaviest = max(heaviest, e.Meter().Nodes-before)
		}
	}
	if total := e.Meter().Nodes; total == 0 || heaviest > total/32 {
		t.Errorf("one of %d units has %d of %d nodes", len(units.units), heaviest, total)
	}
}

func TestPlanOfALargeTreeHasThousandsOfUnits(t *testing.T) {
	if units, _ := planned(t, covertest.Queens(t, 18), DefaultGrain()); len(units.units) < 2000 || len(units.units) > 20000 {
		t.Errorf("got %d units", len(units.units))
	}
}

func TestCachedCountSplitsEvenly(t *testing.T) {
	p, cache := covertest.Domino(t, 8, 8), search.NewCache(search.NewBudget(1<<30))
	units, _ := planned(t, p, Grain{Units: 64, Even: true})
	got, err := units.Count(t.Context(), Options{Threads: 2, NewEngine: func(ctx context.Context) (search.Engine, error) {
		return links.New(ctx, p.Whole(), search.Fewest, cache)
	}})
	if must(t, err); got.Count.Int64() != 12988816 || len(units.units) < 64 {
		t.Errorf("counted %v in %d units", got.Count, len(units.units))
	}
}

func TestCountTellsOfEachUnit(t *testing.T) {
	units, e := planned(t, covertest.Queens(t, 7), Grain{Units: 16})
	var last parallel.Progress
	_, err := units.Count(t.Context(), Options{
		Threads:   1,
		NewEngine: func(context.Context) (search.Engine, error) { return e, nil },
		OnWork:    func(_ int64, p parallel.Progress) { last = p },
	})
	must(t, err)
	if last.Units != units.Len() || last.UnitsDone != last.Units || math.Abs(last.Done-1) > 1e-9 {
		t.Errorf("the last progress of %d units was %+v", units.Len(), last)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
