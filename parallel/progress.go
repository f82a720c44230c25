package parallel

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/qtally/qtally/parallel/clock"
)

// Progress is a snapshot of a run, or of an estimate, whose units are its samples.
type Progress struct {
	Done      float64 // the finished share of the work, by weight, from 0 to 1
	UnitsDone int
	Units     int
	Elapsed   time.Duration
}

const reportInterval = 200 * time.Millisecond

// A meter collects finished work from the threads and reports it from a
// goroutine of its own, so a slow display cannot hold up the count.
// A nil meter does nothing.
type meter struct {
	report      func(Progress)
	start       time.Time
	units       int
	unitsDone   atomic.Int64
	weightDone  atomic.Uint64 // the bits of a float64
	stopReports func()
	finished    bool
}

// startMeter returns a running meter, or nil if there is no one to report to.
// A short run never pays for totalWeight.
func startMeter(units int, totalWeight func() float64, report func(Progress)) *meter {
	if report == nil {
		return nil
	}
	m := &meter{report: report, start: time.Now(), units: units}
	totalWeight = sync.OnceValue(totalWeight)
	m.stopReports = clock.Every(reportInterval, func() { report(m.snapshot(totalWeight())) })
	return m
}

func (m *meter) snapshot(totalWeight float64) Progress {
	p := Progress{UnitsDone: int(m.unitsDone.Load()), Units: m.units, Elapsed: time.Since(m.start)}
	if totalWeight > 0 {
		p.Done = min(1, math.Float64frombits(m.weightDone.Load())/totalWeight)
	}
	return p
}

func (m *meter) addWeight(weight float64) {
	for m != nil {
		old := m.weightDone.Load()
		if m.weightDone.CompareAndSwap(old, math.Float64bits(math.Float64frombits(old)+weight)) {
			return
		}
	}
}

func (m *meter) addUnit() {
	if m != nil {
		m.unitsDone.Add(1)
	}
}

// finish marks the work as complete, for the last report.
func (m *meter) finish() {
	if m != nil {
		m.finished = true
	}
}

// stop returns after the last report.
func (m *meter) stop() {
	if m == nil {
		return
	}
	m.stopReports()
	if m.finished {
		done := int(m.unitsDone.Load())
		m.report(Progress{Done: 1, UnitsDone: done, Units: done, Elapsed: time.Since(m.start)})
	}
}
