package cluster

import (
	"sort"

	"github.com/qtally/qtally/parallel"
)

// A numbering gives each part of a job its place. For each unit it has the
// first place, and at the end the number of places.
type numbering []int

func newNumbering(spec parallel.Spec) numbering {
	firsts := make(numbering, spec.Units+1)
	for unit := range spec.Units {
		firsts[unit+1] = firsts[unit] + spec.Parts(unit)
	}
	return firsts
}

func (n numbering) places() int        { return n[len(n)-1] }
func (n numbering) parts(unit int) int { return n[unit+1] - n[unit] }

func (n numbering) locate(place int) (unit, part int) {
	unit = sort.SearchInts(n, place+1) - 1
	return unit, place - n[unit]
}

// A scale weighs spans by their expected cost.
type scale struct {
	numbering
	before []float64 // by unit, the weight of all earlier ones
}

func newScale(spec parallel.Spec) scale {
	s := scale{newNumbering(spec), make([]float64, spec.Units+1)}
	for unit := range spec.Units {
		s.before[unit+1] = s.before[unit] + spec.Weight(unit)
	}
	return s
}

func (s scale) weight(of span) float64 { return s.upTo(of.End) - s.upTo(of.First) }

func (s scale) upTo(place int) float64 {
	unit, part := s.locate(place)
	if part == 0 {
		return s.before[unit]
	}
	return s.before[unit] + (s.before[unit+1]-s.before[unit])*float64(part)/float64(s.parts(unit))
}

// middle returns the place that best halves a span. It leaves something on
// each side, except that a single place goes to the second half.
func (s scale) middle(of span) int {
	if of.End-of.First == 1 {
		return of.First
	}
	half := (s.upTo(of.First) + s.upTo(of.End)) / 2
	return of.First + 1 + sort.Search(of.End-of.First-2, func(i int) bool { return s.upTo(of.First+1+i) >= half })
}
