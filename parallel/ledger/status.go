package ledger

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/qtally/qtally/parallel"
)

// StatusOptions adjust [ReadStatus]. The zero value is ready to use.
type StatusOptions struct {
	ReadOptions

	// Restore makes the job that the headers describe, for the weights of its
	// units. If it is nil, or returns a nil job, they all weigh the same.
	Restore func(parallel.Description) (*parallel.Job, error)
}

// A Status says how far a job is.
type Status struct {
	Description      parallel.Description
	Units, UnitsDone int

	// Done is the share of the work that is recorded, by weight. It is 1 only
	// if every unit is finished.
	Done float64

	// Spent is the seconds of one core that runs have recorded, and Timed is
	// the share of the work that they did in that time. Timed is less than Done
	// if some runs recorded no time, and more if they repeated each other's work.
	Spent, Timed float64

	// Shards is the most shards that any run cut the job into, and at least 1.
	// Unfinished lists those that lack a unit, as in "2,5-9".
	Shards     int
	Unfinished string

	// Hosts are those whose work is on record, the largest share first.
	Hosts []HostShare

	// Unbegun has the paths of the files that end before their headers do.
	Unbegun []string
}

// leastTimed is the share of a job that it takes to know its pace. The first parts
// to finish are the empty ones, and their pace is thousands of times too fast.
const leastTimed = 1e-4

// Left predicts the seconds of one core that the rest of the job will take, at
// the pace so far. It reports false if work is left and too little has been timed.
func (s Status) Left() (seconds float64, ok bool) {
	if s.Timed < leastTimed {
		return 0, s.Done == 1
	}
	return s.Spent / s.Timed * (1 - s.Done), true
}

// ReadStatus reads ledgers as [Merge] does, except that it passes over a file
// whose header is still being written.
func ReadStatus(ctx context.Context, paths []string, opts StatusOptions) (Status, error) {
	m := merger{opts: opts.ReadOptions}
	var unbegun []string
	for _, path := range paths {
		err := m.read(ctx, path)
		if errors.Is(err, errCutShort) && len(unbegun)+1 < len(paths) {
			unbegun = append(unbegun, path)
		} else if err != nil {
			return Status{}, inFile(path, err)
		}
	}
	records, err := m.result()
	if err != nil {
		return Status{}, err
	}
	var job *parallel.Job
	if opts.Restore != nil {
		job, err = opts.Restore(records.description)
		if err != nil {
			return Status{}, inFile(records.paths[0], err)
		}
	}
	if job == nil {
		job = parallel.NewJob(parallel.Spec{Units: records.units})
	}
	if units := job.Spec().Units; units != records.units {
		return Status{}, fmt.Errorf("%s: the header has %d units, but its plan gives %d", records.paths[0], records.units, units)
	}
	status := records.status(job.Spec().Weight)
	status.Hosts = records.hostShares(job.Spec())
	status.Unbegun = unbegun
	return status, nil
}

func (t *Tally) status(weight func(unit int) float64) Status {
	s := Status{Description: t.description, Units: t.units, Shards: max(1, t.shards), Done: 1}
	var unfinished []int
	var total, done float64
	for unit := range t.units {
		k := t.stacks[unit]
		if !k.isFinished() {
			unfinished = append(unfinished, unit)
		}
		w := weight(unit)
		total += w
		done += w * float64(k.recorded()) / float64(max(1, k.parts()))
	}
	s.UnitsDone = t.units - len(unfinished)
	s.Unfinished = t.shardsOf(unfinished)
	if total == 0 {
		total, done = float64(t.units), float64(s.UnitsDone)
	}
	if len(unfinished) > 0 {
		s.Done = min(done/total, 0.999999) // what is left may weigh nothing
	}
	// In a fixed order, so that rounding does not change from call to call.
	for _, run := range slices.Sorted(maps.Keys(t.usages)) {
		s.Spent += t.usages[run].seconds
		s.Timed += t.usages[run].share
	}
	return s
}
