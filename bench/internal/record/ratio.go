package record

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
)

// A Ratio is the time of a case over that of its base. It comes from pairs of
// samples that were taken close together, so that what slowed one slowed both.
type Ratio struct {
	Case   Key       `json:"case"`
	Base   Key       `json:"base"`
	Pairs  int       `json:"pairs"`  // in all rounds
	Rounds []float64 `json:"rounds"` // the ratio within each round
}

// Summary returns the geometric mean of the rounds, with Student's interval.
//
// Pairs that follow each other share the machine's state, so an interval over
// all pairs would be too narrow. Rounds lie far enough apart to count as independent.
func (r Ratio) Summary() Summary {
	logs := make([]float64, len(r.Rounds))
	for i, ratio := range r.Rounds {
		logs[i] = math.Log(ratio)
	}
	s := benchmath.AssumeNormal.Summary(newSample(logs), confidence)
	return Summary{math.Exp(s.Center), math.Exp(s.Lo), math.Exp(s.Hi)}
}

// Ratio summarizes the time of one timed case over that of another.
func (r *Report) Ratio(c, base *Case) Summary { return Ratio{Rounds: r.RoundRatios(c, base)}.Summary() }

// RoundRatios returns the time of one case over that of another, in each round.
//
// It uses the pairs that were taken for the two, or else those of each with a
// common base. Failing that, a round's two samples are its one pair, and a case
// that was given up has its time limit for a sample.
func (r *Report) RoundRatios(a, b *Case) []float64 {
	for _, ratio := range r.Ratios {
		if ratio.Case != a.Key && ratio.Case != b.Key {
			continue
		}
		above, below := r.paired(a.Key, ratio.Base), r.paired(b.Key, ratio.Base)
		if above != nil && below != nil {
			return quotients(above, below)
		}
	}
	return quotients(r.samplesOrLimit(a), r.samplesOrLimit(b))
}

// paired returns the rounds of a stored ratio, or nil.
func (r *Report) paired(key, base Key) []float64 {
	if key == base {
		return r.inEachRound(1)
	}
	for _, ratio := range r.Ratios {
		if ratio.Case == key && ratio.Base == base {
			return ratio.Rounds
		}
	}
	return nil
}

func (r *Report) samplesOrLimit(c *Case) []float64 {
	if !c.Timed() {
		return r.inEachRound(c.GaveUpAfter)
	}
	return c.Seconds
}

func (r *Report) inEachRound(value float64) []float64 {
	return slices.Repeat([]float64{value}, max(r.Rounds, MinRounds))
}

func quotients(above, below []float64) []float64 {
	values := make([]float64, len(above))
	for i := range values {
		values[i] = above[i] / below[i]
	}
	return values
}

// A Factor is the one thing in which a case differs from its base.
type Factor int

const (
	ByThreads Factor = iota
	ByKernel
	ByAlgorithm
	ByProgram
)

// Bases picks what a case is best set against, among the cases of its problem.
// The first of these that exists is the base:
//
//   - the same engine on the fewest threads,
//   - the same algorithm on the first kernel that is named,
//   - the first algorithm on the same kernel and threads.
//
// A peer has up to two bases: qtally's process on the fewest threads, and on the most.
func Bases(key Key, among []Key) (Factor, []Key) {
	like := func(test func(Key) bool) []Key {
		return slices.DeleteFunc(slices.Clone(among), func(k Key) bool { return k.Problem != key.Problem || !test(k) })
	}
	byThreads := func(a, b Key) int { return cmp.Compare(a.Threads, b.Threads) }
	if key.Program != "" {
		own := like(func(k Key) bool { return k.Program == Self })
		if !key.Peer() || len(own) == 0 {
			return ByProgram, nil
		}
		return ByProgram, slices.Compact([]Key{slices.MinFunc(own, byThreads), slices.MaxFunc(own, byThreads)})
	}
	for factor, test := range [...]func(Key) bool{
		ByThreads: func(k Key) bool { return k.Algo == key.Algo && k.Kernel == key.Kernel },
		ByKernel: func(k Key) bool {
			return k.Algo == key.Algo && k.Threads == key.Threads && k.Kernel != Auto && key.Kernel != Auto
		},
		ByAlgorithm: func(k Key) bool { return k.Kernel == key.Kernel && k.Threads == key.Threads },
	} {
		if group := like(func(k Key) bool { return k.Program == "" && test(k) }); len(group) > 0 {
			if base := slices.MinFunc(group, byThreads); base != key {
				return Factor(factor), []Key{base}
			}
		}
	}
	return ByAlgorithm, nil
}
