package stress

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"time"
)

// reportVersion changes whenever a field of the JSON changes its meaning or goes.
const reportVersion = 1

// A Report says what a run did. Its JSON form is what qtally prints and stores.
type Report struct {
	Version   int    `json:"version"`
	Seed      uint64 `json:"seed,string"`
	Algorithm string `json:"algo"`
	Kernel    string `json:"kernel"`
	Threads   int    `json:"threads"`
	Puzzles   int    `json:"puzzles"`

	Trials     uint64     `json:"trials"` // how many passed every check
	Seconds    float64    `json:"seconds"`
	Throughput []Interval `json:"throughput"`
	Latency    Latency    `json:"latency"`
	Slowest    []Trial    `json:"slowest"` // the slowest first
	Mismatch   *Mismatch  `json:"mismatch"`
}

// An Interval is a stretch of a run, which starts where the one before ends.
type Interval struct {
	End       float64 `json:"end"` // in seconds from the start of the run
	Trials    uint64  `json:"trials"`
	PerSecond float64 `json:"per_second"`
}

// Latency is the time that the two engines took over a trial, in seconds.
// Percentiles are rounded up by at most 1%.
type Latency struct {
	P50  float64 `json:"p50"`
	P90  float64 `json:"p90"`
	P99  float64 `json:"p99"`
	P999 float64 `json:"p99_9"`
	Max  float64 `json:"max"`
}

// A Trial is one puzzle under one symmetry.
type Trial struct {
	Number  uint64  `json:"trial"` // for [Options.Replay]
	Seconds float64 `json:"seconds"`
	Puzzle  string  `json:"puzzle"`
}

const (
	slowestKept = 5

	// Each bucket of latencies ends bucketRatio later than the one before,
	// from a nanosecond to centuries.
	bucketRatio = 1.01
	buckets     = 4400
)

// A tally gathers the workers' trials in constant memory.
type tally struct {
	start     time.Time
	progress  func(Interval)
	intervals []Interval
	reported  uint64 // the trials in those

	mu        sync.Mutex
	trials    uint64
	latencies [buckets]uint64
	slowest   []*trial
}

func newTally(progress func(Interval)) *tally {
	return &tally{start: time.Now(), progress: progress}
}

func (t *tally) add(round []*trial) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.trials += uint64(len(round))
	for _, done := range round {
		t.latencies[int(math.Ceil(math.Log(float64(max(done.latency, 1)))/math.Log(bucketRatio)))]++
		if len(t.slowest) < slowestKept || done.latency > t.slowest[slowestKept-1].latency {
			t.slowest = append(t.slowest, done)
			slices.SortFunc(t.slowest, func(a, b *trial) int { return cmp.Compare(b.latency, a.latency) })
			t.slowest = t.slowest[:min(len(t.slowest), slowestKept)]
		}
	}
}

// follow ends all but the last interval of a run, and returns when ctx is done.
func (t *tally) follow(ctx context.Context, duration time.Duration) {
	length := min(max(duration/10, 250*time.Millisecond), time.Minute)
	for end := length; end+length/2 < duration; end += length {
		select {
		case <-time.After(time.Until(t.start.Add(end))):
			t.endInterval()
		case <-ctx.Done():
			return
		}
	}
	<-ctx.Done()
}

func (t *tally) endInterval() Interval {
	t.mu.Lock()
	interval := Interval{End: time.Since(t.start).Seconds(), Trials: t.trials - t.reported}
	t.mu.Unlock()
	length := interval.End
	if len(t.intervals) != 0 {
		length -= t.intervals[len(t.intervals)-1].End
	}
	if length > 0 {
		interval.PerSecond = float64(interval.Trials) / length
	}
	t.intervals, t.reported = append(t.intervals, interval), t.reported+interval.Trials
	if t.progress != nil {
		t.progress(interval)
	}
	return interval
}

// percentile returns the latency that a share of the trials kept within.
func (t *tally) percentile(share float64) float64 {
	if t.trials == 0 {
		return 0
	}
	bucket, within := 0, t.latencies[0]
	for float64(within) < share*float64(t.trials) {
		bucket++
		within += t.latencies[bucket]
	}
	return min(math.Pow(bucketRatio, float64(bucket))/1e9, t.slowest[0].latency.Seconds())
}

// report must wait until the workers have stopped.
func (r *run) report() Report {
	t := r.tally
	last := t.endInterval()
	report := Report{
		Version: reportVersion, Seed: r.Seed, Algorithm: r.Algorithm.String(), Kernel: r.Kernel.String(), Threads: r.Threads,
		Puzzles: len(r.Puzzles), Trials: t.trials, Seconds: last.End, Throughput: t.intervals, Slowest: []Trial{},
		Latency: Latency{t.percentile(0.5), t.percentile(0.9), t.percentile(0.99), t.percentile(0.999), t.percentile(1)},
	}
	for _, slow := range t.slowest {
		report.Slowest = append(report.Slowest, Trial{slow.number, slow.latency.Seconds(), slow.text()})
	}
	return report
}
