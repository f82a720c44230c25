package color

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"unsafe"

	"github.com/qtally/qtally/bitboard/queens/internal/pairs"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
)

const mebibyte = 1 << 20

// ErrMemory is wrapped by the error for a budget that cannot serve one thread.
var ErrMemory = errors.New("the budget is too small")

// A Budget is how a job spends its memory: some for each thread, and the rest
// for the cache of lists.
//
// Speed falls gently with it. The first thing to give is the second rectangle, then
// the Co of a patch, then the length of a list, and last the number of threads.
type Budget struct {
	Threads    int
	CacheBytes int64
	Longest    [2]float64 // the most placements in a list of queries, and of patterns

	termBytes    int64 // for the cache of lists of terms
	ballastBytes int64 // see engine.ballast
	peakBytes    int64 // a guess for the whole process
	byClass      [terms.MaxLines + 1]classLimits
}

// OddColumns returns the most Co that a thread may have tables for, in a class.
func (b *Budget) OddColumns(class uint8) int { return b.byClass[class].odds }

// classLimits are what the budget grants one class.
type classLimits struct {
	odds      int       // the most in a patch
	columns   columnUse // the most to use
	tableSize int       // of the largest patch, about
	reach     reach
	priority  [2]int32 // in the cache, for queries and for slabs
}

// classNeeds are the memory that a class can put to use.
type classNeeds struct {
	evens, odds int     // of its largest part
	joined      int     // the Ce that the mirror of an odd board leaves
	placements  float64 // of a Ce or a Co, in the heavier color
	// The bytes of the lists that a tile keeps in use: for each Ce, for each
	// Co, and for each Co again if there are two rectangles.
	ceLists, coLists, edgeLists float64
	tileLists                   int64 // those for all the columns of the class
	// The bytes of the lists for every Ro, which each Re of an open board goes through anew.
	roLists float64
}

func (p plan) needsOf(c *terms.Class) classNeeds {
	size := p.PartSize(c)
	if p.IsOpen() { // a run goes on to the end of an orbit
		size[odd] += p.N
	}
	needs := classNeeds{evens: min(size[even], len(c.Columns[even])), odds: min(size[odd], len(c.Columns[odd]))}
	needs.joined = ceilDiv(needs.evens, 1+oneIf(p.Kind == terms.OddOpen))
	for _, color := range [...]terms.Color{white, black} {
		queens := p.QueensOf(color, c.K)
		queries, patterns := p.placements(even, queens[even]), p.placements(odd, queens[odd])
		shapes := float64(min(reusedSide, len(c.Rows[odd])))
		if p.IsOpen() { // an orbit has a shape for each gap between its rows
			shapes = float64(max(1, queens[even]))
			needs.edgeLists += shapes * patterns * pairs.PatternBytes * float64(queens[odd]) / float64(max(1, p.Half[odd]))
		}
		ceLists := shapes * queries * pairs.QueryBytes * float64(needs.joined) / float64(needs.evens)
		coLists := shapes * patterns * pairs.PatternBytes
		needs.placements = max(needs.placements, queries, patterns)
		needs.ceLists += ceLists
		needs.coLists += coLists
		// Ro gives the rows of white's patterns and of black's queries.
		ofTile := [...]float64{white: coLists * float64(len(c.Columns[odd])), black: ceLists * float64(len(c.Columns[even]))}
		needs.roLists += ofTile[color] * float64(len(p.Bands(odd, c.Rows[odd])))
	}
	needs.tileLists = needs.listBytes(len(c.Columns[even]), len(c.Columns[odd]), twoRectangles)
	return needs
}

const (
	// A term has two places, and two counts in tables that have gaps.
	termBytes = int64(unsafe.Sizeof(term{})) + 8
	// A thread lists the queries of a run of Ce in a buffer, holds the list itself, and
	// copies from it for the nodes of its patterns.
	heldQueryBytes = 2 * pairs.QueryBytes
)

// coBytes returns what a thread needs for each Co of a patch.
func (needs classNeeds) coBytes() int64 { return int64(needs.joined)*termBytes + pairs.CoBytes }

// queryBytes returns what a thread needs for the queries of so many Ce.
func (needs classNeeds) queryBytes(evens int) int64 {
	return int64(float64(min(evens, needs.joined)) * needs.placements * heldQueryBytes)
}

// listBytes returns the size of the lists that a tile keeps in use.
func (needs classNeeds) listBytes(evens, odds int, use columnUse) int64 {
	return int64(float64(evens)*needs.ceLists + float64(odds)*(needs.coLists+float64(oneIf(use == twoRectangles))*needs.edgeLists))
}

