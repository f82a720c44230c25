package main

import (
	"fmt"

	"github.com/qtally/qtally/bitboard/asmgen/internal/machine"
)

// An adder writes one add kernel.
//
// A processor can hold only about four queries' worth of vector instructions,
// so latency matters: records are fetched two queries early.
type adder struct {
	*machine.Machine
	lookups                int
	table, records, picked machine.Word
	place                  machine.Word    // in picked, counted from its end
	ahead                  [3]machine.Word // the current record and the next two
	counter, height        machine.Word
}

// start begins the function, and jumps to "done" if no query was picked.
func start(m *machine.Machine, name string, lookups int) *adder {
	m.Function(fmt.Sprint(name, lookups),
		"func(counters []counter, table []entry, records []record, picked []uint16, height int, soon *entry) int")
	a := &adder{Machine: m, lookups: lookups, table: m.Base("table"), records: m.Base("records"), height: m.Param("height")}
	_, a.picked = m.Bounds("picked", 2)
	a.place = m.Len("picked")
	m.Negate(a.place)
	m.CompareTo(a.place, 0)
	m.JumpIf(machine.Equal, "done")
	for i := range a.ahead {
		a.ahead[i] = m.NewWord()
		a.fetch(i)
	}
	return a
}

// add keeps a cell's low planes in registers for a run of its queries. It takes
// those two at a time, so that the carries from one share adders with the
// other's, and deals with their last carry a round late.
func add(m *machine.Machine, lookups int) {
	a := start(m, "add", lookups)
	soon := m.Param("soon")

	m.Label("cell")
	cell := m.Copy(a.ahead[0])
	planes := a.loadCounter(2)
	m.Prefetch(machine.At(soon))
	m.Prefetch(machine.At(soon).Offset(entryBytes / 2))
	m.Increase(soon, entryBytes)
	eights := m.Zero(vectorBytes)
	advance := func(runEnded string) {
		a.advance(runEnded)
		m.CompareLowBytes(a.ahead[0], cell)
		m.JumpIf(machine.NotEqual, runEnded)
	}

	m.Label("queries")
	twos := m.Add(machine.DigitsOf(a.visit()), planes[0])
	advance("single")
	spill := a.spillIfAny("spill", m.Add(machine.DigitsOf(eights), planes[3:]...))
	moreTwos := m.Add(machine.DigitsOf(a.visit()), planes[0])
	m.Set(eights, m.Add(twos.And(moreTwos), planes[1:3]...).Only())
	advance("paired")
	m.Jump("queries")

	m.Label("single")
	sixteens := m.Add(m.Add(twos, planes[1:3]...).And(machine.DigitsOf(eights)), planes[3])
	m.Jump("last")
	m.Label("paired")
	m.Set(sixteens.Only(), m.Add(machine.DigitsOf(eights), planes[3]).Only())
	m.Label("last")
	if m.Width > vectorBytes {
		sixteens = sixteens.And(m.Add(a.narrow(planes[:2]), planes[2:4]...))
	}
	lastSpill := a.spillIfAny("last_spill", m.Add(sixteens, planes[4:]...))
	a.storeCounter(planes)
	m.CompareTo(a.place, 0)
	m.JumpIf(machine.NotEqual, "cell")

	m.Label("done")
	m.Return(a.height)
	spill()
	lastSpill()
}

// addRare touches a counter only if a query fits some pattern.
func addRare(m *machine.Machine, lookups int) {
	a := start(m, "addRare", lookups)

	m.Label("query")
	fits := a.visit()
	m.TestAny(fits)
	m.JumpIf(machine.NotEqual, "hit")
	m.Label("next")
	a.advance("done")
	m.Jump("query")

	m.Label("hit")
	planes := a.loadCounter(0)
	spill := a.spillIfAny("spill", m.Add(machine.DigitsOf(fits), planes...))
	a.storeCounter(planes)
	m.Jump("next")

	m.Label("done")
	m.Return(a.height)
	spill()
}

// fetch loads the record of the query that is i places ahead.
func (a *adder) fetch(i int) {
	query := a.LoadUint16(a.Indexed(a.picked, a.place, 2).Offset(2 * i))
	a.LoadWord(a.ahead[i], a.Indexed(a.records, query, 8))
}

// advance moves to the next query, or jumps if there is none.
func (a *adder) advance(ended string) {
	a.Increase(a.place, 1)
	a.JumpIf(machine.Equal, ended)
	a.Move(a.ahead[0], a.ahead[1])
	a.Move(a.ahead[1], a.ahead[2])
	a.fetch(2)
}

// visit returns the slots whose patterns fit the current query.
func (a *adder) visit() (fits machine.Vector) {
	// Three addresses at a time leave enough registers.
	for first := 0; first < a.lookups; first += 3 {
		var entries []machine.Address
		for lookup := first; lookup < min(first+3, a.lookups); lookup++ {
			entry := a.Indexed(a.table, a.Byte(a.ahead[0], lookup+1, entryShift), 1)
			entries = append(entries, entry.Offset(lookup*sectionEntries*entryBytes))
		}
		if first == 0 {
			fits, entries = a.Load(entryBytes, entries[0]), entries[1:]
		}
		a.Keep(fits, entries...)
	}
	return fits
}

// loadCounter returns the low planes of the current query's counter. The first
// few are as wide as a register, which may be room for two counts.
func (a *adder) loadCounter(wide int) (planes []machine.Vector) {
	a.counter = a.Times(a.Byte(a.ahead[0], 0, 0), counterBytes)
	a.AddTo(a.counter, a.Base("counters"))
	for plane := range lowPlanes {
		from := machine.At(a.counter).Offset(plane * vectorBytes)
		if plane < wide {
			planes = append(planes, a.LoadLow(vectorBytes, from))
		} else {
			planes = append(planes, a.Load(vectorBytes, from))
		}
	}
	return planes
}

// narrow adds the upper count of wide planes to the lower, and returns the carry.
func (a *adder) narrow(planes []machine.Vector) (carry machine.Digits) {
	for i, plane := range planes {
		halves := a.Split(plane, vectorBytes)
		planes[i], carry = halves[0], a.Add(machine.DigitsOf(halves[1]).And(carry), halves[0])
	}
	return carry
}

func (a *adder) storeCounter(planes []machine.Vector) {
	for plane, v := range planes {
		a.Store(machine.At(a.counter).Offset(plane*vectorBytes), v)
	}
}

// spillIfAny tests a carry out of the registers. The function that it returns
// writes the code, best kept out of the loop, that ripples the carry through
// the planes in memory.
func (a *adder) spillIfAny(name string, digit machine.Digits) (write func()) {
	carry := digit.Only()
	a.TestAny(carry)
	a.JumpIf(machine.NotEqual, name)
	a.Label(name + "_done")
	return func() {
		a.Label(name)
		planes, pointer := a.Constant(lowPlanes), a.Copy(a.counter)
		a.Label(name + "_plane")
		a.Increase(planes, 1)
		a.Compare(planes, a.height)
		a.MoveIf(machine.Greater, a.height, planes)
		a.CompareTo(planes, maxHeight)
		a.JumpIf(machine.Greater, name+"_done")
		address := machine.At(pointer).Offset(lowPlanes * vectorBytes)
		plane := a.Load(vectorBytes, address)
		a.Set(carry, a.Add(digit, plane).Only())
		a.Store(address, plane)
		a.Increase(pointer, vectorBytes)
		a.TestAny(carry)
		a.JumpIf(machine.NotEqual, name+"_plane")
		a.Jump(name + "_done")
	}
}
