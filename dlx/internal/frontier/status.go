package frontier

import (
	"math"
	"slices"

	"github.com/qtally/qtally/dlx/internal/order"
)

// A Status is how far a count has come. Work is in about nanoseconds of one thread.
type Status struct {
	Level, Levels int     // how many are done, of how many
	Work          float64 // so far
	Next          float64 // of the coming level, if it grows as the last did
	Threads       int     // of the last level

	ahead []order.Level // from each level on, the most states and all work that are predicted

	// These are sums over the latest levels: about as many as renew the boundary. For
	// real the states are the records, before they are merged.
	real, predicted order.Level
	decay           float64
	ratios          []float64 // of those states, after each level
	trend           float64   // how many times more that ratio is expected to rise

	programBytes, keyWords, countBits float64
}

func newStatus(p *program) Status {
	s := Status{
		Levels: len(p.levels), Threads: 1, ahead: make([]order.Level, len(p.levels)+1),
		decay: 1 - 1/float64(1+p.width/2), programBytes: float64(p.bytes()),
	}
	for i, l := range slices.Backward(p.levels) {
		s.ahead[i] = order.Level{States: max(s.ahead[i+1].States, l.predicted.States), Work: s.ahead[i+1].Work + l.predicted.Work}
		s.keyWords = max(s.keyWords, float64(l.keyWords))
	}
	return s
}

// record notes a level that a counter has just done, and that had so many states.
func (s *Status) record(c *counter, l level, states int) {
	const levelWork, recordWork, wordWork = 200, 24, 2
	records := float64(c.records)
	work := float64(states)*float64(l.moves*l.keyWords) + records*float64(recordWork+wordWork*c.now.words())
	s.Level++
	s.Work = s.Work + levelWork + work
	s.Next = min(work*records/float64(max(1, states)), s.ahead[s.Level].Work)
	s.Threads = c.active
	s.countBits = float64(c.countBits)
	s.real = s.decayed(s.real, order.Level{States: records, Work: work})
	s.predicted = s.decayed(s.predicted, l.predicted)
	s.noteRatio(s.real.States / s.predicted.States)
}

// noteRatio follows how right the order is. A boundary may have all its items long
// before it has all its states, and the ratio then rises for many levels. It is taken
// to rise for nearly as long again, ever more slowly, and no further than 1.
func (s *Status) noteRatio(ratio float64) {
	const reach = 0.4 // fitted to queens, matrices of given sums and dominating sets
	s.ratios = append(s.ratios, ratio)
	back := min(max(1, s.Level/4), s.Level-1)
	earlier := s.ratios[s.Level-1-back]
	s.trend = 1
	if ratio > earlier && ratio < 1 {
		s.trend = min(1/ratio, math.Pow(ratio/earlier, reach*float64(s.Level)/float64(back)))
	}
}

func (s *Status) decayed(sum, last order.Level) order.Level {
	return order.Level{States: s.decay*sum.States + last.States, Work: s.decay*sum.Work + last.Work}
}

// Left predicts the work still to come: what the order predicts, corrected by how
// right it has lately been. The trend tells of the largest level, so it counts half.
func (s *Status) Left() float64 {
	if s.Level == 0 {
		return s.ahead[0].Work
	}
	return s.ahead[s.Level].Work * (s.real.Work / s.predicted.Work) * math.Sqrt(s.trend)
}

// Bytes predicts the memory of the largest level still to come, in the same way.
// It takes counts to gain digits as fast as they have so far.
func (s *Status) Bytes() float64 {
	const wordBytes = 10 // with the chunks' ends and the collector's slack
	records, countWords := s.ahead[0].States, 1.0
	if s.Level > 0 {
		records = s.ahead[s.Level].States * (s.real.States / s.predicted.States) * s.trend
		countWords += s.countBits / 64 * float64(s.Levels) / float64(s.Level)
	}
	return 3*s.programBytes + wordBytes*records*(s.keyWords+countWords)
}
