// Package choose decides which method counts an exact cover. This file has the whole
// policy, and tuning.go its numbers; the other files carry it out.
//
// The three methods are a search, the frontier and components. Each can be faster
// than the others by any factor, and each can only guess how fast it will be. So they
// run a race: they take turns, each with all threads, until one has the count.
// Nothing is started twice, and the one that expects to finish first has nearly all
// the time.
//
// # Vocabulary
//
//   - Work is a model of time, in about nanoseconds. Unlike the clock it makes the same
//     choices on every run. In a race it is wall time: threads divide it.
//   - A pass is the work of going through the problem once.
//   - A forecast is the work that a method expects to have left. It changes as the
//     method learns more.
//   - The favorite is the method with the least forecast.
//   - An outlook is what a race has shown when it is cut short.
//
// # Call tree
//
//	Count                      a brief search, preprocessing, the components    (count.go)
//		race.run               for each component                               (race.go)
//			bySearch                                                            (search.go)
//			byFrontier, byComponents                                            (structure.go)
//			reportProgress     meanwhile, of the favorite                       (progress.go)
//	Estimate, List, NewJob     each starts the same count, for a while
package choose

import "github.com/qtally/qtally/dlx/internal/search"

// lineUp returns the methods of a race. Any option about the search asks for a search.
func (o Options) lineUp() []method {
	switch {
	case o.Algorithm == Frontier:
		return []method{byFrontier}
	case o.Algorithm == Components:
		return []method{byComponents}
	case o.isFree():
		return []method{bySearch, byFrontier, byComponents}
	}
	return []method{bySearch}
}

// lineUpAfter returns the methods that go on when the frontier does not fit in memory.
func (o Options) lineUpAfter(full *shortage) []method {
	if o.isFree() {
		return []method{bySearchAlong(full.order), byComponents}
	}
	return []method{bySearchAlong(full.order)}
}

// isFree reports whether the options leave the method open.
func (o Options) isFree() bool {
	return o.Algorithm == Auto && o.Rule == search.Fewest && !o.NoCache && !o.NoPreprocess
}

// share returns how much time a method gets for each unit of the favorite's. Every
// method has some, since any forecast may be far too high.
func (o Options) share(s standing, favorite float64) float64 {
	least := leastShare
	switch {
	case o.Limit != 0 && !s.algorithm.isStructural():
		least = leastShareWithLimit
	case s.algorithm == Components && s.forecast > hopelessWork:
		least = leastShareOfWideCuts
	}
	ratio := min(1+favorite, hopelessWork) / min(1+s.forecast, hopelessWork)
	return max(least, ratio*ratio)
}

// searchForecast is for a search whose whole tree has a predicted work, and of which
// a share is done. If half of that work is spent, the prediction may well be too low.
func (o Options) searchForecast(predicted, spent, done float64) float64 {
	if o.Limit != 0 {
		predicted = min(predicted, mostForecastWithLimit)
	}
	return (1 - done) * max(predicted, 2*spent)
}

// crampedForecast is for a frontier that expects not to fit in memory. It may be wrong
// about that, but only a clear lead over the search is worth the risk.
func crampedForecast(left, searchForecast float64) float64 {
	if isClose(searchForecast, left) {
		return max(left, 2*closeRace*searchForecast)
	}
	return left
}

// componentsForecast is for a search by components. Its prediction counts each component
// once, and means nothing when a full cache has let it run out.
func componentsForecast(predicted, spent float64, isCacheFull bool) float64 {
	if isCacheFull && spent > min(predicted, fullCacheWork) {
		return max(predicted, 2*hopelessWork)
	}
	return max(predicted-spent, spent)
}

// triesAnotherOrder reports whether the frontier should look for a better order, after
// so much work. To start counting is also the best way to a true forecast.
func triesAnotherOrder(tries int, spent, searchForecast, allowance float64) bool {
	return tries < leastOrders || spent < min(searchForecast/analysisDivisor, allowance/earlyDivisor/4)
}

// analysisForecast is for a structural method that is still looking for an order or
// for cuts, and has found some with a predicted work. So its analysis comes first
// until that has cost a small part of the favorite's forecast.
func analysisForecast(predicted, spent, pass float64) float64 {
	return min(predicted, analysisDivisor*(spent+pass))
}

// orderForecast is that for the frontier. The file's own order says nothing of the best,
// so the first orders come early.
func orderForecast(predicted, spent, pass float64) float64 {
	if spent < firstOrdersPasses*pass {
		return min(predicted, 2*firstOrdersPasses*pass)
	}
	return analysisForecast(predicted, spent, pass)
}

// isClose reports whether a method may well overtake the favorite.
func isClose(forecast, favorite float64) bool { return forecast < closeRace*favorite }

// leadsByFar reports whether a frontier that does not fit was so far ahead that its
// order is worth more to a search than the freedom to choose the next item.
func leadsByFar(frontier, search float64) bool { return frontier*farLead < search }

// isHopeless reports whether a count that has lost a method for want of memory should
// stop, after so much more work. With a limit it may end at any moment.
func (o Options) isHopeless(favorite, workSince float64) bool {
	return o.Limit == 0 && favorite > hopelessWork && workSince > graceWork
}

// isCutShort reports whether a race with an allowance should end, after so much work.
// It ends early if the allowance is plainly too small.
func isCutShort(allowance, work, favorite float64) bool {
	return work > allowance || work > allowance/earlyDivisor && favorite > allowance*plainlyShort
}

// isOneUnit reports whether a ledger should have a count as one unit. A structure or
// a product does not divide: each piece of it costs about as much as the whole. But
// one unit saves no progress, so a long count is divided if a search could finish it.
func isOneUnit(work, searchWork float64) bool {
	return work*oneUnitLead < searchWork && (work < longestUnit || work < hopelessWork && searchWork > hopelessWork)
}

// countsUnitsApart reports whether each unit of a ledger should be a count of its
// own, and not a part of one search with one cache.
func countsUnitsApart(units int, work, searchWork float64) bool {
	return float64(units)*work < searchWork
}
