package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"
)

// A Retraction says what [Retract] has withdrawn from one ledger.
type Retraction struct {
	Path      string `json:"ledger"`
	Units     []int  `json:"units"` // in order
	Subtotals int    `json:"subtotals"`
}

// fence goes before every retraction. A reader that knows no retractions would
// pass over them as damage, and add up what was withdrawn. To such a reader these
// are two records that disagree, so it refuses the ledger.
var fence = [2]string{"unit 0 0/1 +0", "unit 0 0/1 +1"}

// Retract withdraws the selected records from the ledgers that [Merge] has read
// into records, so that the next run counts those parts again. It only appends to
// the files, and does not change records.
//
// A ledger that a run is using is an error, but does not hold up the others. It
// is safe to repeat a call that failed or was cut short.
func Retract(ctx context.Context, records *Tally, s Selection) ([]Retraction, error) {
	if err := records.validate(s); err != nil {
		return nil, err
	}
	records.mu.Lock()
	paths := records.holders(s)
	records.mu.Unlock()

	var done []Retraction
	var failures []error
	for _, path := range paths {
		r, err := retractFrom(ctx, path, records.header, s)
		if ctx.Err() != nil {
			return done, context.Cause(ctx)
		}
		if err != nil {
			failures = append(failures, inFile(path, err))
		} else if r.Subtotals > 0 {
			done = append(done, r)
		}
	}
	return done, errors.Join(failures...)
}

// retractFrom reads a ledger anew, under its lock, since it may have grown.
func retractFrom(ctx context.Context, path string, want header, s Selection) (_ Retraction, err error) {
	j, err := openJournal(path, os.O_RDWR)
	if err != nil {
		return Retraction{}, err
	}
	defer func() { err = cmp.Or(err, j.close()) }()
	r := newReader(j)
	h, err := r.header()
	if err != nil {
		return Retraction{}, err
	}
	if h.id != want.id {
		return Retraction{}, errors.New("the ledger has been replaced by one of another job")
	}
	t := newTally(h, path)
	if err := t.load(ctx, r, 0, ReadOptions{}); err != nil {
		return Retraction{}, err
	}

	records, result := t.retraction(s)
	if result.Subtotals == 0 {
		return result, nil
	}
	if err := j.resumeAt(r.size); err != nil {
		return Retraction{}, err
	}
	// Twice, or else one damaged line would bring wrong subtotals back.
	return result, j.append(slices.Repeat(sealAll(h.id, records...), 2))
}

// retraction withdraws a selection from the tally of one file, and returns the
// records that do the same to the file.
func (t *Tally) retraction(s Selection) (records []string, _ Retraction) {
	result := Retraction{Path: t.paths[0]}
	units := map[int]bool{}
	note := func(unit, subtotals int) {
		if subtotals > 0 {
			units[unit] = true
			result.Subtotals += subtotals
		}
	}
	records = slices.Clone(fence[:])
	prefix := "retract " + time.Now().UTC().Format(time.RFC3339)
	for _, unit := range s.Units {
		subtotals := t.withdraw(0, unit, anyOrigin)
		note(unit, subtotals)
		if subtotals > 0 {
			records = append(records, fmt.Sprint(prefix, " unit ", unit))
		}
	}
	for _, host := range s.Hosts {
		for unit := range t.stacks {
			note(unit, t.withdraw(0, unit, t.mayBeFrom(host)))
		}
		records = append(records, prefix+" host "+host)
	}
	result.Units = slices.Sorted(maps.Keys(units))
	return records, result
}

// withdraw drops a file's records of a unit that have certain origins, and
// returns how many there were.
func (t *Tally) withdraw(file, unit int, matches func(originID) bool) (n int) {
	for _, s := range t.stacks[unit] {
		if s.file != file {
			continue
		}
		for part, id := range s.origins {
			if s.has(part) && matches(id) {
				s.slots[part] = vacant
				n++
			}
		}
	}
	t.stacks[unit] = slices.DeleteFunc(t.stacks[unit], (*sheet).isEmpty)
	if len(t.stacks[unit]) == 0 {
		delete(t.stacks, unit)
	}
	return n
}
