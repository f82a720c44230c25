package main

import "github.com/qtally/qtally/bitboard/asmgen/internal/machine"

// A visitor writes the loop over the picked queries that every visit kernel has.
//
// A processor can hold only a few queries' worth of vector instructions, so
// latency matters: records are fetched two queries early.
type visitor struct {
	*machine.Machine
	lookups                  int
	entryShift               int
	entries, records, picked machine.Word
	place                    machine.Word    // in picked, counted from its end
	ahead                    [3]machine.Word // the current record and the next two
}

const visitParams = "entries *vector, records []record, picked []uint16, lookups int"

func newVisitor(m *machine.Machine, lookups, entryShift int) *visitor {
	v := &visitor{Machine: m, lookups: lookups, entryShift: entryShift, entries: m.Param("entries"), records: m.Base("records")}
	_, v.picked = m.Bounds("picked", 2)
	v.place = m.Len("picked")
	m.Negate(v.place)
	for i := range v.ahead {
		v.ahead[i] = m.NewWord()
		v.fetch(i)
	}
	return v
}

// fetch loads the record of the query that is i places ahead.
func (v *visitor) fetch(i int) {
	query := v.LoadUint16(v.Indexed(v.picked, v.place, 2).Offset(2 * i))
	v.LoadWord(v.ahead[i], v.Indexed(v.records, query, 8))
}

// advance moves to the next query, or jumps if there is none.
func (v *visitor) advance(ended string) {
	v.Increase(v.place, 1)
	v.JumpIf(machine.Equal, ended)
	v.Move(v.ahead[0], v.ahead[1])
	v.Move(v.ahead[1], v.ahead[2])
	v.fetch(2)
	if v.entryShift == vectorShift { // few queries pass a free slab's sieve, so each is on a new cache line
		v.PrefetchNow(v.Indexed(v.records, v.LoadUint16(v.Indexed(v.picked, v.place, 2).Offset(2*(lookahead-1))), 8))
	}
}

// advanceInCe also jumps if the next query is of another Ce than a record.
func (v *visitor) advanceInCe(record machine.Word, ended string) {
	v.advance(ended)
	v.CompareLowBytes(v.ahead[0], record)
	v.JumpIf(machine.NotEqual, ended)
}

// visit returns the slots whose patterns fit the current query.
func (v *visitor) visit() (hits machine.Vector) {
	// Three addresses at a time leave enough registers.
	for first := 0; first < v.lookups; first += 3 {
		var found []machine.Address
		for lookup := first; lookup < min(first+3, v.lookups); lookup++ {
			entry := v.Indexed(v.entries, v.Byte(v.ahead[0], firstLookup+lookup, v.entryShift), 1)
			found = append(found, entry.Offset(lookup*sectionEntries<<v.entryShift))
		}
		if first == 0 {
			hits, found = v.Load(1<<v.entryShift, found[0]), found[1:]
		}
		v.Keep(hits, found...)
	}
	return hits
}

// visitTied keeps a Ce's low planes in registers for a run of its queries. It
// takes those two at a time, so that the carries from one share adders with the
// other's, and deals with their last carry a round late.
func visitTied(m *machine.Machine) {
	m.Function("visitTied", "func("+visitParams+", counters []counter, height int, soon *vector) int")
	m.Switch("lookups", minLookups, maxLookups, func(lookups int) {
		v := newVisitor(m, lookups, vectorShift+1)
		height, soon := m.Param("height"), m.Param("soon")

		m.Label("cell")
		ce := m.Copy(v.ahead[0])
		counter := m.Times(m.Byte(ce, 0, 0), counterBytes)
		m.AddTo(counter, m.Base("counters"))
		planes := loadTiedPlanes(m, counter)
		m.Prefetch(machine.At(soon))
		m.Prefetch(machine.At(soon).Offset(vectorBytes))
		m.Increase(soon, 2*vectorBytes)
		eights := m.Zero(planeBytes)

		m.Label("queries")
		twos := m.Add(machine.DigitsOf(v.visit()), planes[0])
		v.advanceInCe(ce, "single")
		carry := carryIfAny(m, "carry", m.Add(machine.DigitsOf(eights), planes[3:]...).Only(), counter, tiedPlanes, height)
		moreTwos := m.Add(machine.DigitsOf(v.visit()), planes[0])
		m.Set(eights, m.Add(twos.And(moreTwos), planes[1:3]...).Only())
		v.advanceInCe(ce, "paired")
		m.Jump("queries")

		m.Label("single")
		sixteens := m.Add(m.Add(twos, planes[1:3]...).And(machine.DigitsOf(eights)), planes[3])
		m.Jump("last")
		m.Label("paired")
		m.Set(sixteens.Only(), m.Add(machine.DigitsOf(eights), planes[3]).Only())
		m.Label("last")
		if m.Width > planeBytes {
			sixteens = sixteens.And(m.Add(narrow(m, planes[:2]), planes[2:4]...))
		}
		lastCarry := carryIfAny(m, "last_carry", m.Add(sixteens, planes[4:]...).Only(), counter, tiedPlanes, height)
		for i, plane := range planes {
			m.Store(machine.At(counter).Offset(i*planeBytes), plane)
		}
		m.CompareTo(v.place, 0)
		m.JumpIf(machine.NotEqual, "cell")
		m.Return(height)
		carry()
		lastCarry()
	})
}

// loadTiedPlanes returns the low planes of a counter. The first two are as wide
// as a register, which may be room for two counts.
func loadTiedPlanes(m *machine.Machine, counter machine.Word) (planes []machine.Vector) {
	for i := range tiedPlanes {
		load := m.Load
		if i < 2 {
			load = m.LoadLow
		}
		planes = append(planes, load(planeBytes, machine.At(counter).Offset(i*planeBytes)))
	}
	return planes
}