// NewBudget serves as many of the threads as it can. Zero threads means GOMAXPROCS.
func NewBudget(of *terms.Plan, memory int64, threads int) (Budget, error) {
	p := plan{of}
	threads = cmp.Or(threads, runtime.GOMAXPROCS(0))
	var least, most int64 // for a thread's buffers
	byClass := make(map[int]classNeeds)
	for _, u := range p.Units {
		c := &p.Classes[u.Class]
		if _, known := byClass[int(u.Class)]; known || p.AlwaysCrowded(c.K) {
			continue
		}
		needs := p.needsOf(c)
		byClass[int(u.Class)] = needs
		least = max(least, int64(min(minOdds, needs.odds))*needs.coBytes()+needs.queryBytes(1))
		most = max(most, int64(needs.odds)*needs.coBytes()+needs.queryBytes(pairs.MaxEvenRun))
	}
	least, most = least+pairs.SearcherBytes, most+pairs.SearcherBytes

	// The collector lets the heap grow to twice what is live, unless it has a limit to keep.
	slack := 2.0
	if debug.SetMemoryLimit(-1) <= memory {
		slack = 1.25
	}
	const reserve = 10 * mebibyte // the program, the runtime and the tables of masks
	fixed := reserve + 2*int64(cap(p.Units))*int64(unsafe.Sizeof(terms.Unit{}))
	live := int64(float64(memory-fixed) / slack)
	floor := least * 3 / 2
	if live < floor {
		needed := fixed + int64(slack*float64(floor+1))
		return Budget{}, fmt.Errorf("the color split needs %d MiB of memory for n = %d: %w", needed/mebibyte+1, p.N, ErrMemory)
	}

	// The threads have at most half.
	b := Budget{Threads: max(1, min(threads, int(live/2/least)))}
	each := max(least, min(most, live/2/int64(b.Threads)))
	var lists int64 // a measure of the size of the count
	for class, needs := range byClass {
		lists = max(lists, int64(needs.roLists))
		b.CacheBytes = max(b.CacheBytes, p.usefulCache(&p.Classes[class], needs, threads, live-each*int64(b.Threads)))
	}
	b.peakBytes = min(memory, fixed+2*(b.CacheBytes+each*int64(b.Threads)))
	if b.Threads >= manyThreads {
		b.ballastBytes = min(ballastPerList*lists, int64(b.Threads)*threadBallast, (memory-b.peakBytes)/2)
		b.peakBytes += b.ballastBytes
	}
	b.termBytes = b.CacheBytes / termShare
	b.CacheBytes -= b.termBytes

	// Short of memory, a thread gives its queries a third of what it has to spare.
	spare := each - pairs.SearcherBytes
	queries := each
	if each < most {
		queries = spare / 3
	}
	b.Longest = [2]float64{float64(queries) / heldQueryBytes, float64(b.CacheBytes) / 2 / pairs.PackingBytes}
	for class := range b.byClass {
		b.byClass[class].odds = minOdds
	}
	for class, needs := range byClass {
		b.byClass[class] = b.allow(p, needs, spare-min(queries, needs.queryBytes(pairs.MaxEvenRun)))
	}
	return b, nil
}

// allow fits a patch to so many bytes, and the slabs of its tile to the cache.
func (b *Budget) allow(p plan, needs classNeeds, patchBytes int64) classLimits {
	// The queries get what the slabs leave, as they are quicker to make again.
	fitting := func(use columnUse) int {
		return int(slabShare * float64(b.CacheBytes) / float64(max(1, needs.listBytes(0, 1, use))))
	}
	limits := classLimits{odds: int(patchBytes / needs.coBytes()), columns: twoRectangles}
	if fitting(twoRectangles) < min(limits.odds, needs.odds) {
		limits.columns = oneRectangle
	}
	switch {
	case b.CacheBytes >= p.busyLists(needs, b.Threads):
		limits.reach = nextUnits
	case fitting(limits.columns) >= minOdds:
		limits.reach = chainSlabs
	}
	if b.CacheBytes < needs.tileLists {
		limits.priority[odd] = slabPriority
	}
	limits.odds = max(minOdds, min(limits.odds, fitting(limits.columns)))
	limits.tableSize = min(limits.odds, needs.odds) * ceilDiv(needs.joined, pairs.MaxEvenRun) * pairs.MaxEvenRun
	return limits
}

// busyLists returns the bytes of the lists that some threads use or make ahead.
// They straddle two tiles, or more if they outnumber a tile's parts.
func (p plan) busyLists(needs classNeeds, threads int) int64 {
	if p.HasOneRowSet() {
		return needs.tileLists
	}
	return needs.tileLists * int64(2+threads/threadsPerTile)
}

// usefulCache returns the size, of at most so many bytes, beyond which a cache
// gains a class next to nothing.
func (p plan) usefulCache(c *terms.Class, needs classNeeds, threads int, most int64) int64 {
	// The eighth is for the terms and for packing, and the constant for short
	// lists, whose slabs are mostly empty.
	useful := p.busyLists(needs, threads)*9/8 + 16*mebibyte
	if !p.IsOpen() {
		return min(most, max(useful, needs.tileLists*int64(max(len(c.Rows[even]), len(c.Rows[odd])))/reusedSide))
	}
	// The lists for Ro come up in a cycle, so the cache gains from all or from none.
	all := useful + int64(needs.roLists)
	if all <= most {
		return all
	}
	return min(most, useful)
}
