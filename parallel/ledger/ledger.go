// Package ledger lets a count survive crashes and spread over machines.
//
// A ledger is an append-only text file: a header that describes a job, then a
// checksummed subtotal for each finished part of a unit. [Open] starts or
// resumes one, for a whole job or a [Shard] of it, [Merge] adds up several, and
// [ReadStatus] says how far they are. Each subtotal has its [Origin], and
// [Retract] withdraws those that are wrong or in doubt.
// docs/ledger.md defines the format.
//
// On disk, a journal appends the lines, a sealer gives each its checksum, and a
// loader reads them back. In memory, a [Tally] has a stack for each unit: one
// sheet for each file that has the unit, and more where records repeat or differ.
//
// A solver that changes what a unit sums must add a new version of its plan, and
// keep the old one. If it changes only which prefixes it chooses, existing ledgers
// stay valid, but new shards merge with them only by [Options.Like]. The tests
// notice either change, through cmd/qtally/testdata/ledgers and the golden files
// in bitboard/queens/internal/color/testdata.
package ledger

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"time"

	"github.com/qtally/qtally/parallel"
)

// A Ledger is a file that is open for a run, and the subtotals that it holds.
// Its methods may be called from several goroutines at once.
type Ledger struct {
	*Tally
	job     *parallel.Job
	path    string
	journal *journal
	close   func() error

	totalWeight func() float64
	own         Origin

	// These are guarded by the lock of the Tally.
	account account
	workers map[Origin]worker
}

// A worker is an origin that this run has declared in the file.
type worker struct {
	id     originID
	number string // "" for the run itself
}

func totalWeight(spec parallel.Spec) (total float64) {
	for unit := range spec.Units {
		total += spec.Weight(unit)
	}
	return total
}

func (l *Ledger) write(text string) error {
	return l.journal.append(sealAll(l.id, text))
}

// Job returns the job of the header: the one given to [Open], or a restored one.
func (l *Ledger) Job() *parallel.Job { return l.job }

// Missing returns the parts of a unit that are yet to be counted, in order.
// There are none in a unit of another shard.
func (l *Ledger) Missing(unit int) (parts []int) {
	if unit < 0 || unit >= l.units || !l.shard.has(unit, l.units) {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	k := l.stacks[unit]
	for part := range l.job.Spec().Parts(unit) {
		if k.first(part) == nil {
			parts = append(parts, part)
		}
	}
	return parts
}

// Record adds the count of one part of a unit. A repeat changes nothing, and a
// count that differs from the one on record is an error. Either could be the
// wrong one, so both are kept, and the error wraps [ErrDisagreement]. Once a
// write has failed, so does every later call.
func (l *Ledger) Record(unit, part int, count *big.Int) error {
	return l.RecordTimed(unit, part, count, 0)
}

// RecordTimed is like [Ledger.Record], and also takes the time that one core spent
// on the part, or 0 if that is not known. The time of a repeat is left out.
func (l *Ledger) RecordTimed(unit, part int, count *big.Int, spent time.Duration) error {
	return l.RecordFrom(l.own, unit, part, count, spent)
}

// RecordFrom is like [Ledger.RecordTimed], for a part that another process counted.
func (l *Ledger) RecordFrom(origin Origin, unit, part int, count *big.Int, spent time.Duration) error {
	parts := 0
	if unit >= 0 && unit < l.units {
		parts = l.job.Spec().Parts(unit)
	}
	if part < 0 || part >= parts || count == nil || count.Sign() < 0 {
		return fmt.Errorf("cannot record %v for unit %d, part %d: want a part of the job and a count from 0", count, unit, part)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	known := l.stacks[unit].first(part)
	if known != nil && known.count(part).Cmp(count) == 0 {
		return inFile(l.path, l.journal.err())
	}
	w := l.declare(origin)
	e := entry{unit, part, parts, count, w.number}
	l.stacks[unit] = l.stacks[unit].with(e, 0, w.id)
	err := l.write(e.String())
	if known != nil {
		return errors.Join(inFile(l.path, err), l.disagreement())
	}
	if err == nil && spent > 0 {
		err = l.charge(e, spent)
	}
	return inFile(l.path, err)
}

// declare gives an origin a short number for its records, the first time that it
// has one. It leaves any error with the journal. The caller holds the lock.
func (l *Ledger) declare(origin Origin) worker {
	w, known := l.workers[origin]
	if !known {
		clean := origin.clean()
		w = worker{l.addOrigin(clean), strconv.Itoa(len(l.workers))}
		l.workers[origin] = w
		l.write("worker " + w.number + " " + clean.words())
	}
	return w
}

// charge adds a part to the usage of this run. The caller holds the lock.
func (l *Ledger) charge(e entry, spent time.Duration) error {
	l.account.seconds += spent.Seconds()
	if total := l.totalWeight(); total > 0 {
		l.account.share += l.job.Spec().Weight(e.unit) / float64(e.parts) / total
	}
	if l.account.due() {
		l.writeUsage()
	}
	return l.journal.err()
}

// writeUsage leaves any error with the journal. The caller holds the lock.
func (l *Ledger) writeUsage() {
	if text, ok := l.account.nextRecord(); ok {
		l.write(text)
	}
}

// sync puts all that is known on the disk.
func (l *Ledger) sync() {
	l.mu.Lock()
	l.writeUsage()
	l.mu.Unlock()
	l.journal.sync()
}

// Close syncs and unlocks the file. Later calls return the same result.
func (l *Ledger) Close() error {
	l.sync()
	return inFile(l.path, l.close())
}
