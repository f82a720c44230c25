package dlx

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/qtally/qtally/bitboard/kernel"
	"github.com/qtally/qtally/parallel"
)

// EstimateOptions adjust an estimate. The zero value is ready to use.
type EstimateOptions struct {
	// Options describe the count to predict. It cannot have a Limit.
	Options

	// Samples and Seed are as in [parallel.EstimateOptions].
	Samples int
	Seed    uint64
}

// A Prediction is what [Count] is expected to return, and how soon.
type Prediction struct {
	parallel.Estimate

	// What was sampled; never Auto.
	Algorithm Algorithm
	Kernel    kernel.Level
}

// Estimate predicts the count and the run time from random paths down the
// tree. The time is that of a count without the cache, which can make the
// real one far shorter.
func Estimate(ctx context.Context, p *Problem, opts EstimateOptions) (Prediction, error) {
	resolved, err := opts.resolve(p)
	if err != nil {
		return Prediction{}, err
	}
	if opts.Limit != 0 {
		return Prediction{}, errors.New("an estimate is of the whole count, and takes no limit")
	}
	resolved.NoCache = true
	s, _, err := prepare(ctx, p, resolved)
	if err != nil {
		return Prediction{}, err
	}
	job := parallel.NewJob(parallel.Spec{
		Units: s.threads, MaxThreads: s.threads,
		NewSampler: func() parallel.Sampler { return (&sampler{solver: s}).draw },
	})
	estimate, err := job.Estimate(ctx, parallel.EstimateOptions{
		Samples: opts.Samples, Seed: opts.Seed, Threads: opts.Threads, Progress: opts.Progress,
	})
	if err != nil {
		return Prediction{}, err
	}
	if bound := estimate.Count.High + estimate.Seconds.High; math.IsNaN(bound) || math.IsInf(bound, 0) {
		return Prediction{}, errors.New("the search tree is too large to estimate: it has more than about 1e150 nodes")
	}
	return Prediction{Estimate: estimate, Algorithm: s.algorithm, Kernel: s.kernel}, nil
}

// A sampler is Knuth's estimator (Mathematics of Computation 29, 1975): a node
// on a random path stands for as many as the product of the degrees above it.
// The largest small subtree on the path is counted in full, which lowers the
// variance and times the engine at its real pace.
type sampler struct {
	solver *solver
	engine engine
	steps  []step
	forks  []fork
}

// A fork is a node of the path that has a choice.
type fork struct {
	depth int
	above parallel.Sample // the nodes that it stands for, and the time to reach them all
}

const (
	smallTree = 512     // the most nodes in a subtree that is counted in full
	glance    = 1 << 12 // the work between two looks at its size
)

func (s *sampler) draw(ctx context.Context, random *rand.Rand) (_ parallel.Sample, err error) {
	if s.engine == nil {
		if s.engine, err = s.solver.newEngine(ctx); err != nil {
			return parallel.Sample{}, err
		}
	}
	m := s.engine.meter()
	m.onPoll = nil
	m.start(ctx, unlimited, 0)
	sample := s.descend(random)
	m.onPoll = func() {
		if m.nodes <= smallTree {
			m.deadline = m.work + glance
		}
	}
	for _, f := range slices.Backward(s.forks) {
		s.engine.retreat(f.depth)
		m.nodes = 0
		m.start(ctx, glance, 0)
		start := time.Now()
		count, _ := s.engine.count().big().Float64()
		if m.stopped || m.nodes > smallTree {
			break
		}
		sample = parallel.Sample{Count: f.above.Count * count, Seconds: f.above.Seconds + f.above.Count*time.Since(start).Seconds()}
	}
	return sample, ctx.Err()
}

// descend follows a random path to its end, and returns the sample of that leaf.
func (s *sampler) descend(random *rand.Rand) parallel.Sample {
	s.engine.retreat(0)
	s.forks = s.forks[:0]
	sample := parallel.Sample{Count: 1}
	for depth, solved := 0, false; !s.engine.meter().halted(); depth++ {
		start := time.Now()
		if s.steps, solved = s.engine.branches(s.steps[:0]); len(s.steps) == 0 {
			if !solved {
				sample.Count = 0
			}
			break
		}
		if len(s.steps) > 1 {
			s.forks = append(s.forks, fork{depth, sample})
		}
		s.engine.move(depth, s.steps[random.IntN(len(s.steps))])
		sample.Count *= float64(len(s.steps))
		sample.Seconds += sample.Count * time.Since(start).Seconds()
	}
	return sample
}
