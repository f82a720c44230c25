package pairs

import "math"

// This file has the package's fitted numbers. No count depends on them. To try
// one, compare the seconds that package color's TestCalibrate prints for each way.

// Placements guesses in how many ways so many queens fill as many rows and
// columns of an open lattice of so many lines. It is fitted to 8 to 15 lines.
func Placements(queens, lines int) float64 {
	orders := math.Gamma(float64(queens + 1))
	return orders * math.Exp(-0.8*float64(queens*(queens-1))/float64(max(1, lines)))
}

// Free packing. These were tuned at n = 24 to 30. The time changes by a few
// percent when any is halved or doubled.
const (
	// A patternSet of this size is cut into slabs. The queries that reach it mostly
	// fit the second-level cache; with smaller leaves, more time goes to copying them.
	leafSize = 32 << 10
	// A child is to borrow about one pattern in so many. Narrowing any further
	// would leave it too few to choose its slabs from.
	fanOut = 24
	// The share of its loan that a child gives back. More makes slightly better
	// slabs, but more children, for each of which the queries are copied.
	returned = 0.12
	// So many pages, spread over the Co, are enough to choose a child's diagonals.
	samplePages = 8

	// Costs, in visits: to sieve one query for a child or for a slab, and to
	// fill the entries of a slab and flush its counts.
	childSieveCost = 0.1
	freeSieveCost  = 0.02
	freeSlabCost   = 2000
)

// Tied packing. Costs, in visits: to sieve one query, and to fill the entries of a slab.
const (
	tiedSieveCost = 0.03
	tiedSlabCost  = 200
)

// A diagonal is long, longer or among the longest from these shares of the most used one.
var tierShares = [...]float64{0.7, 0.85, 0.92}

// The choice of common diagonals.
const (
	// Further tries seldom find a diagonal that pays, and each reads all the patterns.
	maxTries = 6
	// The diagonals at the edges shed too few queries to be worth counting.
	minUse = 0.05
	// How many of the queens that are kept off common diagonals crowd onto the
	// others, and the most queries that one diagonal sheds. Visits hardly depend on either.
	crowding, mostShed = 0.7, 0.85
)

// The planes in which the hits of a free slab are counted.
const (
	// A plane costs as much as this many spills. The first also brings the
	// counters with it, and a mispredicted branch for each Ce.
	firstPlaneSpills = 250
	nextPlaneSpills  = 100
	// With a plane less there would be some 15 to 50 times as many.
	fewSpills = 7
)

// batchPages is how many pages are sieved at a time: enough to repay the calls,
// and few enough to leave the first-level cache to the entries.
const batchPages = 4

// So many children of a node take their queries in one sweep of its list. Each
// gets about a seventh, so together they need no more memory than the list.
const siblings = 6
