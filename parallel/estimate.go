package parallel

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/qtally/qtally/parallel/clock"
)

// A Sampler draws one sample. Its count must depend on random alone.
type Sampler func(ctx context.Context, random *rand.Rand) (Sample, error)

// A Sample is one unbiased estimate of the whole job.
type Sample struct {
	Count   float64
	Seconds float64 // on one thread

	// Exponent is the power of ten by which both are to be multiplied. It serves
	// figures that are too large for a float64.
	Exponent int
}

// EstimateOptions adjust an estimate. The zero value is ready to use.
type EstimateOptions struct {
	// Samples is how many samples to draw, at least 2. Zero means 8, and
	// then as many as fit in three seconds, up to about a million. If the count's
	// interval is still wide then, that time is doubled.
	Samples int

	// Seed and the number of samples fix the estimated count, whatever the
	// number of threads.
	Seed uint64

	// Threads and Progress are as in [Options], except that no more than
	// GOMAXPROCS threads run: more would distort the timing.
	Threads  int
	Progress func(Progress)
}

// An Estimate predicts the outcome of a run.
type Estimate struct {
	Count   Interval
	Seconds Interval // wall time on Threads threads
	Samples int
	Threads int

	// TimeIsBound says that the run may be quicker than Seconds by any factor, as
	// when a cache would spare it work that the samples repeat. Seconds.Low is zero.
	TimeIsBound bool

	// Known is the count itself, if it was made in the time of an estimate. There
	// are then no samples, and Count is one point.
	Known *big.Int
}

// Counted returns the estimate of a count that has been made in full.
func Counted(count *big.Int, elapsed time.Duration, threads int) Estimate {
	seconds := elapsed.Seconds()
	return Estimate{
		Count:   Interval{Mean: 1, Low: 1, High: 1}.Times(count),
		Seconds: Interval{Mean: seconds, Low: seconds, High: seconds}.widened(oneRunNoise),
		Threads: threads, Known: count,
	}
}

// A machine's speed changes with its clock rate and its other load. So the same
// work may take this many times longer or shorter than it did in the samples, or in
// one short run.
const samplesNoise, oneRunNoise = 1.15, 1.5

const (
	minDefaultSamples = 8
	maxDefaultSamples = 1 << 20
	defaultSampleTime = 3 * time.Second

	// Floating-point sums depend on their order, so samples are drawn in
	// batches, and each batch is summed in order once it is complete.
	batchSize = 1 << 14
)

// Estimate predicts the count and the run time from random samples.
// It stops on an error, a panic or a cancelled ctx just as [Job.Run] does. If
// the cause is [context.DeadlineExceeded] and two samples or more are complete,
// it returns what they show.
func (j *Job) Estimate(ctx context.Context, opts EstimateOptions) (Estimate, error) {
	if opts.Samples < 0 || opts.Samples == 1 {
		return Estimate{}, fmt.Errorf("an interval needs at least 2 samples, not %d", opts.Samples)
	}
	threads, err := j.threads(min(opts.Threads, runtime.GOMAXPROCS(0)))
	if err != nil {
		return Estimate{}, err
	}
	newSampler := j.spec.NewSampler
	if newSampler == nil {
		newSampler = j.unitSamplers()
	}
	s := survey{
		opts:       opts,
		size:       cmp.Or(opts.Samples, maxDefaultSamples),
		start:      clock.Now(),
		newSampler: newSampler,
		samplers:   make([]Sampler, threads),
	}
	s.meter = startMeter(s.size, func() float64 { return float64(s.size) }, s.reporter())
	defer s.meter.stop()

	for s.count.n < s.size && !s.timeIsUp(s.count.n) {
		err := s.drawBatch(ctx)
		if errors.Is(err, context.DeadlineExceeded) && s.count.n >= 2 {
			break
		}
		if err != nil {
			return Estimate{}, err
		}
		s.isExtended.Store(s.count.isWide())
	}
	s.meter.finish()
	e := Estimate{Count: s.count.interval(), Seconds: s.seconds.interval().widened(samplesNoise), Samples: s.count.n, Threads: threads}
	if s.count.isUneven() {
		e.Count.High = math.Inf(1)
	}
	return e, nil
}

