// Package units has the form in which an engine hands a count to many threads: a sum
// over numbered units, which can be added up to a limit, or sampled.
package units

import (
	"context"
	"errors"
	"math/big"
	"sync"
	"time"

	"github.com/qtally/qtally/parallel"
)

// A Sum is a count in numbered units.
type Sum struct {
	// These are as in [parallel.Spec].
	Units      int
	Weight     func(unit int) float64
	MaxThreads int
	NewSampler func() parallel.Sampler

	// NewCounter is called once for each thread.
	NewCounter func() Counter

	// HasNegative says that a unit may take back what others count. Only the whole
	// sum then shows whether a limit is reached.
	HasNegative bool

	// These predict the time of the whole count on one thread, and of a sample. They are
	// zero if the engine cannot tell.
	Time, SampleTime time.Duration
}

// A Counter counts a unit, and may stop at a limit that is not 0. Its result is only
// read, and not after its next call.
type Counter func(ctx context.Context, unit int, limit uint64) (*big.Int, error)

// Spec returns the sum as a job that counts every solution.
func (s *Sum) Spec() parallel.Spec {
	newWorker := func() parallel.Worker {
		count := s.NewCounter()
		return func(ctx context.Context, unit, _ int) (*big.Int, error) { return count(ctx, unit, 0) }
	}
	return parallel.Spec{Units: s.Units, Weight: s.Weight, MaxThreads: s.MaxThreads, NewWorker: newWorker, NewSampler: s.NewSampler}
}

// errLimit stops a job that has found enough.
var errLimit = errors.New("the limit is reached")

// Run adds up the units on many threads. It stops at a limit that is not 0 if it can,
// and otherwise returns the whole count.
func (s *Sum) Run(ctx context.Context, limit uint64, opts parallel.Options) (parallel.Result, error) {
	spec := s.Spec()
	if limit == 0 || s.HasNegative {
		return parallel.NewJob(spec).Run(ctx, opts)
	}
	var mu sync.Mutex
	missing, threads := limit, 0
	spec.NewWorker = func() parallel.Worker {
		count := s.NewCounter()
		mu.Lock()
		defer mu.Unlock()
		threads++
		return func(ctx context.Context, unit, _ int) (*big.Int, error) {
			mu.Lock()
			wanted := missing
			mu.Unlock()
			n, err := count(ctx, unit, wanted)
			if err != nil {
				return nil, err
			}
			mu.Lock()
			defer mu.Unlock()
			if !n.IsUint64() || n.Uint64() >= missing {
				return nil, errLimit
			}
			missing -= n.Uint64()
			return n, nil
		}
	}
	result, err := parallel.NewJob(spec).Run(ctx, opts)
	if errors.Is(err, errLimit) {
		return parallel.Result{Count: new(big.Int).SetUint64(limit), Threads: threads}, nil
	}
	return result, err
}
