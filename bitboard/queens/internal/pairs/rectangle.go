package pairs

import (
	"encoding/binary"
	"unique"
)

// A Way is how hits reach the table. Counts never depend on it; only speed does.
type Way int

const (
	// Tied gives each Co its own slots in every slab, so that hits go straight
	// into a counter. It suits short lists.
	Tied Way = iota

	// The other ways pack freely, and so need far fewer visits for long lists.

	Dense  // counts each slot's hits in planes, and transposes those
	Sparse // counts the hits one by one
	Mixed  // goes by the hits of the slabs just before
)

// A Rectangle is the Ce and Co of a table, cut into runs.
// The count for Ce i and Co j is at EvenOffsets[i] + OddOffsets[j].
type Rectangle struct {
	EvenOffsets, OddOffsets []int32
	Size                    int // of the table

	way      Way
	evenRuns []evenRun
	oddRuns  []oddRun
}

// A run is the columns of one list.
type run struct {
	columns  []mask
	name     unique.Handle[string] // the same for the same columns
	length   int64                 // a guess at its placements
	priority int32                 // in the cache
	offset   int                   // in the table, to which that of the other run is added
}

// An evenRun is a run of Ce.
type evenRun struct {
	run
	wanted int // how many of them are counted
	place  int // of the first, among the 256 Ce of a counter
}

// An oddRun is a run of Co.
type oddRun struct {
	run
	width int // the numbers that a counter has in the table
}

// Columns are the Ce or the Co of a rectangle.
type Columns struct {
	Masks      []mask
	Placements float64 // a guess, for each mask
	Longest    float64 // the most placements to put in a list, unless it is of one mask
	Priority   int32   // what the cache is to give their lists
}

func (c Columns) perList() int { return int(max(1, min(1<<16, c.Longest/c.Placements))) }

// run returns at most so many masks, from the first on.
func (c Columns) run(first, most, offset int) run {
	columns := c.Masks[first:min(first+most, len(c.Masks))]
	name := make([]byte, 0, 2*len(columns))
	for _, m := range columns {
		name = binary.LittleEndian.AppendUint16(name, uint16(m))
	}
	return run{columns, unique.Make(string(name)), int64(c.Placements * float64(len(columns))), c.Priority, offset}
}

// NewRectangle lays out a table for the first so many Ce, and all the Co: at
// least one of each. Rectangles that want more or fewer of the same Ce share their lists.
func NewRectangle(way Way, evens Columns, wanted int, odds Columns) *Rectangle {
	r := &Rectangle{way: way, EvenOffsets: make([]int32, wanted), OddOffsets: make([]int32, len(odds.Masks))}
	if way == Tied {
		r.layTied(evens, odds)
	} else {
		r.layFree(evens, odds)
	}
	return r
}

func (r *Rectangle) addEvenRun(masks run, first, place int) {
	r.evenRuns = append(r.evenRuns, evenRun{masks, min(len(masks.columns), len(r.EvenOffsets)-first), place})
}

// layTied gives each run of Co a row for each Ce.
func (r *Rectangle) layTied(evens, odds Columns) {
	size := equalSize(len(odds.Masks), min(planeBits, odds.perList()))
	width := roundUp(size, 8)
	for co := range r.OddOffsets {
		if co%size == 0 {
			r.oddRuns = append(r.oddRuns, oddRun{odds.run(co, size, r.Size), width})
			r.Size += len(r.EvenOffsets) * width
		}
		r.OddOffsets[co] = int32(r.oddRuns[co/size].offset + co%size)
	}
	size = equalSize(len(evens.Masks), min(planeBits, evens.perList()))
	for ce := range r.EvenOffsets {
		if ce%size == 0 {
			r.addEvenRun(evens.run(ce, size, ce*width), ce, 0)
		}
		r.EvenOffsets[ce] = int32(ce * width)
	}
}

// layFree gives each 256 Ce a row for each Co. They are one run, unless
// its list would be too long.
func (r *Rectangle) layFree(evens, odds Columns) {
	size := equalSize(min(planeBits, len(evens.Masks)), evens.perList())
	offset := 0
	for ce := range r.EvenOffsets {
		place := ce % planeBits
		if place == 0 {
			offset = r.Size
			r.Size += len(odds.Masks) * planeBits
		}
		if place%size == 0 {
			r.addEvenRun(evens.run(ce, min(size, planeBits-place), offset), ce, place)
		}
		r.EvenOffsets[ce] = int32(offset + positionOf(place))
	}
	size = equalSize(len(odds.Masks), odds.perList())
	for co := range r.OddOffsets {
		if co%size == 0 {
			r.oddRuns = append(r.oddRuns, oddRun{odds.run(co, size, co*planeBits), planeBits})
		}
		r.OddOffsets[co] = int32(co * planeBits)
	}
}

// equalSize returns the size of the fewest nearly equal runs, of at most so many, that make up n.
func equalSize(n, most int) int { return ceilDiv(n, ceilDiv(n, most)) }

func ceilDiv(a, b int) int { return (a + b - 1) / b }
func roundUp(a, b int) int { return ceilDiv(a, b) * b }
