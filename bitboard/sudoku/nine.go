package sudoku

import (
	"context"
	"encoding/binary"
	"math/bits"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/sudoku/internal/bulk"
	"github.com/qtally/qtally/bitboard/sudoku/internal/lanes"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

var nineBox = Box{3, 3}

// isPlain reports whether a puzzle is well formed, 9x9 and without pencilmarks.
// It tests eight cells at once, because a batch has nanoseconds for this.
func (p *Puzzle) isPlain() bool {
	if len(p.Cells) != len(nine.Cells{}) || len(p.Candidates) != 0 || p.Box != nineBox && p.Box != (Box{}) {
		return false
	}
	const ones = 0x0101010101010101
	cells := (*nine.Cells)(p.Cells)
	// The top bit of each byte is set if that of eight cells is above 9.
	above := func(from int) uint64 {
		word := binary.LittleEndian.Uint64(cells[from:])
		return word | (word + (127-9)*ones)
	}
	all := above(0) | above(8) | above(16) | above(24) | above(32) | above(40) | above(48) | above(56) | above(64) | above(72) | above(73)
	return all&(128*ones) == 0
}

// nineCandidates converts a resolved 9x9 puzzle.
func (p *Puzzle) nineCandidates() (c nine.Candidates) {
	const bandCells = 27
	for band := range 3 {
		var places [1 + 9]uint32 // by digit, with 0 for any
		if len(p.Candidates) == 0 {
			for i, digit := range p.Cells[band*bandCells:][:bandCells] {
				places[digit] |= 1 << i
			}
		} else {
			for i := range bandCells {
				for digits := p.allowed(band*bandCells + i); digits != 0; digits &= digits - 1 {
					places[1+bits.TrailingZeros64(digits)] |= 1 << i
				}
			}
		}
		for digit, own := range places[1:] {
			c[3*digit+band] = own | places[0]
		}
	}
	return c
}

// visitLimit is how many solutions of a 9x9 puzzle to visit one by one, with 0
// for all. The rest are for [Bulk].
func (o *Options) visitLimit() uint64 {
	if o.Algorithm == Lanes || o.Algorithm == Band || o.hedges() && o.Limit <= shortLimit {
		return o.Limit
	}
	return o.limitAt(bulk.Threshold)
}

// affordableThreads returns how many threads have room for their own lists of
// deals, or their share of a batch's chunks, which is smaller.
func (o *Options) affordableThreads() int {
	return int(min(int64(o.Threads), max(o.Memory/bulk.ListBytes-2, 1)))
}

func (o *Options) memoryPerThread() int64 { return max(o.Memory/2/int64(o.Threads), 1) }

// countNine counts a 9x9 puzzle on the calling goroutine, starting with the
// answer's algorithm.
func (s *searcher) countNine(ctx context.Context, a *Answer) error {
	s.candidates[0] = a.Puzzle.nineCandidates()
	most := s.opts.visitLimit()
	if len(a.Puzzle.Candidates) != 0 && s.opts.hasNearLimit() {
		most = s.opts.Limit // loose pencilmarks have so many deals that listing them takes longer
	}
	if err := s.visit(ctx, a, most); err != nil || s.count[0] < most || most == s.opts.Limit {
		return err
	}
	return s.opts.hedge(ctx, func(ctx context.Context) error { return s.countInBulk(ctx, a, most) }, func() error {
		a.Algorithm = Lanes
		return s.visit(ctx, a, s.opts.Limit)
	})
}

// visit counts to most, unless that is 0, with the lanes or the band solver.
func (s *searcher) visit(ctx context.Context, a *Answer, most uint64) (err error) {
	if a.Algorithm == Lanes {
		before := s.laneSolver().Nodes()
		err = s.lanes.CountCandidates(ctx, s.candidates[:], lanes.Batch{Limit: most, Counts: s.count[:], Solutions: s.solution[:]})
		a.Nodes, a.Kernel = s.lanes.Nodes()-before, s.opts.Kernel
	} else {
		s.band.Nodes = 0
		s.count[0], err = s.band.Count(ctx, &s.candidates[0], most, &s.solution[0])
		a.Nodes = s.band.Nodes
	}
	if err != nil {
		return err
	}
	if s.count[0] != 0 {
		a.keepFirst(s.solution[0][:])
	}
	a.setCount(s.count[0], s.opts.Limit)
	return nil
}

func (s *searcher) countInBulk(ctx context.Context, a *Answer, known uint64) error {
	if s.bulk == nil {
		s.bulk = &bulk.Counter{Memory: s.opts.memoryPerThread(), Patience: 2 * patience}
		if s.opts.hedges() {
			s.bulk.Patience = s.opts.timeToLimit()
		}
	}
	count, err := s.bulk.CountBeyond(ctx, &s.candidates[0], known, s.opts.Limit)
	if err != nil {
		return err
	}
	a.setBigCount(count, s.opts.Limit)
	a.Nodes, a.Algorithm, a.Kernel = 0, Bulk, kernel.Portable
	return nil
}

// checkByLanes settles a pencilmark puzzle if that takes at most two solutions.
// A hard one outlasts patience, yet takes the lanes a tenth of the time that
// learning would.
func (s *searcher) checkByLanes(ctx context.Context, a *Answer) (settled bool, err error) {
	const maxNodes = 1 << 22
	s.candidates[0] = a.Puzzle.nineCandidates()
	most, before := s.opts.limitAt(2), s.laneSolver().Nodes()
	batch := lanes.Batch{Limit: most, MaxNodes: maxNodes, Counts: s.count[:], Solutions: s.solution[:]}
	if s.lanes.CountCandidates(ctx, s.candidates[:], batch) != nil {
		return false, context.Cause(ctx)
	}
	found := s.count[0]
	if found == lanes.Unfinished || found == most && most != s.opts.Limit {
		return false, nil
	}
	if found != 0 {
		a.keepFirst(s.solution[0][:])
	}
	a.setCount(found, s.opts.Limit)
	a.Nodes, a.Kernel = s.lanes.Nodes()-before, s.opts.Kernel
	return true, nil
}

func (s *searcher) laneSolver() *lanes.Solver {
	if s.lanes == nil {
		s.lanes = lanes.New(s.opts.Kernel)
	}
	return s.lanes
}
