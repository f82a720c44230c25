package progress

import (
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"github.com/qtally/qtally/bench/words"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/clock"
)

// A Batch is the state of many tasks, of which one may be a job with progress
// of its own. It is safe for use by several goroutines.
type Batch struct {
	Done     atomic.Uint64
	Expected atomic.Uint64 // about how many tasks there are; 0 if unknown

	job atomic.Pointer[parallel.Progress]
}

// Job is the progress callback for the current job.
func (b *Batch) Job(p parallel.Progress) { b.job.Store(&p) }

// Follow shows a batch of things until stop is called.
func (l *Line) Follow(thing string, b *Batch) (stop func()) {
	if l == nil {
		return func() {}
	}
	start := time.Now()
	return clock.Every(tickInterval, func() {
		if l.due() {
			l.display.Status(b.describe(thing, time.Since(start).Seconds()))
		}
	})
}

func (b *Batch) describe(thing string, elapsed float64) string {
	done, expected := b.Done.Load(), b.Expected.Load()
	switch job := b.job.Load(); {
	case job != nil && job.Done < 1 && job.Elapsed >= delay/2 && expected == 1:
		return describe(*job)
	case job != nil && job.Done < 1 && job.Elapsed >= delay/2:
		return fmt.Sprintf("%s %d: %s", thing, done+1, describe(*job))
	case done == 0 || done >= expected:
		return fmt.Sprintf("%d %ss, %s a second, %s so far", done, thing, rate(float64(done), elapsed), words.Duration(elapsed))
	}
	share := float64(done) / float64(expected)
	return fmt.Sprintf("%.1f%% done, %d %ss, %s a second, %s left", math.Floor(1000*share)/10,
		done, thing, rate(float64(done), elapsed), words.Duration(max(1, elapsed*(1-share)/share)))
}
