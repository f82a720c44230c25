package search_test

import (
	"testing"

	"github.com/qtally/qtally/dlx/internal/covertest"
	"github.com/qtally/qtally/dlx/internal/links"
	"github.com/qtally/qtally/dlx/internal/model"
	"github.com/qtally/qtally/dlx/internal/search"
)

// count searches a problem with a cache of so many bytes.
func count(t *testing.T, p *model.Problem, bytes int64) (_ search.Count, nodes uint64, _ *search.Cache) {
	cache := search.NewCache(search.NewBudget(bytes))
	e, err := links.New(t.Context(), p.Whole(), search.Fewest, cache)
	if err != nil {
		t.Fatal(err)
	}
	e.Meter().Start(t.Context(), search.Unlimited, 0)
	return e.Count(nil), e.Meter().Nodes, cache
}

func TestCacheStaysWithinItsMemory(t *testing.T) {
	const budget = 64 << 10
	got, _, cache := count(t, covertest.Domino(t, 8, 8), budget)
	if _, bytes := cache.Size(); got != search.CountOf(12988816) || bytes > budget {
		t.Errorf("counted %v with a cache of %d bytes, of %d allowed", got, bytes, budget)
	}
}

func TestCacheTurnsItselfOff(t *testing.T) {
	_, nodes, cache := count(t, covertest.Queens(t, 12), 1<<30)
	if stored, _ := cache.Size(); stored == 0 || stored > int(nodes)/20 {
		t.Errorf("stored %d of %d nodes, want a few", stored, nodes)
	}
}
