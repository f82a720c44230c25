package color

import (
	"context"
	"math/big"
	"math/rand/v2"
	"sync"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/bitboard/queens/internal/terms"
	"github.com/qtally/qtally/parallel"
)

// A Config describes a count.
type Config struct {
	// Open has a word for each row, with bit c set if a queen may stand in
	// column c. Its length is n, at most 32.
	Open []uint32
	// Plan is the version of the units and parts.
	Plan terms.Version
	// Kernel is a level that this machine can run.
	Kernel kernel.Level
	// Threads is how many threads the memory should serve; zero means GOMAXPROCS.
	Threads int
	// Memory is the budget for the whole process, in bytes.
	Memory int64
	// Guess returns an unbiased estimate of the count, for the job's samples:
	// the split's own terms are too uneven and too slow to give a good one.
	Guess func(context.Context, *rand.Rand) (float64, error)
}

// NewJob returns the job that counts the solutions of a board, and a guess at
// the bytes that the process will use for it. It fails if the memory is too
// small for one thread.
func NewJob(config Config) (_ *parallel.Job, peakBytes int64, _ error) {
	p := newPlan(config.Open, config.Plan)
	b, err := NewBudget(p.Plan, config.Memory, config.Threads)
	if err != nil {
		return nil, 0, err
	}
	return newEngine(p, b, config.Kernel).job(config.Guess), b.peakBytes, nil
}

func (e *engine) job(guess func(context.Context, *rand.Rand) (float64, error)) *parallel.Job {
	units := sync.OnceValue(e.unitWeights)
	return parallel.NewJob(parallel.Spec{
		Units:      len(e.Units),
		Parts:      e.PartCount,
		Weight:     e.weights(),
		MaxThreads: e.Threads,
		NewWorker: func() parallel.Worker {
			w := e.newWorker()
			return func(ctx context.Context, unit, part int) (*big.Int, error) {
				total, err := w.countPart(ctx, unit, part)
				return total.Big(), err
			}
		},
		NewSampler: func() parallel.Sampler {
			w := e.newWorker()
			w.searcher.Meanwhile = nil // tasks would spoil its timing
			return func(ctx context.Context, random *rand.Rand) (sample parallel.Sample, err error) {
				sample.Count, err = guess(ctx, random)
				if err != nil {
					return sample, err
				}
				sample.Seconds, err = w.sample(ctx, units(), random)
				return sample, err
			}
		},
	})
}
