package cluster

import (
	"slices"

	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/ledger"
)

// A ledgerState is which places a ledger holds, and the progress of this run.
type ledgerState struct {
	scale
	ledger  *ledger.Ledger
	done    []bool // by place
	missing int    // places
	resumed bool   // whether an earlier run had done any

	units, unitsDone int // of those that were unfinished at the start
	load, loadDone   float64
}

func newLedgerState(l *ledger.Ledger) *ledgerState {
	spec := l.Job().Spec()
	s := &ledgerState{scale: newScale(spec), ledger: l}
	s.done = slices.Repeat([]bool{true}, s.places())
	for unit := range spec.Units {
		parts := l.Missing(unit)
		for _, part := range parts {
			s.done[s.numbering[unit]+part] = false
		}
		if len(parts) > 0 {
			s.units++
			s.missing += len(parts)
			s.load += float64(len(parts)) * s.partWeight(unit)
		}
	}
	s.resumed = s.missing < s.places()
	return s
}

func (s *ledgerState) partWeight(unit int) float64 {
	return (s.before[unit+1] - s.before[unit]) / float64(s.parts(unit))
}

// record adds a subtotal to the ledger. A repeat is checked against the first.
func (s *ledgerState) record(sub subtotal, from ledger.Origin) error {
	unit, part := s.locate(sub.Place)
	err := s.ledger.RecordFrom(from, unit, part, sub.Count, sub.Spent)
	if err != nil || s.done[sub.Place] {
		return err
	}
	s.done[sub.Place] = true
	s.missing--
	s.loadDone += s.partWeight(unit)
	if !slices.Contains(s.done[s.numbering[unit]:s.numbering[unit+1]], false) {
		s.unitsDone++
	}
	return nil
}

func (s *ledgerState) isInvalid(sub subtotal) bool {
	return sub.Place < 0 || sub.Place >= s.places() || sub.Count == nil || sub.Count.Sign() < 0
}

func (s *ledgerState) progress() parallel.Progress {
	p := parallel.Progress{UnitsDone: s.unitsDone, Units: s.units}
	if s.load > 0 {
		p.Done = min(s.loadDone/s.load, 0.9999) // what is left may weigh nothing
	}
	return p
}
