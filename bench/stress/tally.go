package stress

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/qtally/qtally/bench/internal/record"
)

// A tally gathers the workers' updates.
type tally struct {
	start time.Time

	mu       sync.Mutex
	live     figures
	mismatch *Mismatch // the first
	isClosed bool

	// A report is made of these, so that all its figures are of one moment.
	intervals []Interval
	ended     figures // as the last interval ended
}

type figures struct {
	passed  timings
	workers []Worker
}

func newTally(workers int) *tally {
	return &tally{live: figures{workers: make([]Worker, workers)}, ended: figures{workers: make([]Worker, workers)}}
}

func (t *tally) add(worker int, u *update) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.isClosed {
		return
	}
	t.live.passed.merge(&u.Passed)
	t.live.workers[worker].Trials += u.Passed.Trials
	if u.Mismatch != nil {
		t.live.workers[worker].Mismatches++
		t.mismatch = cmp.Or(t.mismatch, u.Mismatch)
	}
}

// close shuts out any worker that has failed to stop, and returns the first mismatch.
func (t *tally) close() *Mismatch {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.isClosed = true
	return t.mismatch
}

func (t *tally) trialsByWorker() []uint64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	trials := make([]uint64, len(t.live.workers))
	for i, w := range t.live.workers {
		trials[i] = w.Trials
	}
	return trials
}

func (t *tally) endInterval() Interval {
	t.mu.Lock()
	defer t.mu.Unlock()
	interval := Interval{End: time.Since(t.start).Seconds(), Trials: t.live.passed.Trials - t.ended.passed.Trials}
	interval.PerSecond = perSecond(interval.Trials, interval.End-t.seconds())
	t.intervals = append(t.intervals, interval)
	t.ended = figures{workers: slices.Clone(t.live.workers)}
	t.ended.passed.merge(&t.live.passed)
	return interval
}

// seconds returns the end of the last interval.
func (t *tally) seconds() float64 {
	if len(t.intervals) == 0 {
		return 0
	}
	return t.intervals[len(t.intervals)-1].End
}

func perSecond(trials uint64, seconds float64) float64 {
	if seconds <= 0 {
		return 0
	}
	return float64(trials) / seconds
}

// report covers the intervals that have ended.
func (r *run) report(outcome Outcome, err error) Report {
	t := r.tally
	passed := &r.tally.ended.passed
	report := Report{
		Version: reportVersion, Seed: r.Seed, Algorithm: r.Algorithm.String(), Kernel: r.Kernel.String(), Threads: r.Threads,
		Puzzles: len(r.Puzzles), Trials: passed.Trials, Seconds: t.seconds(), Throughput: append([]Interval{}, t.intervals...), Slowest: []Trial{},
		Latency: Latency{passed.percentile(0.5), passed.percentile(0.9), passed.percentile(0.99), passed.percentile(0.999), passed.percentile(1)},
		Outcome: outcome, Workers: slices.Clone(t.ended.workers), TimeoutEach: r.TimeoutEach.Seconds(),
		Started: r.started.UTC().Truncate(time.Second), Processor: record.Host().Processor(), Build: describeBuild(),
	}
	for _, slow := range passed.Slowest {
		report.Slowest = append(report.Slowest, Trial{slow.Number, slow.Latency.Seconds(), r.job.textOf(slow.Number)})
	}
	for i := range report.Workers {
		w := &report.Workers[i]
		w.CPU = r.cpuOf(i)
		w.PerSecond = perSecond(w.Trials, report.Seconds)
		report.PuzzlesUsed = max(report.PuzzlesUsed, r.job.reachedIn(w.Trials))
	}
	// A worker that died or was stuck has few trials too, but was not slow.
	if len(r.CPUs) > 1 && outcome != Failed && report.Seconds >= minComparedSeconds {
		flagSlow(report.Workers, passed.luck())
	}
	if err != nil {
		report.Error = err.Error()
		report.Mismatch, _ = errors.AsType[*Mismatch](err)
		report.Overrun, _ = errors.AsType[*Overrun](err)
	}
	return report
}

const (
	slowShare          = 2.0 / 3
	minComparedSeconds = 1 // in less, the order in which the workers started matters
)

// flagSlow marks the workers that are much slower than the median of the others.
// luck is that of all their trials together; each has only its share of those.
func flagSlow(workers []Worker, luck float64) {
	margin := 1 + 3*luck*math.Sqrt(float64(len(workers)))
	rates := make([]float64, len(workers))
	for i, w := range workers {
		rates[i] = w.PerSecond
	}
	slices.Sort(rates)
	// Only a worker in the slower half can be flagged, and for each of those this
	// is the median of the others, or the lower of their middle two.
	median := rates[len(rates)/2]
	for i := range workers {
		workers[i].Slow = workers[i].PerSecond*margin < slowShare*median
	}
}

func describeBuild() string {
	b := record.ThisBuild()
	words := []string{cmp.Or(b.Version, "(devel)"), b.Go, fmt.Sprint(runtime.GOOS, "/", runtime.GOARCH)}
	return strings.Join(append(words, b.Settings...), " ")
}
