package choose

import (
	"math"
	"math/big"
	"time"

	"github.com/qtally/qtally/dlx/internal/frontier"
	"github.com/qtally/qtally/dlx/internal/model"
)

// An outlook is what is known of a count that was cut short.
type outlook struct {
	standing             // of the favorite
	work       float64   // so far
	seconds    float64   // that this took
	nextBest   float64   // the least forecast of another method
	predicted  float64   // the least of any method
	isBorneOut bool      // whether the favorite's forecast is near what its analysis predicted
	saving     float64   // what the search's cache has saved, over its work so far
	full       *shortage // if the favorite is a frontier that has run out of memory

	// The count is known times that of rest, which has so many components.
	known      *big.Int
	rest       model.Matrix
	components int
}

func (*outlook) Error() string { return "the count has used up its allowance" }

func (r *race) outlook() *outlook {
	favorite := r.favorite()
	o := &outlook{
		standing: favorite.standing, work: r.work, seconds: time.Since(r.start).Seconds(), nextBest: math.Inf(1), predicted: math.Inf(1),
		known: big.NewInt(1), rest: r.matrix, components: 1,
	}
	o.isBorneOut = favorite.predicted < mostOverprediction*float64(r.opts.Threads)*(favorite.spent+favorite.forecast)
	for _, runner := range r.runners {
		o.predicted = min(o.predicted, runner.predicted)
		if runner != favorite {
			o.nextBest = min(o.nextBest, runner.forecast)
		}
	}
	if r.searcher != nil && r.searcher.cache != nil {
		o.saving = r.searcher.cache.Saved() / float64(max(1, r.searcher.spent.Load()))
	}
	return o
}

// shortage returns what a frontier lacks, or is expected to.
func (o *outlook) shortage() *shortage {
	if o.full != nil {
		return o.full
	}
	return &shortage{bytes: float64(glanceMemory(o.rest.Problem)) + frontier.MemoryMargin*o.bytes, isFrontier: true, isGuess: true}
}
