package clock

import (
	"sync"
	"time"
)

// A Shared clock divides the processor time of the process evenly among the calls
// that it is timing. Elapsed time would overstate their work whenever they wait for
// a core, and a thread's own time would leave out the goroutines that a call starts.
// The zero value is ready to use, by several goroutines at once.
type Shared struct {
	mu      sync.Mutex
	busy    int           // calls under way
	changed time.Duration // the process's time when busy last changed
	reading time.Duration
}

// Time makes a call, and returns its share of the time. That is never zero, even if
// a coarse clock has not moved.
func (c *Shared) Time(call func()) time.Duration {
	start := c.add(1, Process())
	call()
	return max(1, c.add(-1, Process())-start)
}

// add changes the number of calls under way, and returns the clock's reading.
func (c *Shared) add(calls int, now time.Duration) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	now = max(now, c.changed)
	if c.busy > 0 {
		c.reading += (now - c.changed) / time.Duration(c.busy)
	}
	c.busy += calls
	c.changed = now
	return c.reading
}
