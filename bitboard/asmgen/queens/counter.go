package main

import (
	"github.com/qtally/qtally/bitboard/asmgen/internal/machine"
)

// carryIfAny is ripple for a carry that is almost always zero.
func carryIfAny(m *machine.Machine, label string, carry machine.Vector, counter machine.Word, from int, height machine.Word) (write func()) {
	return unlessZero(m, label, carry, func() { ripple(m, label, carry, counter, from, height) })
}

// ripple takes a carry through the planes of a counter from the given one up,
// until none is left, and raises height to cover them.
func ripple(m *machine.Machine, label string, carry machine.Vector, counter machine.Word, from int, height machine.Word) {
	planes, pointer := m.Constant(from), m.Copy(counter)
	m.Label(label + "_plane")
	m.TestAny(carry)
	m.JumpIf(machine.Equal, label+"_end")
	m.Increase(planes, 1)
	m.Compare(planes, height)
	m.MoveIf(machine.Greater, height, planes)
	m.CompareTo(planes, maxHeight)
	m.JumpIf(machine.Greater, label+"_end")
	m.Set(carry, addToPlane(m, pointer, from, carry)[0])
	m.Increase(pointer, planeBytes)
	m.Jump(label + "_plane")
	m.Label(label + "_end")
}

// addToPlane adds one or two digits to a plane in memory, and returns their carry.
func addToPlane(m *machine.Machine, planes machine.Word, plane int, digits ...machine.Vector) []machine.Vector {
	address := machine.At(planes).Offset(plane * planeBytes)
	sum := m.Load(planeBytes, address)
	carry := m.Ripple([]machine.Vector{sum}, digits...)
	m.Store(address, sum)
	return []machine.Vector{carry}
}

// addSlots takes one row of every quarter at a time. That is eight slots, whose
// words it brings together before it adds each to the buffer of its owner.
func addSlots(m *machine.Machine) {
	m.Function("addSlots", "func(buffers []buffer, counters []counter, owners []uint16, counts *ceCounts, planes, height int) int")
	m.Switch("planes", 1, maxDensePlanes, func(planes int) {
		buffers, row, height := m.Base("buffers"), m.Param("counts"), m.Param("height")
		transposeWords := m.WordTransposer()
		owners, end := m.Bounds("owners", 2)
		at := func(base machine.Word, plane, quarter int) machine.Address {
			return machine.At(base).Offset((4*plane + quarter) * quarterBytes)
		}
		ownedBy := func(owner machine.Address, first machine.Word, bytes int) machine.Word {
			owned := m.Times(m.LoadUint16(owner), bytes)
			m.AddTo(owned, first)
			return owned
		}
		var overflow func()
		addSlot := func(slot machine.Word) {
			// The slot of the next row, or else whatever follows the owners.
			soon := ownedBy(machine.At(owners).Offset(2*8), buffers, bufferBytes)
			for offset := 0; offset < (planes+sparePlanes)*planeBytes; offset += vectorBytes {
				m.PrefetchNow(machine.At(soon).Offset(offset))
			}
			buffer := ownedBy(machine.At(owners), buffers, bufferBytes)
			var digits []machine.Vector
			for plane := range planes + sparePlanes {
				if plane < planes {
					digits = append(digits, m.Load(planeBytes, at(slot, plane, 0)))
				}
				digits = addToPlane(m, buffer, plane, digits...)
			}
			overflow = unlessZero(m, "overflow", digits[0], func() {
				counter := ownedBy(machine.At(owners), m.Base("counters"), counterBytes)
				ripple(m, "carry", digits[0], counter, planes+sparePlanes, height)
				empty(m, buffer, counter, height)
			})
		}
		m.Loop("row", owners, end, 0, func() {
			width := max(planeBytes, m.Width)
			for plane := range planes {
				for column := 0; column < vectorBytes; column += width {
					var quarters [4]machine.Vector
					for i := range quarters {
						quarters[i] = m.Load(width, at(row, plane, i).Offset(column))
					}
					for i, v := range transposeWords(quarters) {
						m.Store(at(row, plane, i).Offset(column), v)
					}
				}
			}
			// Slot i of the row now has half i/4 of quarter i%4.
			m.Loop("half", row, m.Plus(row, vectorBytes), planeBytes, func() {
				slot := m.Copy(row)
				m.Loop("slot", owners, m.Plus(owners, 2*4), 2, func() {
					addSlot(slot)
					m.Increase(slot, quarterBytes)
				})
			})
		})
		m.Return(height)
		overflow()
	})
}

// empty moves the numbers of a buffer to a counter.
func empty(m *machine.Machine, buffer, counter, height machine.Word) {
	var digits []machine.Vector
	zeros := m.Zero(planeBytes)
	for plane := range bufferPlanes {
		address := machine.At(buffer).Offset(plane * planeBytes)
		digits = addToPlane(m, counter, plane, append(digits, m.Load(planeBytes, address))...)
		m.Store(address, zeros)
	}
	ripple(m, "empty", digits[0], counter, bufferPlanes, height)
}

func emptyBuffers(m *machine.Machine) {
	m.Function("emptyBuffers", "func(buffers []buffer, counters []counter, height int) int")
	counter, height := m.Base("counters"), m.Param("height")
	buffer, end := m.Bounds("buffers", bufferBytes)
	m.Loop("buffer", buffer, end, bufferBytes, func() {
		empty(m, buffer, counter, height)
		m.Increase(counter, counterBytes)
	})
	m.Return(height)
}

// unslice turns eight planes at a time into a byte of each number.
func unslice(m *machine.Machine) {
	m.Function("unslice", "func(table []uint32, width int, counters []counter, digit int)")
	m.Switch("digit", 0, maxHeight/8-1, func(digit int) {
		numbers, rowBytes := m.Base("table"), m.Times(m.Param("width"), 4)
		counter, end := m.Bounds("counters", counterBytes)
		lowByte := m.Repeat(0xff_0000_00ff<<(8*digit), planeBytes)
		transposeBits := m.BitTransposer(1, planeBytes)
		m.Loop("counter", counter, end, counterBytes, func() {
			var rows [8]machine.Vector
			zeros := m.Zero(planeBytes)
			for i := range rows {
				address := machine.At(counter).Offset((8*digit + i) * planeBytes)
				rows[i] = m.Load(planeBytes, address)
				m.Store(address, zeros)
			}
			transposeBits(rows)
			first, to := m.Copy(numbers), m.Copy(numbers)
			m.AddTo(numbers, rowBytes)
			for i := range 32 {
				sum := m.And(m.Shift(rows[i%8], 8*(digit-i/8)), lowByte)
				m.AddUint32s(sum, m.Load(planeBytes, machine.At(to)))
				m.Store(machine.At(to), sum)
				m.Increase(to, planeBytes)
				m.Compare(to, numbers)
				m.MoveIf(machine.Equal, to, first)
			}
		})
		m.Return()
	})
}
