package cluster

import (
	"fmt"
	"slices"

	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/ledger"
)

// The books are a ledger by places, and the progress of this run in it.
type books struct {
	scale
	ledger  *ledger.Ledger
	done    []bool // by place
	missing int    // places

	units, unitsDone int // of those that were unfinished at the start
	load, loadDone   float64
}

func openBooks(l *ledger.Ledger) *books {
	spec := l.Job().Spec()
	b := &books{scale: newScale(spec), ledger: l}
	b.done = slices.Repeat([]bool{true}, b.places())
	for unit := range spec.Units {
		parts := l.Missing(unit)
		for _, part := range parts {
			b.done[b.numbering[unit]+part] = false
		}
		if len(parts) > 0 {
			b.units++
			b.missing += len(parts)
			b.load += float64(len(parts)) * b.partWeight(unit)
		}
	}
	return b
}

func (b *books) partWeight(unit int) float64 {
	return (b.before[unit+1] - b.before[unit]) / float64(b.parts(unit))
}

// A dispute is a second answer that differs from the first.
type dispute struct{ error }

// enter records a subtotal. A repeat is checked against the first.
func (b *books) enter(s subtotal, host string) error {
	unit, part := b.locate(s.Place)
	err := b.ledger.Record(unit, part, s.Count)
	if err != nil && b.done[s.Place] {
		return dispute{fmt.Errorf("%w, the second on %s; a machine is faulty, and the ledger keeps the first answer, "+
			"so run 'qtally selftest' on each and start again in a new ledger", err, host)}
	}
	if err != nil || b.done[s.Place] {
		return err
	}
	b.done[s.Place] = true
	b.missing--
	b.loadDone += b.partWeight(unit)
	if !slices.Contains(b.done[b.numbering[unit]:b.numbering[unit+1]], false) {
		b.unitsDone++
	}
	return nil
}

func (b *books) isForeign(s subtotal) bool {
	return s.Place < 0 || s.Place >= b.places() || s.Count == nil || s.Count.Sign() < 0
}

func (b *books) progress() parallel.Progress {
	p := parallel.Progress{UnitsDone: b.unitsDone, Units: b.units}
	if b.load > 0 {
		p.Done = min(b.loadDone/b.load, 0.9999) // what is left may weigh nothing
	}
	return p
}
