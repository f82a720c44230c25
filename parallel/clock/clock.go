// Package clock measures short stretches of time and processor time, and repeats
// a call at intervals.
//
// On Windows, [time.Now] moves in steps of up to 16 ms. Most samples of an
// estimate or a benchmark are shorter, and would seem to take no time at all.
package clock

import (
	"sync"
	"time"
)

// Now is [time.Now] with steps of under a microsecond on every system. It is
// for [Since], and for subtracting from another of its results.
func Now() time.Time { return now() }

// Since returns the time that has passed since a result of [Now].
func Since(start time.Time) time.Duration { return now().Sub(start) }

// Process returns the processor time that all threads of this process have used.
// On Windows it moves in steps of about 16 ms. On a system that does not report
// it, elapsed time stands in, which is right for one thread with a core to itself.
func Process() time.Duration { return process() }

// Every calls do at each interval, on a goroutine of its own. The last call has
// ended once stop returns.
func Every(interval time.Duration, do func()) (stop func()) {
	ticks := time.Tick(interval)
	stopped := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for {
			select {
			case <-stopped:
				return
			case <-ticks:
				do()
			}
		}
	})
	return func() {
		close(stopped)
		running.Wait()
	}
}
