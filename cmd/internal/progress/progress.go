// Package progress words the progress line and decides when to show it.
package progress

import (
	"fmt"
	"math"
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

func rate(things, seconds float64) string {
	perSecond := things / seconds
	if perSecond < 10 {
		return fmt.Sprintf("%.2g", perSecond)
	}
	return fmt.Sprintf("%.0f", perSecond)
}