// narrow adds the upper count of wide planes to the lower, and returns the carry.
func narrow(m *machine.Machine, planes []machine.Vector) (carry machine.Digits) {
	for i, plane := range planes {
		halves := m.Split(plane, planeBytes)
		planes[i], carry = halves[0], m.Add(machine.DigitsOf(halves[1]).And(carry), halves[0])
	}
	return carry
}

// visitDense keeps a Ce's planes in registers for a run of its queries, which
// it takes two at a time: a full adder costs no more than a half adder.
func visitDense(m *machine.Machine) {
	m.Function("visitDense", "func("+visitParams+", queue *spillQueue, counts *slotCounts, planes int) int")
	m.Switch("lookups", minLookups, maxLookups, func(lookups int) {
		m.Switch("planes", 1, maxDensePlanes, func(height int) {
			v := newVisitor(m, lookups, vectorShift)
			spills := m.Constant(0)

			m.Label("cell")
			ce := m.Copy(v.ahead[0])
			counts := m.Byte(ce, 0, vectorShift)
			m.AddTo(counts, m.Param("counts"))
			address := func(plane int) machine.Address { return machine.At(counts).Offset(plane * 4 * matrixBytes) }
			planes := make([]machine.Vector, height)
			for i := range planes {
				planes[i] = m.Load(vectorBytes, address(i))
			}

			m.Label("queries")
			hits := v.visit()
			v.advanceInCe(ce, "single")
			spill := spillIfAny(m, "spill", m.Ripple(planes, hits, v.visit()), ce, spills)
			v.advanceInCe(ce, "last")
			m.Jump("queries")

			m.Label("single")
			lastSpill := spillIfAny(m, "last_spill", m.Ripple(planes, hits), ce, spills)
			m.Label("last")
			for i, plane := range planes {
				m.Store(address(i), plane)
			}
			m.CompareTo(v.place, 0)
			m.JumpIf(machine.NotEqual, "cell")
			m.Return(spills)
			spill()
			lastSpill()
		})
	})
}

func visitSparse(m *machine.Machine) {
	m.Function("visitSparse", "func("+visitParams+", queue *spillQueue) int")
	m.Switch("lookups", minLookups, maxLookups, func(lookups int) {
		v := newVisitor(m, lookups, vectorShift)
		spills := m.Constant(0)
		m.Label("query")
		spill := spillIfAny(m, "spill", v.visit(), v.ahead[0], spills)
		v.advance("done")
		m.Jump("query")
		m.Label("done")
		m.Return(spills)
		spill()
	})
}

// unlessZero tests a vector. The function that it returns writes the code, best
// kept out of the loop, for one that is not zero.
func unlessZero(m *machine.Machine, label string, v machine.Vector, rare func()) (write func()) {
	m.TestAny(v)
	m.JumpIf(machine.NotEqual, label)
	m.Label(label + "_done")
	return func() {
		m.Label(label)
		rare()
		m.Jump(label + "_done")
	}
}

// Where the fields of a spillQueue are.
const queuedRecords, queuedFlags, queuedSlots = 0, 4 * maxSpills, 5*maxSpills + vectorBytes

// spillIfAny appends a vector and the record of its query to the queue, unless it is zero.
func spillIfAny(m *machine.Machine, label string, slots machine.Vector, record, spills machine.Word) (write func()) {
	return unlessZero(m, label, slots, func() {
		queue := m.Param("queue")
		m.StoreUint32(m.Indexed(queue, spills, 4).Offset(queuedRecords), record)
		m.StoreUint8(m.Indexed(queue, spills, 1).Offset(queuedFlags), m.NonzeroWords(slots))
		m.Store(m.Indexed(queue, m.Times(spills, vectorBytes), 1).Offset(queuedSlots), slots)
		m.Increase(spills, 1)
	})
}

// locate has no branch on the data, which would be mispredicted for every few bits.
func locate(m *machine.Machine) {
	m.Function("locate", "func(out *uint32, places []uint16, queue *spillQueue, owners *uint16, table *uint32) int")
	out, queue, owners, table, left := m.Param("out"), m.Param("queue"), m.Param("owners"), m.Param("table"), m.Constant(0)
	places, end := m.Bounds("places", 2)
	first := m.Copy(places)
	m.Loop("place", places, end, 2, func() {
		place, hits := m.LoadUint16(machine.At(places)), m.NewWord()
		word := m.Indexed(queue, place, 8).Offset(queuedSlots)
		m.LoadWord(hits, word)

		// A place is 8*spill + word, and the owner of a word's bit is 8*bit + word.
		owner := m.Times(m.TakeLowestBit(hits), 8)
		m.AddTo(owner, m.Field(place, 0, 3, 0))
		offset := m.Times(m.LoadUint16(m.Indexed(owners, owner, 2)), 8*planeBytes)
		const position = 1 // the byte of a record
		m.AddTo(offset, m.LoadUint8(m.Indexed(queue, m.Field(place, 3, 13, 0), 4).Offset(queuedRecords+position)))
		m.Prefetch(m.Indexed(table, offset, 4))
		m.StoreUint32(machine.At(out), offset)
		m.Increase(out, 4)

		m.StoreWord(word, hits)
		m.StoreUint16(m.Indexed(first, left, 2), place)
		more := m.Plus(left, 1)
		m.CompareTo(hits, 0)
		m.MoveIf(machine.NotEqual, left, more)
	})
	m.Return(left)
}
