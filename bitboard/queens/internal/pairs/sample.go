package pairs

import (
	"context"
	"math/rand/v2"

	"github.com/qtally/qtally/bitboard/queens/internal/terms"
	"github.com/qtally/qtally/parallel/clock"
)

// A Timing is what one Count would take, in seconds.
type Timing struct {
	Search            float64 // with its lists at hand
	Queries, Patterns float64 // to make those lists
}

// Sample predicts the time of a Count from one pass, drawn at random, without
// the cache. It leaves no counts of any use in the table.
func (s *Searcher) Sample(ctx context.Context, random *rand.Rand, table []uint32, rect *Rectangle, queries, patterns terms.Side) (t Timing, err error) {
	s.alignment.set(rect.way, queries, patterns)
	// A run of Ce is drawn by its length, since the last may be short.
	ce := random.IntN(len(rect.EvenOffsets))
	var evenRun evenRun
	for _, evenRun = range rect.evenRuns {
		ce -= evenRun.wanted
		if ce < 0 {
			break
		}
	}
	oddRun := rect.oddRuns[random.IntN(len(rect.oddRuns))]
	oddRuns := float64(len(rect.oddRuns))
	evenRuns := float64(len(rect.EvenOffsets)) / float64(evenRun.wanted)
	start := clock.Now()
	lap := func() (seconds float64) {
		seconds, start = clock.Since(start).Seconds(), clock.Now()
		return seconds
	}

	slabs, err := s.pack(ctx, &oddRun, s.patterns, s.way)
	t.Patterns = oddRuns * lap()
	if err != nil {
		return t, err
	}
	list, err := s.listQueries(ctx, &evenRun, s.queries)
	t.Queries = evenRuns * lap()
	if err != nil {
		return t, err
	}
	// A short pass would mostly time the processor's caches filling up, which
	// in a count they do only once.
	const shortPass = 0.005
	for range 2 {
		clear(table[:rect.Size])
		clearing := lap()
		p := s.newPass(table, &evenRun, &oddRun)
		err = p.run(ctx, slabs, list.upTo(evenRun.wanted))
		passing := lap()
		t.Search = clearing + passing*evenRuns*oddRuns
		if err != nil || passing > shortPass {
			break
		}
	}
	return t, err
}
