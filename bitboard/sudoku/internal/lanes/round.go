package lanes

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/qtally/qtally/bitboard/sudoku/internal/band"
	"github.com/qtally/qtally/bitboard/sudoku/internal/nine"
)

// A status sorts 64 lanes by what the passes made of them. A busy lane in
// none of its sets is dead.
type status struct {
	solved uint64
	moving uint64 // more passes may settle more cells
	stuck  uint64 // it needs a guess
}

// The rest of a round costs about two passes, so a round makes at least that
// many, and goes on while they do some good in enough lanes.
const (
	minPasses     = 2
	movingPercent = 40
)

// probeAfter is how many nodes without a solution pay for a closer look at a puzzle.
const probeAfter = 1 << 12

// reviewEvery is the number of rounds between looks at the nodes of each search.
const reviewEvery = 32

// lanesOf yields the lanes that are set in one word of a mask.
func lanesOf(word int, mask uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for mask != 0 && yield(64*word+bits.TrailingZeros64(mask)) {
			mask &= mask - 1
		}
	}
}

// propagate makes passes until few lanes are moving, and chooses cells for the stuck.
func (s *Solver) propagate() {
	s.transpose(s.planes)
	for word, lanes := range s.second {
		*s.planeWord(secondPlane, word) = lanes
	}
	s.survey(s.planes)
	for passes := 1; ; passes++ {
		s.eliminate(s.planes)
		busy, moving := s.classify()
		if passes >= minPasses && 100*moving <= movingPercent*busy {
			break
		}
	}
	s.choose(s.planes)
	s.transpose(s.planes)
}

func (s *Solver) planeWord(plane, word int) *uint64 {
	return &s.planes[uint(plane*s.width)/segmentBits+uint(word)/2][uint(word)%2]
}

// classify sets the status of the lanes, and counts the busy and the moving.
func (s *Solver) classify() (busy, moving int) {
	for word, mask := range s.busy {
		plane := func(n int) uint64 { return *s.planeWord(n, word) }
		alive, moved, open := mask&^plane(deadPlane), plane(movedPlane), plane(openPlane)
		s.status[word] = status{solved: alive &^ moved &^ open, moving: alive & moved, stuck: alive &^ moved & open}
		busy += bits.OnesCount64(mask)
		moving += bits.OnesCount64(alive & moved)
	}
	return busy, moving
}

// advance takes each lane that has come to rest one step on in its search.
func (s *Solver) advance() {
	for word, status := range s.status {
		for i := range lanesOf(word, status.solved) {
			if s.busy[word]>>(i%64)&1 != 0 { // another lane may just have reached the limit
				s.record(i)
			}
		}
	}
	for word, status := range s.status {
		ended := s.busy[word] &^ status.moving &^ status.stuck
		s.push(s, word, s.busy[word]&status.stuck)
		s.pop(s, word, ended)
		for i := range lanesOf(word, ended&^s.second[word]) {
			s.release(i)
		}
	}
}

// record counts the solution in a lane.
func (s *Solver) record(lane int) {
	puzzle := s.lanes[lane].puzzle
	count := &s.batch.Counts[puzzle]
	if *count == 0 && s.batch.Solutions != nil {
		var n node
		s.get(lane, &n)
		n.solution(&s.batch.Solutions[puzzle])
	}
	*count++
	if *count == s.batch.Limit {
		s.stop(lane)
	}
}

// stop ends the search of a lane's puzzle, in every lane.
func (s *Solver) stop(lane int) {
	puzzle := s.lanes[lane].puzzle
	s.release(lane)
	if !s.searches[puzzle].spread {
		return
	}
	for i, l := range s.lanes[:s.width] {
		if l.puzzle == puzzle {
			s.release(i)
		}
	}
}

// release makes a lane idle, if it is not already.
func (s *Solver) release(lane int) {
	s.report(&s.lanes[lane])
	s.lanes[lane].depth = 0
	s.busy[uint(lane)/64] &^= 1 << (uint(lane) % 64)
	s.second[uint(lane)/64] &^= 1 << (uint(lane) % 64)
}

// report adds a lane's guesses to the nodes of its search, and returns that.
func (s *Solver) report(l *lane) *search {
	search := &s.searches[l.puzzle]
	search.nodes += 2 * uint64(l.guesses)
	l.guesses = 0
	return search
}

// review ends the searches that have taken many nodes, if it can or must.
func (s *Solver) review() {
	for i := range s.width {
		if s.busy[i/64]>>(i%64)&1 == 0 {
			continue
		}
		puzzle := s.lanes[i].puzzle
		search := s.report(&s.lanes[i])
		if search.nodes > s.batch.MaxNodes {
			s.batch.Counts[puzzle] = Unfinished
			s.stop(i)
		} else if search.nodes >= probeAfter && !search.probed {
			search.probed = true
			if s.batch.Counts[puzzle] == 0 && s.refutes(int(puzzle)) {
				s.stop(i)
			}
		}
	}
}

// refutes looks for a contradiction among cells with many candidates, which
// the lanes would reach last, under every filling of the other cells.
func (s *Solver) refutes(puzzle int) bool {
	var candidates nine.Candidates
	if s.cells != nil {
		candidates = nine.CandidatesOf(&s.cells[puzzle])
	} else {
		candidates = s.candidates[puzzle]
	}
	var g band.Grid
	return !g.Load(&candidates) || !g.Probe()
}

// refill finds work for the idle lanes, and reports whether any lane is busy.
// New puzzles come first: several lanes on one puzzle may search past its limit.
func (s *Solver) refill() bool {
	for word := range s.busy {
		for i := range lanesOf(word, ^s.busy[word]) {
			if s.started < len(s.batch.Counts) {
				s.start(i)
			} else if !s.steal(i) {
				return slices.Max(s.busy) != 0
			}
			s.busy[word] |= 1 << (i % 64)
		}
	}
	return true
}

// start puts the next puzzle in a lane.
func (s *Solver) start(lane int) {
	var root node
	if s.cells != nil {
		root.setCells(&s.cells[s.started])
	} else {
		root.setCandidates(&s.candidates[s.started])
	}
	s.put(lane, &root)
	s.lanes[lane].puzzle = int32(s.started)
	s.started++
}
