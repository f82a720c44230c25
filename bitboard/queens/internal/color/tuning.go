package color

// This file has the package's fitted numbers. No count depends on them.
// TestCalibrate prints how well the methods and the costs suit a machine.

// The choice of a method. Each threshold is where the two choices took the same
// time, on open boards from n = 16 to 28.
const (
	// With fewer placements to a Ce, free packing saves too few visits to
	// pay for adding up the hits.
	longList = 40
	// Queens for each row of the board. Below the first figure hits are always
	// many. From the second up they are few enough to add up cheaply, and
	// from the third they are always rare.
	maxDenseDensity, maxTiedDensity, minSparseDensity = 0.5, 0.61, 0.7
	// With fewer Ce, the halves of two rectangles spend too long on filling entries.
	manyTiedEvens, manyFreeEvens = 200, 400
)

// A tile of a board with closed squares is larger, but a square of row sets of
// this side uses each list often enough.
const reusedSide = 4

// With fewer Co even tied slabs lose much.
const minOdds = 128

// Up to so many Ce and Co, a window is narrow.
const narrowEvens, narrowOdds = 1024, 256

// A waiting thread makes lists for up to so many units beyond its own, for each
// thread that runs. The cache needs a further tile for so many threads to hold them.
const unitsAhead, threadsPerTile = 4, 8

// One byte in so many of the caches is for lists of terms. That holds those of
// a few patches, except on the largest boards, where they take little time to make.
const termShare = 32

// With so many threads, each adds so many bytes to the ballast. That is about
// what a count of n = 20 allocates on 64 threads.
const manyThreads, threadBallast = 8, 9 * mebibyte

// A small count has less ballast: at most so many times its lists for every Ro,
// which is the same ratio.
const ballastPerList = 26

// If a tile's lists do not all fit the cache, slabs may have this share of it,
// and outlast so many turns of the queries that stream through the rest. A byte
// of slabs takes about five times as long to make as one of queries.
const slabShare, slabPriority = 0.8, 16

// The cost of a unit, in no particular measure of time. These were fitted all at
// once, by least squares, to the share of the time that each class and width of
// window had in whole counts of n = 18 to 21, and in samples of n = 22 to 28.
const (
	rowSetCost = 1000
	// Visits grow with the queries, and with the patterns to these powers.
	tiedExponent, freeExponent = 0.85, 0.17
	tiedVisitCost              = 0.0012
	tiedCountCost              = 0.29   // for each Ce and Co
	freeSlotCost               = 0.2    // for each pattern
	freeCountCost              = 0.0062 // for each pattern and Ce
	// Visits and hits fall off at these rates with a color's share of the queens.
	visitDecay, hitDecay = 9.7, 6.5
	// To make a list, for each query; and how many times as much a pattern costs.
	makingCost, packingCost = 0.44, 4
)
