package learn

import "github.com/qtally/qtally/bitboard/sudoku/internal/grid"

// order picks decisions. It places the open candidate that was most active in
// recent conflicts: a placement settles four groups and a removal seldom one,
// so the saved phases of a general solver do worse here.
type order struct {
	activity []float32
	gain     float32 // what a conflict adds; it grows, so that old ones fade
}

const (
	decay   = 0.99
	maxGain = 1e15
)

// reset breaks ties in favor of a grid whose rows are shifts of each other, so
// that an empty grid of any size fills without a conflict.
func (o *order) reset(box grid.Box, candidates []candidate) {
	const nudge = 1e-3
	o.activity = zeroed(o.activity, len(candidates))
	o.gain = 1
	for i, c := range candidates {
		row, col := int(c.cell)/box.Size(), int(c.cell)%box.Size()
		if int(c.digit) == (row%box.Rows*box.Cols+row/box.Rows+col)%box.Size()+1 {
			o.activity[i] = nudge
		}
	}
}

func (o *order) bump(candidate int32) { o.activity[candidate] += o.gain }

func (o *order) age() {
	o.gain /= decay
	if o.gain > maxGain {
		for i, a := range o.activity {
			o.activity[i] = (a + 1) / maxGain // the 1 keeps clear of slow denormals
		}
		o.gain /= maxGain
	}
}

// choose returns the next decision, or false if the trail is complete.
func (s *Solver) choose() (literal, bool) {
	if len(s.trail) == len(s.candidates) {
		return 0, false
	}
	best, most := int32(0), float32(-1)
	for c, activity := range s.order.activity {
		if activity > most && s.isOpen(int32(c)) {
			best, most = int32(c), activity
		}
	}
	return placed(best), true
}
