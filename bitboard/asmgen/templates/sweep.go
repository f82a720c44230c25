package main

import "github.com/qtally/qtally/bitboard/asmgen/internal/machine"

// stepsAtOnce is how many steps list writes for a word before it asks whether there are more.
const stepsAtOnce = 4

func mark(m *machine.Machine) {
	m.Function("mark", "func(marked *marks, set []vector)")
	marks := m.Param("marked")
	marksOf := m.WordMarker()
	each(m, "set", vectorBytes, func(at machine.Address) {
		m.StoreUint8(machine.At(marks), marksOf(load(m, at)))
		m.Increase(marks, 1)
	})
	m.Return()
}

// list lists the marked words, and then the bits of each. A word's number among
// the marks is a quarter of its offset in the sheet, and 1/32 of its first step.
//
// Many virtual machines forbid a load to pass a store whose address is not yet
// known. So both loops load early what decides where they store.
func list(m *machine.Machine) {
	m.Function("list", "func(out *steps, states *sheet, marked *marks, count int, scratch *scratch) int")
	words, count := m.Param("scratch"), m.Constant(0)
	appendBits := m.Lister()
	marks, end := m.Param("marked"), m.Param("count")
	m.AddTo(end, marks)
	nextMarks := m.LoadUint64(machine.At(marks))
	m.Loop("marks", marks, end, 8, func() {
		these := m.Copy(nextMarks)
		m.LoadWord(nextMarks, machine.At(marks).Offset(8))
		appendBits(words, count, these)
	})
	steps := m.Constant(0)
	m.CompareTo(count, 0)
	m.JumpIf(machine.Equal, "done")

	end = m.Times(count, 2)
	m.AddTo(end, words)
	m.StoreUint32(machine.At(end), steps) // two zeros, for the early loads
	out, states := m.Param("out"), m.Param("states")
	number, nextNumber := m.LoadUint16(machine.At(words)), m.LoadUint16(machine.At(words).Offset(2))
	nextBits := m.LoadUint64(m.Indexed(states, number, 4))
	m.Loop("word", words, end, 2, func() {
		first, bits, place := m.Times(number, 32), m.Copy(nextBits), m.Copy(steps)
		m.Move(number, nextNumber)
		m.LoadWord(nextBits, m.Indexed(states, number, 4))
		m.Move(nextNumber, m.LoadUint16(machine.At(words).Offset(4)))
		m.AddTo(steps, m.OnesCount(bits))

		m.Label("bits")
		to := m.Indexed(out, place, stepBytes)
		for i := range stepsAtOnce {
			step := m.TakeLowestBit(bits)
			m.AddTo(step, first)
			m.StoreUint16(to.Offset(i*stepBytes), step)
		}
		m.Increase(place, stepsAtOnce)
		m.CompareTo(bits, 0)
		m.JumpIf(machine.NotEqual, "bits")
	})
	m.Label("done")
	m.Return(steps)
}

// eachStep is a loop over the steps that are taken. Its body can ask what the step leaves of each sheet.
func eachStep(m *machine.Machine, body func(left func(sheet int) machine.Vector)) {
	states, fits := m.Param("states"), m.Param("fits")
	each(m, "taken", stepBytes, func(at machine.Address) {
		step := m.LoadUint16(at)
		state, fit := m.Indexed(states, m.Byte(step, 1, vectorShift), 1), m.Indexed(fits, m.Byte(step, 0, vectorShift), 1)
		body(func(sheet int) machine.Vector {
			left := load(m, state.Offset(sheet*sheetBytes))
			m.Keep(left, fit.Offset(sheet*sheetBytes))
			return left
		})
	})
}

func advance(m *machine.Machine) {
	m.Function("advance", "func(next *sheet, marked *marks, taken []step, states, fits *sheet, width int, head, spans, ends uint64)")
	m.Switch("width", 1, maxSheets, func(width int) {
		next, marks := m.Param("next"), m.Param("marked")
		marksOf := m.WordMarker()
		head, spans, ends := m.Param("head"), m.Param("spans"), m.Param("ends")
		eachStep(m, func(left func(int) machine.Vector) {
			state := make([]machine.Vector, width)
			for sheet := range state {
				state[sheet] = left(sheet)
			}
			for sheet, v := range state {
				m.Store(machine.At(next).Offset(sheet*sheetBytes), v)
			}
			mark := marksOf(state...)
			carries := m.Copy(mark)
			m.AddTo(carries, spans)
			m.Mask(carries, ends)
			m.Mask(mark, head)
			m.Compare(carries, ends)
			m.MoveIf(machine.NotEqual, mark, m.Constant(0))
			m.StoreUint8(machine.At(marks), mark)
			m.Increase(marks, 1)
			m.Increase(next, vectorBytes)
		})
		m.Return()
	})
}

func tally(m *machine.Machine) {
	m.Function("tally", "func(taken []step, states, fits *sheet) int")
	sum := m.NewSum(vectorBytes)
	popCount := m.Narrow().PopCounter()
	eachStep(m, func(left func(int) machine.Vector) { m.Accumulate(sum, popCount(left(0))) })
	m.Return(m.Total(sum))
}
