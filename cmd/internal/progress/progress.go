// Package progress words the progress line and decides when to show it.
package progress

import (
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/qtally/qtally/bench/words"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/parallel"
)

const (
	delay        = time.Second // a shorter run shows nothing
	tickInterval = 200 * time.Millisecond
)

// A Display shows a status line.
type Display interface {
	Status(line string)
	Redraws() bool // whether a line replaces the one before
}

// A Line follows one task at a time. A nil Line shows nothing.
type Line struct {
	display     Display
	start, next time.Time
}

// New returns the line of a run that starts at this moment.
func New(display Display) *Line {
	now := time.Now()
	return &Line{display: display, start: now, next: now.Add(delay)}
}

// Job returns the progress callback for a job, or nil if l is nil.
// The label, which may be empty, tells the jobs of a run apart.
func (l *Line) Job(label string) func(parallel.Progress) {
	if l == nil {
		return nil
	}
	return func(p parallel.Progress) {
		if p.Done < 1 && l.due() {
			l.display.Status(output.Labelled(label, describe(p)))
		}
	}
}

// Tally follows a task of unknown length, such as a list, by the number of
// things it has done. It runs until stop is called.
func (l *Line) Tally(things string, done *atomic.Uint64) (stop func()) {
	return l.tick(func(elapsed float64) string { return describeTally(things, done.Load(), elapsed) })
}

// tick shows what status says, given the seconds so far, until stop is called.
func (l *Line) tick(status func(elapsed float64) string) (stop func()) {
	if l == nil {
		return func() {}
	}
	start := time.Now()
	stopped := make(chan struct{})
	var ticking sync.WaitGroup
	ticking.Go(func() {
		for tick := time.Tick(tickInterval); ; {
			select {
			case <-stopped:
				return
			case <-tick:
			}
			if l.due() {
				l.display.Status(status(time.Since(start).Seconds()))
			}
		}
	})
	return func() {
		close(stopped)
		ticking.Wait()
	}
}

// due reports whether it is time for a line. A log keeps every line, so there
// they thin out from one a second to one a minute.
func (l *Line) due() bool {
	now := time.Now()
	if now.Before(l.next) {
		return false
	}
	if !l.display.Redraws() {
		l.next = now.Add(min(max(now.Sub(l.start)/10, time.Second), time.Minute))
	}
	return true
}

func describe(p parallel.Progress) string {
	elapsed := p.Elapsed.Seconds()
	left := "time left unknown"
	if p.Done > 0 {
		left = words.Duration(max(1, elapsed*(1-p.Done)/p.Done)) + " left"
	}
	// Rounded down, so that unfinished work never shows as 100%.
	percent := math.Floor(1000*p.Done) / 10
	return fmt.Sprintf("%.1f%% done, %d of %d units, %s a second, %s",
		percent, p.UnitsDone, p.Units, rate(float64(p.UnitsDone), elapsed), left)
}

func describeTally(things string, n uint64, elapsed float64) string {
	return fmt.Sprintf("%d %s, %s a second, %s so far", n, things, rate(float64(n), elapsed), words.Duration(elapsed))
}

func rate(things, seconds float64) string {
	perSecond := things / seconds
	if perSecond < 10 {
		return fmt.Sprintf("%.2g", perSecond)
	}
	return fmt.Sprintf("%.0f", perSecond)
}
