package stress

import (
	"cmp"
	"math"
	"slices"
	"time"
)

const (
	slowestKept = 5

	// Each bucket of latencies ends this much later than the one before. The
	// first ends at a nanosecond.
	bucketRatio = 1.01
)

var bucketsPerLog = 1 / math.Log(bucketRatio)

// A timings sums up the latencies of any number of trials in little memory.
type timings struct {
	Trials       uint64
	Sum, Squares float64      // of the seconds
	Buckets      []uint64     // how many trials fell in each, from FirstBucket on
	FirstBucket  int          // leaves the empty ones out of an update
	Slowest      []timedTrial // the slowest first
}

type timedTrial struct {
	Number  uint64
	Latency time.Duration
}

func (t *timings) add(trial uint64, latency time.Duration) {
	seconds := float64(latency) * 1e-9
	t.Trials++
	t.Sum += seconds
	t.Squares += seconds * seconds
	*t.bucket(int(math.Ceil(math.Log(float64(max(latency, 1))) * bucketsPerLog)))++
	t.rank(timedTrial{trial, latency})
}

func (t *timings) merge(other *timings) {
	t.Trials += other.Trials
	t.Sum += other.Sum
	t.Squares += other.Squares
	for i, trials := range other.Buckets {
		*t.bucket(other.FirstBucket + i) += trials
	}
	for _, slow := range other.Slowest {
		t.rank(slow)
	}
}

// bucket returns a bucket's count, and makes room for it if need be.
func (t *timings) bucket(number int) *uint64 {
	if len(t.Buckets) == 0 {
		t.FirstBucket = number
	}
	if lack := t.FirstBucket - number; lack > 0 {
		t.Buckets, t.FirstBucket = slices.Insert(t.Buckets, 0, make([]uint64, lack)...), number
	}
	if lack := number + 1 - t.FirstBucket - len(t.Buckets); lack > 0 {
		t.Buckets = append(t.Buckets, make([]uint64, lack)...)
	}
	return &t.Buckets[number-t.FirstBucket]
}

// rank keeps the slowest trials, each once however often it is run.
func (t *timings) rank(trial timedTrial) {
	if len(t.Slowest) == slowestKept && trial.Latency <= t.Slowest[slowestKept-1].Latency {
		return
	}
	switch i := slices.IndexFunc(t.Slowest, func(slow timedTrial) bool { return slow.Number == trial.Number }); {
	case i < 0:
		t.Slowest = append(t.Slowest, trial)
	case trial.Latency > t.Slowest[i].Latency:
		t.Slowest[i] = trial
	default:
		return
	}
	slices.SortFunc(t.Slowest, func(a, b timedTrial) int { return cmp.Compare(b.Latency, a.Latency) })
	t.Slowest = t.Slowest[:min(len(t.Slowest), slowestKept)]
}

// percentile returns the latency, in seconds, that a share of the trials kept within.
func (t *timings) percentile(share float64) float64 {
	if t.Trials == 0 {
		return 0
	}
	bucket, within := 0, t.Buckets[0]
	for float64(within) < share*float64(t.Trials) {
		bucket++
		within += t.Buckets[bucket]
	}
	return min(math.Pow(bucketRatio, float64(t.FirstBucket+bucket))/1e9, t.Slowest[0].Latency.Seconds())
}

// luck returns about how far, as a share, the total time could have been from
// what it is with other symmetries. It is near 1 if one trial took most of it.
func (t *timings) luck() float64 {
	if t.Sum == 0 {
		return 1
	}
	return math.Sqrt(t.Squares) / t.Sum
}