// A survey is an estimate in the making.
type survey struct {
	opts           EstimateOptions
	size           int // the most samples to draw
	start          time.Time
	newSampler     func() Sampler
	samplers       []Sampler // one a thread, made on first use
	meter          *meter
	count, seconds moments
	isExtended     atomic.Bool
}

// timeIsUp reports whether an estimate of the default size should stop after
// it has drawn this many samples.
func (s *survey) timeIsUp(drawn int) bool {
	return s.opts.Samples == 0 && drawn >= minDefaultSamples && clock.Since(s.start) >= s.sampleTime()
}

func (s *survey) sampleTime() time.Duration {
	if s.isExtended.Load() {
		return 2 * defaultSampleTime
	}
	return defaultSampleTime
}

// reporter returns the progress callback. An estimate of the default size is
// done when it has both its few samples and its few seconds.
func (s *survey) reporter() func(Progress) {
	if s.opts.Progress == nil || s.opts.Samples != 0 {
		return s.opts.Progress
	}
	return func(p Progress) {
		p.Done = max(p.Done, min(1, float64(p.UnitsDone)/minDefaultSamples, float64(p.Elapsed)/float64(s.sampleTime())))
		p.Units = max(p.UnitsDone, minDefaultSamples)
		s.opts.Progress(p)
	}
}

// drawBatch adds the next samples to the survey. Every sample that starts is
// finished and kept: dropping the slow ones would bias the estimate. After an
// error, those before the first unfinished one are kept.
func (s *survey) drawBatch(ctx context.Context) error {
	first := s.count.n
	batch := make([]*Sample, min(batchSize, s.size-first))
	var dealt atomic.Int64 // slots of the batch, in order
	err := runThreads(ctx, len(s.samplers), func(ctx context.Context, thread int) error {
		if s.samplers[thread] == nil {
			s.samplers[thread] = s.newSampler()
		}
		source := new(rand.ChaCha8)
		random := rand.New(source)
		for {
			slot := int(dealt.Add(1)) - 1
			if slot >= len(batch) {
				return nil
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			source.Seed(sampleSeed(s.opts.Seed, first+slot))
			sample, err := s.samplers[thread](ctx, random)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			batch[slot] = &sample
			s.meter.addWeight(1)
			s.meter.addUnit()
			if s.timeIsUp(first + min(int(dealt.Load()), len(batch))) {
				return nil
			}
		}
	})
	for _, sample := range batch {
		if sample == nil {
			break
		}
		s.count.add(sample.Count, sample.Exponent)
		s.seconds.add(sample.Seconds/float64(len(s.samplers)), sample.Exponent)
	}
	return err
}

func sampleSeed(seed uint64, index int) (key [32]byte) {
	binary.LittleEndian.PutUint64(key[0:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(index))
	return key
}

// unitSamplers returns the default NewSampler. A sample counts one unit, drawn
// by weight, and divides by the chance of drawing it.
func (j *Job) unitSamplers() func() Sampler {
	units := NewWeights(j.spec.Units, j.spec.Weight)
	return func() Sampler {
		worker := j.spec.NewWorker()
		return func(ctx context.Context, random *rand.Rand) (Sample, error) {
			unit, chance := units.Draw(random)
			if chance == 0 {
				return Sample{}, nil
			}
			start := clock.Now()
			var subtotal big.Int
			if err := j.addUnit(ctx, &subtotal, worker, unit); err != nil {
				return Sample{}, err
			}
			count, _ := subtotal.Float64()
			return Sample{Count: count / chance, Seconds: clock.Since(start).Seconds() / chance}, nil
		}
	}
}

// addUnit adds the parts of a unit to total.
func (j *Job) addUnit(ctx context.Context, total *big.Int, worker Worker, unit int) error {
	for part := range j.spec.Parts(unit) {
		if err := ctx.Err(); err != nil {
			return err
		}
		count, err := worker(ctx, unit, part)
		if err != nil {
			return err
		}
		total.Add(total, count)
	}
	return nil
}
